"""Windows' Python under Wine, set up by the teacher's double click. Wine is not Windows."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from patchwork_doodle.web.api.photo_example import EXAMPLE_PDF
from tests.games import BLANK
from tests.ports import free_port
from tests.servers import call, wait_until

ROOT = Path(__file__).resolve().parents[1]
SAMPLE_CLASS = ROOT / "docs/sample-class.csv"
TABLETS = "127.0.0.2"  # stands in for the school's network
GRID = ["######..."] * 3 + BLANK[3:]
GAME = {"deal": {"cards": [f"P{number}" for number in range(1, 19)]}, "turns": [{}] * 12}


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def lend_random_numbers(folder):
    """cryptography asks Windows 10 for them by a name that Wine 8 lacks, so forward that name."""
    (folder / "forward.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "forward.def"]
    subprocess.run([*link, "-o", "bcryptprimitives.dll"], cwd=folder, check=True)


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A folder with the project in it, and the environment of a computer that has Python."""
    home = tmp_path_factory.mktemp("windows")
    python, wheels, project = home / "python", home / "wheels", home / "Attività di geometria"
    conda = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
    subprocess.run(
        [*conda, "--prefix", python, "--platform", "win-64", "python=3.11"],
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
        check=True,
    )
    lend_random_numbers(python)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
    pip += ["--platform", "win_amd64", "--python-version", "3.11", "--dest", wheels]
    subprocess.run([*pip, "-r", ROOT / "requirements.lock", "hatchling", "editables"], check=True)
    shutil.copytree(ROOT / "service", project / "service", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("README.md", "pyproject.toml", "requirements.lock", "run.py", "classroom.cmd"):
        shutil.copy(ROOT / name, project)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(home / "wine"),
        "WINEDEBUG": "-all",
        # numpy needs Microsoft's C library, and Wine must not offer to download its own extras.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "WINEPATH": f"{on_drive_z(python)};{on_drive_z(python / 'Library/bin')}",
        "PIP_NO_INDEX": "1",
        "PIP_NO_COMPILE": "0",  # pip reads this one backwards
        "PIP_FIND_LINKS": on_drive_z(wheels),
    }
    return {"cwd": project, "env": environment}


@pytest.fixture(scope="module")
def classroom(laptop):
    port, log = free_port(), laptop["cwd"].parent / "window.txt"
    start = ["wine", "cmd", "/c", "classroom.cmd", "--address", TABLETS, "--no-browser"]
    # Under Wine, Python can write to a pipe but not to a file that it inherits.
    with log.open("wb") as file:
        window = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=file)
    with window.stdin as pipe:
        streams = {"stdin": subprocess.DEVNULL, "stdout": pipe, "stderr": pipe}
        process = subprocess.Popen([*start, "--port", str(port)], **streams, **laptop)

    def answers():
        assert process.poll() is None, log.read_text(errors="replace")
        with suppress(OSError):
            return call(port, "/healthz").status == 200

    try:
        wait_until(answers, seconds=900)
        yield port, log
    finally:
        subprocess.run(["wineserver", "--kill"], **laptop)  # it ends this prefix's programs alone
        process.wait()
        window.wait()


@pytest.fixture(scope="module")
def on_both(laptop, classroom):
    """What a command prints on Windows, and here."""

    def run(*arguments, given=b""):
        there = [on_drive_z(each) if isinstance(each, Path) else each for each in arguments]
        options = {"input": given, "capture_output": True, "timeout": 300}
        windows = subprocess.run(["wine", "python", "run.py", *there], **options, **laptop)
        here = subprocess.run([sys.executable, "-m", "patchwork_doodle", *arguments], **options)
        assert (windows.returncode, here.returncode) == (0, 0), windows.stderr + here.stderr
        return windows.stdout, here.stdout

    return run


def test_a_double_click_sets_up_serves_and_scores(classroom):
    port, log = classroom
    score = call(port, "/v1/scores/round", {"grid": GRID, "scoring": "rectangle"})
    assert json.loads(score.text)["score"] == 12
    window = log.read_text(encoding="utf-8", errors="replace")
    assert f"L'indirizzo per i tablet degli alunni:  http://{TABLETS}:{port}" in window
    assert f"The address for the pupils' tablets:  http://{TABLETS}:{port}" in window
    assert f"http://{TABLETS}:{port}" in call(port, "/teacher").text


def test_the_server_grades_an_upload_in_a_lane(classroom, on_both):
    uploaded = call(classroom[0], "/v1/grades/file", SAMPLE_CLASS.read_bytes())
    windows, here = on_both("grade", SAMPLE_CLASS, "--format", "json")
    assert windows == here
    assert json.loads(uploaded.text) == json.loads(here)


@pytest.mark.parametrize(
    ("arguments", "given"),
    [
        (["score"], "\r\n".join(GRID)),
        (["replay"], json.dumps(GAME)),
        (["hint"], json.dumps(GAME)),
        (["solve", "--seed", "3B"], ""),
        (["grade", SAMPLE_CLASS, "--format", "html", "--language", "it"], ""),
        (["spec"], ""),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_command_prints_the_same(on_both, arguments, given):
    windows, here = on_both(*arguments, given=given.encode())
    assert windows == here != b""


def test_a_photo_and_a_pdf_read_the_same(on_both, tmp_path):
    (tmp_path / "scan.pdf").write_text(EXAMPLE_PDF)
    photo = ROOT / "service/patchwork_doodle/web/static/made-up-sheet.jpg"
    windows, here = on_both("read", photo, tmp_path / "scan.pdf")
    assert json.loads(windows) == json.loads(here)
    assert json.loads(here)["submissions"]


def test_the_other_commands_run(on_both, tmp_path):
    assert b"classroom" in on_both("--help")[0]
    assert on_both("workbook")[0].startswith(b"PK")
    on_both("lti-setup", "--public-url", "https://school.example", "--folder", tmp_path)
    assert (tmp_path / "key.pem").read_bytes().startswith(b"-----BEGIN")

"""The project as others get it: a wheel, a git URL, the Dockerfile's steps, generated clients."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.games import grid
from tests.servers import call, running_service

ROOT = Path(__file__).parents[1]
SPEC = ROOT / "openapi.yaml"
CLIENTS = ROOT / ".ci" / "clients"
ROWS = grid(*["######"] * 3)


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def fetch(service, path, body=None):
    response = call(service.port, path, body)
    assert response.status == 200, response.text
    return response.text


def assert_serves_everything(service):
    assert json.loads(fetch(service, "/v1/scores/round", {"grid": ROWS}))["score"] == 9
    assert fetch(service, "/openapi.yaml") == SPEC.read_text(encoding="utf-8")
    for page in ("/", "/play", "/teacher", "/docs/swagger-ui-bundle.js"):
        assert fetch(service, page)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_serves_and_scores(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
        (requirement,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "installed")
    run("installed/bin/pip", "install", "--constraint", ROOT / "requirements.lock", requirement)

    command = tmp_path / "installed/bin/patchwork-doodle"
    assert json.loads(run(command, "score", input="\n".join(ROWS)))["score"] == 9
    assert "<svg" in run(command, "grade", ROOT / "docs/sample-class.csv", "--format", "html")
    with running_service(command=(command, "serve")) as service:
        assert_serves_everything(service)


def test_the_dockerfiles_steps_work_for_a_user_who_is_not_root(monkeypatch):
    """Without a Docker engine, the steps run in a folder that stands for the image's root."""
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        steps = [
            line.replace("/opt/", f"{folder}/opt/").split(maxsplit=1) for line in lines if line
        ]
        user, group = dict(steps)["USER"].split(":")
        as_user = [shutil.which("setpriv"), f"--reuid={user}", f"--regid={group}", "--clear-groups"]
        Path(folder, "python").symlink_to("/usr/bin/python3")
        source = Path(folder + dict(steps)["WORKDIR"])
        source.mkdir()
        environment = os.environ | {"PATH": f"{folder}:/usr/bin:/bin", "HOME": "/nonexistent"}
        for verb, rest in steps:
            if verb == "COPY" and not rest.startswith("--from"):
                *names, target = shlex.split(rest)
                run("cp", "--recursive", *names, source / target, cwd=ROOT)
            elif verb == "RUN":
                run("chown", "--recursive", user, folder)
                run(*as_user, "sh", "-c", rest, cwd=source, env=environment)

        # The second stage has no source, and nothing in it is the user's to write.
        shutil.rmtree(source)
        run("chown", "--recursive", "root", folder)
        Path(folder).chmod(0o755)
        monkeypatch.chdir("/")
        path = dict(steps)["ENV"].removeprefix("PATH=").replace("$PATH", "/usr/bin:/bin")
        command = [*as_user, *json.loads(dict(steps)["CMD"]), "--host", "127.0.0.1"]
        with running_service({"PATH": path, "HOME": "/nonexistent"}, command=command) as service:
            assert Path(f"/proc/{service.process.pid}").stat().st_uid == int(user) != 0
            assert_serves_everything(service)


@pytest.fixture(scope="module")
def run_app(tmp_path_factory):
    """Runs a script on the Python client, generated with no settings. Gives its lines and calls."""
    folder = tmp_path_factory.mktemp("client")
    run(
        *("openapi-python-client", "generate", "--path", SPEC, "--meta", "none"),
        *("--output-path", folder / "referee"),
    )
    environment = os.environ | {"PYTHONPATH": str(folder)}

    def run_script(name, *arguments):
        with running_service() as service:
            printed = run(sys.executable, CLIENTS / name, service.url, *arguments, env=environment)
            metrics = fetch(service, "/metrics")
        counts = re.findall(r'patchwork_requests_total.*route="(/v1/[^"]+)".* (\S+)', metrics)
        return printed.splitlines(), {route: float(count) for route, count in counts}

    run_script.package = folder / "referee"
    return run_script


def test_the_generated_python_client_has_every_operation(run_app):
    modules = [path for path in run_app.package.glob("api/*/*.py") if path.stem != "__init__"]
    assert len(modules) == SPEC.read_text(encoding="utf-8").count("operationId:")


def test_the_generated_python_client_plays_a_game_and_has_it_graded(run_app):
    assert run_app("play.py")[0] == ["18 legal"]


def test_the_generated_python_client_seats_four_at_a_table(run_app):
    players, calls = run_app("table.py")
    assert len(players) == 4
    used = {action for player in players for action in player.split()[1:]}
    assert used == {"shade", "cut", "neighbour", "repeat"}
    moves = 4 * (1 + 18)
    assert calls.pop("/v1/cards") == 1
    assert sum(calls.values()) == 2 * moves


def test_the_generated_python_client_sends_and_gets_files(run_app):
    kept = ROOT / "tests/data/class-files"
    files = (kept / "blocks-excel-italian.csv", kept / "coloured-cells.xlsx")
    (*pupil_counts, picture), _ = run_app("files.py", *files, ROOT / "docs/images/play.png")
    assert [int(count) > 0 for count in pupil_counts] == [True, True]
    assert picture == "unreadable"


def test_the_generated_typescript_types_compile_in_an_example(tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / ".ci" / "node_modules")
    shutil.copy(CLIENTS / "example.ts", tmp_path / "example.mts")
    run("openapi-typescript", SPEC, "--output", "referee.ts", cwd=tmp_path)
    options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"]
    run("tsc", *options, "example.mts", cwd=tmp_path)

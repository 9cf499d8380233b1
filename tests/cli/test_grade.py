import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from patchwork_doodle.cli import main
from tests.class_files.builders import EXPECTED, GRID, SAMPLE_CLASS, SAMPLES, as_csv
from tests.games import DATA

LINK = "https://quilts.example/play?a=A1124DJ3Y3TDP499WPMT3DXVHF"


def run(*arguments, content=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=content)


@pytest.mark.parametrize("path", [SAMPLE_CLASS, SAMPLES / "sample-class-2.csv"])
def test_the_sample_class_grades_alike_in_colours_and_in_numbers(path):
    result = run("grade", path)
    lines = result.stdout.splitlines()
    assert (result.exit_code, result.stderr) == (0, "")
    assert lines[0] == "Name        Verdict  R1  R2  R3  White  Total  Rank  Grade  Band"
    assert lines[1].startswith("Ada Ant     legal    16  25  25      9     57     3 ")
    assert "12 pupils: 9 legal, 3 illegal." in lines
    assert lines[lines.index("Dario Duck") + 1].startswith("  - Turn 11: ")


@pytest.mark.parametrize("name", EXPECTED["results"])
def test_json_is_the_apis_answer(client, name):
    result = run("grade", SAMPLES / name, "--cards", EXPECTED["cards"], "--format", "json")
    query = {"cards": EXPECTED["cards"]}
    answer = client.post("/v1/grades/file", data=(SAMPLES / name).read_bytes(), query_string=query)
    assert json.loads(result.stdout) == answer.json


def test_an_unreadable_pupil_is_no_failure_and_missing_cards_are_pointed_out():
    content = as_csv([["Name", "Grid"], ["Ada", "?"], ["Bruno", GRID]])
    result = run("grade", "-", "--language", "it", content=content)
    assert result.exit_code == 0
    assert "Cella B2." in result.stdout
    assert result.stderr.startswith("Mancano le carte")
    assert "only 2 of the 18" in run("grade", "-", "--cards", "1 2", content=content).stderr


def test_a_name_cannot_steer_the_terminal_or_break_the_columns():
    names = ["\x1b]0;title\x07", "小明", "Zoe\u0308"]
    content = json.dumps([{"id": name, "grid": GRID.split("/")} for name in names])
    lines = run("grade", "-", content=content).stdout.splitlines()
    assert [line.index("undecided") for line in lines[1:4]] == [12, 10, 13]
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize(
    ("name", "start"), [("a.html", b"<!"), ("a.XLSX", b"PK"), ("a.txt", b"Name ")]
)
def test_the_outputs_name_chooses_the_format(tmp_path, name, start):
    assert run("grade", SAMPLE_CLASS, "-o", tmp_path / name).stdout == ""
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-"], "The file is empty."),
        (["-", "--language", "it"], "Il file è vuoto."),
        ([SAMPLE_CLASS, "--cards", "7 99"], "--cards: '99' is not a card"),
        ([SAMPLE_CLASS, "--assignment", "x"], "not the link or the code"),
        ([SAMPLE_CLASS, "--best-play"], "--format html"),
        ([SAMPLE_CLASS, "-o", "report.pdf"], "No format is .pdf"),
        ([SAMPLE_CLASS, "-o", "nowhere/report.html"], "folder does not exist"),
    ],
)
def test_what_cannot_be_graded_fails_with_the_cause(arguments, message):
    result = run("grade", *arguments, content=b"")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_classes_work_is_never_overwritten(tmp_path):
    book = tmp_path / "3B.xlsx"
    assert run("workbook", "-o", book, "--pupil-count", 1, "--start-patches").exit_code == 0
    content = book.read_bytes()
    assert "exists already" in run("workbook", "-o", book).stderr
    assert "overwrite" in run("grade", book, "-o", book).stderr
    assert book.read_bytes() == content


def test_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "patchwork_doodle", "grade", SAMPLE_CLASS, "--format", "json"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, check=True).stdout
    shown = os.read(screen, 10_000)
    os.close(screen), os.close(terminal)
    assert b"12/12" in shown
    assert json.loads(printed)["summary"]["count"] == 12


@pytest.mark.parametrize("name", ["3B.xlsx", "marks.csv", "page.html", "notes.txt", "a.json"])
@pytest.mark.parametrize(
    "command", [("grade", SAMPLE_CLASS), ("workbook", "--pupil-count", 1), ("scorm", LINK)]
)
def test_another_file_is_replaced_only_when_asked(tmp_path, command, name):
    (path := tmp_path / name).write_text("an evening's work")
    refused = run(*command, "-o", path)
    assert (refused.exit_code, path.read_text()) == (2, "an evening's work")
    assert "--overwrite" in refused.stderr
    assert run(*command, "-o", path, "--overwrite").exit_code == 0
    assert path.read_bytes() != b"an evening's work"


def test_only_a_report_of_ours_is_made_again_unasked(tmp_path):
    for name, status in [("report.html", 0), ("grades.xlsx", 2), ("grades.csv", 2)]:
        statuses = [run("grade", SAMPLE_CLASS, "-o", tmp_path / name) for _ in "12"]
        assert [each.exit_code for each in statuses] == [0, status]


STEERING = "\u202e\u2067\u200f\x9b\x1b\u2028"


@pytest.mark.parametrize("format", ["table", "json", "html", "csv", "moodle", "canvas"])
def test_no_control_in_a_name_reaches_the_terminal(format):
    pupil = {"id": f"Ada{STEERING}tnA", "grid": GRID.split("/"), "claimed": {"total": 1}}
    result = run("grade", "-", "--format", format, content=json.dumps([pupil, pupil]))
    assert "tnA" in result.output
    assert set(STEERING).isdisjoint(result.output)
    if format == "json":
        assert json.loads(result.stdout)["results"][0]["id"] == pupil["id"]


def test_no_control_reaches_the_terminal_in_an_error():
    result = run("grade", "-", content=json.dumps({"submissions": [], f"a{STEERING}z": 1}))
    assert "z: Unknown field" in result.stderr
    assert set(STEERING).isdisjoint(result.stderr)


def test_a_report_that_holds_the_teachers_lesson_is_kept(tmp_path):
    lesson = (DATA / "desks" / "report-2.html").read_bytes()
    (path := tmp_path / "report.html").write_bytes(lesson)
    assert (run("grade", SAMPLE_CLASS, "-o", path).exit_code, path.read_bytes()) == (2, lesson)

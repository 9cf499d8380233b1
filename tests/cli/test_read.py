import json

import pytest
from click.testing import CliRunner

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.cli import main
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.schemas.sheets import parse_sheet

LESSON = Assignment(seed="pile")
OTHER = Assignment(seed="last week")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def without_qr_code(picture):
    x, y, side, _ = (
        round(length * picture.shape[1] / PRINTED.paper.width) for length in PRINTED.qr
    )
    picture[y : y + side, x : x + side] = 250
    return picture


def test_a_folder_becomes_a_class_file_whose_doubts_count_against_nobody(tmp_path):
    (first, one), (second, two) = neat_sheet(1, LESSON), neat_sheet(2, LESSON, "too_few")
    files = {
        "2 Niccolò.JPG": scans.jpeg_of(on_page(without_qr_code(second))),
        "10.pdf": scans.scan_of([[on_page(first), on_page(neat_sheet(3, OTHER)[0])]]),
        "again.jpg": scans.jpeg_of(on_page(first)),
        "copy.jpg": scans.jpeg_of(on_page(first)),
        "notes.txt": b"Monday",
        "Thumbs.db": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    output = tmp_path / "class.json"

    result = run("read", tmp_path, "-o", output)
    assert result.exit_code == 0, result.output
    for sentence in [
        "2 Niccolò.JPG\n",
        ") Is this what the child drew?",
        "10.pdf, sheet 2: It was printed for another lesson, and was left out.",
        f"--assignment {encode_assignment(OTHER)}",
        "again.jpg: It looks like 10.pdf, sheet 1 again.",
        "copy.jpg: It is a copy of again.jpg",
        "notes.txt: This is not an ordinary JPEG",
        "3 sheets were read",
        "is a trial",
    ]:
        assert sentence in result.stderr
    assert "Thumbs" not in result.stderr
    written = json.loads(output.read_bytes())
    sheets = [parse_sheet(each["sheet"]) for each in written["submissions"]]
    assert sheets == [two.sheet, one.sheet, one.sheet]

    def faulty():
        graded = json.loads(run("grade", output, "--format", "json").stdout)
        return [each["id"] for each in graded["results"] if each["violations"]]

    assert faulty() == []
    written["submissions"][0]["doubts"] = []
    output.write_text(json.dumps(written), encoding="utf-8")
    assert faulty() == ["2 Niccolò.JPG"]
    assert "may hold your work" in run("read", tmp_path, "-o", output).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.heic", "--language", "it"], "formato HEIC"),
        (["a.heic"], "No sheet was read"),
        (["empty"], "holds no photos"),
        (["a.heic", "--corners", "1,2"], "eight numbers"),
        (["a.heic", "--grader-version", "1"], "No sheet was read"),
        (["a.heic", "-o", "a.heic", "--overwrite"], "one of the photos"),
        (["a.heic", "-o", "nowhere/class.json"], "folder does not exist"),
    ],
)
def test_it_says_what_is_wrong(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic")
    result = run("read", *arguments)
    assert result.exit_code
    assert words in result.stderr
    assert not result.stdout

import csv
import io
import zipfile

import openpyxl
import pytest

from patchwork_doodle.exports.outputs import write_class
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.submissions import Submission
from tests.class_files.builders import CARDS, GRIDS, SHEET, as_csv, read

GROUP = read(
    as_csv(
        [
            ["Cards", CARDS],
            ["Name", "Email Address", "ID number", "Grid 1", "Grid 2", "Grid 3", "White cells"],
            ["Niccolò", "n@school.example", "007", *GRIDS, 80],
            ["Absent", "a@school.example"],
        ]
    )
)
GRADED = grade_class(GROUP.exercise, GROUP.submissions)
FIRST = GRADED.results[0]
TRICKY = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1+1", "#N/A", "a\x00b\r\nc"]


def table(format, language="en", graded=GRADED, separator=","):
    content = write_class(graded, format, language).content
    if format == "xlsx":
        return [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).active.rows]
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def test_the_teachers_csv_says_what_to_check():
    header, *rows = table("csv")
    first, absent = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["Total"], first["Grade"]) == (str(FIRST.total), str(FIRST.grade))
    assert first["To check"] == f"White cells: wrote 80 instead of {FIRST.empty_cells}."
    assert (absent["Grade"], absent["To check"]) == ("", "Row 4. No work was handed in.")


def test_the_italian_csv_opens_in_an_italian_excel():
    graded = grade_class(GROUP.exercise, [Submission("Niccolò", SHEET)])
    assert write_class(graded, "csv", "it").content.startswith("\ufeffNome;Esito;".encode())


def test_the_workbook_holds_the_same_table_with_numbers_as_numbers():
    cells = table("xlsx")
    assert [["" if c.value is None else str(c.value) for c in row] for row in cells] == table("csv")
    assert FIRST.total in [cell.value for cell in cells[1]]


def test_the_same_class_gives_the_same_bytes():
    archive = zipfile.ZipFile(io.BytesIO(write_class(GRADED, "xlsx", "en").content))
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    assert archive.read("docProps/core.xml").count(b"2000-01-01") == 2


@pytest.mark.parametrize("language", ["en", "it"])
def test_moodle_gets_identifiers_and_no_row_that_would_erase_a_grade(language):
    header, first = table("moodle", language)
    assert header == [
        "Name",
        "Email address",
        "Username",
        "ID number",
        "Patchwork Doodle",
        "Feedback",
    ]
    feedback = FIRST.feedback_text(language)
    assert first == ["Niccolò", "n@school.example", "", "007", str(FIRST.grade), feedback]


@pytest.mark.parametrize("language", ["en", "it"])
def test_canvas_gets_its_own_headers(language):
    assert table("canvas", language) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Patchwork Doodle"],
        ["Points Possible", "", "", "", "", "100"],
        ["Niccolò", "", "007", "n@school.example", "", str(FIRST.grade)],
    ]


def test_an_id_that_is_an_address_reaches_moodle():
    graded = grade_class(GROUP.exercise, [Submission("n@school.example", SHEET)])
    assert table("moodle", graded=graded)[1][1] == "n@school.example"


@pytest.mark.parametrize("name", TRICKY)
def test_a_name_stays_text(name):
    graded = grade_class(GROUP.exercise, [Submission(name, SHEET)])
    assert table("xlsx", graded=graded)[1][0].data_type == "s"
    for format in ("csv", "moodle", "canvas"):
        for separator in ",;":
            last = table(format, graded=graded, separator=separator)[-1]
            assert not any(text.startswith(("=", "+", "@", "\t")) for text in last)
            assert not last[0].lstrip().startswith(("=", "-"))


@pytest.mark.parametrize("name", ["{=1+1}", "https://school.example", "<r>a & b</r>", "007"])
def test_the_workbook_shows_a_name_as_it_was_written(name):
    cell = table("xlsx", graded=grade_class(GROUP.exercise, [Submission(name, SHEET)]))[1][0]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)

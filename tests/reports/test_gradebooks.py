import csv
import io
import re
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.lms_rows import lms_rows
from patchwork_doodle.grading.submissions import Absent, Contact, Sheet, Submission
from patchwork_doodle.reports.formats import OutputOptions, write_class
from patchwork_doodle.reports.gradebooks import moodle_identifier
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


def table(format, language="en", graded=GRADED, separator=",", options=None):
    content = write_class(graded, format, language, options or OutputOptions()).content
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


@pytest.mark.parametrize(
    "title", ["Final Score", "Quilt: Current Grade", "Override Score (Final Points)", "Final quilt"]
)
def test_canvas_keeps_a_column_whose_title_sounds_like_one_of_its_totals(title):
    options = OutputOptions.of({"column_title": title})
    written = table("canvas", options=options)[0][-1]
    assert not re.search("(Current|Final|Override) (Score|Points|Grade)", written)
    assert written.split() == title.split()


def test_moodle_s_feedback_keeps_the_code_of_a_game_that_came_as_one():
    code = "PD1-H1DDD-FC6G3-ADSAX-V4DNN-X5B6S-BAF81-0MAP"
    group = read(as_csv([["Name", "Code"], ["Ada Ant", f"Here it is: {code}"]]))
    assert table("moodle", graded=group.grade())[1][-1].endswith(f". {code}")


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


BLANK = Sheet()


def hand_ins(*pupils):
    submissions = [Submission(name, work, contact=Contact(**ids)) for name, work, ids in pupils]
    return grade_class(GROUP.exercise, submissions)


def told(graded):
    notices = write_class(graded, "moodle", "en").notices
    return {notice.code: notice.pupils for notice in notices}


GOOD = str(hand_ins(("Ada", SHEET, {})).results[0].grade)
ADA = {"email": "ada@school.example"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Ada", ADA), ("Ada Ant", {"email": " ADA@school.example"})),
        (("Ada Ant", ADA), ("ada  ant", {})),
        (("Ada", ADA), ("A.", ADA | {"id_number": "7"})),
        (("ada@school.example", {}), ("Ada", ADA)),
    ],
)
@pytest.mark.parametrize("works", [(SHEET, BLANK), (BLANK, SHEET), (SHEET, Absent())])
def test_a_pupil_who_handed_in_twice_keeps_the_best(first, second, works):
    graded = hand_ins((first[0], works[0], first[1]), (second[0], works[1], second[1]))
    _, row = table("moodle", graded=graded)
    assert (row[1].lower(), row[4]) == ("ada@school.example", GOOD)
    assert [row[-1] for row in table("canvas", graded=graded)[2:]] == [GOOD]
    assert told(graded) == {"handed_in_twice": (0, 1)}
    assert len(table("csv", graded=graded)) == 3


def test_namesakes_with_their_own_identifiers_both_stay():
    graded = hand_ins(("Ada", SHEET, ADA), ("Ada", BLANK, {"email": "other@school.example"}))
    assert [row[4] for row in table("moodle", graded=graded)[1:]] == [GOOD, "0"]
    assert told(graded) == {}


def test_twins_with_one_address_never_get_each_others_grade():
    graded = hand_ins(
        ("Ada", SHEET, ADA | {"id_number": "1"}), ("Bea", BLANK, ADA | {"id_number": "2"})
    )
    rows = [row[:5] for row in table("moodle", graded=graded)[1:]]
    assert rows == [["Ada", "", "", "1", GOOD], ["Bea", "", "", "2", "0"]]
    assert told(graded) == {"shared_identifier": (0, 1)}


def test_the_teacher_is_told_who_is_left_out_and_who_cannot_be_matched():
    graded = hand_ins(("Ada", SHEET, ADA), ("Bea", Absent(), {}), ("Cleo", SHEET, {}))
    output = write_class(graded, "canvas", "it")
    assert output.headers == {"Gradebook-Notices": "no_grade=1, no_identifier=1, usual_title"}
    left_out, unmatched, _ = (notice.message.say("it") for notice in output.notices)
    assert left_out.startswith("Bea non ha un voto")
    assert "manca per Cleo." in unmatched


@pytest.mark.parametrize(
    ("grade", "maximum", "points"),
    [(87, 10, "8.7"), (100, 10, "10"), (0, 10, "0"), (87, 3, "2.61"), (100, 1000, "1000")],
)
def test_the_column_has_the_teachers_title_and_maximum(grade, maximum, points):
    graded = GRADED._replace(results=(replace(FIRST, grade=grade),))
    options = OutputOptions(column_title="Pezze, lunedì", column_maximum=maximum)
    moodle, canvas = (table(each, "it", graded, options=options) for each in ("moodle", "canvas"))
    assert [row[4] for row in moodle] == ["Pezze, lunedì", points]
    assert [row[5] for row in canvas] == ["Pezze, lunedì", str(maximum), points]
    assert write_class(graded, "canvas", "it", options).headers == {}


@pytest.mark.parametrize("title", [*TRICKY, " "])
def test_a_title_stays_text(title):
    header, _ = table("moodle", options=OutputOptions(column_title=title))
    assert len(header) == 6
    assert header[4].strip()
    assert not header[4].startswith(("=", "+", "-", "@", "\t"))


@pytest.mark.parametrize(
    ("contacts", "identifier"),
    [
        ([Contact(email="a@school.example"), Contact(email="b@school.example")], "email"),
        ([Contact("a@school.example", id_number="1"), Contact(id_number="2")], "id_number"),
        ([Contact(username="ada"), Contact()], "username"),
        ([Contact(), Contact()], None),
    ],
)
def test_moodles_import_is_to_go_by_the_identifier_that_most_pupils_have(contacts, identifier):
    pupils = [
        Submission(name, SHEET, contact=contact)
        for name, contact in zip(("Ada", "Bo"), contacts, strict=True)
    ]
    rows = lms_rows(grade_class(GROUP.exercise, pupils).results).rows
    assert (len(rows), moodle_identifier(rows)) == (2, identifier)

"""Kinds of file, damage and limits."""

import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle.class_files import MAX_FILE_BYTES, ClassFileError
from patchwork_doodle.grading.submissions import LastGrid
from tests.class_files.builders import (
    GRID,
    MARKS,
    SHEET,
    as_csv,
    as_xlsx,
    new_workbook,
    read,
    refusal,
    saved,
    with_parts,
    works,
)

BOOK = as_xlsx([["Name", "Paint log"], ["Ada", "11R+"]])
TAB, STYLES, STRINGS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"
LINKS = """<Relationships>
<Relationship Id="rId1" Type="x/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>
</Relationships>"""


def with_tab(rows, after="", strings=None):
    parts = {TAB: f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"}
    if strings:
        parts |= {STRINGS: f"<sst>{strings}</sst>", "xl/_rels/workbook.xml.rels": LINKS}
    return with_parts(BOOK, parts)


def test_json_is_a_request_or_just_its_submissions():
    submissions = [{"id": "Ada", "sheet": MARKS}, {"id": "Bruno", "sheet": [[1]]}, 7]
    request = {"rules": {"scoring": "rectangle"}, "submissions": submissions}
    assert read(json.dumps(request).encode("utf-16")).exercise.rules.scoring == "rectangle"
    ada, bruno, third = works(f"```json\n{json.dumps(submissions)}\n```\n".encode())
    assert ada == ("Ada", SHEET)
    assert bruno[1].startswith("Submission 2. It does not fit the format. /sheet: ")
    assert third[0] == "#3"


def test_a_workbook_as_other_programs_write_it():
    strings = (
        "<si><r><t>Na</t></r><r><t>me</t></r><rPh><t>na</t></rPh></si><si><t>A_x0064_a</t></si>"
    )
    rows = (
        '<row><c t="s"><v>0</v></c><c t="str"><f>A9</f><v>Log</v></c></row>'
        '<row><c t="s"><v>1</v></c><x:c t="inlineStr"><x:is><x:t>11R+</x:t></x:is></x:c></row>'
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    )
    merged = '<mergeCells><mergeCell ref="C1:XFD1048575"/></mergeCells>'
    assert works(with_tab(rows, merged, strings)) == [("Ada", LastGrid(1))]


def test_a_name_that_became_a_formula_is_read_as_typed():
    assert works(as_xlsx([["Name", "Log"], ["=1+1", "11R+"]])) == [("=1+1", LastGrid(1))]


REFUSED = {
    "nothing": (lambda: b" \r\n", "no_pupils", "empty"),
    "a header alone": (lambda: b"Name,Grid\n", "no_pupils", "No pupil's work"),
    "prose": (lambda: b"Dear Ada,\nwell done, 10\n", "no_pupils", "No pupil's work"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "unsupported", "old Office file"),
    "a photograph": (lambda: b"\xff\xd8\xff\xe0", "unsupported", "picture"),
    "ods": (lambda: BOOK.replace(b"workbook.xml", b"contents.xml"), "unsupported", "Save it as"),
    "broken JSON": (lambda: b'{"submissions": [\n}', "damaged", "line 2"),
    "other JSON": (lambda: b'{"pupils": []}', "no_pupils", "/submissions"),
    "half a workbook": (lambda: BOOK[:2000], "damaged", "damaged"),
    "broken XML": (lambda: with_tab("<row>"), "damaged", "damaged"),
    "a missing string": (lambda: with_tab('<c t="s"><v>9</v></c>'), "damaged", "damaged"),
    "entities": (
        lambda: with_parts(BOOK, {TAB: "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>"}),
        "damaged",
        "damaged",
    ),
    "deep XML": (lambda: with_tab("<a>" * 99 + "</a>" * 99), "damaged", "damaged"),
    "countless names": (
        lambda: with_tab("".join(f"<a{n}/>" for n in range(3000))),
        "damaged",
        "damaged",
    ),
    "bzip2": (lambda: with_parts(BOOK, {}, zipfile.ZIP_BZIP2), "damaged", "damaged"),
    "bytes": (lambda: b"x" * (MAX_FILE_BYTES + 1), "too_large", "4 MiB"),
    "a zip bomb": (lambda: with_parts(BOOK, {TAB: b" " * 2**25}), "too_large", "32 MiB"),
    "elements": (lambda: with_tab("<c/>" * 10**6), "too_large", "rows, cells and styles"),
    "styles": (
        lambda: with_parts(BOOK, {STYLES: f"<a>{'<xf/>' * 100_001}</a>"}),
        "too_large",
        "100000 styles",
    ),
    "grids": (lambda: as_csv([range(1, 10)] * 1001), "too_large", "1000 grids"),
    "tabs": (lambda: saved(new_workbook(*map(str, range(321)))[0]), "too_large", "320 tabs"),
    "lines": (lambda: b"a" + b"\n" * 100_001, "too_large", "lines"),
    "words": (lambda: b"word," * 20_001, "too_large", "hold text"),
    "cells": (lambda: b"1," * 100_001, "too_large", "cells"),
    "one text in many cells": (
        lambda: with_tab('<c t="s"><v>0</v></c>' * 200, strings=f"<si><t>{'a' * 30_000}</t></si>"),
        "too_large",
        "characters",
    ),
    "rows of pupils": (lambda: as_csv([["Ada", GRID]] * 301), "too_large", "300 pupils"),
    "blocks of pupils": (lambda: as_csv([["Ada"], *MARKS] * 301), "too_large", "300 pupils"),
    "submissions": (lambda: json.dumps([{}] * 301).encode(), "too_large", "300 pupils"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_graded_is_refused_with_the_cause(case):
    make, code, cause = REFUSED[case]
    found, message = refusal(make())
    assert found == code
    assert cause in message


def test_as_many_pupils_as_the_limit_says_are_read():
    assert works(as_csv([["Ada"], *MARKS] * 300)) == [("Ada", SHEET)] * 300


WORDS = ["", "", "1", "7*", "x", "Name", "Ada", "Total", "Round 1", "Cards", "Grid", "Email: a@b"]
WORDS += ["Seed", "11R+", GRID, "1 2 3 4 5 6 7 8 9", "Actions", "# note"]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), min_size=1, max_size=14))
def test_any_table_is_read_or_refused_and_every_pupil_has_a_name(rows):
    with suppress(ClassFileError):
        assert all(name for name, _ in works(as_csv(rows)))

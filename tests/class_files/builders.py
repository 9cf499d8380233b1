"""Class files as teachers make them, and what the reader finds in them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Border, PatternFill, Side

from patchwork_doodle.class_files import ClassFileError, read_class_file
from patchwork_doodle.grading.submissions import Unreadable
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.games import DATA, as_grid, as_grids, as_sheet, play

SAMPLES = DATA / "class-files"
SAMPLE_CLASS = Path(__file__).parents[2] / "docs" / "sample-class.csv"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))

_GAME = play("class files", tidy=False)
CARDS = " ".join(_GAME["deal"]["cards"])
MARKS = as_sheet(_GAME["turns"])
SHEET = parse_sheet(MARKS)
GRIDS = ["/".join(rows) for rows in as_grids(_GAME["turns"])]
GRID = "/".join(as_grid(_GAME["turns"]))
# Its first and last rows and columns are white, so the marks alone cannot say where it lies.
ISLAND = [
    [2 if 1 <= row <= 3 and 2 <= column <= 4 else 0 for column in range(9)] for row in range(9)
]

LINE = Side("thin")
BLUE = PatternFill("solid", fgColor="FF6FA8DC")


def squares(marks):
    return [[mark or None for mark in row] for row in marks]


def as_csv(rows, separator=",", encoding="utf-8"):
    """Every row is as wide as the widest, as a spreadsheet saves it."""
    width, out = max(map(len, rows)), io.StringIO()
    csv.writer(out, delimiter=separator).writerows([*r, *[""] * (width - len(r))] for r in rows)
    return out.getvalue().encode(encoding)


def new_workbook(*titles):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    return workbook, *map(workbook.create_sheet, titles)


def write_rows(sheet, rows, top=1, left=1, *, ruled=False):
    for row, values in enumerate(rows, top):
        for column, value in enumerate(values, left):
            cell = sheet.cell(row, column, value)
            if ruled:
                cell.border = Border(LINE, LINE, LINE, LINE)


def saved(workbook):
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def as_xlsx(rows):
    workbook, sheet = new_workbook("Foglio1")
    write_rows(sheet, rows)
    return saved(workbook)


def with_parts(content, parts, compression=zipfile.ZIP_DEFLATED):
    """The workbook, with some of its XML replaced or added."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", compression) as new:
        for name, part in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, part)
    return out.getvalue()


def read(content, options=None):
    return read_class_file(content).settle(options)


def works(content):
    """Each pupil's name and work, or the reason why it cannot be read."""
    return [
        (each.id, each.work.reason.say("en") if isinstance(each.work, Unreadable) else each.work)
        for each in read(content).submissions
    ]


def refusal(content):
    with pytest.raises(ClassFileError) as raised:
        read(content)
    assert raised.value.reason.say("it") != str(raised.value)
    return raised.value.code, str(raised.value)

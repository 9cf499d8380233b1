"""Class files as teachers make them, and what the reader finds in them."""

import csv
import io
import json
import struct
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

CODES = (
    "PD1-439RZ-41Z6P-HKV4E-S9Y88-FD8F3-0GEEF-R00YV-V8",
    "PD1-HFPNF-TZES8-V0HTV-1JY88-FD8F3-0GEEF-R00F9-9J",
    "PD1-27TJF-WAMTG-97XVZ-MXY88-FD8F3-0GEEF-R00EP-HT",
)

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
    return read_class_file(content).to_class(options)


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


def notices(content, **options):
    """The sentence of each notice that reading gives, by its code."""
    found = read_class_file(content).to_class(**options).notices
    assert all(each.message.say("it") != each.message.say("en") for each in found)
    return {each.code: each.message.say("en") for each in found}


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_ods(rows, styles=""):
    """From the XML of one table's columns and rows, and of its styles."""
    table = f"<spreadsheet><table name='Foglio1'>{rows}</table></spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<document><styles>{styles}</styles>{table}</document>",
        }
    )


def xls_record(kind, data=b""):
    return struct.pack("<HH", kind, len(data)) + data


def as_xls(cells, shared=b""):
    """From the records of one tab, and those that tabs share."""
    begin, end = xls_record(0x809, b"\0\6\5" + bytes(13)), xls_record(0x0A)
    begin_tab = xls_record(0x809, b"\0\6\x10" + bytes(13))
    offset = len(begin + shared + end) + 13
    sheet = xls_record(0x85, struct.pack("<IBB", offset, 0, 0) + b"\1\0001")
    return as_compound(begin + sheet + shared + end + begin_tab + cells + end)


def as_compound(stream, name="Workbook"):
    """Sectors of 512 bytes: the directory, the stream, and then the table that chains them."""
    count = max(len(stream), 4096) // 512 + 1
    table_sectors = range(count + 1, count + 2 + count // 126)
    table = struct.pack(f"<{count + 1}i", -2, *range(2, count + 1), -2)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10x", 62, 3, 0xFFFE, 9, 6)
    numbers = (len(table_sectors), 0, 0, 4096, -2, 0, -2, 0, *table_sectors)
    header += struct.pack(f"<{len(numbers)}i", *numbers)

    def entry(title, kind, child, first, size):
        title = f"{title}\0".encode("utf-16-le")
        return struct.pack("<64sHBx3i36x2i4x", title, len(title), kind, -1, -1, child, first, size)

    directory = entry("Root Entry", 5, 1, -2, 0) + entry(name, 2, -1, 1, max(len(stream), 4096))
    return (
        header.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream.ljust(count * 512, b"\0")
        + table.ljust(len(table_sectors) * 512, b"\xff")
    )

"""Each of our parsers as a function of bytes, for bench/fuzz.py and for replaying what it finds."""

import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import orjson
from xlrd.compdoc import CompDoc

from patchwork_doodle.assignments.codes import CodeError, Writer
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.class_files import ClassFileError, read_class_file
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH, Unreadable
from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.rules.batch import parse_grids
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import FULL, parse_grid, rows_of
from patchwork_doodle.schemas.documents import BrokenJsonError, InvalidDocumentError, parse_json
from patchwork_doodle.schemas.paint_logs import read_paint_log
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.attempts import encode_handin
from tests.class_files.builders import (
    CODES,
    GRID,
    MARKS,
    SAMPLE_CLASS,
    SAMPLES,
    as_compound,
    as_csv,
    as_xlsx,
    zipped,
)
from tests.games import DATA, read_cases

FINDINGS = DATA / "findings"
WORDS = (
    *("Name", "Cognome", "Email", "Grid", "Round 1", "Grid 2", "Total", "White cells", "Cards"),
    *("Cards 2", "Rolls", "Seed", "Mode", "table", "Actions", "Bands", "Circle size", "Good=7"),
    *("Assignment link", "sep=;\n", "CLEAR+", "11R+", "7*", ",1,2,3,4,5,6,7,8,9", GRID),
    *('<mergeCell ref="B2:C3"/>', ' t="s"', ' t="b"', "<f>1</f>", "_xD800_", "\u0301", "ß", "²"),
)

_CELLS = ("",) * 11 + (
    *"123456789xS",
    "0",
    "Ada",
    "Name: Ada",
    "Total: 3",
    "#.#.#.#.#",
    *WORDS[:17],
    "11R+",
    GRID,
)
_SEPARATOR = b"\n--part--\n"
_XML_PARTS = ("xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml")


class Target(NamedTuple):
    feed: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def _grid(data):
    with suppress(BrokenJsonError, InvalidDocumentError):
        rows = parse_json(data)
        with suppress(MalformedInputError):
            parse_sheet(rows)
        one, batch = _or_none(parse_grid, rows), _or_none(parse_grids, [rows])
        assert (one is None) == (batch is None)
        assert one is None or parse_grid(rows_of(one)) == one


def _or_none(parse, value):
    with suppress(MalformedInputError):
        return parse(value)


def _paint_log(data):
    with suppress(MalformedInputError):
        assert not read_paint_log(data.decode(errors="replace")).grid & ~FULL


def _handin(data):
    """Chance never gets the check digits right, so the bytes are also tried with right ones."""
    writer = Writer()
    for byte in data[:200]:
        writer.put(byte, range(256))
    for code in (data.decode(errors="replace"), writer.code("PD1")):
        try:
            handin = decode_handin(code)
        except CodeError:
            continue
        assert decode_handin(encode_handin(*handin)) == handin


def _class_file(data, pasted=False):
    try:
        _, submissions, notices = read_class_file(data, pasted=pasted).to_class()
    except ClassFileError as error:
        reasons = [error.reason]
    else:
        assert all(0 < len(each.id) <= MAX_ID_LENGTH for each in submissions)
        orjson.dumps([each.id for each in submissions])
        reasons = [each.work.reason for each in submissions if isinstance(each.work, Unreadable)]
        reasons += [notice.message for notice in notices]
    orjson.dumps([reason.say(language) for reason in reasons for language in LANGUAGES])


def _class_table(data):
    """A byte a cell, so that the search is among layouts and not among spellings."""
    lines = data.split(b"\n")
    _class_file(as_csv([[_CELLS[byte % len(_CELLS)] for byte in line] for line in lines]))


def _class_tables():
    block = b"\n".join([bytes([_CELLS.index("7")] * 9)] * 9)
    name, ada, grid, work = (_CELLS.index(text) for text in ("Name", "Ada", "Grid", GRID))
    return [
        bytes([ada, 10]) + block,
        bytes([name, ada, 10]) + block,
        bytes([name, grid, 10, ada, work]),
    ]


def _workbook_xml(data):
    """Changes to a packed workbook would mostly break its checksums, so these are made unpacked."""
    out = io.BytesIO()
    parts = _unpacked() | dict(zip(_XML_PARTS, data.split(_SEPARATOR), strict=False))
    with zipfile.ZipFile(out, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    _class_file(out.getvalue())


@cache
def _unpacked():
    with zipfile.ZipFile(SAMPLES / "tab-per-pupil.xlsx") as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


def _ods_xml(data):
    media_type = "application/vnd.oasis.opendocument.spreadsheet"
    _class_file(zipped({"mimetype": media_type, "content.xml": data}))


def _ods_content():
    with zipfile.ZipFile(SAMPLES / "mixed.ods") as archive:
        return archive.read("content.xml").replace(b"11R+" * 100, b"")


def _submission(data):
    """A member's name, a line break, and its content."""
    name, _, content = data.partition(b"\n")
    _class_file(zipped({f"A{name[:200].decode(errors='replace')}": content}))


def _codes():
    return [kept["handin"] for kept in read_cases("kept-codes.jsonl")]


def _class_files():
    return [
        *(path.read_bytes() for path in sorted(SAMPLES.glob("exports/*.csv"))),
        *(path.read_bytes()[:500] for path in sorted(SAMPLES.glob("*.csv"))),
        SAMPLE_CLASS.read_bytes()[:500],
        as_csv([["Name", "Code"], ["Ada", _codes()[0]]]),
        orjson.dumps({"submissions": [{"id": "Ada", "sheet": MARKS}]}),
    ]


TARGETS = {
    "grid": Target(_grid, lambda: [orjson.dumps(GRID.split("/")), orjson.dumps(MARKS)]),
    "paint_log": Target(_paint_log, lambda: [b"11R+12R+CLEAR+11G 11X "]),
    "handin": Target(_handin, lambda: [code.encode() for code in _codes()]),
    "class_file": Target(_class_file, _class_files),
    "class_table": Target(_class_table, _class_tables),
    "workbook": Target(_class_file, lambda: [as_xlsx([["Name", "Grid"], ["Ada", GRID]])]),
    "pasted": Target(
        lambda data: _class_file(data, pasted=True),
        lambda: [f"3B\nAda: {CODES[0]} thanks\nBruno\n<p>{CODES[1]}</p>\nClara\t-".encode()],
    ),
    "ods_xml": Target(_ods_xml, lambda: [_ods_content()]),
    "xls": Target(_class_file, lambda: [(SAMPLES / "mixed.xls").read_bytes()]),
    "xls_records": Target(
        lambda data: _class_file(as_compound(data)),
        lambda: [CompDoc((SAMPLES / "mixed.xls").read_bytes()).get_named_stream("Workbook")],
    ),
    "zip": Target(_class_file, lambda: [path.read_bytes() for path in SAMPLES.glob("*/*.zip")]),
    "zip_member": Target(
        _submission, lambda: [f"_1_assignsubmission_/a.html\n<p>{CODES[0]}</p>".encode()]
    ),
    "workbook_xml": Target(
        _workbook_xml, lambda: [_SEPARATOR.join(_unpacked()[name] for name in _XML_PARTS)]
    ),
}

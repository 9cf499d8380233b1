"""An Excel 97-2003 workbook's values, colours and borders, in one pass over its records.

The libraries for it either see no colours, or lay out every cell up to the furthest one.
The format is Microsoft's [MS-XLS].
"""

import struct
from struct import unpack_from

from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.compound import CompoundFile
from patchwork_doodle.class_files.readers.filling import (
    PLAIN,
    Look,
    digits_of,
    hide,
    keep,
    merge,
    number_text,
)
from patchwork_doodle.class_files.readers.xls_records import Texts, packed_number, records
from patchwork_doodle.class_files.readers.xml_parts import refusing_damage
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.texts import one_line, tidy
from patchwork_doodle.rules.grid import Cell

_BEGIN, _END, _PASSWORD, _SHEET, _STRINGS = 0x809, 0x0A, 0x2F, 0x85, 0xFC
_FORMAT, _STYLE, _STYLE_EXTRAS, _PALETTE = 0x41E, 0xE0, 0x87D, 0x92
_ROW, _COLUMNS, _MERGES, _BLANKS, _NUMBERS, _FORMULA_TEXT = 0x208, 0x7D, 0xE5, 0xBE, 0xBD, 0x207
_BLANK, _SHARED, _DOUBLE, _PACKED, _TRUTH, _FORMULA = 0x201, 0xFD, 0x203, 0x27E, 0x205, 0x06
_LABELS = (0x204, 0xD6)
_CELLS = {_BLANK, _SHARED, _DOUBLE, _PACKED, _TRUTH, _FORMULA, *_LABELS}

_EXCEL_97 = b"\x00\x06"
_HEADER_SIZE = 512
_RECORD_COST, _TEXT_COST = 2, 5  # in XML elements that take as long
_SIDES = ("left", "right", "top", "bottom")
_SOLID, _FIRST_IN_PALETTE, _WHITE = 1, 8, b"\xff\xff\xff"
_FILL_COLOUR, _RGB, _THEME = 4, 2, 3
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}


def read_xls(content: bytes, quota: Quota) -> list[Tab]:
    if len(content) < _HEADER_SIZE:
        raise refusal("unsupported.old_workbook")
    with refusing_damage():
        file = CompoundFile(content)
        if "encryptedpackage" in file.streams:
            raise refusal("unsupported.locked")
        stream = file.stream("workbook") if "workbook" in file.streams else b""
        if stream[4:6] != _EXCEL_97 or "worddocument" in file.streams:
            raise refusal("unsupported.old_workbook")
        return read_records(stream, quota)


def read_records(stream: bytes, quota: Quota) -> list[Tab]:
    book, cells, depth, finished = _Book(quota), None, 0, 0
    for offset, kind, pieces in records(stream):
        quota.spend("elements", _RECORD_COST * len(pieces))
        if kind == _BEGIN:
            depth += 1  # a chart begins and ends inside its tab
            if depth == 1 and offset in book.tabs:
                cells = _Cells(book.tabs[offset], book, quota)
        elif kind == _END and depth:
            depth -= 1
            if cells and not depth:
                cells, finished = None, finished + 1
        elif depth == 1 and cells:
            cells.read(kind, pieces)
        elif depth == 1 and not finished:
            book.read(kind, pieces)
    if finished != len(book.tabs):
        raise ValueError("a tab is missing or broken off")
    return list(book.tabs.values())


class _Book:
    """What all tabs share. `tabs` go by the offsets at which their records begin."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self.tabs: dict[int, Tab] = {}
        self.strings: list[str] = []
        self._formats: dict[int, str] = {}
        self._styles: list[bytes] = []
        self._whites = {1, 9, 64, 65}
        self._is_white: dict[int, bool] = {}  # by style, where its exact colour is known
        self._looks: dict[int, Look] = {}

    def read(self, kind: int, pieces: list[bytes]) -> None:
        data = pieces[0]
        if kind == _PASSWORD:
            raise refusal("unsupported.locked")
        if kind == _SHEET:
            self._quota.spend("tabs")
            offset, visibility, sheet_kind = unpack_from("<IBB", data)
            title = one_line(tidy(Texts(pieces, 6).take(length_size=1)))
            if not sheet_kind:
                self.tabs[offset] = Tab(title, is_hidden=bool(visibility & 3))
        elif kind == _STRINGS:
            texts = Texts(pieces, 8)
            while texts.has_more:
                self._quota.spend("elements", _TEXT_COST)
                self.strings.append(texts.take())
        elif kind in (_FORMAT, _STYLE, _STYLE_EXTRAS, _PALETTE):
            self._quota.spend("styles")
            self._read_style(kind, pieces)

    def look(self, style: int) -> Look:
        if style not in self._looks and style < len(self._styles):
            number_format, lines, fill, colours = unpack_from("<2xH6xIIH", self._styles[style])
            pattern = fill >> 26
            is_white = self._is_white.get(style, colours & 0x7F in self._whites)
            self._looks[style] = Look(
                bool(pattern) and not (pattern == _SOLID and is_white),
                tuple(side for index, side in enumerate(_SIDES) if lines >> 4 * index & 0xF),
                digits_of(self._formats.get(number_format, "")),
            )
        return self._looks.get(style, PLAIN)

    def _read_style(self, kind: int, pieces: list[bytes]) -> None:
        data = pieces[0]
        if kind == _FORMAT:
            self._formats[unpack_from("<H", data)[0]] = Texts(pieces, 2).take()
        elif kind == _STYLE:
            self._styles.append(data)
        elif kind == _PALETTE:
            colours = enumerate(struct.iter_unpack("3sx", data[2:]), _FIRST_IN_PALETTE)
            self._whites = {1, 64, 65} | {index for index, (rgb,) in colours if rgb == _WHITE}
        else:
            self._read_exact_fill(data)

    def _read_exact_fill(self, data: bytes) -> None:
        """Excel rounds a pale colour to the palette's white, and keeps the true one here."""
        (style,), at = unpack_from("<H", data, 14), 20
        while at < len(data):
            kind, size = unpack_from("<HH", data, at)
            if kind == _FILL_COLOUR:
                source, tint, value = unpack_from("<Hh3s", data, at + 4)
                if source in (_RGB, _THEME):
                    white = _WHITE if source == _RGB else bytes(3)
                    self._is_white[style] = value == white and tint >= 0
            at += max(size, 4)


class _Cells:
    def __init__(self, tab: Tab, book: _Book, quota: Quota) -> None:
        self._tab, self._book, self._quota = tab, book, quota
        self._formula: Cell | None = None  # its text follows in a record of its own

    def read(self, kind: int, pieces: list[bytes]) -> None:
        data = pieces[0]
        if kind in _CELLS:
            row, column, style = unpack_from("<HHH", data)
            self._formula = (row, column) if kind == _FORMULA else None
            self._keep((row, column), self._text(kind, pieces), style)
        elif kind == _FORMULA_TEXT and self._formula:
            keep(self._tab, self._formula, Texts(pieces, 0).take(), PLAIN, self._quota)
        elif kind in (_BLANKS, _NUMBERS):
            row, first = unpack_from("<HH", data)
            run = struct.iter_unpack("<H" if kind == _BLANKS else "<HI", data[4:-2])
            for column, (style, *packed) in enumerate(run, first):
                self._quota.spend("elements")
                text = number_text(packed_number(packed[0])) if packed else ""
                self._keep((row, column), text, style)
        else:
            self._read_layout(kind, data)

    def _read_layout(self, kind: int, data: bytes) -> None:
        if kind == _MERGES:
            for top, bottom, left, right in struct.iter_unpack("<4H", data[2:]):
                merge(self._tab, (top, left), (bottom, right), self._quota)
        elif kind == _ROW and data[12] & 0x20:
            hide(self._tab.hidden_rows, unpack_from("<H", data)[0], 1, self._quota)
        elif kind == _COLUMNS and data[8] & 1:
            first, last = unpack_from("<HH", data)
            hide(self._tab.hidden_columns, first, last - first + 1, self._quota)

    def _keep(self, cell: Cell, text: str, style: int) -> None:
        keep(self._tab, cell, text, self._book.look(style), self._quota)

    def _text(self, kind: int, pieces: list[bytes]) -> str:
        data = pieces[0]
        if kind == _SHARED:
            return self._book.strings[int(unpack_from("<I", data, 6)[0])]
        if kind == _PACKED:
            return number_text(packed_number(unpack_from("<I", data, 6)[0]))
        if kind in _LABELS:
            return Texts(pieces, 6).take()
        if kind == _TRUTH:
            return _error(data[6]) if data[7] else _truth(data[6])
        if kind == _FORMULA and data[12:14] == b"\xff\xff":  # its result is no number
            return {1: _truth(data[8]), 2: _error(data[8])}.get(data[6], "")
        return "" if kind == _BLANK else number_text(unpack_from("<d", data, 6)[0])


def _error(code: int) -> str:
    return _ERRORS.get(code, "#N/A")


def _truth(value: int) -> str:
    return "true" if value else "false"

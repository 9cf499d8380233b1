"""An Excel 97-2003 workbook's values, colours and borders, read with xlrd.

Left to itself, xlrd lays out every cell up to the furthest one, so a small file can cost hundreds
of megabytes. The two subclasses here take each cell as it is parsed, and count it against the
limits. They also read the exact fill colours, which xlrd passes over.
"""

import io
from struct import unpack_from
from typing import Any

import xlrd
from xlrd import biffh
from xlrd.compdoc import CompDoc, CompDocError

from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.workbook_cells import (
    PLAIN,
    CellStyle,
    add_cell,
    add_hidden,
    add_merge,
    digits_of,
    fill_colour,
    number_text,
    palette_colour,
)
from patchwork_doodle.class_files.readers.xml_parts import refusing_damage
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import one_line, tidy

_HEADER_SIZE = 512
_EXCEL_97, _EXCEL_97_MARK = 80, b"\x00\x06"
_SMALL_STREAM_SECTORS = 64
_RECORD_COST = 4  # counted in XML elements, the unit of the limit
_COLUMNS_COST = 30  # one record can describe 256 columns
_SIDES = ("top", "bottom", "left", "right")
_SOLID = 1
_STYLE_EXTRAS, _FILL_COLOUR, _RGB, _THEME = 0x87D, 4, 2, 3  # XFExt, in Microsoft's [MS-XLS]
_FULL_TINT = 32767
_UNUSED_RECORDS = (biffh.XL_NAME, biffh.XL_OBJ, biffh.XL_TXO, biffh.XL_NOTE, biffh.XL_HLINK)
# xlrd reports only some damage. The rest trips it up.
_DAMAGE = (
    xlrd.XLRDError,
    CompDocError,
    ArithmeticError,
    AssertionError,
    AttributeError,
    NameError,
    TypeError,
)


def read_xls(content: bytes, quota: Quota) -> list[Tab]:
    if len(content) < _HEADER_SIZE:
        raise refusal("unsupported.old_workbook")
    with refusing_damage():
        try:
            book = _Book(_workbook_stream(content), quota)
            return [book.read_tab(index) for index in range(len(book.sheet_names()))]
        except _DAMAGE:
            raise refusal("damaged.workbook") from None


def _workbook_stream(content: bytes) -> bytes:
    file = CompDoc(content, logfile=io.StringIO())
    entries = {entry.name.lower(): entry for entry in reversed(file.dirlist)}
    if "encryptedpackage" in entries:
        raise refusal("unsupported.locked")
    if "workbook" not in entries or "worddocument" in entries:
        raise refusal("unsupported.old_workbook")
    for entry in file.dirlist:
        if entry.name.lower() == "workbook" and entry.tot_size < file.min_size_std_stream:
            _require_an_end(file.SSAT, entry.first_SID)
    stream: bytes = file.get_named_stream("Workbook")
    if stream[4:6] != _EXCEL_97_MARK:
        raise refusal("unsupported.old_workbook")
    return stream


def _require_an_end(next_sectors: list[int], sector: int) -> None:
    """xlrd would follow a small stream's chain of sectors for ever, if damage made it a loop."""
    for _ in range(_SMALL_STREAM_SECTORS + 1):
        if sector < 0:
            return
        sector = next_sectors[sector]
    raise ValueError("a chain that loops")


class _Book(xlrd.Book):  # type: ignore[misc]
    def __init__(self, stream: bytes, quota: Quota) -> None:
        super().__init__()
        self.quota = quota
        self._exact_fills: dict[int, str] = {}
        self.biff2_8_load(
            file_contents=stream, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        self.getbof(biffh.XL_WORKBOOK_GLOBALS)
        self.biff_version = _EXCEL_97
        self.parse_globals()
        quota.spend("tabs", len(self.sheet_names()))
        quota.spend("styles", len(self.xf_list))
        self.cell_styles = {style.xf_index: self._cell_style(style) for style in self.xf_list}

    def get_record_parts(self) -> tuple[int, int, bytes]:
        """Every record passes through here on its way to xlrd's parser."""
        kind, size, data = super().get_record_parts()
        self.quota.spend("elements", _COLUMNS_COST if kind == biffh.XL_COLINFO else _RECORD_COST)
        self.quota.spend("unpacked", size)
        if kind == biffh.XL_FILEPASS:
            raise refusal("unsupported.locked")
        if kind == _STYLE_EXTRAS:
            self._read_exact_fill(data)
        return (0, 0, b"") if kind in _UNUSED_RECORDS else (kind, size, data)

    def read_tab(self, index: int) -> Tab:
        self._position = self._sh_abs_posn[index]
        self.getbof(biffh.XL_WORKSHEET)
        sheet = _Sheet(self, self._position, index)
        sheet.read(self)
        for top, bottom, left, right in sheet.merged_cells:
            add_merge(sheet.tab, (top, left), (bottom - 1, right - 1), self.quota)
        for hidden, lines in (
            (sheet.tab.hidden_rows, sheet.rowinfo_map),
            (sheet.tab.hidden_columns, sheet.colinfo_map),
        ):
            for line in sorted(line for line in lines if lines[line].hidden):
                add_hidden(hidden, line, 1, self.quota)
        return sheet.tab

    def _read_exact_fill(self, data: bytes) -> None:
        """Excel rounds a fill to its palette, a pale one to white, and keeps the true one here."""
        (style,), at = unpack_from("<H", data, 14), 20
        while at < len(data):
            kind, size = unpack_from("<HH", data, at)
            if kind == _FILL_COLOUR:
                source, tint, value = unpack_from("<Hh3s", data, at + 4)
                if source in (_RGB, _THEME):
                    themed = f"theme {value[0]}" if value[0] else "#ffffff"
                    colour = f"#{value.hex()}" if source == _RGB else themed
                    self._exact_fills[style] = fill_colour(colour, tint / _FULL_TINT)
            at += max(size, 4)

    def _cell_style(self, style: Any) -> CellStyle:
        pattern, index = style.background.fill_pattern, style.background.pattern_colour_index
        rounded = fill_colour(palette_colour(index, self.colour_map))
        fill = self._exact_fills.get(style.xf_index, rounded)
        number_format = self.format_map.get(style.format_key)
        return CellStyle(
            fill if pattern == _SOLID else (fill or "pattern") if pattern else "",
            tuple(side for side in _SIDES if getattr(style.border, f"{side}_line_style")),
            digits_of(number_format.format_str or "") if number_format else 0,
        )


class _Sheet(xlrd.sheet.Sheet):  # type: ignore[misc]
    def __init__(self, book: _Book, position: int, index: int) -> None:
        super().__init__(book, position, book.sheet_names()[index], index)
        self.tab = Tab(one_line(tidy(self.name)), is_hidden=bool(self.visibility))

    def put_cell_ragged(
        self, row: int, column: int, kind: int | None, value: Any, style: int
    ) -> None:
        """xlrd calls this for each cell. A number has no `kind`."""
        if kind == xlrd.XL_CELL_BOOLEAN:
            value = "true" if value else "false"
        elif kind == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code.get(value, "#N/A")
        elif kind is None:
            value = number_text(value)
        self.book.quota.spend("elements")
        add_cell(
            self.tab, (row, column), value, self.book.cell_styles.get(style, PLAIN), self.book.quota
        )

"""A workbook's values, colours and borders.

A general library builds an object for every style, merged cell and gap in a row, so a small file
can cost it minutes. This reads only what grading needs, at a cost in proportion to the file.
"""

import re
from itertools import count
from typing import NamedTuple

from xlrd.formatting import excel_default_palette_b8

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
from patchwork_doodle.class_files.readers.xml_parts import Attributes, Collector, Listener, Package
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import one_line, tidy
from patchwork_doodle.rules.grid import Cell

_REFERENCE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_USUAL_PALETTE = dict(enumerate((*excel_default_palette_b8[:8], *excel_default_palette_b8)))
_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)))
_TRUE = ("1", "true")
_SIDES = {"top": "top", "bottom": "bottom", "left": "left", "right": "right"}
_SIDES |= {"start": "left", "end": "right"}


def is_xlsx(package: Package) -> bool:
    return any(part.endswith("workbook.xml") for part in package.parts)


def read_xlsx(package: Package, quota: Quota) -> list[Tab]:
    book = dict(package.related("").values())["officeDocument"]
    related = package.related(book)
    sheets, strings, theme = Collector("sheet"), _Strings(), _Theme()
    styles = _Styles(theme.colours, quota)
    package.stream(book, sheets)
    quota.spend("tabs", len(sheets.found))
    parts = dict(related.values())
    if parts.get("theme", "").lower() in package.parts:
        package.stream(parts["theme"], theme)
    for kind, listener in (("sharedStrings", strings), ("styles", styles)):
        if kind in parts:
            package.stream(parts[kind], listener)
    tabs, cell_styles = [], styles.cell_styles()
    for sheet in sheets.found:
        kind, part = related[sheet["id"]]
        if kind == "worksheet":
            is_hidden = sheet.get("state", "visible") != "visible"
            tabs.append(Tab(one_line(tidy(sheet["name"])), is_hidden=is_hidden))
            package.stream(part, _Cells(tabs[-1], strings.found, cell_styles, quota))
    return tabs


class _Strings(Listener):
    def __init__(self) -> None:
        self.found: list[str] = []
        self._pieces: list[str] = []

    def text(self, text: str, path: list[str]) -> None:
        if _is_shown(path):
            self._pieces.append(text)

    def end(self, name: str) -> None:
        if name == "si":
            self.found.append("".join(self._pieces))
            self._pieces.clear()


def _is_shown(path: list[str]) -> bool:
    return path[-1] == "t" and "rPh" not in path  # rPh holds a hidden guide to pronunciation


class _Theme(Listener):
    """The colours at the top of Excel's colour picker, by the number that a style gives them."""

    def __init__(self) -> None:
        self.colours = {0: "#ffffff"}

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if path[1:-1] == ["themeElements", "clrScheme"] and path[-1] in _THEME_SLOTS:
            value = attributes.get("val" if name == "srgbClr" else "lastClr")
            if value:
                self.colours[_THEME_SLOTS.index(path[-1])] = f"#{value}"


class _Fill(NamedTuple):
    pattern: str = "none"
    colours: tuple[Attributes, ...] = ()


class _Styles(Listener):
    """A workbook's own palette comes after its fills, so their colours are worked out last."""

    def __init__(self, theme: dict[int, str], quota: Quota) -> None:
        self._theme, self._quota = theme, quota
        self._palette = dict(_USUAL_PALETTE)
        self._indexes = count()
        self._used: list[tuple[int, CellStyle]] = []  # each style, and the number of its fill
        self._fills: list[_Fill] = []
        self._borders: list[tuple[str, ...]] = []
        self._digits: dict[str, int] = {}

    def cell_styles(self) -> list[CellStyle]:
        fills = ["", *map(self._label, self._fills[1:])]
        styles = (style._replace(fill=fills[number]) for number, style in self._used)
        return [PLAIN if style == PLAIN else style for style in styles]

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if name in ("xf", "fill", "border", "numFmt", "rgbColor"):
            self._quota.spend("styles")
        section = path[1] if len(path) > 1 else None
        if section == "fills":
            self._read_fill(name, attributes)
        elif section == "numFmts" and name == "numFmt":
            self._digits[attributes["numFmtId"]] = digits_of(attributes.get("formatCode", ""))
        elif section == "borders" and name == "border":
            self._borders.append(())
        elif section == "borders" and name in _SIDES and attributes.get("style", "none") != "none":
            self._borders[-1] = tuple({*self._borders[-1], _SIDES[name]})
        elif section == "cellXfs" and name == "xf":
            fill, border = (int(attributes.get(key) or 0) for key in ("fillId", "borderId"))
            digits = self._digits.get(attributes.get("numFmtId", ""), 0)
            self._used.append((fill, CellStyle("", (self._borders or [()])[border], digits)))
        elif name == "rgbColor":
            red, green, blue = bytes.fromhex(attributes.get("rgb", "000000")[-6:])
            self._palette[next(self._indexes)] = (red, green, blue)

    def _read_fill(self, name: str, attributes: Attributes) -> None:
        if name == "fill":
            self._fills.append(_Fill())
        elif name == "patternFill":
            self._fills[-1] = _Fill(attributes.get("patternType", "none"))
        elif name == "gradientFill":
            self._fills[-1] = _Fill("gradient")
        elif name in ("fgColor", "color"):
            pattern, colours = self._fills[-1]
            self._fills[-1] = _Fill(pattern, (*colours[-1:], attributes))

    def _label(self, fill: _Fill) -> str:
        """A pattern or a gradient is never white, and goes by its last colour that is not."""
        if fill.pattern == "none":
            return ""
        labels = [
            fill_colour(self._colour(each), float(each.get("tint", 0))) for each in fill.colours
        ]
        if fill.pattern == "solid" and labels:
            return labels[-1]
        return next(filter(None, reversed(labels)), "pattern")

    def _colour(self, attributes: Attributes) -> str:
        if "theme" in attributes:
            number = int(attributes["theme"])
            return self._theme.get(number, f"theme {number}")
        if "indexed" in attributes:
            return palette_colour(int(attributes["indexed"]), self._palette)
        return f"#{attributes.get('rgb', '000000')[-6:]}"


class _Cells(Listener):
    def __init__(
        self, tab: Tab, strings: list[str], cell_styles: list[CellStyle], quota: Quota
    ) -> None:
        self._tab, self._strings, self._cell_styles, self._quota = tab, strings, cell_styles, quota
        self._row = self._column = -1
        self._attributes: Attributes = {}
        self._value: list[str] = []
        self._inline: list[str] = []
        self._formula: list[str] = []

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if name == "c":
            self._attributes = attributes
        elif name == "row":
            self._row = _cell(f"A{attributes['r']}")[0] if attributes.get("r") else self._row + 1
            self._column = -1
            if attributes.get("hidden") in _TRUE:
                add_hidden(self._tab.hidden_rows, self._row, 1, self._quota)
        elif name == "col" and attributes.get("hidden") in _TRUE:
            first, last = int(attributes["min"]), int(attributes["max"])
            add_hidden(self._tab.hidden_columns, first - 1, last - first + 1, self._quota)
        elif name == "mergeCell":
            corners = attributes["ref"].split(":")
            add_merge(self._tab, _cell(corners[0]), _cell(corners[-1]), self._quota)

    def text(self, text: str, path: list[str]) -> None:
        if "c" not in path:
            return
        if path[-1] == "v":
            self._value.append(text)
        elif _is_shown(path):
            self._inline.append(text)
        elif path[-1] == "f":
            self._formula.append(text)

    def end(self, name: str) -> None:
        if name != "c":
            return
        reference = self._attributes.get("r")
        cell = _cell(reference) if reference else (max(self._row, 0), self._column + 1)
        self._row, self._column = cell
        style = int(self._attributes.get("s") or 0)
        cell_style = self._cell_styles[style] if style < len(self._cell_styles) else PLAIN
        text = self._take_text() if self._value or self._inline or self._formula else ""
        if text or cell_style is not PLAIN:
            add_cell(self._tab, cell, text, cell_style, self._quota)

    def _take_text(self) -> str:
        value, formula = "".join(self._inline or self._value), "".join(self._formula)
        kind = "inlineStr" if self._inline else self._attributes.get("t") or "n"
        self._value, self._inline, self._formula = [], [], []
        if not value:
            # No spreadsheet has worked this formula out, so all that is known is what was typed.
            value = "" if kind == "str" else f"={formula}"
        elif kind == "s":
            value = self._strings[int(value)]
        elif kind == "b":
            value = "false" if value == "0" else "true"
        elif kind == "n":
            value = number_text(float(value))
        return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)


def _cell(reference: str) -> Cell:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError("not a cell")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1

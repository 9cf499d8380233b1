"""An OpenDocument workbook's values, colours and borders.

One element can stand for a million equal rows or cells, so runs are kept as runs until they are
known to hold something.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.workbook_cells import (
    PLAIN,
    CellStyle,
    add_cell,
    add_hidden,
    add_merge,
    fill_colour,
    number_text,
)
from patchwork_doodle.class_files.readers.xml_parts import Attributes, Listener, Package, localised
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import one_line, tidy
from patchwork_doodle.rules.grid import Cell

_MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_SIDES = ("top", "bottom", "left", "right")
_CELLS = ("table-cell", "covered-table-cell")
_SPACING = {"s": " ", "tab": "\t", "line-break": "\n"}
_LONGEST_RUN = 200  # a longer run of empty cells is the formatting of a whole row or column
_MAX_REPEAT = 2**24
_MAX_DIGITS = 30
_CELL_COST = 3  # a cell is charged as this many more XML elements


def is_ods(package: Package) -> bool:
    return "mimetype" in package.parts and package.unpack("mimetype").startswith(_MEDIA_TYPE)


def read_ods(package: Package, quota: Quota) -> list[Tab]:
    manifest = "meta-inf/manifest.xml"
    if manifest in package.parts and b"encryption-data" in package.unpack(manifest):
        raise refusal("unsupported.locked")
    styles = _Styles(quota)
    if "styles.xml" in package.parts:
        package.stream("styles.xml", styles)
    content = _Content(styles, quota)
    package.stream("content.xml", content)
    return content.tabs


class _Styles(Listener):
    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._own: dict[str, CellStyle] = {}
        self._name = ""
        self.hidden: set[str] = set()

    def cell_style(self, name: str) -> CellStyle:
        return self._own.get(name, PLAIN)

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if name == "style":
            self._quota.spend("styles")
            found = localised(attributes)
            self._name = found.get("name", "")
            if found.get("family") == "table-cell":
                self._own[self._name] = self.cell_style(found.get("parent-style-name", ""))
        elif name == "table-cell-properties" and path[-1:] == ["style"]:
            self._own[self._name] = _restyled(self.cell_style(self._name), localised(attributes))
        elif name == "table-properties" and localised(attributes).get("display") == "false":
            self.hidden.add(self._name)


def _restyled(parent: CellStyle, found: Attributes) -> CellStyle:
    colour = found.get("background-color")
    lines = {side: found.get(f"border-{side}", found.get("border")) for side in _SIDES}
    return CellStyle(
        parent.fill if colour is None else "" if colour == "transparent" else fill_colour(colour),
        tuple(
            side
            for side, line in lines.items()
            if (side in parent.sides if line is None else line not in ("none", "hidden"))
        ),
    )


class _Run(NamedTuple):
    """Equal cells side by side. `span` is how many rows and columns each is merged over."""

    columns: range
    cell_style: CellStyle
    text: str = ""
    span: Cell = (1, 1)


class _Content(Listener):
    def __init__(self, styles: _Styles, quota: Quota) -> None:
        self._styles, self._quota = styles, quota
        self.tabs: list[Tab] = []
        self._column_cell_styles: list[_Run] = []
        self._rows = range(0)
        self._row_style: str | None = None
        self._column = 0
        self._cell: Attributes = {}
        self._pieces: list[str] = []
        self._ignored = 0  # how deep inside a comment, a drawing or the like

    def start(self, name: str, attributes: Attributes, path: list[str]) -> None:
        if "spreadsheet" not in path:
            self._styles.start(name, attributes, path)
        elif self._ignored or _is_aside(name, path):
            self._ignored += 1
        elif name in _CELLS:
            self._quota.spend("elements", _CELL_COST)
            self._cell, self._pieces = localised(attributes), []
        elif name == "table-row":
            self._start_row(localised(attributes))
        elif name == "table-column":
            self._add_columns(localised(attributes))
        elif name == "table":
            self._start_tab(localised(attributes))
        elif name in _SPACING or (name == "p" and self._pieces):
            self._pieces.append(_SPACING.get(name, "\n"))

    def text(self, text: str, path: list[str]) -> None:
        if not self._ignored and "p" in path and "table-cell" in path:
            self._pieces.append(text)

    def end(self, name: str) -> None:
        if self._ignored:
            self._ignored -= 1
        elif name in _CELLS:
            first = self._column
            self._column += _count(self._cell, "number-columns-repeated")
            for run in self._runs(range(first, self._column), is_covered=name != "table-cell"):
                self._keep(run)

    def _start_tab(self, found: Attributes) -> None:
        self._quota.spend("tabs")
        is_hidden = found.get("style-name") in self._styles.hidden
        self.tabs.append(Tab(one_line(tidy(found.get("name", ""))), is_hidden=is_hidden))
        self._column_cell_styles, self._rows, self._column = [], range(0), 0

    def _add_columns(self, found: Attributes) -> None:
        first, count = self._column, _count(found, "number-columns-repeated")
        self._column += count
        cell_style = self._styles.cell_style(found.get("default-cell-style-name", ""))
        if cell_style != PLAIN and count <= _LONGEST_RUN:
            self._quota.spend("styles")
            self._column_cell_styles.append(_Run(range(first, self._column), cell_style))
        if found.get("visibility", "visible") != "visible":
            add_hidden(self.tabs[-1].hidden_columns, first, count, self._quota)

    def _start_row(self, found: Attributes) -> None:
        first, count = self._rows.stop, _count(found, "number-rows-repeated")
        self._rows, self._column = range(first, first + count), 0
        self._row_style = found.get("default-cell-style-name")
        if found.get("visibility", "visible") != "visible":
            add_hidden(self.tabs[-1].hidden_rows, first, count, self._quota)

    def _runs(self, columns: range, is_covered: bool) -> Iterator[_Run]:
        """A cell with no style of its own has its row's, or else its column's."""
        cell, shown = self._cell, "".join(self._pieces)
        text = "" if is_covered else _value(cell, shown)
        if not text and len(self._rows) > _LONGEST_RUN:
            return
        style = cell.get("style-name", self._row_style)
        cell_styles = (
            self._cell_styles_of_columns(columns)
            if style is None
            else [_Run(columns, self._styles.cell_style(style))]
        )
        span = (_count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned"))
        digits = len(shown) if shown.isdigit() and len(shown) <= _MAX_DIGITS else 0
        for part, cell_style, *_ in cell_styles:
            if text or (len(part) <= _LONGEST_RUN and (cell_style != PLAIN or span != (1, 1))):
                yield _Run(
                    part, cell_style._replace(digits=digits) if digits else cell_style, text, span
                )

    def _cell_styles_of_columns(self, columns: range) -> Iterator[_Run]:
        at, styled = columns.start, self._column_cell_styles
        index = bisect_right(styled, at, key=lambda run: run.columns.stop)
        while index < len(styled) and styled[index].columns.start < columns.stop:
            own, cell_style, *_ = styled[index]
            if at < own.start:
                yield _Run(range(at, own.start), PLAIN)
            yield _Run(range(max(at, own.start), min(own.stop, columns.stop)), cell_style)
            at, index = own.stop, index + 1
        if at < columns.stop:
            yield _Run(range(at, columns.stop), PLAIN)

    def _keep(self, run: _Run) -> None:
        tab, (height, width) = self.tabs[-1], run.span
        for row in self._rows:
            for column in run.columns:
                add_cell(tab, (row, column), run.text, run.cell_style, self._quota)
                last = (row + height - 1, column + width - 1)
                if run.span != (1, 1) and add_merge(tab, (row, column), last, self._quota):
                    # The first cell's borders go round the whole range.
                    for cell in product(range(row, last[0] + 1), range(column, last[1] + 1)):
                        add_cell(tab, cell, "", run.cell_style, self._quota)


def _is_aside(name: str, path: list[str]) -> bool:
    if path[-1] in _CELLS:
        return name != "p"
    return name in ("shapes", "tracked-changes", "content-validations", "dde-links")


def _value(cell: Attributes, shown: str) -> str:
    if "value" in cell and cell.get("value-type") != "error":
        return number_text(float(cell["value"]))
    return cell.get("boolean-value") or shown or cell.get("string-value", "")


def _count(found: Attributes, name: str) -> int:
    if not 0 < (count := int(found.get(name, 1))) <= _MAX_REPEAT:
        raise ValueError("not a count")
    return count

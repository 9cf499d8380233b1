"""Writing CSV and xlsx in memory, with people's text kept as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from patchwork_doodle.locales.controls import printable

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

Value = str | int | None

CSV_MEDIA_TYPE = "text/csv"
XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_FORMULA_START = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_NO_DATE = datetime(2000, 1, 1)  # so that the same request gets the same bytes


def write_csv(rows: Iterable[Sequence[Value]], separator: str = ",") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in rows:
        writer.writerow(_inert(value) if isinstance(value, str) else value for value in row)
    return out.getvalue()


def _inert(text: str) -> str:
    """Text that no spreadsheet will run as a formula.

    One that expects another separator starts a new cell at a comma or a semicolon, so a formula
    sign after either gets a space before it.
    """
    text = re.sub(r"(?<=[,;])(?=\"?[=+\-@])", " ", printable(text))
    return f"'{text}" if _FORMULA_START.match(text) else text


def write_xlsx(fill: Callable[["Workbook"], None]) -> bytes:
    """The bytes of a new workbook, once `fill` has added its tabs."""
    from xlsxwriter import Workbook  # only here, since most runs write no workbook

    out = io.BytesIO()
    workbook = Workbook(out, {"in_memory": True})
    workbook.set_properties({"author": "Patchwork Doodle", "created": _NO_DATE})
    fill(workbook)
    workbook.close()
    return out.getvalue()


def put(sheet: "Worksheet", row: int, column: int, value: Value, style: "Format") -> None:
    """Set a cell, counting from 0. XlsxWriter's own `write` makes formulas and links of text."""
    if isinstance(value, int):
        sheet.write_number(row, column, value, style)
    elif not value:
        sheet.write_blank(row, column, None, style)
    elif (text := printable(value)).startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as XML. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)

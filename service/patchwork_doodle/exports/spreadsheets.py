"""Writing CSV and xlsx in memory, with people's text kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

Value = str | int | None

CSV_MEDIA_TYPE = "text/csv"
XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_FORMULA_START = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NO_DATE = datetime(2000, 1, 1)  # so that the same request gets the same bytes


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def write_csv(rows: Iterable[Sequence[Value]], separator: str = ",") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in rows:
        writer.writerow(_inert(value) if isinstance(value, str) else value for value in row)
    return out.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet that assumes another separator would start a new cell after one."""
    text = re.sub(r"(?<=[,;])(?=\"?[=+\-@])", " ", printable(text))
    return f"'{text}" if _FORMULA_START.match(text) else text


def put(sheet: "Worksheet", row: int, column: int, value: Value, **style: Any) -> Any:
    """Set a cell, counting from 1. openpyxl would take text that starts with = for a formula."""
    cell: Any = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = printable(value) or None
        cell.data_type = "s" if value else "n"
    else:
        cell.value = value
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


class _UndatedZip(ZipFile):
    def writestr(self, zinfo_or_arcname: Any, data: Any, *args: Any, **kwargs: Any) -> None:
        super().writestr(ZipInfo(zinfo_or_arcname), data, ZIP_DEFLATED)


def save(workbook: "Workbook") -> bytes:
    """openpyxl's own `save` passes every tab through a temporary file."""
    from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    out = io.BytesIO()
    archive = _UndatedZip(out, "w")

    class InMemory(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            part = io.BytesIO()
            writer = WorksheetWriter(ws, part)
            writer.write()
            ws._drawing, ws._rels = SpreadsheetDrawing(), writer._rels  # type: ignore[attr-defined]
            archive.writestr(ws.path.removeprefix("/"), part.getvalue())
            self.manifest.append(ws)

    workbook.properties.creator = "Patchwork Doodle"
    workbook.properties.created = workbook.properties.modified = _NO_DATE
    InMemory(workbook, archive).save()
    return out.getvalue()

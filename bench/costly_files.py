"""What the costliest class files within the limits take to read or refuse.

    python -m bench.costly_files

Time is CPU time, also as a multiple of that of an honest workbook with 300 tabs. Memory is the
peak of what Python allocates, measured in a second reading.
"""

import struct
import time
import tracemalloc
from collections.abc import Callable

from patchwork_doodle.class_files import ClassFileError, read_class_file
from tests.class_files.builders import (
    CODES,
    GRID,
    MARKS,
    as_ods,
    as_xls,
    as_xlsx,
    new_workbook,
    saved,
    squares,
    with_parts,
    write_rows,
    xls_record,
    zipped,
)

_STYLES = """<styleSheet><fills><fill/><fill><patternFill patternType="solid"/></fill></fills>
<borders><border/><border><left style="a"/><right style="a"/><top style="a"/><bottom style="a"/>
</border></borders><cellXfs><xf/><xf borderId="1"/><xf fillId="1"/>{}</cellXfs></styleSheet>"""


def _workbook(rows: str = "", styles: str = "") -> bytes:
    tab = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    parts = {"xl/worksheets/sheet1.xml": tab, "xl/styles.xml": _STYLES.format(styles)}
    return with_parts(as_xlsx([]), parts)


def _honest() -> bytes:
    workbook, *tabs = new_workbook(*(f"Pupil {number}a" for number in range(300)))
    for tab in tabs:
        write_rows(tab, squares(MARKS), 2, 2, ruled=True)
    return saved(workbook)


def _ods(cells: str, rows: int = 1, columns: str = "") -> bytes:
    style = """<style name="a" family="table-cell">
    <table-cell-properties border="1pt" background-color="#ff0000"/></style>"""
    return as_ods(f"{columns}<table-row number-rows-repeated='{rows}'>{cells}</table-row>", style)


def _xls_blanks(style: bytes) -> bytes:
    rows = (struct.pack("<HH512xH", row, 0, 255) for row in range(7900))
    return as_xls(b"".join(xls_record(0xBE, row) for row in rows), xls_record(0xE0, style))


def _submissions(content: bytes, suffix: str) -> bytes:
    return zipped({f"A_{n}_assignsubmission_file/a.{suffix}": content for n in range(300)})


def _lines(*lines: tuple[str, int]) -> Callable[[], bytes]:
    return lambda: "".join(f"{line}\n" * count for line, count in lines).encode()


FILES: dict[str, Callable[[], bytes]] = {
    "300 tabs": _honest,
    "zip bomb": lambda: _workbook(" " * 2**28),
    "empty cells": lambda: _workbook("<c/>" * 990_000),
    "attributes": lambda: _workbook('<c a="" b="" d="" e="" f="" g="" h=""/>' * 520_000),
    "styles": lambda: _workbook(styles='<xf borderId="1"/>' * 99_000),
    "squared paper": lambda: _workbook(("<row>" + '<c s="1"/>' * 316 + "</row>") * 316),
    "a ruled strip": lambda: _workbook(("<row>" + '<c s="1"/>' * 9 + "</row>") * 10_000),
    "all coloured": lambda: _workbook(("<row>" + '<c s="2"/>' * 316 + "</row>") * 316),
    "separators": _lines(("," * 4_000_000, 1)),
    "short lines": _lines(("," * 40, 99_000), ("a", 1)),
    "long words": _lines(("é" * 100, 19_900), ("1," * 9, 9)),
    "labels": _lines(("Cards,1", 19_900)),
    "names": _lines(("Name", 19_900)),
    "one wide row": _lines(("Total,Ada," * 9_900, 1), ("1," * 9, 9)),
    "lines of marks": _lines(("#.#.#.#.#", 19_900)),
    "numbered sides": _lines(("1,2,3,4,5,6,7,8,9", 11_000)),
    "a wide table": _lines(
        ("Name," * 199 + "Grid", 1), ("," * 9 + "-", 99_000), ("," * 199 + GRID, 1)
    ),
    "grids in cells": _lines(("Name,Grid", 1), ("a," + GRID, 9_900)),
    "spaces in cells": _lines(("Name,Grid", 1), ("a,#" + " " * 1990 + ".", 2000)),
    "paint logs": _lines(("Name,Log", 1), ("a," + "11R+" * 3400, 300)),
    "ods, one cell": lambda: _ods(
        '<table-cell number-columns-repeated="16384"><p>1</p></table-cell>', 2**20
    ),
    "ods, empty cells": lambda: _ods("<table-cell/>" * 990_000),
    "ods, colours": lambda: _ods(
        '<table-cell style-name="a" number-columns-repeated="200"/>' * 2, 200
    ),
    "ods, columns": lambda: as_ods(
        '<table-column default-cell-style-name="a"/>' * 50_000
        + '<table-row><table-cell number-columns-repeated="50000"/></table-row>' * 200_000,
        '<style name="a" family="table-cell"><table-cell-properties border="1pt"/></style>',
    ),
    "xls, blanks": lambda: _xls_blanks(struct.pack("<4xH14x", 4)),
    "xls, borders": lambda: _xls_blanks(struct.pack("<4xH4xH8x", 4, 0x1111)),
    "xls, far cells": lambda: as_xls(
        b"".join(xls_record(0x201, struct.pack("<3H", row, 255, 0)) for row in range(2**16))
    ),
    "colour words": _lines(("red,red,blue,blue,red,red,green,green,red", 11_000)),
    "xls, records": lambda: as_xls(xls_record(1) * 990_000),
    "xls, texts": lambda: as_xls(
        b"",
        xls_record(0xFC, struct.pack("<II3x", 1, 1_370_001)) + xls_record(0x3C, bytes(8220)) * 500,
    ),
    "zip of a bomb": lambda: zipped({"a.csv": b" " * 2**28}),
    "zip of workbooks": lambda: _submissions(_workbook("<c/>" * 3000), "xlsx"),
    "zip of tables": lambda: _submissions(
        b"Name,Grid\n" + b"," * 13_000 + b"\na," + GRID.encode(), "csv"
    ),
    "zip of pages": lambda: _submissions(b"<p a" * 3400, "html"),
    "old encoding": lambda: bytes(range(128, 256)) * 32_000,
    "codes in words": _lines(("a PD1-" + "ABC12 " * 650, 1000)),
    "near codes": _lines(("ABC12-ABC12-_" * 15, 19_900)),
    "tags": _lines(("<b>&amp;" * 25, 19_900)),
    "names, one code": _lines(("Ada Ant", 19_900), (CODES[0], 1)),
    "JSON": lambda: b"[" + b"[]," * 490_000 + b"[]]",
}


def _read(content: bytes) -> str:
    try:
        return f"{len(read_class_file(content).to_class().submissions)} pupils"
    except ClassFileError as error:
        return error.code


def main() -> None:
    honest = 0.0
    for name, make in FILES.items():
        content = make()
        started = time.process_time()
        outcome = _read(content)
        seconds = time.process_time() - started
        honest = honest or seconds
        tracemalloc.start()
        _read(content)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(
            f"{name:18}{seconds:6.2f} s {seconds / honest:5.1f}× {peak:5.0f} MiB  {outcome}",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""xlsx, ods and xls read alike. The samples were saved by LibreOffice 7.4."""

import struct

import pytest

from patchwork_doodle.grading.submissions import LastGrid
from patchwork_doodle.rules.grid import board_of
from tests.class_files.builders import (
    GRID,
    SAMPLES,
    SHEET,
    as_compound,
    as_ods,
    as_xls,
    notices,
    read,
    refusal,
    with_parts,
    works,
    xls_record,
)


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_values_colours_borders_merges_and_hidden_things(kind):
    content = (SAMPLES / f"mixed.{kind}").read_bytes()
    ada, bruno, coloured, merged, hidden = read(content).submissions
    assert (ada.id, ada.contact.id_number) == ("Ada Ant", "00041")
    assert (ada.claimed.round_scores[0], ada.claimed.total) == (9, -3)
    assert ada.work == works(f"Ada,{GRID}".encode())[0][1]
    assert bruno.id == "Bruno Bear"
    assert "cell D3. “2.5”" in bruno.work.reason.say("en")
    assert coloured.id == "Niccolò Finto"
    assert dict(coloured.work.labels) == {
        "#6fa8dc": board_of([(1, 2), (1, 3), (2, 2)]),
        "#fff2cc": board_of([(6, 6)]),
    }
    assert merged.id == "Zoë 小"
    assert (merged.work.cells("1"), merged.work.cells("2")) == (
        board_of([(0, 0), (0, 1), (1, 0), (1, 1)]),
        board_of([(3, 3)]),
    )
    assert hidden.work == SHEET
    told = notices(content)
    assert "Old" in told["hidden_tabs"]
    assert "row 3" in told["hidden_rows"]
    assert "cell F1" in told["hidden_columns"]


def test_the_first_workbook_saved_as_xls():
    xls, xlsx = (read((SAMPLES / f"workbook-1-it.{kind}").read_bytes()) for kind in ("xls", "xlsx"))
    assert xls == xlsx


def label(row, column, text):
    return xls_record(0x204, struct.pack("<HHHHB", row, column, 0, len(text), 0) + text.encode())


def test_an_xls_text_may_change_its_width_where_it_is_continued():
    strings = xls_record(0xFC, struct.pack("<II", 1, 1) + b"\4\0\0Zo") + xls_record(
        0x3C, b"\1" + "ë小".encode("utf-16-le")
    )
    cells = xls_record(0xFD, bytes(10)) + label(0, 1, "11R+")
    assert works(as_xls(cells, strings)) == [("Zoë小", LastGrid(1))]


def test_a_pale_colour_that_xls_rounds_to_white_is_a_colour():
    white = struct.pack("<14xIH", 1 << 26, 9)
    exact = struct.pack("<14xH2xHHHHh4s8x", 1, 1, 4, 20, 2, 0, b"\xff\xf2\xcc\xff")
    styles = xls_record(0xE0, white) * 2 + xls_record(0x87D, exact)
    cells = b"".join(xls_record(0x201, struct.pack("<HHH", n, n, 1)) for n in range(9))
    cells += xls_record(0x201, struct.pack("<HHH", 0, 5, 0))
    assert works(as_xls(cells, styles))[0][1] == LastGrid(board_of((n, n) for n in range(9)))


def test_a_coloured_row_of_an_ods_is_not_sixteen_thousand_squares():
    style = "<style name='a' family='table-cell'><table-cell-properties border='1pt'/></style>"
    rest = "<table-cell style-name='a' number-columns-repeated='16382'/>"
    rows = (
        f"<table-row><table-cell><p>Ada</p></table-cell><table-cell><p>11R+</p></table-cell>{rest}"
    )
    rows += f"</table-row><table-row number-rows-repeated='1048575'>{rest}</table-row>"
    assert works(as_ods(rows, style)) == [("Ada", LastGrid(1))]


def with_small_loop():
    """A stream under 4,096 bytes has a table of its own. Here its first sector leads to itself."""
    content = bytearray(as_compound(bytes(4096)))
    content[60:68] = struct.pack("<2i", 9, 1)  # that table is the last sector, all zeros
    content[-512 + 32 : -512 + 36] = struct.pack("<i", -2)
    content[512 + 116 : 512 + 124] = struct.pack("<2i", 1, 4096)
    content[640 + 116 : 640 + 124] = struct.pack("<2i", 0, 64)
    return bytes(content)


XLS = as_xls(label(0, 0, "Ada") + label(0, 1, "11R+"))
FULL_ROW = "<table-cell number-columns-repeated='16384'><p>1</p></table-cell>"
REFUSED = {
    "half an xls": (XLS[:3000], "damaged", "damaged"),
    "a loop": (XLS[:-504] + struct.pack("<I", 2) + XLS[-500:], "damaged", "damaged"),
    "a loop in a small stream": (with_small_loop(), "damaged", "damaged"),
    "a locked xls": (as_xls(b"", xls_record(0x2F)), "unsupported", "password"),
    "a locked xlsx": (as_compound(b"", "EncryptedPackage"), "unsupported", "password"),
    "a locked ods": (
        with_parts(as_ods(""), {"META-INF/manifest.xml": "<encryption-data/>"}),
        "unsupported",
        "password",
    ),
    "Excel 95": (as_compound(b"", "Book"), "unsupported", "Save it as"),
    "a web page": (b"<html><table><tr><td>Ada<td>11R+</table>", "unsupported", "web page"),
    "a repeated cell": (
        as_ods(f"<table-row number-rows-repeated='1048576'>{FULL_ROW}</table-row>"),
        "too_large",
        "100000 cells",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_cause(case):
    content, code, cause = REFUSED[case]
    found, message = refusal(content)
    assert (found, cause in message) == (code, True)

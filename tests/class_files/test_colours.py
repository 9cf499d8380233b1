"""Sheets whose patches are told apart by colours or letters, in every layout."""

import io
import struct
from itertools import product

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from openpyxl.styles.colors import Color

from patchwork_doodle.grading.submissions import Claimed, RoundGrids
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.class_files.builders import (
    ISLAND,
    MARKS,
    SAMPLE_CLASS,
    SAMPLES,
    SHEET,
    as_csv,
    as_ods,
    as_xls,
    as_xlsx,
    new_workbook,
    notices,
    read,
    refusal,
    saved,
    squares,
    works,
    write_rows,
    xls_record,
)

HEX = ["#E6194B", "#3CB44B", "#FFE119", "#4363D8", "#F58231", "#FFF2CC"]
PENCILS = {
    "Italian": ["rosso", "rosa", "blu", "viola", "verde", "giallo"],
    "capitals": ["Rosso", "Rosa", "Blu", "Viola", "Verde", "Celeste"],
    "English": ["red", "green", "blue", "pink", "brown", "grey"],
    "letters": list("rgbypo"),
    "hex": HEX,
    "card names": ["P7", "P22", "P11", "P10", "P1", "P5"],
    "large numbers": [19, 100, 250, 1000, 36, 81],
    "own words": ["mare", "prato", "sole", "fuoco", "terra", "notte"],
    "emoji": list("🟥🟦🟩🟨🟪🟫"),
}


def coloured(pencils, marks=MARKS, white=None):
    return [[pencils[mark % len(pencils)] if mark else white for mark in row] for row in marks]


def lines(rows, gap=" "):
    return [gap.join(str(label or ".") for label in row) for row in rows]


def named_at_left(name, rows):
    return [[None if index else name, *row] for index, row in enumerate(rows)]


LAYOUTS = {
    "bare names": lambda name, rows: [[name], *rows, []],
    "labelled": lambda name, rows: [["Nome", name], *rows],
    "lines": lambda name, rows: [[name], *([line] for line in lines(rows))],
    "a cell": lambda name, rows: [[name, "/".join(lines(rows))]],
    "a cell with commas": lambda name, rows: [[name, "\n".join(lines(rows, ", "))]],
    "a typed list": lambda name, rows: [[f"{name}: {'/'.join(lines(rows))}"]],
    "lettered sides": lambda name, rows: [[name], list("ABCDEFGHI"), *rows],
}


@pytest.mark.parametrize("pencils", PENCILS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_labels_in_any_layout_even_for_pupils_named_like_colours(layout, pencils):
    rows, names = coloured(PENCILS[pencils]), ["Rosa", "Ada Ant", "Viola"]
    content = as_csv([row for name in names for row in LAYOUTS[layout](name, rows)], ";")
    assert works(content) == [(name, parse_sheet(rows)) for name in names]


@pytest.mark.parametrize("pencils", ["Italian", "capitals"])
def test_a_name_like_a_colour_beside_its_grid(pencils):
    rows = coloured(PENCILS[pencils])
    content = as_csv([*named_at_left("Rosa", rows), *named_at_left("Bianca", rows)])
    assert works(content) == [("Rosa", parse_sheet(rows)), ("Bianca", parse_sheet(rows))]


def test_a_lone_square_in_the_first_row_is_no_name():
    rows = [["rosa", *[None] * 8], *coloured(PENCILS["Italian"])[1:]]
    assert works(as_csv([["Ada"], *rows, ["Rosa"], *rows])) == [
        (name, parse_sheet(rows)) for name in ("Ada", "Rosa")
    ]


def test_a_short_games_stray_patches_are_no_names():
    rows = [[None] * 9 for _ in range(9)]
    rows[0][4] = rows[1][4] = "blu"
    rows[3][6] = "viola"
    rows[6][:4] = rows[7][:4] = ["rosso"] * 4
    assert works(as_csv([["Ada"], *rows, ["Viola"], *rows])) == [
        (name, parse_sheet(rows)) for name in ("Ada", "Viola")
    ]


def test_a_seating_plan_with_borders_is_no_sheet():
    workbook, plan = new_workbook("Foglio1")
    write_rows(plan, [[f"Pupil {row}{at}" for at in range(9)] for row in range(9)], ruled=True)
    assert "cannot go in a grid" in works(saved(workbook))[0][1]


def test_letters_need_no_spaces_and_a_name_may_have_nine():
    rows = coloured(PENCILS["letters"])
    typed = lines(rows, "")
    expected = [("Annabella", parse_sheet(rows)), ("Francesca", parse_sheet(rows))]
    assert works("\n".join(["Annabella", *typed, "Francesca", *typed]).encode()) == expected
    assert works(f"Annabella {'/'.join(typed)}\nFrancesca {' '.join(typed)}".encode()) == expected


@pytest.mark.parametrize(
    "white", ["white", "Bianco", "vuoto", "None", "#FFFFFF", ".", "-", 0, None]
)
def test_the_word_for_white_is_white_and_still_labels_a_sum(white):
    rows = coloured(PENCILS["English"], white=white)
    sums = [["Round 1", 9], ["White", 30], *[[]] * 7]
    content = as_csv([["Name", "Ada"], *([*r, None, *s] for r, s in zip(rows, sums, strict=True))])
    (ada,) = read(content).submissions
    assert (ada.work, ada.claimed) == (parse_sheet(rows), Claimed((9, None, None), 30))
    assert ada.work.grid == SHEET.grid


def test_cards_and_a_class_are_no_squares():
    rows = coloured(["verde chiaro", "Dark blue", "rosso"])
    top = [["Cards", "P7", "P3", "P12"], ["Name", "Rosa", "Verde"], ["Class", "B"]]
    found = read(as_xlsx([*top, *rows, ["Name", "Bruno"], *squares(MARKS)]))
    assert [card.name for card in found.exercise.deal.cards] == ["P7", "P3", "P12"]
    assert [(each.id, each.work) for each in found.submissions] == [
        ("Rosa Verde", parse_sheet(rows)),
        ("Bruno", SHEET),
    ]


def test_a_mistyped_colour_and_a_short_row_are_named():
    rows = coloured(PENCILS["Italian"])
    rows[4][4] = "roso"
    assert works(as_csv([["Ada"], *rows]))[0][1].startswith("Cell E6. “roso” cannot go in a grid")
    rows[4].pop(4)
    assert "Row 5 of the grid has 8" in works(as_csv([["Ada", "/".join(lines(rows))]]))[0][1]


@pytest.mark.parametrize("marks", [list("AABAC"), ["ottimo", "ottimo", "buono"], [7, 7, 8, 10]])
@pytest.mark.parametrize("count", [3, 9, 25])
def test_a_table_of_marks_is_no_sheet(marks, count):
    table = [
        [f"Pupil {chr(97 + row) * 3}", *(marks[(row // 2 + at) % len(marks)] for at in range(9))]
        for row in range(count)
    ]
    assert refusal(as_csv(table))[0] == "no_pupils"
    numbered = [[number, name, "3B", *rest[:6]] for number, (name, *rest) in enumerate(table, 1)]
    assert refusal(as_csv(numbered))[0] == "no_pupils"
    workbook, register, sheet = new_workbook("Voti", "Foglio2")
    write_rows(register, table, ruled=True)
    write_rows(sheet, [["Ada"], *MARKS])
    assert works(saved(workbook)) == [("Ada", SHEET)]


def painted(colours, texts=()):
    workbook, ada = new_workbook("Ada")
    write_rows(ada, [[None] * 9] * 9, ruled=True)
    write_rows(ada, texts)
    for row, column in product(range(9), repeat=2):
        if colour := colours[row][column]:
            colour = colour.lstrip("#") if isinstance(colour, str) else colour
            ada.cell(row + 1, column + 1).fill = PatternFill("solid", fgColor=colour)
    return saved(workbook)


def painted_ods(colours):
    styles = "".join(
        f"<style name='{each}' family='table-cell'>"
        f"<table-cell-properties background-color='{each}'/></style>"
        for each in {colour for row in colours for colour in row}
    )
    rows = ("".join(f"<table-cell style-name='{each}'/>" for each in row) for row in colours)
    return as_ods("".join(f"<table-row>{row}</table-row>" for row in rows), styles)


def painted_xls(colours):
    """As Excel saves it: here every fill rounds to one colour of the palette."""
    used = sorted({colour for row in colours for colour in row})
    styles = xls_record(0xE0, struct.pack("<4xH8xIH", 4, 1 << 26, 10)) * len(used)
    for style, colour in enumerate(used):
        exact = struct.pack("<14xH2x4Hh4s8x", style, 1, 4, 20, 2, 0, bytes.fromhex(colour[1:]))
        styles += xls_record(0x87D, exact)
    cells = (
        xls_record(0x201, struct.pack("<3H", row, column, used.index(colours[row][column])))
        for row, column in product(range(9), repeat=2)
    )
    return as_xls(b"".join(cells), styles)


@pytest.mark.parametrize("save", [painted, painted_ods, painted_xls])
@pytest.mark.parametrize("white", ["#FFFFFF", "#F8F9FA"])
def test_fills_are_labels_and_a_white_one_is_white(save, white):
    assert works(save(coloured(HEX, white=white)))[0][1] == parse_sheet(coloured(HEX))


def test_theme_colours_their_tints_and_indexed_colours_all_differ():
    fills = [Color(theme=4), Color(theme=4, tint=0.4), Color(theme=4, tint=-0.25)]
    fills += [Color(theme=1), Color(indexed=10), Color(indexed=12)]
    # Excel shows its blue's tints as 95B3D7 and 366092.
    shown = ["#4F81BD", "#95B3D7", "#376092", "#000000", "#FF0000", "#0000FF"]
    assert works(painted(coloured(fills))) == [("Ada", parse_sheet(coloured(shown)))]


def test_numbers_prevail_over_fills_and_ticks_do_not():
    assert works(painted(coloured(HEX), squares(MARKS))) == [("Ada", SHEET)]
    assert works(painted(coloured(HEX), coloured("x"))) == [("Ada", parse_sheet(coloured(HEX)))]


def test_a_number_written_once_stands_for_its_filled_patch():
    fills = coloured(HEX, ISLAND)
    assert works(painted(fills, [[], [None, None, 2]])) == [("Ada", parse_sheet(ISLAND))]
    ((_, sheet),) = works(painted(fills, [[], [None, None, 2, 3]]))
    assert {label: cells.bit_count() for label, cells in sheet.labels} == {"2": 1, "3": 1, "x": 7}


def test_three_grids_in_colours_are_the_round_ends():
    ends = [[[n * (n <= last) for n in row] for row in MARKS] for last in (6, 12, 18)]
    workbook, ada = new_workbook("Ada")
    for index, marks in enumerate(ends):
        write_rows(ada, coloured(HEX, marks), 1, 1 + 10 * index, ruled=True)
    grids = tuple(parse_sheet(marks).grid for marks in ends)
    assert works(saved(workbook)) == [("Ada", RoundGrids(grids))]


def test_the_sample_class_is_the_numbered_one_in_colours():
    new, old = (read(path.read_bytes()) for path in (SAMPLE_CLASS, SAMPLES / "sample-class-2.csv"))
    assert new.exercise == old.exercise
    assert [(each.id, each.work.grid, each.claimed) for each in new.submissions] == [
        (each.id, each.work.grid, each.claimed) for each in old.submissions
    ]
    assert sum(bool(each.work.cells("red")) for each in new.submissions) == 9


def test_fills_on_every_square_are_the_papers_only_if_the_patches_are_written():
    stripes = [[("#EEEEEE", "#DDEBF7")[row % 2]] * 9 for row in range(9)]
    assert works(painted(stripes, squares(MARKS))) == [("Ada", SHEET)]
    fills = coloured(HEX, white="#F2F2F2")
    assert "Every square has a colour" in works(painted(fills, [["*"]]))[0][1]
    dots = [[None if mark else "." for mark in row] for row in MARKS]
    expected = coloured(HEX)
    dots[4][4] = expected[4][4] = "*"
    assert works(painted(coloured(HEX), dots)) == [("Ada", parse_sheet(expected))]


def test_a_workbooks_own_palette_gives_its_indexed_colours():
    """Apple Numbers lists the colours in use, so white may have any index."""
    workbook = openpyxl.load_workbook(
        io.BytesIO(
            painted(coloured([Color(indexed=8 + n) for n in range(6)], white=Color(indexed=14)))
        )
    )
    workbook._colors = [f"FF{colour[1:]}" for colour in [*["#000000"] * 8, *HEX, "#FFFFFF"]]
    assert works(saved(workbook)) == [("Ada", parse_sheet(coloured(HEX)))]


def test_a_filled_name_beside_a_grid_does_not_move_it():
    fills = [*coloured(HEX)[:8], [None] * 9]
    workbook, tab = new_workbook("Foglio1")
    tab.cell(2, 1, "Ada").fill = PatternFill("solid", fgColor="DDEBF7")
    for row, column in product(range(9), repeat=2):
        if colour := fills[row][column]:
            tab.cell(row + 2, column + 2).fill = PatternFill("solid", fgColor=colour[1:])
    assert works(saved(workbook)) == [("Ada", parse_sheet(fills))]


def test_a_name_like_a_colour_between_two_grids():
    rows = coloured(PENCILS["Italian"])
    workbook, tab = new_workbook("Foglio1")
    for left, name in ((1, "Ada"), (13, "Celeste")):
        tab.cell(1, left, name)
        write_rows(tab, rows, 1, left + 1, ruled=True)
    assert works(saved(workbook)) == [(name, parse_sheet(rows)) for name in ("Ada", "Celeste")]


@pytest.mark.parametrize("white", ["⬜\ufe0f", "⚪\ufe0f"])
def test_squares_as_a_phone_types_them(white):
    typed = lines(coloured(PENCILS["emoji"], white=white), "")
    expected = [("Ada", parse_sheet(coloured(PENCILS["emoji"])))]
    assert works("\n".join(["Ada", *typed]).encode()) == expected
    assert works(f"Ada: {'/'.join(typed)}".encode()) == expected


def test_a_register_with_nine_numbered_columns_is_no_sheet():
    marks = [[f"Pupil {letter * 3}", *range(at, at + 9)] for at, letter in enumerate("abcdefghij")]
    assert refusal(as_csv([["Name", *range(1, 10)], *marks]))[0] == "no_pupils"


def test_a_name_with_no_room_for_a_grid_is_reported():
    rows = coloured(PENCILS["Italian"])
    content = as_csv([["Patchwork Doodle"], ["Ada"], *rows, ["Bruno"], ["Clara"], *rows])
    assert [name for name, _ in works(content)] == ["Ada", "Clara"]
    assert notices(content)["line_skipped"].startswith("Row 12. “Bruno” was left out.")

"""A cell for each square: blocks under a name, or a tab a pupil."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Border, PatternFill
from openpyxl.styles.colors import Color

from patchwork_doodle import Grid
from patchwork_doodle.grading.submissions import Claimed, LastGrid, RoundGrids, Sheet
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.class_files.builders import (
    BLUE,
    GRID,
    GRIDS,
    ISLAND,
    LINE,
    MARKS,
    SHEET,
    as_csv,
    as_xlsx,
    new_workbook,
    read,
    refusal,
    saved,
    squares,
    works,
    write_rows,
)

FULL, SMALL = squares(MARKS), squares(ISLAND)
BOTH = [("Ada", SHEET), ("Bruno", parse_sheet(ISLAND))]
LAST = LastGrid(Grid.parse(GRID.split("/")))
SUMS = [("Round 1", 4), ("Round 2", 9), ("Round 3", 16), ("Caselle bianche", 30), ("Totale", -1)]

any_marks = st.lists(
    st.lists(st.sampled_from([0, 0, 0, 1, 7, 18, "7*", "S"]), min_size=9, max_size=9),
    min_size=9,
    max_size=9,
).filter(lambda marks: any(7 in row for row in marks))


def indented(rows, by=1):
    return [[None] * by + row for row in rows]


def beside(left, right):
    return [[*one, *[None] * (10 - len(one)), *two] for one, two in zip(left, right, strict=True)]


def paint(sheet, grid, top=2, left=2, fill=BLUE):
    for row, column in Grid.parse(grid.split("/")).cells:
        sheet.cell(top + row, left + column).fill = fill


LAYOUTS = {
    "labelled": [["Alunno", "Ada"], *FULL, [], ["Alunno", "Bruno"], *SMALL],
    "label and name in one cell": [["Nome: Ada"], *FULL, ["Nome: Bruno"], *SMALL],
    "bare, under a title": [["Classe 3B"], [], ["Ada"], *FULL, [], [], ["Bruno"], *SMALL],
    "a label missing": [["Pupil", "Ada"], *FULL, [], ["Bruno"], *SMALL],
    "a remark under the name": [["Pupil", "Ada"], ["tidy"], *FULL, ["Pupil", "Bruno"], *SMALL],
    "a gap under each name": [["Ada"], [], *FULL, [], ["Bruno"], [], *SMALL, [], []],
    "indented": [["Ada"], *indented(FULL), [], ["Bruno"], *indented(SMALL)],
    "side by side": beside([["Ada"], *FULL], [["Bruno"], *SMALL]),
    "names at the left": [
        [name if index == 0 else None, *row]
        for name, rows in (("Ada", FULL), ("Bruno", SMALL))
        for index, row in enumerate(rows)
    ],
    "numbered sides": [
        row
        for name, rows in (("Ada", FULL), ("Bruno", SMALL))
        for row in ([name], [None, *"ABCDEFGHI"], *([n, *r] for n, r in enumerate(rows, 1)))
    ],
    "details above": [["Year", 3], ["Name", "Ada"], *FULL, ["Name", "Bruno"], *SMALL],
    "totals below": [["Name", "Ada"], *FULL, ["Name", "Bruno"], *SMALL, ["Total", 61, 140, 98]],
    "zeros for white": [["Ada"], *MARKS, ["Bruno"], *ISLAND],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_blocks_under_names(layout, save):
    assert works(save(LAYOUTS[layout])) == BOTH
    assert {each.claimed for each in read(save(LAYOUTS[layout])).submissions} == {Claimed()}


@given(st.lists(any_marks, min_size=1, max_size=3), st.integers(0, 3), st.integers(0, 3))
def test_any_sheets_are_read_where_their_names_put_them(sheets, gap, indent):
    rows = [row for marks in sheets for row in (["Pupil", "Ada"], *squares(marks), *[[]] * gap)]
    assert works(as_csv(indented(rows, indent))) == [("Ada", parse_sheet(m)) for m in sheets]


def test_an_empty_line_in_a_saved_csv_is_no_row_of_a_grid():
    lines = as_csv(LAYOUTS["labelled"]).splitlines(keepends=True)
    assert works(b"\r\n".join(lines)) == BOTH


def test_rows_typed_as_lines_of_text():
    numbers = [" ".join(map(str, row)) for row in MARKS]
    content = "\n".join(["Ada", *numbers, "", "Bruno", *GRID.split("/")]).encode()
    assert works(content) == [("Ada", SHEET), ("Bruno", LAST)]


@pytest.mark.parametrize(
    "rows",
    [
        [*FULL, *map(list, SUMS)],
        [*FULL, [f"{label}: {number}" for label, number in SUMS]],
        [*map(list, zip(*SUMS, strict=True)), *FULL],
        [[cell for pair in SUMS for cell in pair], *FULL],
        beside(FULL, [*SUMS, *[()] * 4]),
    ],
    ids=["below", "in one cell each", "as a table above", "in a row above", "beside"],
)
def test_the_pupils_own_sums(rows):
    (submission,) = read(as_csv([["Name", "Ada"], *rows])).submissions
    assert (submission.work, submission.claimed) == (SHEET, Claimed((4, 9, 16), 30, -1))


def test_headings_for_sums_do_not_take_the_first_row_of_the_grid():
    rows = [["Name", "Ada"], ["Round 1", "Round 2", "Total"], *MARKS]
    (submission,) = read(as_csv(rows)).submissions
    assert (submission.work, submission.claimed) == (SHEET, Claimed())


def changed(rows, row, column, value):
    return [
        [value if (r, c) == (row, column) else old for c, old in enumerate(line)]
        for r, line in enumerate(rows)
    ]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (changed(FULL, 2, 3, "abc"), "Cell D4. “abc” cannot go in a grid."),
        (changed(FULL, 0, 0, 2.5), "Cell A2. “2.5” cannot go in a grid."),
        ([*FULL, [3, 3]], "Cell A2. From here to I11 the grid has 10 rows"),
        ([[*row, 3] for row in FULL], "Cell A2. From here to J10 the grid has 10 columns"),
        (FULL[:8], "Cell A2. The grid from here to I9 has no room for 9 rows"),
        ([[]] * 9, "Cell A1. The grid is blank or missing."),
    ],
)
@pytest.mark.parametrize("label", [[], ["Name"]])
def test_one_unreadable_pupil_leaves_the_rest(rows, reason, label):
    (name, found), other = works(as_csv([[*label, "Ada"], *rows, [*label, "Bruno"], *FULL]))
    assert (name, found[: len(reason)], other) == ("Ada", reason, ("Bruno", SHEET))


def test_names_below_their_grids_give_nobody_anothers_work():
    _, message = refusal(as_csv([*FULL, ["Ada"], [], *FULL, ["Bruno"]]))
    assert "The first grid has no name above it" in message


def test_a_pupil_may_be_called_round():
    assert works(as_csv([["Ada Round"], *FULL])) == [("Ada Round", SHEET)]


def test_a_position_is_never_guessed():
    workbook, ada = new_workbook("Ada")
    write_rows(ada, SMALL, 2, 2)
    assert "from here to F5 is ambiguous" in works(saved(workbook))[0][1]
    uneven = [["Ada"], *FULL, ["Clara"], [], *FULL, ["Bruno"], *SMALL, [], []]
    assert "is ambiguous" in works(as_csv(uneven))[2][1]


@pytest.mark.parametrize(("top", "left"), [(1, 1), (4, 7), (1_048_560, 16_370)])
def test_borders_fix_the_position_anywhere(top, left):
    workbook, ada = new_workbook("Ada")
    write_rows(ada, SMALL, top, left, ruled=True)
    assert works(saved(workbook)) == [("Ada", parse_sheet(ISLAND))]


def test_an_outline_is_enough():
    workbook, ada = new_workbook("Ada")
    write_rows(ada, SMALL, 3, 3)
    for row, column in product(range(9), repeat=2):
        sides = {"top": row == 0, "bottom": row == 8, "left": column == 0, "right": column == 8}
        ada.cell(3 + row, 3 + column).border = Border(**{s: LINE for s in sides if sides[s]})
    assert works(saved(workbook)) == [("Ada", parse_sheet(ISLAND))]


def test_names_may_be_ruled_like_the_grids():
    workbook, sheet = new_workbook("3B")
    write_rows(sheet, [["Ada", *[None] * 8], *FULL, ["Bruno", *[None] * 8], *SMALL], ruled=True)
    assert works(saved(workbook)) == BOTH


def test_a_tab_a_pupil_among_other_tabs():
    workbook, notes, ada, bruno, clara, dario, _ = new_workbook(
        "Notes", "Ada", "Foglio2", "Clara", "Dario", "Foglio3"
    )
    write_rows(notes, [["Played on Monday"], list(range(10))])
    write_rows(ada, [["Patchwork Doodle"], [], *FULL, [], ["Well done!"], ["Total", 5]])
    write_rows(dario, [["absent"], [1, 1]])
    write_rows(bruno, [["Bruno"]])
    write_rows(bruno, SMALL, 4, 4, ruled=True)
    write_rows(clara, [[None] * 9] * 9, 2, 2, ruled=True)
    assert works(saved(workbook)) == [
        *BOTH,
        ("Clara", "Tab “Clara”, cell B2. The grid is blank or missing."),
        ("Dario", "Tab “Dario”, cell A1. The grid is blank or missing."),
    ]
    assert read(saved(workbook)).submissions[0].claimed.total == 5


def test_a_mark_that_slipped_out_of_its_borders_is_reported():
    workbook, ada = new_workbook("Ada")
    write_rows(ada, FULL, 2, 2, ruled=True)
    ada["K5"] = 7
    assert works(saved(workbook))[0][1].startswith(
        "Tab “Ada”, cell K5. This mark lies just outside"
    )


def test_three_coloured_grids_are_the_round_ends():
    workbook, ada = new_workbook("Ada")
    for index, grid in enumerate(GRIDS):
        ada.cell(1, 2 + 10 * index, f"After round {index + 1}")
        write_rows(ada, [[None] * 9] * 9, 2, 2 + 10 * index, ruled=True)
        paint(ada, grid, left=2 + 10 * index)
    grids = tuple(Grid.parse(grid.split("/")) for grid in GRIDS)
    assert works(saved(workbook)) == [("Ada", RoundGrids(grids))]


@pytest.mark.parametrize("white", [Color("FFFFFFFF"), Color(theme=0), Color(indexed=9)])
def test_a_white_fill_is_no_colour(white):
    workbook, ada = new_workbook("Ada")
    for row, column in product(range(1, 13), repeat=2):
        ada.cell(row, column).fill = PatternFill("solid", fgColor=white)
    paint(ada, GRID)
    assert works(saved(workbook)) == [("Ada", LAST)]


@pytest.mark.parametrize(
    "grey", [Color(theme=0, tint=-0.05), Color(theme=0, tint=-0.5), Color(theme=1, tint=0.5)]
)
def test_a_grey_from_the_theme_is_a_colour(grey):
    workbook, ada = new_workbook("Ada")
    paint(ada, GRID, fill=PatternFill("solid", fgColor=grey))
    assert works(saved(workbook)) == [("Ada", LAST)]


def test_a_coloured_heading_is_no_part_of_the_grid():
    workbook, sheet = new_workbook("Foglio1")
    sheet["B1"] = "Ada"
    for column in range(2, 11):
        sheet.cell(1, column).fill = BLUE
    paint(sheet, GRID)
    assert works(saved(workbook)) == [("Ada", LAST)]


def test_colours_beside_numbers():
    workbook, ada, bruno, clara = new_workbook("Ada", "Bruno", "Clara")
    everywhere = "/".join(["#" * 9] * 9)
    for sheet in (ada, bruno):
        write_rows(sheet, SMALL, 2, 2, ruled=True)
    paint(ada, everywhere)
    bruno["B2"].fill = BLUE
    paint(clara, everywhere)
    found = dict(works(saved(workbook)))
    assert found["Ada"] == parse_sheet(ISLAND)
    assert found["Bruno"] == parse_sheet(changed(ISLAND, 0, 0, "#6FA8DC"))
    assert "Every square has a colour" in found["Clara"]


def test_a_patch_of_merged_cells():
    workbook, ada = new_workbook("Ada")
    write_rows(ada, SMALL, 2, 2, ruled=True)
    ada.merge_cells("D3:F5")
    assert works(saved(workbook)) == [("Ada", parse_sheet(ISLAND))]


def test_a_grid_written_out_as_all_white_is_an_empty_sheet():
    assert works(as_csv([["Name", "Ada"], *[[0] * 9] * 9])) == [("Ada", Sheet())]

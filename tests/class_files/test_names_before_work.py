"""Lines with only a space between a name and its work."""

import pytest

from tests.class_files.builders import refusal, works

GRID = "##....###/.#######./...#####./.####.##./######.#./########./#####.##./..####.##/....#.##."
SHEET = "/".join(["1 1 0 0 0 0 0 15 15", *["0 1 1 2 5 5 5 12 0"] * 8])


def read(text):
    return works(text.encode())


@pytest.mark.parametrize("work", [GRID, GRID.replace("/", " "), SHEET, "11R+12R+"])
@pytest.mark.parametrize("line", ["{} {}", "{}: {}", "1. {}   {}", "Name: {} {}"])
def test_it_reads_as_with_a_tab_between(line, work):
    names = ["Mira Moss", "Max", "Niccolò D'Amico"]
    spaced = "\n".join(line.format(name, work) for name in names)
    assert read(spaced) == read("\n".join(f"{name}\t{work}" for name in names))


@pytest.mark.parametrize("name", ["Pupil 7", "Mira S.", "Otto X"])
def test_a_name_may_end_like_a_square_but_no_row_is_made_to_fit(name):
    assert read(f"{name} {GRID}") == read(f"{name}\t{GRID}")
    assert read(f"{name}: {SHEET}") == read(f"{name}\t{SHEET}")
    reason = "Line 1. Row 1 of the grid has 10 squares instead of 9."
    assert read(f"{name} {SHEET}") == [(name.split()[0], reason)]


def test_such_lines_mix_with_others_and_nobody_vanishes():
    mira, otto, pia, rex = read(f"Class 3B\nMira\t{GRID}\nOtto {GRID}\nPia\nRex {GRID[1:]}")
    assert otto == ("Otto", mira[1])
    assert pia == ("Pia", "Line 4. No work was handed in.")
    assert rex == ("Rex", "Line 5. Row 1 of the grid has 8 squares instead of 9.")


@pytest.mark.parametrize(
    "text",
    [
        f"Mira\nGrid: {GRID}",
        f"Mira\nEcco la mia griglia {GRID}",
        f"Scheda di Mira {GRID}\nOtto {GRID}",
        "Cards: " + "##/#. " * 18,
        "Mira 11B 11R+12R+",
    ],
)
def test_a_label_is_no_pupil_and_an_unclear_line_is_not_guessed(text):
    assert refusal(text.encode())[0] == "no_pupils"

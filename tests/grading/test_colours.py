"""Sheets as the game asks for them: a colour for each patch, and no numbers."""

import pytest

from tests.games import grid
from tests.grading.examples import BAR, DOMINO, ELL, SQUARE, WHOLE, coloured, faults

CARDS = [SQUARE, BAR, ELL, DOMINO, "P16", "P1"]
QUILT = (
    "rrgb",
    "rrgb",
    "yggb",
    "yrrb",
    "y..g",
)


def test_a_patchs_shape_says_which_turn_it_was(read):
    result = read(CARDS, *QUILT)
    assert (result["verdict"], result["notes"], result["needs_review"]) == ("legal", [], False)
    assert [turn["cells"] for turn in result["turns"]] == [
        [[0, 0], [0, 1], [1, 0], [1, 1]],
        [[0, 3], [1, 3], [2, 3], [3, 3]],
        [[0, 2], [1, 2], [2, 1], [2, 2]],
        [[3, 1], [3, 2]],
        [[2, 0], [3, 0], [4, 0]],
        [[4, 3]],
    ]
    assert (result["round_scores"], result["total"]) == ([16, None, None], 16 - 63)


@pytest.mark.parametrize(
    "labels",
    [
        ("rosso", "verde", "blu", "giallo", "bianco"),
        ("#E6194B", "#3CB44B", "#4363D8", "#FFE119", "#FFFFFF"),
        (22, 3, 140, -1, 0),
    ],
    ids=["words", "fills", "numbers"],
)
def test_a_label_only_says_which_cells_belong_together(grade, read, labels):
    label_of = dict(zip("rgby.", labels, strict=True))
    sheet = [[label_of[symbol] for symbol in row] for row in grid(*QUILT)]
    assert grade({"deal": {"cards": CARDS}}, sheet=sheet) == read(CARDS, *QUILT)


def test_two_patches_of_one_colour_may_touch(read):
    result = read(CARDS, "rrgb", "rrgb", "yggb", "ybbb", "y..g")
    assert (result["verdict"], result["grade"]) == ("legal", read(CARDS, *QUILT)["grade"])


def test_a_patch_with_a_cell_too_many_is_a_fault_of_its_card(read):
    result = read(CARDS, "rrgb", "rrgb", "yggbb", *QUILT[3:])
    assert (result["verdict"], faults(result)) == ("illegal", [(2, "wrong_shape")])
    assert result["grade"] < read(CARDS, *QUILT)["grade"]


def test_a_whole_game_in_six_pencils_gets_what_its_numbered_twin_gets(hand_in):
    result, twin = (
        hand_in(WHOLE, coloured(WHOLE) | {"claimed": None}),
        hand_in(WHOLE, {"sheet": WHOLE.sheet(), "claimed": None}),
    )
    assert (result["verdict"], result["round_scores"]) == ("legal", [25, 36, 49])
    for name in ("total", "parts", "grade", "notes", "review"):
        assert result[name] == twin[name]

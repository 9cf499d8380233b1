import pytest

from tests.games import grid

SQUARE = grid(*["#####"] * 5)  # 25 in each round, 56 white: 19
BAR = grid(*["######"] * 3)
OVERLAPPING = grid(*["########"] * 3, "#####")
ONE_SUM = 20  # the marks for one of the five sums, when the others are blank


@pytest.mark.parametrize(
    ("rows", "scoring", "claimed", "diagnosis"),
    [
        (SQUARE, "square", 5, "side_not_area"),
        (grid(*["####"] * 4), "square", 4, "side_not_area"),
        (OVERLAPPING, "rectangle", 14, "other_rectangle"),
        (OVERLAPPING, "largest_rectangle", 17, "other_rectangle"),
        (BAR, "rectangle", 18, "rectangle_area"),
        (BAR, "square", 18, "rectangle_area"),
        (SQUARE, "square", 16, "smaller_square"),
        (SQUARE, "square", 20, "perimeter"),
        (SQUARE, "square", 36, None),
        (grid("#"), "square", 2, None),
    ],
)
def test_a_slip_in_a_round_is_named(grade, rows, scoring, claimed, diagnosis):
    record = {"rules": {"scoring": scoring}}
    result = grade(record, grids=[rows] * 3, claimed={"round_scores": [None, claimed]})
    (claim,) = result["claims"]
    assert (claim["item"], claim["is_correct"], claim["diagnosis"]) == ("round_2", False, diagnosis)
    assert result["parts"]["sums"] == (ONE_SUM if diagnosis == "other_rectangle" else 0)
    assert f" {claimed}" in result["feedback"]


@pytest.mark.parametrize(
    ("rows", "claimed", "diagnosis"),
    [
        (SQUARE, {"total": 75}, "white_not_subtracted"),
        (SQUARE, {"round_scores": [5, 5, 5], "total": 15}, "white_not_subtracted"),
        (SQUARE, {"total": 131}, "white_added"),
        (SQUARE, {"round_scores": [5, 25, 25], "total": -1}, "carried_error"),
        (SQUARE, {"empty_cells": 55, "total": 20}, "carried_error"),
        (BAR, {"total": 36}, "minus_dropped"),
        (SQUARE, {"total": 20}, None),
        (SQUARE, {"empty_cells": 25}, "coloured_counted"),
        (SQUARE, {"empty_cells": 57}, None),
    ],
)
@pytest.mark.parametrize("language", ["en", "it"])
def test_a_slip_in_the_total_is_named(grade, rows, claimed, diagnosis, language):
    claim = grade({}, language, grids=[rows] * 3, claimed=claimed)["claims"][-1]
    assert (claim["is_correct"], claim["diagnosis"]) == (False, diagnosis)


def test_a_total_by_the_other_reading_costs_no_marks(grade):
    result = grade(
        {"rules": {"scoring": "rectangle"}}, grids=[OVERLAPPING] * 3, claimed={"total": -10}
    )
    assert (result["claims"][0]["diagnosis"], result["parts"]["sums"]) == (
        "other_rectangle",
        ONE_SUM,
    )


def test_feedback_shows_the_working_of_the_rule_in_play(grade):
    result = grade(
        {"rules": {"scoring": "rectangle"}}, grids=[BAR] * 3, claimed={"round_scores": [3]}
    )
    assert "3×3 + 3 = 12" in result["feedback"]


def test_a_carried_error_is_not_penalised_twice(grade):
    claimed = {"round_scores": [5, 25, 25], "empty_cells": 56, "total": -1}
    assert grade({}, grids=[SQUARE] * 3, claimed=claimed)["parts"]["sums"] == 80


@pytest.mark.parametrize(
    ("round_scores", "total", "unverified"),
    [
        ([9, 16, 25], -6, {"expected": -6, "is_correct": True}),
        ([9, 16], 50, {"expected": -6, "is_correct": False}),
        ([9], 50, None),
    ],
)
def test_an_unknown_total_is_checked_against_the_pupils_own_rounds(
    grade, round_scores, total, unverified
):
    claims = grade({}, grid=SQUARE, claimed={"round_scores": round_scores, "total": total})[
        "claims"
    ]
    for claim in (claims[0], claims[-1]):
        assert (claim["expected"], claim["is_correct"]) == (None, None)
    assert claims[-1]["unverified"] == unverified

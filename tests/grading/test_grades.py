import copy
import random
import re
from statistics import mean

import pytest

from bench import children
from patchwork_doodle import Deal, Rules
from patchwork_doodle.grading.marking.par import par
from tests.games import BLANK, as_grid, as_grids, as_sheet, grid, play, random_rules, read_cases
from tests.grading.examples import LESSON, WHOLE, faults

BEST = read_cases("best-games.jsonl")[0]
BEST_GAME = {"deal": {"cards": BEST["cards"]}}
FLAWLESS = {"deal": LESSON.request()["deal"]}


def test_par_is_that_of_greedy_corner_packing():
    assert 55 < mean(par(Deal.from_seed(str(seed)), Rules(), None) for seed in range(100)) < 63


def test_par_is_played_with_the_start_patch_of_the_pupil(grade):
    start = {"patch": "S1", "cells": [[8, 0], [8, 1], [8, 2], [7, 1], [6, 1], [6, 2], [5, 2]]}
    assert grade(BEST_GAME, turns=[{}] * 18)["par"] == 78
    assert grade(BEST_GAME, turns=[{}] * 18, start=start)["par"] == 68


def test_a_fine_game_gets_full_marks_in_either_language(grade):
    result = grade(FLAWLESS, **WHOLE.moves(), claimed=WHOLE.sums())
    assert result["parts"] == {"following_rules": 100, "sums": 100, "play": 100}
    assert (result["grade"], result["band"]) == (100, "Excellent")
    assert grade(FLAWLESS, "it", **WHOLE.moves())["band"] == "Ottimo"


def test_the_teacher_sets_weights_and_bands_and_unjudged_parts_drop_out(grade):
    rubric = {
        "weights": {"following_rules": 1, "sums": 3, "play": 0},
        "bands": [{"name": "Base", "minimum": 20}, {"name": "Avanzato", "minimum": 90}],
    }
    wrong_sum = grade(FLAWLESS | {"rubric": rubric}, **WHOLE.moves(), claimed={"total": 1})
    no_sum = grade(FLAWLESS | {"rubric": rubric}, **WHOLE.moves())
    assert [(each["grade"], each["band"]) for each in (wrong_sum, no_sum)] == [
        (25, "Base"),
        (100, "Avanzato"),
    ]


@pytest.mark.parametrize(("minimum", "band"), [(24, "Base"), (25, "Base"), (26, "Iniziale")])
def test_a_band_begins_at_its_minimum(grade, minimum, band):
    rubric = {
        "weights": {"following_rules": 1, "sums": 3, "play": 0},
        "bands": [{"name": "Iniziale", "minimum": 0}, {"name": "Base", "minimum": minimum}],
    }
    result = grade(FLAWLESS | {"rubric": rubric}, **WHOLE.moves(), claimed={"total": 1})
    assert (result["grade"], result["band"]) == (25, band)


def test_a_last_grid_alone_earns_no_grade(grade):
    result = grade(BEST_GAME, grid=as_grid(BEST["turns"]))
    assert (result["verdict"], result["grade"], result["band"]) == ("legal", None, None)


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ({"turns": [{}] * 18}, 0),
        ({"sheet": as_sheet([])}, 0),
        ({"grids": [BLANK] * 3}, 0),
        ({"grid": BLANK}, None),
    ],
)
def test_an_empty_sheet_earns_no_good_grade_even_with_right_sums(grade, work, expected):
    no_deal = {"rubric": {"weights": {"following_rules": 20, "sums": 80}}}
    work = work | {"claimed": {"empty_cells": 81, "total": -81}}
    assert grade(BEST_GAME | no_deal, **work)["grade"] == expected
    assert grade(no_deal, **work)["grade"] is None


def test_a_forgotten_card_does_not_hand_out_full_marks(grade):
    record = play(1, tidy=False)
    short = {"deal": {"cards": record["deal"]["cards"][:17]}}
    turns = [*record["turns"][:17], {}]
    assert grade(short, turns=turns)["parts"]["play"] < 80


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("fault", [*children.NEAR_MISSES, children.overlapping])
def test_an_illegal_patch_never_raises_a_grade(hand_in, fault, seed):
    """Any patch of the game is spoilt, and compared with the same patch drawn rightly."""
    chance = random.Random(seed)
    right = children.play(LESSON, chance, children.STYLES[seed % 3])
    spoilt = children.with_fault(right, fault, chance)
    for work in (lambda paper: paper.moves(), lambda paper: {"sheet": paper.sheet()}):
        before, after = (hand_in(paper, work(paper)) for paper in (right, spoilt))
        assert (before["verdict"], after["verdict"]) == ("legal", "illegal")
        assert after["grade"] <= before["grade"]
        assert after["parts"]["following_rules"] < before["parts"]["following_rules"]


@pytest.mark.parametrize("seed", range(4))
def test_filling_in_the_white_cells_raises_the_total_and_not_the_grade(grade, seed):
    record = play(seed)
    honest = [*record["turns"][:17], {}]
    white = [
        [r, c] for r, row in enumerate(as_grid(honest)) for c, mark in enumerate(row) if mark == "."
    ]
    before, after = (grade(record, turns=[*honest[:17], last]) for last in ({}, {"cells": white}))
    assert faults(after) == [(18, "wrong_shape")]
    assert after["total"] > before["total"]
    assert after["grade"] <= before["grade"]
    on_a_sheet = grade(record, sheet=as_sheet([*honest[:17], {"cells": white}]))
    assert on_a_sheet["verdict"] != "legal"
    assert (on_a_sheet["grade"] or 0) <= before["grade"]


def test_erasing_cells_is_a_fault_and_costs_marks(grade):
    bars, square = {"deal": {"cards": ["P14"] * 18}}, grid(*["####"] * 4)
    kept, erased = (
        grade(bars, grids=[square, square, last]) for last in (square, grid("####", "####"))
    )
    assert (faults(erased), erased["total"]) == ([(None, "cell_erased")], 16 + 16 + 4 - 73)
    assert erased["grade"] < kept["grade"]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("language", ["en", "it"])
def test_feedback_is_two_or_three_whole_sentences(grade, seed, language):
    record = play(seed, random_rules(seed), tidy=seed % 2)
    turns = copy.deepcopy(record["turns"])
    if seed % 3 == 0:
        turns[1]["cells"] = turns[0]["cells"]
    claimed = {"round_scores": [seed, 9, 16], "total": 12} if seed % 2 else None
    for work in ({"turns": turns}, {"grids": as_grids(turns)}, {"grid": as_grid(turns)}):
        for exercise in (record, {}):
            feedback = grade(exercise, language, **work, claimed=claimed)["feedback"]
            assert re.fullmatch(r"([A-Z][^.{}]+\. ?){2,3}", feedback)
            assert "None" not in feedback


def test_a_square_that_was_nearly_made_is_pointed_out(grade):
    rows = grid(*["#######"] * 6, "###.###")
    assert (
        "one white cell stands between you and a square of 7×7"
        in grade({}, grids=[rows] * 3)["feedback"]
    )


def test_the_summary_ranks_and_counts(ask):
    spoilt = copy.deepcopy(BEST["turns"])
    spoilt[0]["cells"].pop()
    works = [
        {"turns": [{}] * 18, "claimed": {"total": 0}},
        {"turns": BEST["turns"]},
        {"turns": spoilt},
        {"sheet": as_sheet(BEST["turns"]), "claimed": {"round_scores": [5, 7]}},
        {"grid": BLANK, "claimed": {"round_scores": [0, 0, 0], "total": 0}},
    ]
    answer = ask("/v1/grades", BEST_GAME | {"submissions": [{"id": "Same", **w} for w in works]})
    summary = answer["summary"]
    assert [result["rank"] for result in answer["results"]] == [3, 1, None, 1, None]
    assert [entry["index"] for entry in summary["ranking"]] == [1, 3, 0]
    assert summary["totals"] == {"lowest": -81, "median": 90, "mean": 57.5, "highest": 131}
    assert summary["slips"] == [
        {"code": "white_not_subtracted", "count": 2},
        {"code": "side_not_area", "count": 1},
        {"code": "wrong_shape", "count": 1},
    ]
    assert summary["identical"] == [[1, 3]]

"""Each reason for which the teacher is asked to look at some work herself."""

from dataclasses import replace

import pytest

from bench import children
from patchwork_doodle import Deal
from patchwork_doodle.grading import classes
from patchwork_doodle.grading.results import REVIEW_CODES
from patchwork_doodle.locales import catalogue
from tests.grading.examples import (
    BAR,
    DOMINO,
    ELL,
    LESSON,
    SQUARE,
    WHOLE,
    codes,
    coloured,
    doubt,
    faults,
)


def test_work_that_no_reading_explains_has_no_grade(read):
    result = read([SQUARE, BAR], "r.r.r.r", "", "b.b.b.b")
    assert (codes(result["review"]), result["needs_review"]) == (["unexplained"], True)
    assert (result["verdict"], result["violations"], result["grade"]) == ("undecided", [], None)


def test_a_sheet_of_another_game_is_not_legal_and_is_flagged(hand_in):
    result = hand_in(replace(WHOLE, lesson=children.Lesson(Deal.from_seed("another"))))
    assert result["verdict"] != "legal"
    assert result["needs_review"]


def test_a_quilt_in_one_colour_has_no_grade(hand_in):
    result = hand_in(WHOLE, {"sheet": [[n and "rosso" for n in row] for row in WHOLE.sheet()]})
    assert (codes(result["review"]), result["grade"]) == (["few_colours"], None)
    assert (result["verdict"], result["round_scores"]) == ("legal", [None, None, 49])


def test_a_last_grid_given_for_every_round_is_taken_as_a_last_grid(hand_in):
    result = hand_in(WHOLE, {"grids": WHOLE.grids()[2:] * 3})
    assert (codes(result["review"]), result["grade"]) == (["same_grids"], None)
    assert (result["violations"], result["round_scores"]) == ([], [None, None, 49])


@pytest.mark.parametrize(
    "work", [{"grids": WHOLE.grids()[:1]}, {"turns": WHOLE.moves()["turns"][:6]}], ids=min
)
def test_round_1_alone_is_scored_and_waits_for_the_teachers_last_turn(hand_in, work):
    work = work | {"claimed": {"round_scores": [25]}}
    waiting, short = hand_in(WHOLE, work), hand_in(WHOLE, work | {"last_turn": 6})
    assert waiting["round_scores"] == short["round_scores"] == [25, None, None]
    assert (codes(waiting["review"]), waiting["grade"]) == (["unfinished"], None)
    assert (short["review"], short["grade"]) == ([], 100)


def test_a_search_that_runs_out_gives_no_grade(hand_in, monkeypatch):
    monkeypatch.setattr(classes, "NODES_PER_PUPIL", 5)
    for work in (coloured(WHOLE), {"grids": WHOLE.grids()}, {"grid": WHOLE.grids()[2]}):
        result = hand_in(WHOLE, work)
        assert (result["verdict"], result["violations"], result["grade"]) == ("undecided", [], None)
        assert codes(result["review"]) == ["gave_up"]


def test_a_fault_that_could_be_of_two_cards_is_flagged_unless_a_number_says_which(read):
    """Two cards are squares, and one of the two squares has a cell too many."""
    unsure = read([SQUARE, "P1", SQUARE], "rrr", "rr", "", "bb.g", "bb")
    assert (len(unsure["violations"]), codes(unsure["review"])) == (1, ["fault_unplaced"])
    sure = read([SQUARE, "P1", SQUARE], "333", "33", "", "11.2", "11")
    assert (faults(sure), sure["review"]) == ([(3, "wrong_shape")], [])


def test_a_doubt_that_could_remove_a_fault_from_a_coloured_sheet_costs_nothing(read):
    cards, rows = [SQUARE, BAR, ELL], ("rrbbbb", "r.ggg", "..g")
    assert faults(read(cards, *rows)) == [(1, "wrong_shape")]
    assert faults(read(cards, *rows, doubts=[doubt([8, 8])])) == [(1, "wrong_shape")]
    result = read(cards, *rows, doubts=[doubt([1, 1])])
    assert (result["verdict"], result["violations"]) == ("undecided", [])
    assert codes(result["review"]) == ["doubts"]
    assert result["grade"] == read(cards, "rrbbbb", "rrggg", "..g")["grade"]


def test_patches_beyond_the_last_card_are_not_the_pupils_fault(hand_in):
    short = {"cards": LESSON.request()["deal"]["cards"][:8]}
    for work in ({"sheet": WHOLE.sheet()}, {"grids": WHOLE.grids()}, WHOLE.moves()):
        result = hand_in(WHOLE, work, deal=short)
        assert (result["verdict"], result["violations"], result["grade"]) == ("undecided", [], None)
        assert codes(result["review"]) == ["beyond_the_end"]


def test_a_stray_cell_does_not_make_a_short_game_seem_longer(read):
    result = read([SQUARE, BAR, ELL, "P16", DOMINO], "112222", "113334", "55..34", ".....4", "x")
    assert (codes(result["review"]), result["notes"]) == (["unexplained"], [])


def test_a_doubt_excuses_only_the_fault_that_it_could_explain(read):
    cards, rows = [SQUARE, BAR], ("11", "1", "", "222")
    assert faults(read(cards, *rows)) == [(1, "wrong_shape"), (2, "wrong_shape")]
    assert faults(read(cards, *rows, doubts=[doubt([1, 1])])) == [(2, "wrong_shape")]
    result = read(cards, *rows, doubts=[doubt([1, 1], [3, 3])])
    assert (result["verdict"], result["violations"]) == ("undecided", [])
    assert result["grade"] == read(cards, "11", "11", "", "2222")["grade"]
    assert (result["empty_cells"], result["total"]) == (None, None)
    assert codes(result["review"]) == ["doubts"]


def test_a_doubted_sum_is_not_charged_nor_is_the_total_that_may_rest_on_it(hand_in):
    sums = WHOLE.sums()
    claimed = sums | {"round_scores": [77, *sums["round_scores"][1:]], "total": 500}
    work = {"sheet": WHOLE.sheet(), "claimed": claimed}
    assert hand_in(WHOLE, work)["parts"]["sums"] == 60
    result = hand_in(WHOLE, work | {"doubts": [doubt(item="round_1")]})
    assert [claim["is_correct"] for claim in result["claims"]] == [None, True, True, True, None]
    assert (result["parts"]["sums"], result["needs_review"]) == (100, True)


def test_every_reason_for_a_review_has_its_sentence():
    worded = {name for name in catalogue("reading", "en") if name.startswith("review.")}
    assert worded == {f"review.{code}" for code in REVIEW_CODES}


def test_a_card_with_too_many_cut_pieces_is_left_to_the_teacher(ask):
    comb = "/".join(["#########", *["#.#.#.#.#"] * 8])
    body = {
        "rules": {"actions": ["cut", "repeat"], "cut": "partial"},
        "deal": {"cards": [comb, "P1"]},
        "submissions": [{"id": "Ada Ant", "sheet": [["red"] * 3 + [0] * 6, *[[0] * 9] * 8]}],
    }
    (result,) = ask("/v1/grades", body)["results"]
    assert (result["verdict"], result["grade"]) == ("undecided", None)
    assert codes(result["review"]) == ["gave_up"]

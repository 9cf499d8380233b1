"""Slips of numbering, faults of drawing, and what each costs."""

import random
from dataclasses import replace

import pytest

from bench import children
from patchwork_doodle import Deal
from patchwork_doodle.grading import classes
from tests.games import grid
from tests.grading.examples import (
    BAR,
    DOMINO,
    ELL,
    LESSON,
    SQUARE,
    WHOLE,
    codes,
    faults,
    paint_log,
)

ONE_PASS = children.play(LESSON, random.Random(0), passes=[4])


def test_a_child_who_does_not_count_a_pass_loses_nothing(hand_in):
    work = {"sheet": ONE_PASS.sheet({turn: turn - 1 for turn in range(5, 19)})}
    result, twin = hand_in(ONE_PASS, work), hand_in(ONE_PASS)
    assert (result["verdict"], result["needs_review"]) == ("legal", False)
    assert [result[key] for key in ("grade", "total", "turns")] == [
        twin[key] for key in ("grade", "total", "turns")
    ]
    assert [(note["turn_number"], note["message"]) for note in result["notes"]] == [
        (5, "From turn 5 on, your numbers are not those of the turns.")
    ]
    assert hand_in(ONE_PASS, work, "it")["notes"][0]["message"].startswith("Dal turno 5 in poi")


def test_one_number_a_patch_is_enough(hand_in):
    result = hand_in(WHOLE, {"sheet": children.one_number(WHOLE, random.Random(0))})
    assert (result["verdict"], codes(result["notes"])) == ("legal", [])
    assert result["grade"] == hand_in(WHOLE)["grade"] >= 92


def test_five_patches_are_far_below_a_whole_game_with_two_miscounts(hand_in):
    five = hand_in(children.play(LESSON, random.Random(0), passes=range(6, 19)))
    miscounts = {3: children.too_few, 8: children.too_many}
    whole = hand_in(children.play(LESSON, random.Random(0), faults=miscounts))
    assert (five["verdict"], [turn for turn, _ in faults(whole)]) == ("legal", [3, 8])
    assert five["grade"] < 55
    assert whole["grade"] >= 80


@pytest.mark.parametrize(
    ("work", "score", "white"),
    [
        ({"grid": grid("#")}, 1, 80),
        ({"grid": ["#" * 9] * 9}, 81, 0),
        ({"sheet": [["x"] * 9] * 9}, 81, 0),
    ],
    ids=["one", "all", "all x"],
)
def test_a_last_grid_with_matching_sums_earns_no_grade(hand_in, work, score, white):
    claimed = {"round_scores": [score] * 3, "empty_cells": white, "total": 3 * score - white}
    result = hand_in(WHOLE, work | {"claimed": claimed})
    assert (result["grade"], result["band"], result["parts"]["sums"]) == (None, None, 100)


def test_a_last_grid_has_a_grade_if_the_rules_weigh_nothing(hand_in):
    sums_alone = {"weights": {"following_rules": 0}}
    assert hand_in(WHOLE, {"grid": WHOLE.grids()[2]}, rubric=sums_alone)["grade"] == 100


def test_twelve_cards_before_the_bell_are_a_game_of_two_rounds(hand_in):
    lesson = children.Lesson(Deal(LESSON.deal.cards[:12]))
    paper = children.play(lesson, random.Random(0))
    sums = paper.sums()
    for work in ({"sheet": paper.sheet()}, {"grids": paper.grids()}, paper.moves()):
        result = hand_in(paper, work)
        assert result["round_scores"] == [*sums["round_scores"], None]
        assert result["total"] == sum(sums["round_scores"]) - sums["empty_cells"]
        assert all(claim["is_correct"] for claim in result["claims"])
        assert result["grade"] >= 90


def test_blank_sums_are_below_four_right_out_of_five(hand_in):
    sheet = {"sheet": WHOLE.sheet()}
    blank = hand_in(WHOLE, sheet | {"claimed": None})
    four = hand_in(WHOLE, sheet | {"claimed": WHOLE.sums() | {"total": 1000}})
    assert (blank["parts"]["sums"], four["parts"]["sums"]) == (0, 80)
    assert blank["grade"] < four["grade"]


def test_patches_put_anywhere_get_a_middling_grade(hand_in):
    assert 60 <= hand_in(children.play(LESSON, random.Random(0), children.anywhere))["grade"] <= 85


def test_sums_count_if_they_were_asked_for_or_else_claimed(hand_in, grade):
    record = {"deal": LESSON.request()["deal"]}
    assert grade(record, sheet=WHOLE.sheet())["parts"]["sums"] is None
    assert grade(record, sheet=WHOLE.sheet(), claimed={"total": 1000})["parts"]["sums"] == 0
    assert hand_in(WHOLE, own_sums=False)["parts"]["sums"] is None


@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        (("11", "11", "2222", "333", "3"), []),
        (("22", "22", "1111", "333", "3"), [("numbers_swapped", 1)]),
        (("11", "11", "3333", "444", "4"), [("numbering_shifted", 2)]),
        (("11", "11", "1111", "222", "2"), [("numbering_shifted", 2)]),
        (("11", "13", "2222", "333", "3"), [("wrong_number", 1)]),
        (("11", "11", "xxxx", "3xx", "x"), []),
    ],
    ids=["tidy", "swapped", "skipped", "repeated", "miswritten", "unnumbered"],
)
def test_a_slip_is_named_and_the_game_is_the_same(read, rows, notes):
    result = read([SQUARE, BAR, ELL, DOMINO], *rows)
    assert [(note["code"], note["turn_number"]) for note in result["notes"]] == notes
    assert result["turns"][1] == {"cells": [[2, column] for column in range(4)]}
    assert (result["verdict"], result["needs_review"]) == ("legal", False)


def test_a_fault_is_found_in_one_of_two_patches_with_each_others_numbers(read):
    result = read([SQUARE, BAR, ELL, DOMINO], "22", "22", "111", "333", "3..44")
    assert faults(result) == [(2, "wrong_shape")]
    assert [note["code"] for note in result["notes"]] == ["numbers_swapped"]


def test_a_stray_number_is_no_fault_of_a_cut_patch(read):
    result = read([SQUARE, BAR, ELL], "31", "11", "222", "333", "3", rules={"actions": ["cut"]})
    assert (result["verdict"], result["needs_review"]) == ("legal", False)
    result = read([SQUARE, BAR, ELL], "21", "11", "222", "333", "3", rules={"actions": ["cut"]})
    assert (result["verdict"], result["needs_review"]) == ("legal", False)


@pytest.mark.parametrize("seed", range(4))
def test_a_team_that_does_not_count_its_pass_has_no_fault(hand_in, seed):
    chance = random.Random(seed)
    paper = children.play(children.VARIANTS["teams"](chance), chance, passes=[3])
    result = hand_in(paper, {"sheet": children.counts_patches(paper, chance)})
    assert (result["verdict"], result["total"]) == ("legal", paper.sums()["total"])


def test_a_team_may_number_a_round_in_the_order_of_play(read):
    cards = [SQUARE, BAR, ELL, DOMINO, "P16", "P1"]
    result = read(cards, "22.55.6", "22....6", "3333..6", "444...", "4..1", rules={"mode": "team"})
    assert (result["verdict"], result["notes"], result["needs_review"]) == ("legal", [], False)


@pytest.mark.parametrize(
    "rows", [("1122", "11"), ("2222", "11")], ids=["first number stays", "written over"]
)
def test_an_overlap_is_one_fault_of_the_later_patch(read, rows):
    result = read([SQUARE, BAR], *rows)
    assert faults(result) == [(2, "overlap")]
    assert result["violations"][0]["cells"] == [[0, 0], [0, 1]]


def test_a_missing_cell_is_charged_in_the_rules_and_not_again_in_the_play(read):
    cards = [SQUARE] * 4 + [DOMINO] * 2
    right = read(cards, "1122", "1122", "3344", "3344", "5566")
    holed = read(cards, "1122", "1.22", "3344", "3344", "5566")
    assert faults(holed) == [(1, "wrong_shape")]
    assert (right["round_scores"][0], holed["round_scores"][0]) == (16, 9)
    assert holed["parts"]["play"] == right["parts"]["play"]
    assert holed["parts"]["following_rules"] < right["parts"]["following_rules"]


def test_where_readings_differ_the_pupils_own_sum_decides(read):
    cards = ["P1"] * 5 + [DOMINO, DOMINO] + ["P1"] * 5
    rows = "12", "3x7", ".6x"
    unsure = read(cards, *rows)
    assert (unsure["round_scores"][0], unsure["total"]) == (None, None)
    assert (unsure["grade"] is not None, unsure["needs_review"]) == (True, False)
    for score in (1, 4):
        result = read(cards, *rows, claimed={"round_scores": [score]})
        assert (result["round_scores"][0], result["needs_review"]) == (score, False)


def test_a_patch_with_the_next_cards_shape_is_that_card_whatever_its_number(read):
    cards = [SQUARE, SQUARE, BAR, BAR, DOMINO, "P16"]
    misnumbered, twin = (read(cards, "1122", "1122", "3333", "4444", n * 3) for n in "56")
    assert (misnumbered["verdict"], codes(misnumbered["notes"])) == ("legal", ["wrong_number"])
    assert (misnumbered["turns"], misnumbered["parts"]) == (twin["turns"], twin["parts"])


def test_a_short_patch_that_passes_for_a_cut_is_graded_no_worse_than_a_pass(hand_in):
    """The cut is then missing at a later turn, whose patch must still count."""
    lesson = replace(LESSON, rules=replace(LESSON.rules, actions=("cut",)))
    paper = children.play(lesson, random.Random(2))
    short = children.with_fault(paper, children.too_few, random.Random(3))
    result, passed = hand_in(short), hand_in(short.with_cells(*short.faults, ()))
    assert (short.faults, faults(result)[0]) == ((8,), (15, "action_used_up"))
    assert result["grade"] >= passed["grade"]


def test_an_extra_cell_on_the_start_patch_never_pays(hand_in):
    paper = children.play(replace(LESSON, start_patches=True), random.Random(1), children.hasty)
    larger = children.too_many(paper.start, paper.grid_after(), 0)
    grades = [hand_in(replace(paper, start=start))["grade"] for start in larger]
    assert max(grades) <= hand_in(paper)["grade"]


def test_a_star_goes_with_the_patch_of_its_number(grade):
    cards = ["P5"] + ["P1"] * 5 + [BAR]
    exercise = {"deal": {"cards": cards}, "rules": {"actions": ["shade"]}}
    sheet = [list(row) for row in grid("77", "7", "", "2.3.4.5.6", "", "1111")]
    sheet[1][1] = "7*"
    result = grade(exercise, sheet=sheet)
    assert (codes(result["notes"]), result["round_scores"][0]) == (["numbers_swapped"], 4)


def test_a_fault_in_round_grids_loses_a_patch_and_not_a_round(hand_in):
    paper = children.play(LESSON, random.Random(0), faults={2: children.too_many})
    result = hand_in(paper, {"grids": paper.grids()})
    assert faults(result) == [(None, "not_buildable")]
    assert result["parts"]["following_rules"] == hand_in(paper)["parts"]["following_rules"]


def test_a_fault_that_hides_the_start_patch_in_round_grids_does_not_raise_par(hand_in):
    lesson = replace(LESSON, start_patches=True)
    paper = children.play(lesson, random.Random(7), faults={2: children.too_few})
    assert hand_in(paper, {"grids": paper.grids()})["par"] <= hand_in(paper)["par"]


def test_a_paint_log_shows_a_fault_but_not_in_any_order(hand_in):
    paper = children.play(LESSON, random.Random(0), faults={3: children.too_few})
    patches = [turn.cells for turn in paper.turns if turn.cells]
    assert [turn for turn, _ in faults(hand_in(paper, paint_log(patches)))] == [3]
    by_rows = hand_in(paper, paint_log([sorted(cell for cells in patches for cell in cells)]))
    assert (by_rows["grade"], codes(by_rows["review"])) == (None, ["few_colours"])


def test_an_unfinished_paint_log_of_six_patches_is_read_as_six(hand_in):
    patches = [turn.cells for turn in WHOLE.turns[:6]]
    result = hand_in(WHOLE, paint_log(patches) | {"claimed": None})
    assert (result["verdict"], result["round_scores"][0]) == ("legal", 25)
    drawn = [turn["cells"] for turn in result["turns"] if turn.get("cells")]
    assert drawn == [[list(cell) for cell in cells] for cells in patches]


def test_an_absent_pupil_has_no_grade(hand_in):
    result = hand_in(WHOLE, {"absent": True})
    assert (result["verdict"], result["grade"], result["total"]) == ("absent", None, None)


@pytest.mark.parametrize(("language", "advice"), [("en", "Split it"), ("it", "Dividila")])
def test_a_class_that_outruns_its_budget_is_refused_whole(client, monkeypatch, language, advice):
    monkeypatch.setattr(classes, "NODES_PER_CLASS", 500)
    work = {"sheet": children.one_number(WHOLE, random.Random(0))}
    headers = {"Accept-Language": language}
    assert client.post("/v1/grades", json=LESSON.request(work)).status_code == 200
    refusal = client.post("/v1/grades", json=LESSON.request(*[work] * 9), headers=headers)
    assert refusal.status_code == 413
    assert advice in refusal.json["detail"]


def test_a_short_patch_is_not_credited_with_the_cell_that_would_have_made_the_square(read):
    cards, top = [BAR] * 4 + ["P1"] * 2, (".1111..5", ".2222", ".3333..6")
    short, left, right = (read(cards, *top, last) for last in (".444", "4444", ".4444"))
    assert faults(short) == [(4, "wrong_shape")]
    assert short["parts"]["play"] == left["parts"]["play"] < right["parts"]["play"]

"""What a teacher gets who gives the cards and the work, and sets no option."""

import random
from dataclasses import replace

import pytest

from bench import children
from tests.grading.examples import (
    LESSON,
    WHOLE,
    codes,
    coloured,
)


@pytest.fixture
def grade_all(ask):
    def answer(*works):
        submissions = [{"id": f"Pupil {n}", **work} for n, work in enumerate(works, 1)]
        return ask("/v1/grades", {"deal": LESSON.request()["deal"], "submissions": submissions})

    return answer


def test_a_flawless_game_gets_100_for_the_rules_though_some_cards_had_no_room(grade_all):
    assert len(WHOLE.drawn) < 18
    works = coloured(WHOLE), {"sheet": WHOLE.sheet()}, {"grids": WHOLE.grids()}, WHOLE.moves()
    assert [each["parts"]["following_rules"] for each in grade_all(*works)["results"]] == [100] * 4


def test_a_child_who_wrote_no_sums_does_not_beat_one_with_a_single_slip(grade_all):
    answer = grade_all(coloured(WHOLE), coloured(WHOLE) | {"claimed": WHOLE.sums() | {"total": 7}})
    assert [each["parts"]["sums"] for each in answer["results"]] == [0, 80]
    assert [each["grade"] for each in answer["results"]] == [70, 94]
    assert codes(answer["notices"]) == ["sums_counted"]


def test_sums_do_not_count_in_a_class_where_nobody_wrote_one(grade_all):
    answer = grade_all(coloured(WHOLE), WHOLE.moves())
    assert [(each["parts"]["sums"], each["grade"]) for each in answer["results"]] == [
        (None, 100)
    ] * 2
    assert answer["notices"] == []


def test_a_child_who_left_after_turn_4_loses_no_marks_for_sums_she_never_reached(grade_all):
    left = coloured(replace(WHOLE, turns=WHOLE.turns[:4])) | {"last_turn": 4}
    result = grade_all(left, coloured(WHOLE) | {"claimed": WHOLE.sums()})["results"][0]
    assert (result["parts"]["following_rules"], result["parts"]["sums"]) == (100, None)
    assert result["grade"] >= 90


def test_a_scribble_of_all_81_cells_earns_no_grade(grade_all):
    (result,) = grade_all({"grid": ["#" * 9] * 9})["results"]
    assert (result["grade"], result["band"]) == (None, None)


def test_a_right_list_is_not_suspect_when_half_the_class_numbers_each_patch_once(grade_all):
    papers = [children.play(LESSON, random.Random(n), children.hasty) for n in range(8)]
    once = [{"sheet": children.one_number(paper, random.Random(0))} for paper in papers[:4]]
    answer = grade_all(*once, *({"sheet": paper.sheet()} for paper in papers[4:]))
    assert answer["notices"] == []
    assert {(each["verdict"], each["grade"] is None) for each in answer["results"]} == {
        ("legal", False)
    }


def test_a_wrong_card_is_named_for_31_pupils_who_number_each_patch_once(ask):
    cards = LESSON.request()["deal"]["cards"]
    papers = [children.play(LESSON, random.Random(n), children.hasty) for n in range(31)]
    works = [{"sheet": children.one_number(paper, random.Random(0))} for paper in papers]
    wrong = {"cards": [*cards[:4], "#" * 7, *cards[5:]]}
    (notice,) = ask("/v1/grades", LESSON.request(*works, deal=wrong, own_sums=False))["notices"]
    assert (notice["code"], notice["turns"]) == ("card_suspect", [5])
    assert notice["correction"]["cards"] == cards


def test_the_class_figures_count_a_pupil_with_a_fault(grade_all):
    spoilt = WHOLE.with_cells(1, WHOLE.turns[0].cells[1:])
    answer = grade_all(WHOLE.moves(), spoilt.moves())
    right, fault = answer["results"]
    assert (fault["verdict"], fault["total"] < right["total"]) == ("illegal", True)
    assert answer["summary"]["totals"]["lowest"] == fault["total"]
    assert answer["summary"]["totals"]["median"] == (right["total"] + fault["total"]) / 2

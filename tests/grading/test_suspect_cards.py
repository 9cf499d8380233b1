"""A list of cards that the class's sheets contradict."""

import random
from functools import cache

import pytest

from bench import children, habits
from bench.laws.checks import faulty_child
from patchwork_doodle import Deal, Rules
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import GradeRequestSchema
from patchwork_doodle.grading.class_notices import class_notices
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.patches import DECK, Patch
from patchwork_doodle.rules.schedule import lay_out
from tests.games import as_grids, as_sheet, play

SEED = "monday"
CARDS = [card.name for card in Deal.from_seed(SEED).cards]
SPARE = next(card.name for card in DECK if card.name not in CARDS and card.size > 4)


@cache
def games(mode="classroom", size=6, actions=(), count=6):
    deal = Deal.from_seed(SEED, mode=mode, circle_size=size)
    rules = Rules(mode=mode, actions=actions)
    return deal, [play(pupil, rules, deal=deal)["turns"] for pupil in range(count)]


def body(cards, works, **more):
    submissions = [{"id": f"Pupil {n}", **work} for n, work in enumerate(works)]
    return {"deal": {"cards": cards}, "submissions": submissions, **more}


def sheets(played=None):
    return [{"sheet": as_sheet(turns)} for turns in played or games()[1]]


def about_cards(answer):
    return [each for each in answer["notices"] if each["turns"]]


def swapped(items, one, other):
    items = list(items)
    items[one], items[other] = items[other], items[one]
    return items


SLIPS = {
    "wrong": ([*CARDS[:4], SPARE, *CARDS[5:]], "card_suspect", f"probably {CARDS[4]}, not {SPARE}"),
    "swapped": (swapped(CARDS, 2, 3), "cards_swapped", f"{CARDS[3]}, in place 3"),
    "far apart": (swapped(CARDS, 1, 8), "cards_swapped", f"{CARDS[8]}, in place 2"),
    "missing": (
        CARDS[:3] + CARDS[4:],
        "card_missing",
        f"{CARDS[3]} seems to be missing in place 4",
    ),
    "doubled": (CARDS[:4] + CARDS[3:17], "card_extra", f"{CARDS[3]} is listed twice"),
    "not played": ([*CARDS[:2], SPARE, *CARDS[2:17]], "card_extra", f"{SPARE}, in place 3"),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("mode", ["classroom", "team"])
def test_a_slip_in_the_list_is_named_and_corrected(ask, slip, mode):
    cards, code, words = SLIPS[slip]
    notice, *_ = about_cards(ask("/v1/grades", body(cards, sheets(), rules={"mode": mode})))
    assert notice["code"] == code
    assert words in notice["message"]
    assert notice["correction"]["cards"][:17] == CARDS[:17]


@pytest.mark.parametrize("place", [4, 5])
def test_a_wrong_card_is_named_though_touching_patches_share_a_pencil(ask, place):
    chance, lesson = random.Random(place), children.Lesson(Deal.from_seed(SEED))
    papers = [children.some_child(lesson, chance) for _ in range(8)]
    works = [{"sheet": habits.four_pencils_in_turn(paper, chance)} for paper in papers]
    wrong = [*CARDS[:place], "###/###", *CARDS[place + 1 :]]
    (notice,) = about_cards(ask("/v1/grades", body(wrong, works)))
    assert notice["correction"]["cards"] == CARDS
    assert about_cards(ask("/v1/grades", body(CARDS, works))) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_right_list_is_not_suspect_though_most_of_the_class_has_a_fault(ask, seed):
    chance, lesson = random.Random(seed), children.Lesson(Deal.from_seed(SEED))
    papers = [faulty_child(lesson, chance) for _ in range(8)]
    works = [{"sheet": habits.six_pencils(paper, chance)} for paper in papers]
    assert about_cards(ask("/v1/grades", body(CARDS, works))) == []


def test_for_a_team_the_order_of_a_rounds_cards_makes_no_fault(ask):
    answer = ask("/v1/grades", body(SLIPS["swapped"][0], sheets(), rules={"mode": "team"}))
    assert {result["verdict"] for result in answer["results"]} == {"legal"}


def test_one_correction_mends_several_slips_and_every_sheet(ask):
    cards = swapped([*CARDS[:7], SPARE, *CARDS[8:]], 0, 1)
    first, second = about_cards(ask("/v1/grades", body(cards, sheets()), "it"))
    assert (first["turns"], second["turns"]) == ([1, 2], [8])
    assert "in 6 schede su 6" in second["message"]
    assert first["correction"] == second["correction"] == {"cards": CARDS, "rolls": []}
    again = ask("/v1/grades", body(first["correction"]["cards"], sheets()))
    assert again["notices"] == []
    assert {result["verdict"] for result in again["results"]} == {"legal"}


def test_the_notice_changes_no_grade(ask):
    cards = SLIPS["wrong"][0]
    together = ask("/v1/grades", body(cards, sheets()))["results"][0]
    alone = ask("/v1/grades", body(cards, sheets()[:1]))
    assert alone["notices"] == []
    assert together["verdict"] == "illegal"
    assert together["parts"] == alone["results"][0]["parts"]


def test_another_lessons_list_is_one_notice(ask):
    other = [card.name for card in Deal.from_seed("tuesday").cards]
    (notice,) = about_cards(ask("/v1/grades", body(other, sheets())))
    assert "Is it the list for this lesson?" in notice["message"]
    assert notice["correction"]["cards"][:11] == CARDS[:11]


def test_half_a_class_is_not_most_of_it(ask):
    cards = SLIPS["wrong"][0]
    others = [play(n, deal=Deal.from_cards(cards))["turns"] for n in range(3)]
    assert about_cards(ask("/v1/grades", body(cards, sheets(games()[1][:3] + others)))) == []


def test_a_class_that_counts_on_after_a_card_with_no_room_is_no_fault_of_the_list(ask):
    cards = [*CARDS[:8], "/".join(["#" * 8] * 8), *CARDS[8:17]]
    assert about_cards(ask("/v1/grades", body(cards, sheets([t[:17] for t in games()[1]])))) == []


def test_a_teams_own_order_is_no_swap(ask):
    order = swapped(range(18), 0, 1)
    works = [{"turns": [each[n] | {"player": n % 6 + 1} for n in order]} for each in games()[1]]
    assert ask("/v1/grades", body(CARDS, works, rules={"mode": "team"}))["notices"] == []


def test_round_grids_show_the_round(ask):
    works = [{"grids": as_grids(turns)} for turns in games()[1][:3]]
    (notice,) = about_cards(ask("/v1/grades", body([*CARDS[:7], "#" * 9, *CARDS[8:]], works)))
    assert (notice["turns"], notice["correction"]) == ([7, 8, 9, 10, 11, 12], None)


TABLE_SLIPS = {
    "none": lambda cards, rolls: (cards, rolls),
    "wrong roll": lambda cards, rolls: (cards, [*rolls[:7], rolls[7] % 3 + 1, *rolls[8:]]),
    "missing roll": lambda cards, rolls: (cards, rolls[:2] + rolls[3:]),
    "wrong card": lambda cards, rolls: ([cards[0], Patch.parse("#" * 7), *cards[2:]], rolls),
    "swapped": lambda cards, rolls: (swapped(cards, 1, 2), rolls),
    "missing card": lambda cards, rolls: (cards[:3] + cards[4:], rolls),
    "doubled": lambda cards, rolls: (cards[:4] + cards[3:], rolls),
}


@pytest.mark.parametrize("slip", TABLE_SLIPS)
@pytest.mark.parametrize(("size", "actions"), [(6, ()), (8, ("neighbour", "cut"))])
def test_at_the_table_the_correction_gives_the_cards_that_were_played(slip, size, actions):
    deal, played = games("table", size, actions)
    rolls = [roll for circle in deal.circles for roll in circle.rolls]
    cards, rolls = TABLE_SLIPS[slip](list(cards_of(deal)), rolls)
    given = Terms(cards=tuple(cards), rolls=tuple(rolls)).exercise().deal
    submissions = GradeRequestSchema().load(body(CARDS, sheets(played))).to_class().submissions
    graded = grade_class(Exercise(Rules(mode="table", actions=actions), given), submissions)
    notices = [each for each in class_notices(graded.exercise, graded.results) if each.turns]

    def drawn(deal):
        return [offer.patches[0].shape for offer in lay_out(deal, "table").offers[:14]]

    assert len(notices) == (slip != "none")
    assert all(drawn(notice.correction) == drawn(deal) for notice in notices)

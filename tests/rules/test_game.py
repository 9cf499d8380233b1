import pickle
from dataclasses import replace

import pytest

from patchwork_doodle import Deal, Game, IllegalMoveError, Patch, PatchworkError, Rules, Turn
from patchwork_doodle.rules.grid import Grid

TABLE = {"mode": "table", "actions": ["neighbour", "repeat"]}
SIX = ["P1", "P11", "P16", "P14", "P22", "P5"]
CIRCLES = [{"cards": SIX, "rolls": [1] * count} for count in (6, 6, 5)]
NEIGHBOUR = {"actions": ["neighbour"]}
ONE_WHITE_COLUMN = Grid.parse(["########."] * 9)


def test_playing_leaves_the_old_position_alone():
    before = Game.begin(Deal.from_cards(["P11"]))
    after = before.play(Turn([(0, 0), (0, 1)]))
    assert (before.grid.cells, after.grid.cells) == ((), ((0, 0), (0, 1)))
    assert pickle.loads(pickle.dumps(after)) == after


def test_a_table_deal_offers_the_pawns_card_and_its_neighbours():
    offer = Game.begin(Deal.from_circles([(SIX, [3])]), Rules(mode="table")).offer
    assert [card.name for card in offer.patches + offer.neighbours] == ["P16", "P11", "P14"]


def test_an_illegal_move_raises_all_its_faults():
    with pytest.raises(IllegalMoveError) as raised:
        Game.begin(Deal.from_cards(["P11"])).play(Turn([(0, 9)], shade=[(0, 0)]))
    assert str(raised.value) == "action_not_allowed, out_of_bounds, wrong_shape"


def test_a_start_patch_comes_first_or_not_at_all():
    game = Game.begin(Deal.from_cards(["P1"])).play(Turn())
    with pytest.raises(IllegalMoveError, match="action_not_allowed"):
        game.with_start(Patch.parse("P1"), [(0, 0)])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules(mode="solo"),
        lambda: Rules(actions=("jump",)),
        lambda: Patch.parse("P25"),
        lambda: Deal.from_circles([(SIX, [4])]),
        lambda: Deal.from_seed("a", mode="table", circle_size=7),
        lambda: Game.begin(Deal.from_cards(SIX)).play(Turn(actions=["shade"])),
    ],
)
def test_what_means_nothing_raises_the_root_error(make):
    with pytest.raises(PatchworkError):
        make()


@pytest.mark.parametrize(
    ("rules", "deal", "turns", "code", "played"),
    [
        (TABLE, {"cards": SIX}, [], "bad_deal", 0),
        ({}, {"circles": CIRCLES}, [], "bad_deal", 0),
        ({}, {"cards": ["P1", "#.#"]}, [{}], "bad_patch", 1),
        (TABLE, {"circles": [{"cards": SIX[:5]}]}, [], "bad_deal", 0),
        (TABLE, {"circles": [CIRCLES[0], {"cards": [*SIX, "P1", "P1"]}]}, [], "bad_deal", 0),
        (TABLE, {"circles": [{"cards": [*SIX, "P1", "P1"]}, {"cards": SIX}]}, [], "bad_deal", 0),
        (TABLE, {"circles": [CIRCLES[0]] * 3}, [{}] * 18, "bad_deal", 12),
        (TABLE, {"circles": CIRCLES}, [{}] * 5 + [NEIGHBOUR], "no_neighbour", 5),
        (TABLE, {"circles": CIRCLES}, [{}] * 17 + [NEIGHBOUR], "no_neighbour", 17),
        (TABLE, {"circles": CIRCLES}, [{"actions": ["neighbour"] * 2}], "no_neighbour", 0),
        (TABLE, {"circles": CIRCLES}, [NEIGHBOUR] * 3, "action_used_up", 2),
        (TABLE, {"circles": CIRCLES}, [{**NEIGHBOUR, "cells": [[0, 0]]}], "wrong_shape", 0),
        ({"actions": ["neighbour"]}, {"cards": SIX}, [NEIGHBOUR], "no_neighbour", 0),
        ({"mode": "team"}, {"cards": SIX[:2]}, [{"player": 3}], "bad_deal", 0),
        (
            {"actions": ["shade"]},
            {"cards": SIX},
            [{"cells": [[0, 0]], "shade": [[0, 0]]}],
            "overlap",
            0,
        ),
        (
            {"actions": ["cut"]},
            {"cards": ["P11"]},
            [{"cells": [[0, 0], [0, 1]], "actions": ["cut"]}],
            "wrong_shape",
            0,
        ),
    ],
)
def test_a_record_is_refused_where_it_goes_wrong(ask, rules, deal, turns, code, played):
    answer = ask("/v1/games/replay", {"rules": rules, "deal": deal, "turns": turns})
    assert [violation["code"] for violation in answer["violations"]] == [code]
    assert answer["turns_played"] == played


def test_actions_are_crossed_off_neighbour_first_even_if_nothing_is_drawn(ask):
    rules = {"mode": "table", "actions": ["shade", "cut", "neighbour", "repeat"]}
    turn = {"actions": ["cut", "neighbour"], "shade": [[0, 0], [0, 1]]}
    answer = ask(
        "/v1/games/replay", {"rules": rules, "deal": {"circles": CIRCLES}, "turns": [turn]}
    )
    assert answer["actions_used"] == ["neighbour", "cut", "shade", "repeat"]
    assert answer["next"] == {
        "turn_number": 2,
        "patches": ["P11"],
        "neighbours": ["P5", "P16"],
        "actions_left": [],
        "must_pass": False,
    }


def test_a_team_is_offered_the_seats_yet_to_play(ask):
    record = {"rules": {"mode": "team"}, "deal": {"cards": SIX}, "turns": [{"player": 3}, {}]}
    assert ask("/v1/games/replay", record)["next"]["patches"] == ["P11", "P14", "P22", "P5"]


@pytest.mark.parametrize(
    ("cards", "must_pass"),
    [(["P22", "P1"], False), (["P1", "P22"], False), (["P22", "P10"], True)],
    ids=["last fits", "first fits", "none fits"],
)
def test_a_team_must_pass_only_when_none_of_its_cards_fits(cards, must_pass):
    game = Game.begin(Deal.from_cards(cards), Rules(mode="team"))
    assert [card.name for card in game.offer.patches] == cards
    assert replace(game, grid=ONE_WHITE_COLUMN).must_pass is must_pass


@pytest.mark.parametrize(("card", "must_pass"), [("P14", False), ("P22", True)])
def test_a_card_that_fits_only_when_turned_is_no_pass(card, must_pass):
    game = Game.begin(Deal.from_cards([card]))
    assert replace(game, grid=ONE_WHITE_COLUMN).must_pass is must_pass


def test_a_neighbour_that_fits_does_not_stop_a_pass():
    deal = Deal.from_circles([(SIX[::-1], [2])])
    game = Game.begin(deal, Rules(mode="table", actions=("neighbour",)))
    assert [card.name for card in game.offer.patches + game.offer.neighbours] == [
        "P22",
        "P5",
        "P14",
    ]
    assert replace(game, grid=ONE_WHITE_COLUMN).must_pass is True


def test_with_no_card_left_there_is_nothing_to_pass():
    assert Game.begin(Deal.from_cards(["P1"])).play(Turn()).must_pass is False

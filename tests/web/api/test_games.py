"""A turn's options, the uses left and the table's state, as an app sees them."""

import pytest

from patchwork_doodle.schemas import turn_options

SIX = ["P1", "P2", "P3", "P4", "P5", "P6"]
EIGHT = [*SIX, "P7", "P8"]
EVERY_ACTION = ["shade", "cut", "neighbour", "repeat"]


def at_table(*circles, turns=0):
    return {
        "rules": {"mode": "table", "actions": EVERY_ACTION},
        "deal": {"circles": [{"cards": cards, "rolls": rolls} for cards, rolls in circles]},
        "turns": [{}] * turns,
    }


@pytest.mark.parametrize(
    ("record", "circle", "awaiting"),
    [
        (at_table(), [], "circle"),
        (at_table((SIX, [])), SIX, "roll"),
        (at_table((SIX, [3, 1])), SIX, None),
        (at_table((SIX, [3]), turns=1), ["P4", "P5", "P6", "P1", "P2"], "roll"),
        (at_table((SIX, [1] * 6), turns=6), [], "circle"),
        (at_table((EIGHT, [1] * 6), turns=6), ["P7", "P8"], "circle"),
        (at_table((SIX, [1] * 5), (SIX, [1]), turns=5), ["P6"], "roll"),
        (at_table((SIX, [1] * 6), (SIX, [1] * 6), (SIX, [1] * 5), turns=17), ["P6"], None),
        (at_table((SIX, [1] * 6), (SIX, [1] * 6), (SIX, [1] * 5), turns=18), [], None),
        # A faulty circle must be corrected, but only once the game has reached it.
        (at_table(([], [1])), [], None),
        (at_table((EIGHT, [1] * 6), (SIX, []), turns=6), SIX, None),
        (at_table((SIX, []), (EIGHT, [])), SIX, "roll"),
        ({"rules": {"mode": "table"}, "deal": {"cards": SIX}}, [], None),
    ],
)
def test_the_table_before_the_next_turn(ask, record, circle, awaiting):
    assert ask("/v1/games/replay", record)["table"] == {"circle": circle, "awaiting": awaiting}


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        ([], (2, 2)),
        ([{"actions": ["cut"]}], (2, 1)),
        ([{"actions": ["cut"]}] * 2, (1, 0)),
        ([{"shade": [[0, 0], [0, 1]]}], (0, 1)),
    ],
)
def test_uses_left_count_the_one_repeat(ask, turns, left):
    record = {"rules": {"actions": EVERY_ACTION}, "deal": {"cards": SIX}, "turns": turns}
    answer = ask("/v1/games/replay", record)
    assert answer["uses_left"] == {"shade": left[0], "cut": left[1], "neighbour": 0}
    assert answer["table"] is None


def test_options_name_their_card_shape_and_actions(ask):
    record = at_table((["P16", "P1", "P2", "P3", "P4", "P11"], [1]))
    answer = ask("/v1/games/options", record)
    assert (answer["legal"], answer["turn_number"], answer["complete"]) == (True, 1, True)
    assert [
        (each["patch"], each["shape"], each["actions"], each["player"], len(each["placements"]))
        for each in answer["options"]
    ] == [
        ("P16", "###", [], None, 126),
        ("P11", "##", ["neighbour"], None, 144),
        ("P1", "#", ["neighbour"], None, 81),
        ("P16", "##", ["cut"], None, 144),
        ("P16", "#", ["cut"], None, 81),
        ("P11", "#", ["neighbour", "cut"], None, 81),
        ("P16", "#", ["cut", "cut"], None, 81),
    ]


def test_a_team_with_a_short_hand_has_options_for_the_seats_that_hold_a_card(ask):
    record = {"rules": {"mode": "team"}, "deal": {"cards": SIX[:3]}, "turns": [{"player": 2}]}
    options = ask("/v1/games/options", record)["options"]
    assert [(each["player"], each["patch"]) for each in options] == [(1, "P1"), (3, "P3")]


def test_with_no_next_card_there_are_no_options(ask):
    answer = ask("/v1/games/options", at_table((SIX, [])))
    assert (answer["legal"], answer["turn_number"], answer["options"]) == (True, None, [])


def test_after_an_illegal_turn_the_options_are_for_that_turn_again(ask):
    record = {"deal": {"cards": SIX}, "turns": [{}, {"cells": [[0, 0]]}]}
    answer = ask("/v1/games/options", record)
    assert answer["violations"] == ask("/v1/games/replay", record)["violations"] != []
    assert (answer["turn_number"], answer["options"][0]["patch"]) == (2, "P2")


@pytest.mark.parametrize(("limit", "value"), [("MAX_OPTIONS", 1), ("MAX_PLACEMENTS", 200)])
def test_past_a_limit_the_list_says_that_it_is_short(ask, monkeypatch, limit, value):
    monkeypatch.setattr(turn_options, limit, value)
    answer = ask("/v1/games/options", {"rules": {"actions": ["cut"]}, "deal": {"cards": ["P16"]}})
    assert (answer["complete"], [each["actions"] for each in answer["options"]]) == (False, [[]])

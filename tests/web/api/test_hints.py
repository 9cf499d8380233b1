import pytest

ROUTE = "/v1/games/hint"
ALMOST_A_SQUARE = {
    "deal": {"cards": ["####/####/####", "P1", "P1", "P1", "P1", "P14"]},
    "turns": [{"cells": [[row, column] for row in range(3) for column in range(4)]}, *[{}] * 4],
}


def test_a_hint_has_a_turn_and_a_reason(ask):
    assert ask(ROUTE, ALMOST_A_SQUARE) == {
        "legal": True,
        "violations": [],
        "turn": {"cells": [[3, 0], [3, 1], [3, 2], [3, 3]]},
        "reason": "This finishes your 4×4 square, worth 16 points.",
    }


def test_the_reason_is_in_the_language_asked_for(ask):
    reason = ask(ROUTE, ALMOST_A_SQUARE, "it")["reason"]
    assert reason == "Così completi un quadrato 4×4, che vale 16 punti."


@pytest.mark.parametrize("mode", ["classroom", "team", "table"])
def test_appending_each_hint_plays_a_whole_game(ask, mode):
    record = {
        "rules": {"mode": mode, "actions": ["shade", "cut", "neighbour", "repeat"]},
        "deal": ask("/v1/deals", {"seed": "by hints", "mode": mode})["deal"],
        "turns": [],
    }
    for _ in range(18):
        record["turns"].append(ask(ROUTE, record)["turn"])
    assert ask("/v1/games/replay", record)["finished"]
    assert ask(ROUTE, record) == {"legal": True, "violations": [], "turn": None, "reason": None}


def test_an_unknown_card_gets_no_turn(ask):
    answer = ask(ROUTE, {"deal": {"cards": ["P1"]}, "turns": [{}]})
    assert (answer["legal"], answer["turn"]) == (True, None)


@pytest.mark.parametrize(
    ("record", "code"),
    [
        ({"deal": {"cards": ["P1", "P2"]}, "turns": [{"cells": [[9, 0]]}]}, "out_of_bounds"),
        ({"deal": {"cards": ["#.#"]}}, "bad_patch"),
        ({"rules": {"mode": "table"}, "deal": {"cards": ["P1"]}}, "bad_deal"),
    ],
)
def test_an_illegal_record_gets_its_violations_and_no_turn(ask, record, code):
    answer = ask(ROUTE, record)
    assert [violation["code"] for violation in answer["violations"]] == [code]
    assert (answer["legal"], answer["turn"], answer["reason"]) == (False, None, None)

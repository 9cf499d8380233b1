"""The shapes by which the teacher's page names a patch."""

import pytest

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, MODES
from patchwork_doodle.rules.shapes import shape_of, shape_text
from patchwork_doodle.schemas.assignments import dump_assignment
from tests.attempts import random_attempt

BASE = Assignment(seed="s383")  # it deals ###/..#, the U, and the domino


def ask(client, assignment=BASE, source="page", **lesson):
    lesson |= {"assignment": dump_assignment(assignment), "source": source}
    return client.post("/pages/shapes", json={"lesson": lesson})


def meanings(answer, shape):
    return [
        (each["kind"], None if each["card"] is None else answer["cards"][each["card"]]["number"])
        for each in answer["shapes"].get(shape, [])
    ]


@pytest.mark.parametrize("mode", MODES)
def test_every_patch_of_a_legal_game_is_listed_under_its_turn(client, mode):
    assignment = Assignment(seed="all", rules=Rules(mode=mode, actions=ACTIONS_BY_MODE[mode]))
    answer = ask(client, assignment).json
    for seed in range(10):
        for number, turn in enumerate(random_attempt(assignment, 0, seed).turns, start=1):
            if turn.cells:
                found = meanings(answer, shape_text(shape_of(turn.cells)))
                own = (number - 1) // 6 * 6 + turn.player if mode == "team" else number
                assert own in [each for _, each in found]


def test_only_what_the_rules_allow_is_listed(client):
    base = ask(client, last_turn=2).json
    assert [card["number"] for card in base["cards"]] == [1, 2]
    assert len(base["shapes"]) == 8 + 4
    assert meanings(base, "#.#/###") == [("card", 2)]
    rules = Rules(actions=("shade", "cut"))
    more = ask(client, Assignment(seed=BASE.seed, rules=rules), last_turn=3).json
    assert meanings(more, "#/#") == [("card", 3), ("piece", 1), ("piece", 2)]
    assert meanings(more, "#") == [("shade", None), ("piece", 1), ("piece", 3)]


def test_with_no_deal_any_card_may_have_come_and_only_the_decks_are_picked(client):
    cards = ask(client, source="unknown").json["cards"]
    assert [card["number"] for card in cards] == [None] * 24
    assert ask(client, source="picked", cards=["#########"]).status_code == 422

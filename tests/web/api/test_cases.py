"""The rulebooks' examples, and random games answered by a separate, literal implementation."""

import pytest

from tests.games import read_cases


def holds(answer, expected):
    if isinstance(expected, dict):
        return isinstance(answer, dict) and all(
            name in answer and holds(answer[name], part) for name, part in expected.items()
        )
    if isinstance(expected, list):
        return len(answer) == len(expected) and all(map(holds, answer, expected))
    return answer == expected and type(answer) is type(expected)


@pytest.mark.parametrize(
    "case",
    read_cases("worked.jsonl") + read_cases("generated.jsonl"),
    ids=lambda case: case["name"],
)
def test_case(ask, case):
    answer, expected = ask(case["route"], case["body"], "it"), dict(case["expect"])
    for code in expected.pop("codes", []):
        assert code in [violation["code"] for violation in answer["violations"]]
    if violation := expected.pop("violation", None):
        assert any(holds(found, violation) for found in answer["violations"]), answer
    assert holds(answer, expected), answer


@pytest.mark.parametrize("game", read_cases("best-games.jsonl"))
def test_a_best_game_replays_to_its_total(ask, game):
    answer = ask("/v1/games/replay", {"deal": {"cards": game["cards"]}, "turns": game["turns"]})
    assert (answer["legal"], answer["total"], answer["next"]) == (True, game["best"], None)

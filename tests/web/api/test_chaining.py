"""What one route gives, the next takes."""

import pytest

from tests.clients import refusal
from tests.games import BLANK


@pytest.mark.parametrize("mode", ["classroom", "team"])
def test_an_option_goes_into_a_turn_as_it_is(ask, mode):
    record = {
        "rules": {"mode": mode},
        "deal": ask("/v1/deals", {"seed": "a", "mode": mode})["deal"],
    }
    option = ask("/v1/games/options", record)["options"][-1]
    turn = {"actions": option["actions"], "player": option["player"], **option["placements"][0]}
    assert ask("/v1/games/replay", record | {"turns": [turn]})["legal"]


@pytest.mark.parametrize(
    "patch",
    [
        ["###", "#.#"],
        ["0xX1", "0101"],
        [[1, 1, 7], [True, False, 1.0]],
        [".", ".###", [0, 1, 0, 1]],
    ],
)
@pytest.mark.parametrize(
    ("route", "rest"),
    [
        ("/v1/placements/validate", {"grid": BLANK, "pose": {"row": 1, "column": 1}}),
        ("/v1/placements/list", {"grid": BLANK}),
        ("/v1/cuts/list", {}),
        ("/v1/actions/cut", {"axis": "vertical", "after": 0}),
    ],
)
def test_a_patch_may_come_as_rows_or_a_matrix(ask, route, rest, patch):
    assert ask(route, {"patch": patch, **rest}) == ask(route, {"patch": "###/#.#", **rest})


@pytest.mark.parametrize(
    ("patch", "pointer"),
    [([], ""), (7, ""), (["#"] * 10, ""), (["#", "#?"], "/1"), ([[]], "/0"), ([[1, -1]], "/0/1")],
)
def test_bad_rows_are_refused_by_their_place(client, patch, pointer):
    (error,) = refusal(client.post("/v1/cuts/list", json={"patch": patch}), 422)["errors"]
    assert error["pointer"] == f"/patch{pointer}"

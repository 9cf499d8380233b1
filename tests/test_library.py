"""Whatever the library is given, it answers or raises one of its own errors."""

import subprocess
import sys
from contextlib import suppress

import pytest

from patchwork_doodle import (
    Deal,
    Game,
    Grid,
    Patch,
    PatchworkError,
    Rules,
    Turn,
    explain,
    grade,
    list_placements,
    score_batch,
    score_game,
    score_round,
    validate_placement,
)
from tests.games import BLANK

GAME = Game.begin(Deal(["#"]), Rules(actions=["shade", "cut"]))
JUNK = [None, 1.5, "P99", b"?", ["?"], [None], [[1.5, 0]], [(0, 0, -1)], {"a": object()}, object()]
CALLS = {
    "grid": Grid.parse,
    "patch": Patch.parse,
    "deal": Deal,
    "cards": Deal.from_cards,
    "circles": Deal.from_circles,
    "circle's rolls": lambda junk: Deal.from_circles([(["P1"], junk)]),
    "mode": lambda junk: Deal.from_seed("a", mode=junk),
    "seed": lambda junk: Deal.from_seed([junk]),
    "actions": lambda junk: Rules(actions=junk),
    "begin": Game.begin,
    "rules": lambda junk: Game.begin(Deal(), junk),
    "start patch": lambda junk: GAME.with_start(junk, [(0, 0)]),
    "start cells": lambda junk: GAME.with_start("#", junk),
    "turn": GAME.play,
    "turn's cells": lambda junk: GAME.play(Turn(junk)),
    "turn's actions": lambda junk: GAME.play(Turn([(0, 0)], junk)),
    "turn's shade": lambda junk: GAME.play(Turn(shade=junk or [None])),
    "explain": explain,
    "grade": grade,
    "language": lambda junk: grade({"submissions": []}, junk),
    "round": score_round,
    "scoring": lambda junk: score_round(BLANK, junk),
    "game": score_game,
    "batch": score_batch,
    "placements' grid": lambda junk: list_placements(junk, "P1"),
    "placements' patch": lambda junk: list_placements(BLANK, junk),
    "placement's cells": lambda junk: validate_placement(BLANK, "P1", junk),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_bad_input_raises_one_of_our_errors(call):
    accepted = []
    for junk in JUNK:
        with suppress(PatchworkError):
            call(junk)
            accepted.append(junk)
    assert accepted == []


def test_importing_it_loads_neither_numpy_nor_flask():
    script = "import sys, patchwork_doodle; print({'numpy', 'flask'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("number", [True, -1, 1 << 9, 1 << 200])
def test_a_number_that_is_no_grid_is_refused_with_its_place(number):
    with pytest.raises(PatchworkError, match=r"A grid is a list of 9 rows\. \(at \[2\]\)"):
        score_game([BLANK, Grid.parse(BLANK) | Grid.parse(BLANK), number])


def test_a_deal_takes_its_cards_from_any_iterable():
    assert Deal(Patch.parse(name) for name in ("P1", "P2")) == Deal(["P1", "P2"])


def test_a_circles_size_is_a_whole_number():
    with pytest.raises(PatchworkError, match="not one of"):
        Deal.from_seed("any", mode="table", circle_size=8.0)

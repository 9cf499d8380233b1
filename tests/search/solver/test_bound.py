"""The bound may be loose, but never false."""

from dataclasses import replace

import pytest

from patchwork_doodle import Deal, Rules
from patchwork_doodle.rules.options import SCORINGS
from patchwork_doodle.rules.records import Record
from patchwork_doodle.search import solver
from patchwork_doodle.search.solver import planner, solve
from tests.games import random_rules
from tests.search.solver.positions import crowded, optimum, planted, played, total_of


def assert_agrees_with_brute_force(record):
    best, truth = solve(record), optimum(record)
    assert best.total == truth <= best.upper_bound
    assert best.optimal or record.rules.scoring == "largest_rectangle"


@pytest.mark.parametrize("seed", range(16))
def test_the_last_turns_of_a_game(seed):
    rules = random_rules(seed)
    rules = replace(rules, actions=tuple(it for it in rules.actions if it != "shade"))
    assert_agrees_with_brute_force(played(seed, rules, 16))


@pytest.mark.parametrize("seed", range(12))
def test_the_last_turns_at_the_table(seed):
    record = played(seed, Rules(mode="table"), 15)
    rules = Rules(mode="table", actions=("neighbour", "repeat"))
    assert_agrees_with_brute_force(replace(record, rules=rules))


def test_a_neighbour_may_be_far_larger_than_the_pawns_card():
    """The 4×4 block is drawn twice: as a neighbour in round 1, and on the last turn."""
    circle = ["#"] * 7 + ["####/####/####/####"]
    deal = Deal.from_circles((circle, [1] * rolls) for rolls in (6, 6, 5))
    best = solve(Record(deal, Rules(mode="table", actions=("neighbour",))))
    assert best.total == best.upper_bound == 16 + 25 + 36 - 33


@pytest.mark.parametrize("seed", range(40))
def test_several_rounds_on_a_crowded_grid(seed):
    rules = random_rules(seed)
    white_count = 4 if "shade" in rules.actions else 7 if "cut" in rules.actions else 13
    assert_agrees_with_brute_force(crowded(seed, rules, white_count))


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_game_is_never_refuted(seed):
    game = planted(seed, Rules(scoring=SCORINGS[seed % 3]))
    record = replace(game, turns=game.turns[: seed % 4])
    assert solve(record).upper_bound >= total_of(game)


@pytest.mark.parametrize("steps", [0, 3_000, 10_000, 30_000, 100_000])
def test_a_search_that_is_cut_short_claims_no_more_than_it_knows(steps, monkeypatch):
    """The beams are made so narrow that they miss the planted game."""
    monkeypatch.setattr(solver, "_steps", lambda *_: steps)
    monkeypatch.setattr(planner, "FIRST_WIDTH", 1)
    monkeypatch.setattr(planner, "MAX_WIDTH", 4)
    games = [planted(seed, Rules()) for seed in range(6)]
    found = [(solve(replace(game, turns=())), total_of(game)) for game in games]
    assert all(best.upper_bound >= total for best, total in found)
    assert any(best.total < total for best, total in found)

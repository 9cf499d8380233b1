"""Games that the network plays against the deck, many at once, and what they teach."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.search.hints.boards import corner_views
from patchwork_doodle.search.hints.features import describe
from patchwork_doodle.search.hints.kits import kit_of
from patchwork_doodle.search.hints.lookahead import best_of_each, estimate
from patchwork_doodle.search.hints.moves import list_moves, shortlist
from patchwork_doodle.search.hints.network import POINT, forecast
from patchwork_doodle.search.hints.positions import DECK_SHAPES, FULL_DECK, Positions

WIDTHS = (26, 15, 12)  # by round: the emptier the grid, the more placements look alike
TRACE = 0.6  # how much of a later surprise is credited to the turn before
JITTER = 0.6  # in points: close seconds get played too
KITS = {
    (): 0.8,
    ("shade",): 0.03,
    ("cut",): 0.02,
    ("shade", "cut"): 0.04,
    ("shade", "repeat"): 0.02,
    ("cut", "repeat"): 0.01,
    ("shade", "cut", "repeat"): 0.08,
}
START_SHARE = 0.06
# Hints are asked for on children's grids, so some games open with careless turns.
CARELESS_SHARE = 0.15


class Lesson(NamedTuple):
    """One turn of every game: what was seen, which card came, and the points that followed."""

    features: np.ndarray
    cards: np.ndarray
    targets: np.ndarray


def opening(setting, count, rng):
    boards = np.zeros((count, 81), bool)
    starters = np.flatnonzero(rng.random(count) < START_SHARE)
    starts = rng.integers(len(START_DECK), size=len(starters))
    boards[starters] = _anywhere(boards[starters], [card.shape for card in START_DECK], starts, rng)
    kits = rng.choice([kit_of(actions) for actions in KITS], count, p=list(KITS.values()))
    decks = np.tile(FULL_DECK, (count, 1))
    return Positions(setting, 0, boards, kits, decks, np.zeros((count, 0), np.int64))


def play(network, positions, rng):
    """A lesson for each turn, and the mean total of the games with no handicap and no action."""
    count = len(positions)
    careless_turns = rng.integers(1, 14, count) * (rng.random(count) < CARELESS_SHARE)
    is_plain = (careless_turns == 0) & (positions.kits == kit_of(())) & ~positions.boards.any(1)
    totals = np.zeros(count)
    turns = []
    for turn in range(TURN_COUNT):
        cards = _deal(positions.decks, rng)
        features = describe(positions)
        expected = forecast(network, turn, features)[cards, np.arange(count)] / POINT
        turned = np.take_along_axis(positions.boards, corner_views(positions.boards), axis=1)
        width = WIDTHS[turn // TURNS_PER_ROUND]
        moves = list_moves(replace(positions, boards=turned).discard(cards), cards, width)
        values = moves.points * POINT + estimate(network, moves.after)
        best = best_of_each(moves.source, values)
        jitter = rng.gumbel(0, JITTER * POINT, len(values)).astype(np.int64)
        chosen = best_of_each(moves.source, values + jitter)
        positions = moves.after.take(chosen)
        totals += moves.points[chosen]

        careless = np.flatnonzero((turn < careless_turns) & (rng.random(count) < 0.6))
        positions.boards[careless] = _anywhere(turned[careless], DECK_SHAPES, cards[careless], rng)
        passing = careless[rng.random(len(careless)) < 0.15]
        positions.boards[passing] = turned[passing]
        is_followed = values[best] - values[chosen] < POINT
        is_followed[careless] = False
        turns.append((features.T, cards, values[best] / POINT, expected, is_followed))
    return _lessons(turns), totals[is_plain].mean()


def _lessons(turns):
    """TD(λ), where a surprise is measured given the card: the luck of the draw cancels out."""
    lessons, surprise = [], 0
    for features, cards, best, expected, is_followed in reversed(turns):
        targets = best + TRACE * is_followed * surprise
        surprise = targets - expected
        lessons.insert(0, Lesson(features, cards, targets.astype(np.float32)))
    return lessons


def _deal(decks, rng):
    ends = decks.cumsum(axis=1, dtype=np.int64)
    return (rng.integers(ends[:, -1])[:, None] < ends).argmax(axis=1)


def _anywhere(boards, shapes, cards, rng):
    """The grids with each one's card drawn at random, where it fits."""
    appeal = np.where(boards, -8192, rng.integers(64, size=boards.shape)).astype(np.float32)
    boards = boards.copy()
    for card in np.unique(cards):
        rows = np.flatnonzero(cards == card)
        picked, patches = shortlist(appeal[rows], shapes[card], 1)
        boards[rows[picked]] |= patches
    return boards

"""Rates moves by the network's forecast, then rates the best few again by playing further."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from patchwork_doodle.rules.circles import DIE_FACES, move_pawn
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.search.hints.boards import Numbers, round_scores
from patchwork_doodle.search.hints.features import describe
from patchwork_doodle.search.hints.moves import Candidates, list_moves
from patchwork_doodle.search.hints.network import POINT, Network, forecast
from patchwork_doodle.search.hints.positions import DECK_SHAPES, Positions

_CHUNK = 1024  # positions described at once: this bounds the memory, and suits the cache


class Step(NamedTuple):
    """One turn of looking ahead."""

    keep: int  # how many of the best moves of the turn before are followed up
    width: int  # how many placements of each card are tried


class _Draws(NamedTuple):
    """Each card that may be played next, with a row for each position and card."""

    source: Numbers
    cards: Numbers
    odds: Numbers
    positions: Positions


def weigh(
    network: Network,
    moves: Candidates,
    rivalry: Numbers,
    steps: Sequence[Step],
    costs: Numbers | int = 0,
) -> tuple[Numbers, Numbers]:
    """The best move in each group, and its value. `rivalry` gives each move's group, from 0."""
    at_once = moves.points * POINT - costs
    values = at_once + estimate(network, moves.after)
    if not steps or moves.after.turns_played == TURN_COUNT:
        best = best_of_each(rivalry, values)
        return best, values[best]
    kept = best_of_each(rivalry, values, steps[0].keep)
    values = at_once[kept] + _play_on(network, moves.after.take(kept), steps)
    best = best_of_each(rivalry[kept], values)
    return kept[best], values[best]


def best_of_each(groups: Numbers, values: Numbers, count: int = 1) -> Numbers:
    """The rows with the highest values in each group. A tie goes to the earlier row."""
    rows = np.arange(len(values))
    shortfall = values.max() - values
    order = np.sort((groups * (shortfall.max() + 1) + shortfall) * len(rows) + rows) % len(rows)
    sizes = np.bincount(groups)
    best: Numbers = order[rows - np.repeat(sizes.cumsum() - sizes, sizes) < count]
    return best


def estimate(network: Network, positions: Positions) -> Numbers:
    """The points still to come in each position, in `POINT`s, with no looking ahead."""
    if positions.turns_played == TURN_COUNT:
        return np.zeros(len(positions), np.int64)
    chunks = (positions.take(slice(row, row + _CHUNK)) for row in range(0, len(positions), _CHUNK))
    values: Numbers = np.concatenate([_estimate_chunk(network, chunk) for chunk in chunks])
    if positions.setting.shapes == DECK_SHAPES:
        return values
    # Large home-made patches build grids beyond any that the network has seen.
    return values.clip(min=_points_by_passing(positions) * POINT)


def _points_by_passing(positions: Positions) -> Numbers:
    rounds_left = ROUND_COUNT - positions.turns_played // TURNS_PER_ROUND
    scores = round_scores(positions.boards, positions.setting.rules.scoring)
    points: Numbers = rounds_left * scores - (~positions.boards).sum(axis=1)
    return points


def _estimate_chunk(network: Network, positions: Positions) -> Numbers:
    by_card = forecast(network, positions.turns_played, describe(positions)).T
    decks = positions.decks.astype(np.float32)
    totals = np.einsum("nk,nk->n", by_card, decks).astype(np.int64)
    mean: Numbers = totals // positions.decks.sum(axis=1, dtype=np.int64)
    if not positions.face_up.size:
        return mean
    # A shape that is not in the deck counts as an average card.
    cards = np.stack([cards for cards, _ in _face_up_draws(positions)], axis=1)
    by_card = np.column_stack([by_card, mean])
    values = np.take_along_axis(by_card, np.minimum(cards, len(DECK_SHAPES)), 1).astype(np.int64)
    best: Numbers = (
        values.max(axis=1) if _may_choose(positions) else values.sum(1) // len(DIE_FACES)
    )
    return best


def _play_on(network: Network, positions: Positions, steps: Sequence[Step]) -> Numbers:
    """What each position is worth if the next card, whichever it is, is played well."""
    draws = _next_draws(positions)
    moves = list_moves(draws.positions, draws.cards, steps[0].width)
    if _may_choose(positions):
        return weigh(network, moves, draws.source[moves.source], steps[1:])[1]
    _, values = weigh(network, moves, moves.source, steps[1:])
    firsts = np.searchsorted(draws.source, np.arange(len(positions)))
    mean: Numbers = np.add.reduceat(values * draws.odds, firsts) // np.add.reduceat(
        draws.odds, firsts
    )
    return mean


def _next_draws(positions: Positions) -> _Draws:
    if not positions.face_up.size:
        source, cards = np.nonzero(positions.decks)
        odds = positions.decks[source, cards].astype(np.int64)
        return _Draws(source, cards, odds, positions.take(source).discard(cards))
    drawn, left = zip(*_face_up_draws(positions), strict=True)
    source = np.repeat(np.arange(len(positions)), len(drawn))
    cards = np.stack(drawn, axis=1).ravel()
    face_up = np.stack(left, axis=1).reshape(len(source), positions.face_up.shape[1] - 1)
    after = replace(positions.take(source), face_up=face_up).discard(cards)
    return _Draws(source, cards, np.ones_like(source), after)


def _face_up_draws(positions: Positions) -> list[tuple[Numbers, Numbers]]:
    """For each choice or each roll of the die, the card to play and those that stay face up."""
    places = tuple(range(positions.face_up.shape[1]))
    rolls = [place + 1 for place in places] if _may_choose(positions) else DIE_FACES
    moved = (move_pawn(places, roll) for roll in rolls)
    return [(positions.face_up[:, card], positions.face_up[:, list(left)]) for card, left in moved]


def _may_choose(positions: Positions) -> bool:
    is_free = positions.setting.rules.mode == "team" or positions.turns_played == TURN_COUNT - 1
    return is_free and positions.face_up.size > 0

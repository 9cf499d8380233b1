"""Choosing each cell's symbol, with the help of the cards but not at their command.

Each number stands for a placement of its card, of another card, or for a pass. Any cell may still
be one too many, be left out or bear the wrong number, at a price, so every possible sheet can be
read. Numbers and cells tell each other what they would gain (max-sum belief propagation) for a
fixed count of sweeps, in whole numbers. That gives each cell a score for every symbol, and so a
margin over the next best.
"""

from typing import NamedTuple

import numpy as np

from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.photos.network import Scores
from patchwork_doodle.photos.patches import Masks, best_placements, list_choices
from patchwork_doodle.photos.symbols import (
    PATCHES,
    STARRED,
    START,
    SYMBOL_COUNT,
    UNNUMBERED,
    WHITE,
    nats,
)

# The price of each thing that a careful child would not do, as log odds.
_EXTRA_CELL = nats(6)
_MISSING_CELL = nats(6)
_WRONG_NUMBER = nats(7)
_NO_NUMBER = nats(3.5)
_OTHER_CARD = nats(5)
_OTHER_CARD_AGAIN = nats(1.5)  # once the child has lost count
_STAR, _UNASKED_STAR = nats(6), nats(10)
_ANY_NUMBER = nats(1.5)  # against a white cell, when no cards are known

_SURE = nats(3)  # the least margin that needs no question
_OVERRULED = nats(3)  # the most that the cards may go against the picture without one
_PLACEMENTS = 80
_SWEEPS = 4
_NEVER = -(2**30)


class Cells(NamedTuple):
    symbols: Scores
    unsure: Masks
    numbers_every_cell: bool
    """Whether that is the child's habit, so that a cell with no number is a surprise."""


class _Number(NamedTuple):
    """The likeliest placements of one number."""

    masks: Masks
    costs: Scores
    is_own: Masks


def read_cells(evidence: Scores, exercise: Exercise) -> Cells:
    likeliest = evidence.argmax(axis=1)
    numbers_every_cell = bool(2 * (likeliest == UNNUMBERED).sum() <= (likeliest != WHITE).sum())
    prices = np.zeros(SYMBOL_COUNT, np.int64)
    prices[UNNUMBERED] = _NO_NUMBER if numbers_every_cell else -_ANY_NUMBER
    prices[STARRED] = _STAR if "shade" in exercise.rules.actions else _UNASKED_STAR
    if exercise.deal:
        scores = _with_cards(evidence - prices, exercise)
    else:
        prices[1 : UNNUMBERED + 1] += _ANY_NUMBER
        prices[START] += 0 if exercise.start_patches else _EXTRA_CELL
        scores = evidence - prices
    symbols = scores.argmax(axis=1)
    second, best = np.sort(scores, axis=1)[:, -2:].T
    against = -evidence[np.arange(len(symbols)), symbols]
    is_mended = (symbols == WHITE) != (likeliest == WHITE)
    unsure = (best - second < _SURE) | (against > _OVERRULED) | is_mended
    return Cells(symbols, unsure, numbers_every_cell)


def _with_cards(written: Scores, exercise: Exercise) -> Scores:
    # By cell and symbol, if the cell is in no patch; then by cell and patch, if it is in that one.
    loose = written.copy()
    loose[:, 1 : UNNUMBERED + 1] -= _EXTRA_CELL
    otherwise = written[:, PATCHES].max(axis=1) - _WRONG_NUMBER
    owned = np.maximum(written[:, PATCHES], np.maximum(written[:, UNNUMBERED], otherwise)[:, None])
    free = loose.max(axis=1)

    numbers = []
    for index, choices in enumerate(list_choices(exercise)):
        rivals = np.maximum(free, np.delete(owned, index, axis=1).max(axis=1) - nats(1))
        gains = np.maximum(owned[:, index] - rivals, -_MISSING_CELL)
        numbers.append(_Number(*best_placements(choices, gains, _PLACEMENTS)))
    claims = np.full_like(owned, -nats(2))
    if _exchange(numbers, owned, free, claims, _OTHER_CARD) >= 2:
        _exchange(numbers, owned, free, claims, _OTHER_CARD_AGAIN)

    strongest = claims.max(axis=1, keepdims=True)
    inside = np.full_like(written, _NEVER)
    inside[:, PATCHES] = written[:, PATCHES] + np.maximum(claims, strongest - _WRONG_NUMBER)
    inside[:, UNNUMBERED] = written[:, UNNUMBERED] + strongest[:, 0]
    return np.maximum(loose, inside)


def _exchange(
    numbers: list[_Number], owned: Scores, free: Scores, claims: Scores, other_card: int
) -> int:
    """Update each number's claim on each cell. Returns how many drew another turn's card."""
    strays = 0
    for sweep in range(_SWEEPS):
        strays = 0
        for index, (masks, costs, is_own) in enumerate(numbers):
            bids = owned + claims
            bids[:, index] = free
            gains = np.maximum(owned[:, index] - bids.max(axis=1), -_MISSING_CELL)
            totals = masks @ gains - costs - other_card * ~is_own
            having = np.where(masks, totals[:, None], _NEVER).max(axis=0) - gains
            lacking = np.where(masks, 0, totals[:, None]).max(axis=0, initial=0)
            claim = having - np.maximum(lacking, having - _MISSING_CELL)
            claim = np.maximum(claim, -2 * _WRONG_NUMBER - _EXTRA_CELL)
            claims[:, index] = (3 * claim + claims[:, index]) // 4 if sweep else claim
            strays += bool(totals.max() > 0 and not is_own[totals.argmax()])
    return strays

"""Comparing each number with the others on its sheet, for a hand repeats its oddities."""

import numpy as np

from patchwork_doodle.photos.network import Scores
from patchwork_doodle.photos.symbols import STARRED, START, UNNUMBERED, WHITE, nats

_STRANGER = nats(1.5)  # the usual distance, for a number with no other cell to compare
_WEIGHT = 2


def unlikeness(evidence: Scores, symbols: Scores) -> Scores:
    """By cell and symbol, a price for looking unlike every other cell that is read as that number.

    Two cells look alike if the network gives them much the same odds of each number.
    """
    odds = evidence[:, 1:START]
    odds = odds - odds.sum(axis=1, keepdims=True) // odds.shape[1]
    distances = np.abs(odds[:, None] - odds).sum(axis=2) // odds.shape[1]
    prices = np.full_like(evidence, _STRANGER)
    cells = np.arange(len(symbols))
    for number in range(1, START + 1):
        others = (symbols == number) & (cells[:, None] != cells)
        nearest = distances.min(axis=1, where=others, initial=distances.max())
        prices[:, number] = np.where(others.any(axis=1), nearest, _STRANGER)
    prices[:, STARRED] = prices[:, 1:START]
    # A hand says which number is written, and not whether one is.
    prices[:, WHITE] = prices[:, UNNUMBERED] = prices[cells, symbols]
    prices[np.isin(symbols, (WHITE, UNNUMBERED))] = 0
    return _WEIGHT * prices

"""What a cell may hold, and how well each such symbol matches what the network saw."""

import numpy as np

from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.photos.network import CLASSES, UNIT, Scores
from patchwork_doodle.rules.grid import FULL, bit_indices, cells_of
from patchwork_doodle.rules.options import TURN_COUNT

# A symbol is an index: white, the turns 1 to 18, the start patch, no number, then 1* to 18*.
WHITE, START, UNNUMBERED = 0, TURN_COUNT + 1, TURN_COUNT + 2
PATCHES = slice(1, START + 1)
STARRED = slice(UNNUMBERED + 1, UNNUMBERED + 1 + TURN_COUNT)
SYMBOL_COUNT = STARRED.stop
CELL_BITS = tuple(bit_indices(FULL))  # cells are indexed in reading order

_PLAIN = [CLASSES.index(name) for name in (".", *map(str, range(1, START)), "S", "x")]
_NO_SYMBOL = [CLASSES.index(name) for name in "0-?"]


def nats(amount: float) -> int:
    """Odds of e to this power, as a score."""
    return round(amount * UNIT)


def weigh(seen: Scores) -> Scores:
    """By cell and symbol, the log likelihood of the cell's picture. The likeliest has 0."""
    plain, star = seen[:, _PLAIN], seen[:, -1:]
    # Take out how much commoner some things were in training than any one number.
    plain[:, WHITE] -= nats(2)
    plain[:, UNNUMBERED] -= nats(0.7)
    star = star + nats(2.5)
    # Writing that is no symbol may be any number, badly written.
    scrawl = seen[:, _NO_SYMBOL].max(axis=1, keepdims=True)
    plain[:, 1:] = np.maximum(plain[:, 1:], scrawl - nats(3))
    # The network has seen no real S, and it is easily a 5.
    pair = plain[:, [5, START]]
    plain[:, [5, START]] = np.maximum(pair, pair[:, ::-1] - nats(1.5))
    scores = np.hstack([plain, plain[:, 1:START] + star])
    return np.asarray(scores - scores.max(axis=1, keepdims=True))


def scrawl_odds(seen: Scores) -> Scores:
    """By cell, the log odds of writing that no sheet can hold: a 0, a 19, a crossing out."""
    others = np.delete(seen[:, :-1], _NO_SYMBOL, axis=1)
    return np.asarray(seen[:, _NO_SYMBOL].max(axis=1) - others.max(axis=1))


def count_legible(seen: Scores) -> int:
    """How many cells plainly hold a number."""
    second, best = np.sort(seen[:, :-1], axis=1)[:, -2:].T
    is_number = np.isin(seen[:, :-1].argmax(axis=1), _PLAIN[1:START])
    return int((is_number & (best - second > nats(3))).sum())


def sheet_of(symbols: Scores) -> Sheet:
    labels = ["", *map(str, range(1, START)), *[""] * (SYMBOL_COUNT - START)]
    labels[STARRED] = [f"{turn}*" for turn in range(1, START)]
    labels[START], labels[UNNUMBERED] = "S", "x"
    cells = zip(cells_of(FULL), symbols, strict=True)
    return Sheet.of({cell: labels[symbol] for cell, symbol in cells})

"""How the reader's arrays are indexed: the 81 cells in reading order, and the 144 sides between."""

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import CELL_COUNT, FULL, SIDE, Bitboard, bit_indices

Floats = NDArray[np.floating]
Masks = NDArray[np.bool_]

CELL_BITS = tuple(bit_indices(FULL))

_ROWS = np.arange(CELL_COUNT).reshape(SIDE, SIDE)
# The two cells of each side: first the upright sides, row by row, then the level ones by column.
FIRST = np.concatenate([_ROWS[:, :-1].ravel(), _ROWS.T[:, :-1].ravel()])
SECOND = np.concatenate([_ROWS[:, 1:].ravel(), _ROWS.T[:, 1:].ravel()])


def board_of_mask(mask: Masks) -> Bitboard:
    return sum(1 << CELL_BITS[index] for index in np.flatnonzero(mask))


def chance(odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)

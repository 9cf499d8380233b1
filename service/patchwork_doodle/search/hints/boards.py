"""Many grids at once: an array with one row a grid, and one column a cell in reading order."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.batch import score_row_bits
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE, STRIDE, Bitboard, Cell, cells_of
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.shapes import SYMMETRIES, Shape, transform

Boards = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Small = NDArray[np.uint8]
# Whole numbers held as floats, for BLAS. Below 2**24 their sums are exact, in any order.
Exact = NDArray[np.float32]

ROWS, COLUMNS = np.divmod(np.arange(CELL_COUNT), SIDE)
# Each cell's distance from the top left corner, in a chess king's moves.
RING = np.maximum(ROWS, COLUMNS)

_BYTES = -(-SIDE * STRIDE // 8)
_COLUMN_BITS = (1 << np.arange(SIDE)).astype(np.uint16)
_PULL = (8 * (SIDE - RING) ** 2 + COLUMNS - ROWS).astype(np.float32)


def boards_of(bitboards: Iterable[Bitboard]) -> Boards:
    packed = b"".join(board.to_bytes(_BYTES, "little") for board in bitboards)
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    return np.ascontiguousarray(bits.reshape(-1, 8 * _BYTES)[:, ROWS * STRIDE + COLUMNS], bool)


@lru_cache(maxsize=128)
def placements(shape: Shape) -> Boards:
    """Everywhere that the shape can lie on an empty grid."""
    return boards_of(placement_boards(0, shape))


def round_scores(boards: Boards, scoring: Scoring) -> Numbers:
    rows = boards.reshape(-1, SIDE, SIDE) @ _COLUMN_BITS
    return np.array(score_row_bits(np.ascontiguousarray(rows.T), scoring).scores, np.int64)


def blocked_sides(white: Small) -> Small:
    """How many sides of each white cell touch colour or the edge. Here a column is a grid."""
    framed = np.zeros((SIDE + 2, SIDE + 2, white.shape[1]), np.uint8)
    framed[1:-1, 1:-1] = white.reshape(SIDE, SIDE, -1)
    open_sides = framed[:-2, 1:-1] + framed[2:, 1:-1] + framed[1:-1, :-2] + framed[1:-1, 2:]
    return ((4 - open_sides.reshape(white.shape)) * white).astype(np.uint8, copy=False)


def corner_views(boards: Boards) -> Numbers:
    """For each grid, an order of its cells that turns its fullest corner to the top left."""
    orders = _symmetric_orders()
    pulls = _PULL[np.argsort(orders, axis=1)]
    views: Numbers = orders[(boards.astype(np.float32) @ pulls.T).argmax(axis=1)]
    return views


def cells_in(board: Boards, view: Numbers) -> tuple[Cell, ...]:
    """A grid's coloured cells, turned back from its `corner_views` order to the player's."""
    return tuple(divmod(index, SIDE) for index in sorted(view[board].tolist()))


@cache
def _symmetric_orders() -> Numbers:
    bits = (1 << ROWS.astype(object) * STRIDE + COLUMNS).tolist()
    moved = [[cells_of(transform(bit, symmetry))[0] for bit in bits] for symmetry in SYMMETRIES]
    return np.array([[row * SIDE + column for row, column in cells] for cells in moved])

"""Reading and scoring thousands of grids at once, with numpy."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import (
    CELL_COUNT,
    COLOURED_SYMBOLS,
    SIDE,
    STRIDE,
    TOP_ROW,
    WHITE_SYMBOLS,
    parse_each_grid,
)
from patchwork_doodle.rules.options import SCORINGS, Scoring, require_choice
from patchwork_doodle.rules.scoring import merit

# Shaped (9, number of grids): each number holds one row's cells as bits.
RowBits = NDArray[np.uint16]

_SYMBOLS = (WHITE_SYMBOLS + COLOURED_SYMBOLS).encode()
_SYMBOL_VALUES = bytes.maketrans(
    _SYMBOLS, bytes(len(WHITE_SYMBOLS)) + b"\1" * len(COLOURED_SYMBOLS)
)
_COLUMN_BITS = (1 << np.arange(SIDE)).astype(np.uint16)
_LONGEST_RUN = np.array(
    [max(map(len, f"{bits:b}".split("0"))) for bits in range(TOP_ROW + 1)], dtype=np.uint8
)
_RANK_STEP = CELL_COUNT + 1  # packs a merit into one number, with the score as the remainder


class BatchScores(NamedTuple):
    scores: list[int]
    empty_counts: list[int]


def parse_grids(grids: Sequence[Any]) -> RowBits:
    cells = _uniform_cells(grids)
    if cells is None:
        return _parse_one_by_one(grids)
    coloured = np.frombuffer(cells, dtype=np.uint8).reshape(-1, SIDE, SIDE) > 0
    return np.ascontiguousarray((coloured @ _COLUMN_BITS).T)


def score_row_bits(rows: RowBits, scoring: Scoring) -> BatchScores:
    require_choice(scoring, SCORINGS)
    best = np.zeros(rows.shape[1], dtype=np.int64)
    strips = rows
    for height in range(1, SIDE + 1):
        merits = [(0, 0)] + [merit(scoring, height, width) for width in range(1, SIDE + 1)]
        ranks = np.array([first * _RANK_STEP + score for first, score in merits])
        best = np.maximum(best, ranks[_LONGEST_RUN[strips].max(axis=0)])
        strips = strips[:-1] & strips[1:]
    empty_counts = CELL_COUNT - np.bitwise_count(rows).sum(axis=0)
    return BatchScores((best % _RANK_STEP).tolist(), empty_counts.tolist())


def _uniform_cells(grids: Sequence[Any]) -> bytes | None:
    """One byte a cell, if the grids are all sound and all strings or all small numbers."""
    if set(map(type, grids)) != {list} or set(map(len, grids)) != {SIDE}:
        return None
    rows = list(chain.from_iterable(grids))
    row_types = set(map(type, rows))
    if row_types not in ({str}, {list}) or set(map(len, rows)) != {SIDE}:
        return None
    try:
        if row_types == {list}:
            return bytes(chain.from_iterable(rows))
        symbols = "".join(rows).encode("ascii")
    except (TypeError, ValueError):
        return None
    return None if symbols.translate(None, delete=_SYMBOLS) else symbols.translate(_SYMBOL_VALUES)


def _parse_one_by_one(grids: Sequence[Any]) -> RowBits:
    boards = parse_each_grid(grids)
    rows = [[board >> row * STRIDE & TOP_ROW for board in boards] for row in range(SIDE)]
    return np.array(rows, dtype=np.uint16)

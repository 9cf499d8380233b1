"""Which cells are worth shading when a round is about to be scored."""

from functools import cache
from itertools import combinations

import numpy as np

from patchwork_doodle.rules.grid import SIDE, rectangle
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.scoring import merit
from patchwork_doodle.search.hints.boards import Boards, Exact, boards_of

_CHUNK = 128  # grids compared with every area at once


def finish_best_area(boards: Boards, cell_count: int, scoring: Scoring) -> Boards:
    """In each grid, colours the best area that lacks exactly `cell_count` cells, if any does."""
    areas = _areas(scoring)
    chunks = np.split(boards, range(_CHUNK, len(boards), _CHUNK))
    return np.concatenate([_finish_first(chunk, cell_count, areas) for chunk in chunks])


def _finish_first(boards: Boards, cell_count: int, areas: Exact) -> Boards:
    is_within_reach = (~boards).astype(np.float32) @ areas.T == cell_count
    best = areas[is_within_reach.argmax(axis=1)] > 0
    finished: Boards = boards | best & is_within_reach.any(axis=1, keepdims=True)
    return finished


@cache
def _areas(scoring: Scoring) -> Exact:
    """Every area that can score, best first."""
    spans = [(first, end - first) for first, end in combinations(range(SIDE + 1), 2)]
    ranked = sorted(
        (merit(scoring, height, width), rectangle(row, column, height, width))
        for row, height in spans
        for column, width in spans
        if height == width or scoring != "square"
    )
    return boards_of(area for _, area in reversed(ranked)).astype(np.float32)

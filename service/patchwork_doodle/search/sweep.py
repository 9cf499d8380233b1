"""Counting tilings without listing them.

The sweep visits the cells in reading order. Partial tilings that cover the same cells ahead and use
the same patches have the same endings, so they merge into one state, with a number of ways. A state
is one 64-bit number: the cells ahead in its low bits, and above them a counter for each shape.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import FULL, Bitboard, bit_indices
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.shapes import Orientation, Shape, dimensions, transform
from patchwork_doodle.search.pausing import let_others_run

MAX_STATES = 900_000  # at once, which bounds the memory
MAX_STEPS = 600_000_000  # in all, which bounds the time; a step tries one placement on one state
MAX_WAYS = 2**53  # the last whole number that every JSON reader holds exactly

_STATE_BITS = 64
_MAX_UNMERGED = 1_200_000
_STEPS_PER_MERGED_STATE = 20
_SLICE = 100_000


class _TooManyError(Exception):
    """The count would exceed a limit on memory, time or size."""


class _States(NamedTuple):
    keys: NDArray[np.uint64]
    ways: NDArray[np.int64]


class _Move(NamedTuple):
    """A placement, as masks on a state.

    `counter` masks the bits that count its shape's remaining copies, and `one` is their lowest bit.
    Both are 0 for a shape that cannot run out.
    """

    cells: int
    counter: int
    one: int


def count_by_sweep(region: Bitboard, copies: Mapping[Shape, int]) -> int | None:
    """Counts the tilings that use at most `copies` of each shape. None if that exceeds a limit."""
    height, width = dimensions(region)
    if width > height:  # short rows leave fewer cells ahead
        region = transform(region, Orientation(90, mirrored=False))
    try:
        return _Sweep().count(*_plan(region, copies))
    except _TooManyError:
        return None


def _plan(region: Bitboard, copies: Mapping[Shape, int]) -> tuple[int, list[list[_Move]]]:
    """The first state, and for each cell the placements that begin on it."""
    place_of = {bit: place for place, bit in enumerate(bit_indices(region))}
    moves: list[list[_Move]] = [[] for _ in place_of]
    first_state, free_bits, reach = 0, _STATE_BITS, 0
    for shape, count in copies.items():
        boards = list(placement_boards(FULL ^ region, shape))
        counter = one = 0
        if boards and count < len(place_of) // shape.bit_count():
            free_bits -= count.bit_length()
            if free_bits < 0:
                raise _TooManyError
            one = 1 << free_bits
            counter = one * ((1 << count.bit_length()) - 1)
            first_state += one * count
        for board in boards:
            places = [place_of[bit] for bit in bit_indices(board)]
            cells = sum(1 << place - places[0] for place in places)
            moves[places[0]].append(_Move(cells, counter, one))
            reach = max(reach, cells.bit_length())
    if reach > free_bits:
        raise _TooManyError
    return first_state, moves


class _Sweep:
    def __init__(self) -> None:
        self._steps = 0

    def count(self, first_state: int, moves: list[list[_Move]]) -> int:
        reach = max((move.cells for here in moves for move in here), default=0).bit_length()
        ahead = np.uint64((1 << reach) - 1)
        parts = [_States(np.array([first_state], np.uint64), np.ones(1, np.int64))]
        for here in moves:
            let_others_run()
            unmerged = 0
            for keys, ways in self._cover_first_cell(self._merge(parts), here):
                parts.append(_States(keys & ~ahead | (keys & ahead) >> np.uint64(1), ways))
                if (unmerged := unmerged + len(keys)) > _MAX_UNMERGED:
                    parts.append(self._merge(parts))
                    unmerged = len(parts[0].keys)
        total = sum(self._merge(parts).ways.tolist())
        if total > MAX_WAYS:
            raise _TooManyError
        return int(total)

    def _cover_first_cell(self, states: _States, moves: list[_Move]) -> Iterator[_States]:
        """What the states become once the cell is covered, a slice at a time to save memory."""
        for first in range(0, len(states.keys), _SLICE):
            keys, ways = (column[first : first + _SLICE] for column in states)
            is_covered = keys & np.uint64(1) != 0
            yield _States(keys[is_covered], ways[is_covered])
            keys, ways = keys[~is_covered], ways[~is_covered]
            self._spend(len(keys) * len(moves))
            for move in moves:
                cells, counter, one = map(np.uint64, move)
                fits = keys & cells == 0
                if counter:
                    fits &= keys & counter != 0
                yield _States((keys[fits] | cells) - one, ways[fits])

    def _merge(self, parts: list[_States]) -> _States:
        """Each state once, with its ways added up. It empties `parts`, to free their memory."""
        if not any(len(part.keys) for part in parts):
            return _States(np.empty(0, np.uint64), np.empty(0, np.int64))
        keys = np.concatenate([part.keys for part in parts])
        ways = np.concatenate([part.ways for part in parts])
        parts.clear()
        self._spend(len(keys) * _STEPS_PER_MERGED_STATE)
        order = np.argsort(keys, kind="stable")  # quick, since each part is in order already
        keys = keys[order]
        ways = ways[order]
        del order
        starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
        if len(starts) > MAX_STATES:
            raise _TooManyError
        keys = keys[starts]
        # No overflow: each sum has under 1,024 terms (a cell's placements), of at most 2**53 each.
        ways = np.add.reduceat(ways, starts)
        if ways.max() > MAX_WAYS:
            raise _TooManyError
        return _States(keys, ways)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise _TooManyError

"""Every move of a position, as one table that numpy can filter."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.shapes import Shape
from patchwork_doodle.search.solver.boards import (
    Boards,
    Flags,
    count_cells,
    perimeter,
    to_bitboard,
    to_boards,
)
from patchwork_doodle.search.solver.slots import Slot, SlotShape

MAX_MOVES = 70_000  # the classroom deck needs about 50,000, with two cuts and a neighbour
MAX_SHAPES = 200


class Move(NamedTuple):
    """The cells that a slot draws. Equal slots of one round all use the first one's index."""

    slot: int
    piece: SlotShape
    board: Bitboard


class MoveTable:
    """A column for each move, slot by slot: first the whole cards, then the cut pieces."""

    def __init__(self, grid: Bitboard, slots: Sequence[Slot]) -> None:
        kinds = [(slot.round, slot.pieces) for slot in slots]
        # A slot's twins are the slots of its round with the same pieces, itself included.
        twins = [sum(1 << at for at, other in enumerate(kinds) if other == kind) for kind in kinds]
        wanted = [
            (index, piece)
            for index, kind in enumerate(kinds)
            if kinds.index(kind) == index
            for piece in slots[index].pieces
        ]
        self._pieces = sorted(_within_limits(wanted), key=lambda it: (it[1].cuts > 0, it[0]))
        self.is_complete = len(self._pieces) == len(wanted) and all(
            slot.lists_every_piece for slot in slots
        )

        blocks = [_placements(piece.shape) for _, piece in self._pieces]
        boards = np.concatenate(blocks, axis=1)
        fitting = np.flatnonzero(count_cells(boards & to_boards([grid])) == 0)
        self.boards = boards.take(fitting, axis=1)
        self._piece = np.repeat(np.arange(len(blocks)), [b.shape[1] for b in blocks])[fitting]
        facts = [
            (index, slots[index].round, slots[index].size, piece.cuts, piece.neighbours)
            for index, piece in self._pieces
        ]
        columns = np.array(facts, dtype=np.int8).T.take(self._piece, axis=1)
        self.slot, self.round, self.slot_size, self.cuts, self.neighbours = columns
        self.twins = np.array(twins, dtype=np.int64)[self.slot]
        self.size = count_cells(self.boards)
        self.perimeter = perimeter(self.boards)

    def __len__(self) -> int:
        return len(self._piece)

    def __getitem__(self, column: int) -> Move:
        slot, piece = self._pieces[int(self._piece[column])]
        return Move(slot, piece, to_bitboard(self.boards[:, column]))

    def overlap(self, board: Bitboard) -> NDArray[np.int8]:
        """How many of these cells each move covers."""
        return count_cells(self.boards & to_boards([board]))

    def cells_in_reach(self, end: int) -> Bitboard:
        """The cells that some move covers by the end of a round."""
        return to_bitboard(np.bitwise_or.reduce(self.boards * (self.round <= end), axis=1))

    def playable(self, white: Bitboard, hand: int, cuts: int, neighbours: int) -> Flags:
        flags: Flags = (self.overlap(white) == self.size) & (self.twins & hand != 0)
        flags &= (self.cuts <= cuts) & (self.neighbours <= neighbours)
        return flags


def _within_limits(wanted: list[tuple[int, SlotShape]]) -> list[tuple[int, SlotShape]]:
    """As many pieces as a table has room for: the cheapest first, then the smallest."""
    kept = sorted(wanted, key=lambda it: (it[1].cuts, it[1].neighbours, it[1].shape.bit_count()))
    shapes, move_count = set(), 0
    for count, (_, piece) in enumerate(kept):
        shapes.add(piece.shape)
        move_count += _placements(piece.shape).shape[1]
        if move_count > MAX_MOVES or len(shapes) > MAX_SHAPES:
            return kept[:count]
    return kept


@lru_cache(maxsize=2 * MAX_SHAPES)
def _placements(shape: Shape) -> Boards:
    return to_boards(placement_boards(0, shape))

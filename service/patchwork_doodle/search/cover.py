"""Exact cover: fill a region with pieces, with no gap and no overlap.

Every placement inside the region is numbered, so a set of placements is one big int. The search
fills the cell that the fewest placements can still cover.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchwork_doodle.rules.grid import FULL, Bitboard, bit_indices, components
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.shapes import Shape
from patchwork_doodle.search.nodes import NodeBudget

# Setting up also spends nodes, roughly by the time that it takes, so the budget bounds all work.
_NODES_PER_SHAPE = 4
_PLACEMENTS_PER_NODE = 8
_SQUARED_PLACEMENTS_PER_NODE = 200_000
_PLACEMENTS_PER_EXTRA_NODE = 4096


class Stock(NamedTuple):
    """A shape, and how many pieces of it may be used."""

    shape: Shape
    copies: int


class Placed(NamedTuple):
    board: Bitboard
    stock: int


class ExactCover:
    def __init__(self, region: Bitboard, stocks: Sequence[Stock], budget: NodeBudget) -> None:
        self._region, self._stocks, self._budget = region, stocks, budget
        self._pieces = _pieces_inside(region, stocks, budget)
        self._node_cost = 1 + len(self._pieces) // _PLACEMENTS_PER_EXTRA_NODE
        budget.spend(len(self._pieces) ** 2 // _SQUARED_PLACEMENTS_PER_NODE)
        self._covering = dict.fromkeys(bit_indices(region), 0)
        self._of_stock = [0] * len(stocks)
        for index, piece in enumerate(self._pieces):
            for cell in bit_indices(piece.board):
                self._covering[cell] |= 1 << index
            self._of_stock[piece.stock] |= 1 << index
        self._dead_ends: set[tuple[Bitboard, tuple[int, ...]]] = set()

    def solutions(self) -> Iterator[tuple[Placed, ...]]:
        """Each way to fill the region. Raises `OutOfNodesError`."""
        copies = tuple(stock.copies for stock in self._stocks)
        return self._fill(self._region, sum(self._of_stock), copies)

    def _fill(
        self, region: Bitboard, live: int, copies: tuple[int, ...]
    ) -> Iterator[tuple[Placed, ...]]:
        if not region:
            yield ()
            return
        self._budget.spend(self._node_cost)
        if (region, copies) in self._dead_ends:
            return
        is_dead = True
        for index in bit_indices(self._fewest_choices(region, live, copies)):
            piece = self._pieces[index]
            left, compatible = self._take(piece, live, copies)
            for rest in self._fill(region ^ piece.board, compatible, left):
                is_dead = False
                yield (piece, *rest)
        if is_dead:
            self._dead_ends.add((region, copies))

    def _take(
        self, piece: Placed, live: int, copies: tuple[int, ...]
    ) -> tuple[tuple[int, ...], int]:
        clashing = 0
        for cell in bit_indices(piece.board):
            clashing |= self._covering[cell]
        left = list(copies)
        left[piece.stock] -= 1
        if not left[piece.stock]:
            clashing |= self._of_stock[piece.stock]
        return tuple(left), live & ~clashing

    def _fewest_choices(self, region: Bitboard, live: int, copies: tuple[int, ...]) -> int:
        """The placements over the cell that has the fewest. 0 if the region cannot be filled."""
        sums = self._reachable_areas(live, copies)
        if not sums >> region.bit_count() & 1:
            return 0
        if not all(sums >> part.bit_count() & 1 for part in components(region)):
            return 0
        choices = [live & pieces for cell, pieces in self._covering.items() if region >> cell & 1]
        return min(choices, key=int.bit_count)

    def _reachable_areas(self, live: int, copies: tuple[int, ...]) -> int:
        """Bit n is set if some of the pieces that still fit have n cells together."""
        sums = 1
        for stock, pieces, count in zip(self._stocks, self._of_stock, copies, strict=True):
            for _ in range(count if live & pieces else 0):
                sums |= sums << stock.shape.bit_count()
        return sums


def _pieces_inside(region: Bitboard, stocks: Sequence[Stock], budget: NodeBudget) -> list[Placed]:
    """Every placement in the region, largest first: small pieces are saved for tight spots."""
    pieces: list[Placed] = []
    for index, stock in enumerate(stocks):
        boards = list(placement_boards(FULL ^ region, stock.shape))
        budget.spend(_NODES_PER_SHAPE + len(boards) // _PLACEMENTS_PER_NODE)
        pieces += (Placed(board, index) for board in boards)
    return sorted(pieces, key=lambda piece: -piece.board.bit_count())

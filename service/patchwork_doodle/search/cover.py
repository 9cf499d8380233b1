"""Exact cover: fill a region with pieces, with no gap and no overlap.

Every placement inside the region is numbered, so a set of placements is one big int. The search
fills the cell that the fewest placements can still cover.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.rules.grid import FULL, Bitboard, bit_indices, components
from patchwork_doodle.rules.options import Action
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.shapes import Shape
from patchwork_doodle.search.stopping import stop_if_unwanted

ActionUses = tuple[Action, ...]
"""Uses of actions, sorted. A second use is listed as itself, never as `repeat`."""

# Setting up is charged in nodes too, at about what it costs, so that no deal escapes the budget.
_NODES_PER_SHAPE = 4
_PLACEMENTS_PER_NODE = 8
_SQUARED_PLACEMENTS_PER_NODE = 200_000
_PLACEMENTS_PER_EXTRA_NODE = 4096


class OutOfNodesError(Exception):
    """The search stopped before it knew."""


@dataclass
class NodeBudget:
    nodes: int

    def spend(self, nodes: int) -> None:
        stop_if_unwanted()
        self.nodes -= nodes
        if self.nodes < 0:
            raise OutOfNodesError

    @contextmanager
    def share(self, most: int) -> Iterator["NodeBudget"]:
        """A part of the budget. What it does not use comes back."""
        share = NodeBudget(min(most, self.nodes))
        self.nodes -= share.nodes
        try:
            yield share
        finally:
            self.nodes += max(share.nodes, 0)


class Option(NamedTuple):
    shape: Shape
    uses: ActionUses = ()


class Stock(NamedTuple):
    """So many alike pieces, each of which may be laid as any one of the options."""

    options: tuple[Option, ...]
    copies: int = 1


class Placed(NamedTuple):
    board: Bitboard
    stock: int
    uses: ActionUses


def combined(first: ActionUses, second: ActionUses) -> ActionUses:
    return tuple(sorted(first + second))


class Cover:
    def __init__(self, region: Bitboard, stocks: Sequence[Stock], budget: NodeBudget) -> None:
        self._region, self._stocks = region, stocks
        self._pieces = _pieces_inside(region, stocks, budget)
        self._node_cost = 1 + len(self._pieces) // _PLACEMENTS_PER_EXTRA_NODE
        budget.spend(len(self._pieces) ** 2 // _SQUARED_PLACEMENTS_PER_NODE)
        self._covering = dict.fromkeys(bit_indices(region), 0)
        self._pieces_by_uses: dict[ActionUses, int] = {}
        self._sized: list[dict[int, int]] = [{} for _ in stocks]
        for index, piece in enumerate(self._pieces):
            bit, sizes, size = 1 << index, self._sized[piece.stock], piece.board.bit_count()
            for cell in bit_indices(piece.board):
                self._covering[cell] |= bit
            self._pieces_by_uses[piece.uses] = self._pieces_by_uses.get(piece.uses, 0) | bit
            sizes[size] = sizes.get(size, 0) | bit

    def solutions(
        self, budget: NodeBudget, allowed: Collection[ActionUses] = ((),)
    ) -> Iterator[tuple[Placed, ...]]:
        """Each way to fill the region with allowed uses of actions. Raises `OutOfNodesError`."""
        affordable = {
            spent: sum(
                pieces
                for uses, pieces in self._pieces_by_uses.items()
                if combined(spent, uses) in allowed
            )
            for spent in allowed
        }
        dead_ends: set[tuple[Bitboard, tuple[int, ...], ActionUses]] = set()

        def fill(
            region: Bitboard, live: int, copies: tuple[int, ...], spent: ActionUses
        ) -> Iterator[tuple[Placed, ...]]:
            if not region:
                yield ()
                return
            budget.spend(self._node_cost)
            if (region, copies, spent) in dead_ends:
                return
            is_dead = True
            for index in bit_indices(self._fewest_choices(region, live, copies)):
                piece = self._pieces[index]
                now_spent = combined(spent, piece.uses) if piece.uses else spent
                left, compatible = self._take(piece, live & affordable[now_spent], copies)
                for rest in fill(region ^ piece.board, compatible, left, now_spent):
                    is_dead = False
                    yield (piece, *rest)
            if is_dead:
                dead_ends.add((region, copies, spent))

        return fill(self._region, affordable[()], tuple(s.copies for s in self._stocks), ())

    def _take(
        self, piece: Placed, live: int, copies: tuple[int, ...]
    ) -> tuple[tuple[int, ...], int]:
        clashing = 0
        for cell in bit_indices(piece.board):
            clashing |= self._covering[cell]
        left = list(copies)
        left[piece.stock] -= 1
        if not left[piece.stock]:
            clashing |= sum(self._sized[piece.stock].values())
        return tuple(left), live & ~clashing

    def _fewest_choices(self, region: Bitboard, live: int, copies: tuple[int, ...]) -> int:
        """The placements on the hardest cell; none if the region is already beyond filling."""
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
        for sizes, count in zip(self._sized, copies, strict=True):
            for _ in range(count):
                before = sums
                for size, pieces in sizes.items():
                    if live & pieces:
                        sums |= before << size
        return sums


def _pieces_inside(region: Bitboard, stocks: Sequence[Stock], budget: NodeBudget) -> list[Placed]:
    """In the order to try them: actions and small pieces are kept for where nothing else fits."""
    pieces: list[Placed] = []
    for index, stock in enumerate(stocks):
        for shape, uses in stock.options:
            boards = list(placement_boards(FULL ^ region, shape))
            budget.spend(_NODES_PER_SHAPE + len(boards) // _PLACEMENTS_PER_NODE)
            pieces += (Placed(board, index, uses) for board in boards)
    return sorted(pieces, key=lambda piece: (len(piece.uses), -piece.board.bit_count()))

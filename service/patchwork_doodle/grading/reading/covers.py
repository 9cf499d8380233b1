"""Sharing the coloured cells among the turns: exact cover, where each piece has a price.

As in `search/cover.py`, a set of pieces is one big int, and the search fills the cell that the
fewest pieces can still cover. Here pieces can be added between one search and the next.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from patchwork_doodle.grading.reading.pieces import SHADE, Piece
from patchwork_doodle.rules.grid import Bitboard, bit_indices
from patchwork_doodle.search.cover import ActionUses, NodeBudget, combined

PieceSet = int

_PIECES_PER_NODE = 10
_PIECES_PER_EXTRA_NODE = 4096


class PricedCover:
    def __init__(
        self, region: Bitboard, allowed: Collection[ActionUses], budget: NodeBudget
    ) -> None:
        self._region, self._allowed, self._budget = region, allowed, budget
        self._pieces: list[tuple[Piece, int]] = []
        self._covering = {1 << cell: 0 for cell in bit_indices(region)}
        self._of_turn: dict[int, PieceSet] = defaultdict(int)
        self._of_terms: dict[tuple[int, ActionUses], PieceSet] = defaultdict(int)

    def add(self, pieces: Iterable[Piece], paid: int = 0) -> PieceSet:
        """A piece's price is its cost, less what the caller has already counted for it."""
        first = len(self._pieces)
        for piece in pieces:
            bit = 1 << len(self._pieces)
            self._pieces.append((piece, piece.cost - paid))
            self._of_terms[piece.cost - paid, piece.uses] |= bit
            for cell in bit_indices(piece.board):
                self._covering[1 << cell] |= bit
            if piece.uses != SHADE:
                self._of_turn[piece.turn] |= bit
        self._budget.spend((len(self._pieces) - first) // _PIECES_PER_NODE)
        return (1 << len(self._pieces)) - (1 << first)

    def solutions(
        self, pieces: PieceSet, funds: int, spent: ActionUses = ()
    ) -> Iterator[tuple[Piece, ...]]:
        """Each cover that the funds and the actions stretch to. Raises `OutOfNodesError`."""
        return self._fill(self._region, pieces & self._affordable(funds, spent), funds, spent)

    def _fill(
        self, region: Bitboard, live: PieceSet, funds: int, spent: ActionUses
    ) -> Iterator[tuple[Piece, ...]]:
        if not region:
            yield ()
            return
        self._budget.spend(1 + len(self._pieces) // _PIECES_PER_EXTRA_NODE)
        choices = [live & pieces for cell, pieces in self._covering.items() if cell & region]
        for index in bit_indices(min(choices, key=int.bit_count)):
            piece, price = self._pieces[index]
            compatible, now_spent = live & ~self._clashing(piece), spent
            if price or piece.uses:
                now_spent = combined(spent, piece.uses)
                compatible &= self._affordable(funds - price, now_spent)
            for rest in self._fill(region ^ piece.board, compatible, funds - price, now_spent):
                yield (piece, *rest)

    def _clashing(self, piece: Piece) -> PieceSet:
        clashing = 0 if piece.uses == SHADE else self._of_turn[piece.turn]
        for cell in bit_indices(piece.board):
            clashing |= self._covering[1 << cell]
        return clashing

    def _affordable(self, funds: int, spent: ActionUses) -> PieceSet:
        return sum(
            pieces
            for (price, uses), pieces in self._of_terms.items()
            if price <= funds and (not uses or combined(spent, uses) in self._allowed)
        )

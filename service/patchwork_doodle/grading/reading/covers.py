"""Sharing the coloured cells among the turns: exact cover, where each piece has a price.

As in `search/cover.py`, a set of pieces is one big int, and the search fills the cell that the
fewest pieces can still cover. Here pieces can be added between one search and the next.

Counting cells rules out most pieces at once. A piece differs in size from its card only at a cost,
or where there was a choice of cards, and the differences must come to the cells that there are.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from patchwork_doodle.grading.reading.pieces import SHADE, Piece
from patchwork_doodle.rules.grid import CELL_COUNT, Bitboard, bit_indices
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.search.cover import ActionUses, NodeBudget, combined

PieceSet = int
_Counts = int  # bit `_ZERO + n` stands for n cells

_ZERO = (TURN_COUNT + 3) * CELL_COUNT
_MOST_TO_COUNT = 160  # a higher limit pays for almost any count of cells
_PIECES_PER_NODE = 10
_PIECES_PER_EXTRA_NODE = 4096


class Due(NamedTuple):
    """What the caller has already counted for some numbered patches."""

    cost: int = 0
    cells: int = 0
    choices: frozenset[int] = frozenset()
    """Those of their turns that offer cards of several sizes."""

    def plus(self, other: "Due") -> "Due":
        return Due(self.cost + other.cost, self.cells + other.cells, self.choices | other.choices)


class _Terms(NamedTuple):
    cost: int
    uses: ActionUses
    price: int
    """The cost, beyond what was due."""
    extra_cells: int
    choices: frozenset[int]


class _Means(NamedTuple):
    """What is left for the pieces to come: for their costs, and for their prices."""

    limit: int
    funds: int
    spent: ActionUses
    extra_cells: int
    choices: frozenset[int]

    def after(self, terms: _Terms) -> "_Means":
        return _Means(
            self.limit - terms.cost,
            self.funds - terms.price,
            combined(self.spent, terms.uses),
            self.extra_cells - terms.extra_cells,
            self.choices - terms.choices,
        )


class PricedCover:
    def __init__(
        self, region: Bitboard, allowed: Collection[ActionUses], budget: NodeBudget
    ) -> None:
        self._region, self._allowed, self._budget = region, allowed, budget
        self._pieces: list[tuple[Piece, _Terms]] = []
        self._covering = {1 << cell: 0 for cell in bit_indices(region)}
        self._of_turn: dict[int, PieceSet] = defaultdict(int)
        self._of_terms: dict[_Terms, PieceSet] = {}
        # These three are only remembered answers.
        self._pieces_within: dict[_Means, PieceSet] = {}
        self._terms_within: dict[_Means, list[_Terms]] = {}
        self._extras_within: dict[tuple[int, ActionUses, frozenset[int]], _Counts] = {}

    def add(self, pieces: Iterable[Piece], due: Due | None = None) -> PieceSet:
        """Give a due here and to `solutions`, or to neither: then cells are not counted."""
        first = len(self._pieces)
        for piece in pieces:
            bit = 1 << len(self._pieces)
            size = piece.board.bit_count()
            cost, cells, choices = due or Due(cells=size)
            terms = _Terms(piece.cost, piece.uses, piece.cost - cost, size - cells, choices)
            if terms not in self._of_terms:
                self._of_terms[terms] = 0
                self._terms_within.clear()
                self._extras_within.clear()
            self._pieces_within.clear()
            self._pieces.append((piece, terms))
            self._of_terms[terms] |= bit
            for cell in bit_indices(piece.board):
                self._covering[1 << cell] |= bit
            if piece.uses != SHADE:
                self._of_turn[piece.turn] |= bit
        self._budget.spend((len(self._pieces) - first) // _PIECES_PER_NODE)
        return (1 << len(self._pieces)) - (1 << first)

    def solutions(
        self, pieces: PieceSet, limit: int, due: Due | None = None, spent: ActionUses = ()
    ) -> Iterator[tuple[Piece, ...]]:
        """Each cover that the limit and the actions stretch to. Raises `OutOfNodesError`."""
        size = self._region.bit_count()
        cost, cells, choices = due or Due(cells=size)
        means = _Means(limit, limit - cost, spent, size - cells, choices)
        return self._fill(self._region, pieces & self._affordable(means), means)

    def _fill(self, region: Bitboard, live: PieceSet, means: _Means) -> Iterator[tuple[Piece, ...]]:
        if not region:
            yield ()
            return
        self._budget.spend(1 + len(self._pieces) // _PIECES_PER_EXTRA_NODE)
        choices = []
        for cell, pieces in self._covering.items():
            if cell & region:
                if not (choice := live & pieces):
                    return
                choices.append(choice)
        for index in bit_indices(min(choices, key=int.bit_count)):
            piece, terms = self._pieces[index]
            compatible, left = live & ~self._clashing(piece), means
            if terms.cost or terms.choices:
                left = means.after(terms)
                compatible &= self._affordable(left)
            for rest in self._fill(region ^ piece.board, compatible, left):
                yield (piece, *rest)

    def _clashing(self, piece: Piece) -> PieceSet:
        clashing = 0 if piece.uses == SHADE else self._of_turn[piece.turn]
        for cell in bit_indices(piece.board):
            clashing |= self._covering[1 << cell]
        return clashing

    def _affordable(self, means: _Means) -> PieceSet:
        if means not in self._terms_within:
            self._terms_within[means] = [
                terms
                for terms in self._of_terms
                if terms.price <= means.funds
                for left in [means.after(terms)]
                if self._extras(left.limit, left.spent, left.choices) >> _ZERO + left.extra_cells
                & 1
            ]
        if means not in self._pieces_within:
            self._pieces_within[means] = sum(self._of_terms[t] for t in self._terms_within[means])
        return self._pieces_within[means]

    def _extras(self, limit: int, spent: ActionUses, choices: frozenset[int]) -> _Counts:
        """The extra cells that further pieces could come to, wherever they lay."""
        if limit < 0 or spent not in self._allowed:
            return 0
        if limit > _MOST_TO_COUNT:
            return -1
        if (key := (limit, spent, choices)) not in self._extras_within:
            extras = 1 << _ZERO
            for cost, uses, _, extra_cells, chosen in self._of_terms:
                if (cost or chosen) and cost <= limit and chosen <= choices:
                    further = self._extras(limit - cost, combined(spent, uses), choices - chosen)
                    extras |= further << extra_cells if extra_cells > 0 else further >> -extra_cells
            self._extras_within[key] = extras
        return self._extras_within[key]

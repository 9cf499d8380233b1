"""The cells that one turn may have coloured: rightly, or with a near miss."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from patchwork_doodle.grading.judging.turn_search import turn_options
from patchwork_doodle.grading.reading import costs
from patchwork_doodle.rules.grid import (
    FULL,
    SIDE,
    STRIDE,
    Bitboard,
    bit_indices,
    components,
    grow,
    rectangle,
)
from patchwork_doodle.rules.options import BASE_RULES, Rules
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.placements import anchors, fits, placement_boards
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import Shape, orientations, trim
from patchwork_doodle.search.cover import ActionUses, NodeBudget

START_TURN = 0
SHADE: ActionUses = ("shade",)

_PIN = SIDE * STRIDE  # a bit so high that no shape pinned to it falls off the low end
_SHAPES_PER_NODE = 200
_ANCHORINGS_PER_NODE = 8
_SQUARED_CELLS_PER_NODE = 300  # so that huge cards, cut twice, run out before they fill the memory
_LARGEST_TO_MISS = 8  # cells; larger patches have too many near misses to list


class Piece(NamedTuple):
    """Some cells, read as the work of one turn."""

    board: Bitboard
    turn: int
    cost: int = 0
    uses: ActionUses = ()
    is_faulty: bool = False


class Fit(NamedTuple):
    """What a piece would take, without the piece."""

    cost: int
    action_count: int = 0


class _Shapes:
    """Shapes, each as it lies, and the places where they can go."""

    def __init__(self, shapes: Iterable[Shape]) -> None:
        self._shapes = frozenset(shapes)
        self._sizes = {shape.bit_count() for shape in self._shapes}

    def __contains__(self, shape: Shape) -> bool:
        return shape in self._shapes

    def around(self, cells: Bitboard, spare: Bitboard, budget: NodeBudget) -> list[Bitboard]:
        """The places that take in all these cells, and otherwise only spare ones."""
        shape, larger_sizes = _outlook(cells, spare)
        as_they_are = [cells] if shape in self._shapes else []
        if self._sizes.isdisjoint(larger_sizes):
            return as_they_are
        budget.spend(len(self._pinned) // _SHAPES_PER_NODE)
        lift = _PIN - next(bit_indices(cells))
        needed, barred = cells << lift, ~((cells | spare) << lift)
        return as_they_are + [
            board >> lift
            for board in self._pinned
            if board & needed == needed != board and not board & barred
        ]

    def inside(self, spare: Bitboard, budget: NodeBudget) -> list[Bitboard]:
        budget.spend(1 + len(self._connected) // _ANCHORINGS_PER_NODE)
        return [
            shape << corner
            for shape in self._connected
            for corner in bit_indices(anchors(FULL ^ spare, shape))
        ]

    @cached_property
    def _connected(self) -> list[Shape]:
        return [shape for shape in sorted(self._shapes) if len(components(shape)) == 1]

    @cached_property
    def _pinned(self) -> list[int]:
        """Each shape with each of its cells in turn on the pin."""
        return [shape << _PIN - cell for shape in self._connected for cell in bit_indices(shape)]


class TurnPieces:
    """What one turn's cards can look like on the grid."""

    def __init__(self, turn: int, offer: Offer, rules: Rules, budget: NodeBudget) -> None:
        self.turn, self._budget = turn, budget
        cell_count = sum(option.shape.bit_count() for option in turn_options(offer, rules))
        budget.spend(1 + cell_count**2 // _SQUARED_CELLS_PER_NODE)
        self._cards = offer.patches
        self.card_sizes = {card.size for card in offer.patches}
        self.most_cells = max(card.size for card in offer.patches + offer.neighbours)
        self._right = _right_shapes(offer, rules)
        self._near_misses = [
            _near_misses(card.shape)
            for card in offer.patches
            if card.size <= _LARGEST_TO_MISS and turn != START_TURN
        ]

    def right(self, cells: Bitboard, spare: Bitboard = 0) -> list[Piece]:
        """Legal drawings of all these cells and some spare ones, or else of spare ones alone."""
        return [
            piece
            for uses, shapes in self._right.items()
            for piece in self._pieces(shapes, cells, spare, costs.ACTION * len(uses), uses)
        ]

    def near_misses(self, cells: Bitboard, spare: Bitboard = 0) -> list[Piece]:
        return [
            piece._replace(is_faulty=True)
            for shapes in self._near_misses
            for piece in self._pieces(shapes, cells, spare, costs.NEAR_MISS)
        ]

    def as_a_fault(self, cells: Bitboard, earlier: Bitboard) -> Piece:
        """Cells that are no near miss. They are as good as one if earlier patches hide the rest."""
        wholes = self._right[()].around(cells, earlier, self._budget)
        is_overlap = any(is_half_hidden(cells, whole, earlier) for whole in wholes)
        cost = costs.NEAR_MISS if is_overlap else costs.UNLIKE_ITS_CARD
        return Piece(cells, self.turn, cost, is_faulty=True)

    def fits(self, cells: Bitboard, spare: Bitboard, earlier: Bitboard) -> list[Fit]:
        """The cheapest piece with these cells; and if it takes an action, the cheapest without."""
        with_actions: list[Fit] = []
        for uses, shapes in self._right.items():
            if shapes.around(cells, spare, self._budget):
                if not uses:
                    return [Fit(0)]
                with_actions = [Fit(costs.ACTION * len(uses), len(uses))]
                break
        if any(shapes.around(cells, spare, self._budget) for shapes in self._near_misses):
            return [*with_actions, Fit(costs.NEAR_MISS)]
        return [*with_actions, Fit(self.as_a_fault(cells, earlier).cost)]

    def has_room(self, grid: Bitboard) -> bool:
        return any(fits(grid, card.shape) for card in self._cards)

    def has_room_near(self, drawn: Bitboard, grid: Bitboard) -> bool:
        """Whether a card would have fitted within a cell of the drawing."""
        barred = grid | FULL & ~grow(drawn)
        return any(
            (board & ~drawn).bit_count() <= 1 and (drawn & ~board).bit_count() <= 1
            for card in self._cards
            for board in placement_boards(barred, card.shape)
        )

    def ways_to_miss(self, drawn: Bitboard) -> int:
        """Roughly: any cell can be left out, a few more added, and far more moved."""
        size = drawn.bit_count()
        if size + 1 in self.card_sizes:
            return size + 1
        return size + 3 if size - 1 in self.card_sizes else 4 * size

    def _pieces(
        self, shapes: _Shapes, cells: Bitboard, spare: Bitboard, cost: int, uses: ActionUses = ()
    ) -> list[Piece]:
        if cells:
            boards = shapes.around(cells, spare, self._budget)
        else:
            boards, cost = shapes.inside(spare, self._budget), cost + costs.UNNUMBERED_PATCH
        return [Piece(board, self.turn, cost, uses) for board in boards]


def pieces_by_turn(offers: Iterable[Offer], rules: Rules, budget: NodeBudget) -> list[TurnPieces]:
    """Index 0 is the start patch's, so that a turn's number is its index."""
    start = TurnPieces(START_TURN, Offer(START_DECK), BASE_RULES, budget)
    turns = (TurnPieces(turn, offer, rules, budget) for turn, offer in enumerate(offers, start=1))
    return [start, *turns]


def is_a_near_miss(drawn: Bitboard, offer: Offer) -> bool:
    """Whether it is one of the turn's cards with a cell too few, too many or misplaced."""
    cards = (card for card in offer.patches if card.size <= _LARGEST_TO_MISS)
    return any(trim(drawn) in _near_misses(card.shape) for card in cards)


def is_half_hidden(seen: Bitboard, whole: Bitboard, cover: Bitboard) -> bool:
    """Whether a patch is the cells that are seen, and at most as many more under the cover."""
    hidden = whole ^ seen
    return 0 < hidden.bit_count() <= seen.bit_count() and not hidden & ~(cover & whole)


def shades(spare: Bitboard, turn: int) -> list[Piece]:
    """Each spare cell as a shade that has lost its star."""
    cost = costs.UNNUMBERED_PATCH + costs.ACTION
    return [Piece(1 << cell, turn, cost, SHADE) for cell in bit_indices(spare)]


@lru_cache(maxsize=256)
def _outlook(cells: Bitboard, spare: Bitboard) -> tuple[Shape, range]:
    """The shape of the cells, and the sizes that they could grow to over the spare ones."""
    reach = sum(part for part in components(cells | spare) if part & cells)
    return trim(cells), range(cells.bit_count() + 1, reach.bit_count() + 1)


@lru_cache(maxsize=64)
def _right_shapes(offer: Offer, rules: Rules) -> dict[ActionUses, _Shapes]:
    """The fewest actions first."""
    by_uses: dict[ActionUses, list[Shape]] = {}
    for shape, uses in turn_options(offer, rules):
        by_uses.setdefault(uses, []).extend(orientations(shape))
    return {uses: _Shapes(by_uses[uses]) for uses in sorted(sorted(by_uses), key=len)}


@lru_cache(maxsize=64)
def _near_misses(card: Shape) -> _Shapes:
    misses = {trim(board) for lying in orientations(card) for board in _one_cell_off(lying)}
    return _Shapes(misses - {0, *orientations(card)})


def _one_cell_off(lying: Shape) -> Iterator[Bitboard]:
    # Away from the corner there is room to add a cell on every side.
    board = lying << (anchors(0, lying) & rectangle(0, 0, 2, 2)).bit_length() - 1
    for taken in (0, *(1 << cell for cell in bit_indices(board))):
        for added in (0, *(1 << cell for cell in bit_indices(grow(board) ^ board))):
            yield board ^ taken | added

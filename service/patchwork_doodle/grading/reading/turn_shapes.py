"""The shapes that each turn of a game could have drawn, and how far a patch is from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.submissions import STAR, START, UNLABELLED
from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.cuts import MAX_CUTS, cut_pieces
from patchwork_doodle.rules.grid import STRIDE, Bitboard, bit_indices
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, TURNS_PER_ROUND, Action, Rules
from patchwork_doodle.rules.patches import DECK, START_DECK, Patch
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import Shape, orientations, trim

Uses = tuple[Action, ...]
"""Uses of actions, sorted. A second use is listed as itself, never as `repeat`."""

SHADE: Uses = ("shade",)
START_TURN = 0

_SPENDABLE: tuple[Action, ...] = ("cut", "neighbour", "shade")
_CUT: Uses = ("cut",)
_LARGEST_CARD_CUT = 12  # in cells
_PRINTED = {lying for card in DECK for lying in orientations(card.shape)}


class TurnShapes:
    """The shapes that each played turn could draw, with or without actions.

    Make one with `turn_shapes_of`, which shares it between pupils who had the same cards.
    """

    def __init__(self, offers: Sequence[Offer], rules: Rules, has_start: bool) -> None:
        self.turn_count = len(offers)
        self.is_team = rules.mode == "team"
        self.allowed = allowed_uses(rules)
        self.offers = offers
        self.cards = {turn: offer.patches for turn, offer in enumerate(offers, start=1)}
        self.turns_by_shape: dict[Shape, list[tuple[int, Uses]]] = defaultdict(list)
        """For each orientation of a shape, the turns that could draw it and their actions."""
        self.is_complete = True
        """False if a card has too many cut pieces to list. No search can then be trusted."""
        for turn, offer in enumerate(offers, start=1):
            for card, uses in sources(offer, self.allowed):
                if "cut" in uses and card.size > _LARGEST_CARD_CUT:
                    self.is_complete = False
                    continue
                for piece in cut_pieces(card.shape, rules.cut, uses.count("cut")):
                    self._add(piece, turn, uses)
        if has_start:
            self.cards[START_TURN] = START_DECK
            for card in START_DECK:
                self._add(card.shape, START_TURN, ())
        self.largest = max((shape.bit_count() for shape in self.turns_by_shape), default=0)

    def _add(self, shape: Shape, turn: int, uses: Uses) -> None:
        if not any(
            at == turn and _includes(uses, fewer) for at, fewer in self.turns_by_shape[shape]
        ):
            for lying in orientations(shape):
                self.turns_by_shape[lying].append((turn, uses))

    def uses_for(self, board: Bitboard, turn: int) -> Uses | None:
        """The fewest actions with which the turn could draw these cells, if it could."""
        return next(
            (uses for at, uses in self.turns_by_shape.get(trim(board), ()) if at == turn), None
        )

    def is_card(self, board: Bitboard, turn: int) -> bool:
        """Whether the cells are the turn's card, drawn with no action."""
        return self.uses_for(board, turn) == ()

    def could_fill_a_round(self, grid: Bitboard) -> bool:
        """Whether the first round's cards have about enough cells for the grid."""
        first = (cards for turn, cards in self.cards.items() if turn <= TURNS_PER_ROUND)
        return grid.bit_count() <= self.largest + sum(cards[0].size for cards in first)

    def fault_cost(self, board: Bitboard, turn: int) -> int:
        """The cost of taking these cells for a faulty drawing of the turn's card."""
        shape = trim(board)
        return min(_fault_cost(shape, card.shape) for card in self.cards[turn])

    @staticmethod
    def is_plain(label: str) -> bool:
        """Whether the label only groups cells, and has no special meaning."""
        return label not in (UNLABELLED, START) and not label.endswith(STAR)


turn_shapes_of = lru_cache(maxsize=16)(TurnShapes)


def turns_of_round(index: int) -> range:
    """The start patch belongs to the first round."""
    first = index * TURNS_PER_ROUND + 1 if index else START_TURN
    return range(first, (index + 1) * TURNS_PER_ROUND + 1)


def allowed_uses(rules: Rules) -> list[Uses]:
    """Each combination of actions that one game could use, the shortest first."""
    actions = [action for action in _SPENDABLE if action in ACTIONS_BY_MODE[rules.mode]]
    return [
        uses
        for count in range(len(rules.actions) + 1)
        for uses in combinations_with_replacement(actions, count)
        if not spend(uses, rules.actions, ())[1]
    ]


def combined(first: Uses, second: Uses) -> Uses:
    return tuple(sorted(first + second)) if second else first


def sources(offer: Offer, allowed: Sequence[Uses]) -> Iterator[tuple[Patch, Uses]]:
    """Each card that a turn could draw from, with the actions that it would take."""
    for cut_count in range(MAX_CUTS + 1):
        cuts = _CUT * cut_count
        and_neighbour = combined(cuts, ("neighbour",))
        for cards, uses in ((offer.patches, cuts), (offer.neighbours, and_neighbour)):
            if uses in allowed:
                yield from ((card, uses) for card in cards)


def _includes(uses: Uses, part: Uses) -> bool:
    return all(uses.count(action) >= part.count(action) for action in part)


@lru_cache(maxsize=16_384)
def _fault_cost(drawn: Shape, card: Shape) -> int:
    cells = {divmod(index, STRIDE) for index in bit_indices(drawn)}
    shared = 0
    for lying in orientations(card):
        shifts: dict[tuple[int, int], int] = defaultdict(int)
        for down, across in (divmod(index, STRIDE) for index in bit_indices(lying)):
            for row, column in cells:
                shifts[row - down, column - across] += 1
        shared = max(shared, *shifts.values())
    extra, missing = len(cells) - shared, card.bit_count() - shared
    if extra <= 1 and missing <= 1:
        return costs.MISPLACED_CELL if extra and missing else costs.FAULT
    if (not extra and missing <= shared + 1) or drawn in _PRINTED:
        return costs.PART_OR_OTHER_CARD
    return costs.UNLIKE_ITS_CARD

"""Reading faulty round grids: how many of a round's patches can have been right?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, product

from patchwork_doodle.grading.judging.action_sharing import allowed_uses
from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.covers import PieceSet, PricedCover
from patchwork_doodle.grading.reading.pieces import (
    SHADE,
    START_TURN,
    Piece,
    TurnPieces,
    pieces_by_turn,
    shades,
)
from patchwork_doodle.grading.reading.readings import Reading, reading_of
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.cover import ActionUses, NodeBudget

_MOST_FAULTS = 3  # in one round


class RoundsReader:
    """`added` has each round's new cells. Any method may raise `OutOfNodesError`."""

    def __init__(
        self,
        added: Sequence[Bitboard],
        offers: Sequence[Offer],
        exercise: Exercise,
        budget: NodeBudget,
    ) -> None:
        turns = pieces_by_turn(offers, exercise.rules, budget)
        allowed = allowed_uses(exercise.rules)
        self._covers: dict[_Round, Sequence[Piece]] = {}
        for index, cells in enumerate(added):
            first, end = index * TURNS_PER_ROUND + 1, (index + 1) * TURNS_PER_ROUND + 1
            hand = turns[START_TURN if exercise.start_patches and not index else first : end]
            round_ = _Round(cells, hand, allowed, budget)
            self._covers[round_] = round_.cheapest()

    def cheapest(self) -> Reading:
        """The cells of a round that nothing explains are left unnumbered.

        Each round may use all the actions: the judge has charged for any that were overspent.
        """
        reading = reading_of([piece for cover in self._covers.values() for piece in cover])
        unexplained = sum(round_.cells for round_, cover in self._covers.items() if not cover)
        return reading._replace(sheet=replace(reading.sheet, unnumbered=unexplained))

    def with_one_fault(self) -> Iterator[Reading]:
        """The games that have one near miss, and the cheapest reading of their other rounds."""
        for round_ in self._covers:
            others = (cover for other, cover in self._covers.items() if other is not round_)
            rest = list(chain.from_iterable(others))
            if not any(piece.is_faulty for piece in rest):
                spent = tuple(sorted(use for piece in rest for use in piece.uses))
                yield from (reading_of([*rest, *cover]) for cover in round_.with_a_fault(spent))


class _Round:
    """The cells that one round added, and its turns."""

    def __init__(
        self,
        cells: Bitboard,
        hand: Sequence[TurnPieces],
        allowed: Sequence[ActionUses],
        budget: NodeBudget,
    ) -> None:
        self.cells, self._hand = cells, hand
        self._most_actions = max(map(len, allowed))
        self._cover = PricedCover(cells, allowed, budget)
        self._right = self._add(piece for turn in hand for piece in turn.right(0, cells))
        self._right |= self._add(shades(cells, hand[-1].turn) if SHADE in allowed else ())

    def cheapest(self) -> Sequence[Piece]:
        for faults, actions in product(range(_MOST_FAULTS + 1), range(self._most_actions + 1)):
            pieces = self._right | (self._near_misses if faults else 0)
            funds = faults * costs.NEAR_MISS + actions * costs.ACTION
            if (found := next(self._cover.solutions(pieces, funds), None)) is not None:
                return found
        return ()

    def with_a_fault(self, spent: ActionUses) -> Iterator[Sequence[Piece]]:
        funds = costs.NEAR_MISS + (self._most_actions - len(spent)) * costs.ACTION
        covers = self._cover.solutions(self._right | self._near_misses, funds, spent=spent)
        return (cover for cover in covers if any(piece.is_faulty for piece in cover))

    @cached_property
    def _near_misses(self) -> PieceSet:
        return self._add(piece for turn in self._hand for piece in turn.near_misses(0, self.cells))

    def _add(self, pieces: Iterable[Piece]) -> PieceSet:
        """No patch has a number here, so that costs nothing."""
        return self._cover.add(p._replace(cost=p.cost - costs.UNNUMBERED_PATCH) for p in pieces)

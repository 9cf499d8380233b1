"""Reading faulty round grids: how many of a round's patches can have been right?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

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


def read_rounds(
    added: Sequence[Bitboard], offers: Sequence[Offer], exercise: Exercise, budget: NodeBudget
) -> Reading:
    """The cells of a round that nothing explains are left unnumbered.

    Each round may use all the actions: the judge has already charged for any that were overspent.
    """
    turns = pieces_by_turn(offers, exercise.rules, budget)
    allowed = allowed_uses(exercise.rules)
    pieces: list[Piece] = []
    unexplained = 0
    for index, cells in enumerate(added):
        first, end = index * TURNS_PER_ROUND + 1, (index + 1) * TURNS_PER_ROUND + 1
        hand = turns[START_TURN if exercise.start_patches and not index else first : end]
        cover = _cheapest_cover(cells, hand, allowed, budget)
        unexplained |= 0 if cover else cells
        pieces += cover
    reading = reading_of(pieces, sum(piece.cost for piece in pieces))
    return reading._replace(sheet=replace(reading.sheet, unnumbered=unexplained))


def _cheapest_cover(
    cells: Bitboard,
    hand: Sequence[TurnPieces],
    allowed: Sequence[ActionUses],
    budget: NodeBudget,
) -> tuple[Piece, ...]:
    cover = PricedCover(cells, allowed, budget)

    def add(pieces: Iterable[Piece]) -> PieceSet:
        """No patch has a number here, so that costs nothing."""
        return cover.add(p._replace(cost=p.cost - costs.UNNUMBERED_PATCH) for p in pieces)

    pieces = add(piece for turn in hand for piece in turn.right(0, cells))
    pieces |= add(shades(cells, hand[-1].turn) if SHADE in allowed else ())
    for faults in range(_MOST_FAULTS + 1):
        if faults == 1:
            pieces |= add(piece for turn in hand for piece in turn.near_misses(0, cells))
        for actions in range(max(map(len, allowed)) + 1):
            funds = faults * costs.NEAR_MISS + actions * costs.ACTION
            if found := next(cover.solutions(pieces, funds), None):
                return found
    return ()

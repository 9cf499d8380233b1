"""Reading a paint log: cutting its run of taps into the patches of the turns, in order."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from patchwork_doodle.grading.judging.action_sharing import allowed_uses
from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.pieces import SHADE, START_TURN, Piece, pieces_by_turn
from patchwork_doodle.grading.reading.readings import Reading, Readings, believable, reading_of
from patchwork_doodle.grading.submissions import Exercise, Tap
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.cover import ActionUses, NodeBudget, OutOfNodesError, combined

_MOST_FAULTS = 4  # with more, it is likelier that the patches were copied in out of order


class _Place(NamedTuple):
    """So many taps are explained, and this turn is next."""

    taps: int
    turn: int
    spent: ActionUses = ()


def read_taps(
    taps: Sequence[Tap], offers: Sequence[Offer], exercise: Exercise, budget: NodeBudget
) -> Readings:
    found: list[Reading] = []
    try:
        for reading in _Search(taps, offers, exercise, budget).readings():
            if len(reading.faulty) <= _MOST_FAULTS:
                found.append(reading)
    except OutOfNodesError:
        return Readings(believable(found), ran_out=True, may_be_cheaper=True)
    return Readings(believable(found))


class _Search:
    def __init__(
        self, taps: Sequence[Tap], offers: Sequence[Offer], exercise: Exercise, budget: NodeBudget
    ) -> None:
        self._budget = budget
        self._colours = [tap.colour for tap in taps]
        self._grids = [0, *accumulate(tap.cell for tap in taps)]
        self._turns = pieces_by_turn(offers, exercise.rules, budget)
        self._allowed = allowed_uses(exercise.rules)
        self._first = _Place(0, START_TURN if exercise.start_patches else 1)
        self._last = len(taps), len(self._turns)
        self._least, self._patches = cache(self._least_cost), cache(self._list_patches)

    def readings(self) -> Iterator[Reading]:
        if (least := self._least(self._first)) < costs.NEVER:
            yield from map(reading_of, self._ways(self._first, least + costs.RIVALRY))

    def _ways(self, place: _Place, funds: int) -> Iterator[tuple[Piece, ...]]:
        self._budget.spend(1)
        if place[:2] == self._last:
            yield ()
        for piece, then in self._steps(place):
            if piece.cost + self._least(then) <= funds:
                yield from ((piece, *rest) for rest in self._ways(then, funds - piece.cost))

    def _least_cost(self, place: _Place) -> int:
        self._budget.spend(1)
        onward = (piece.cost + self._least(then) for piece, then in self._steps(place))
        return min(onward, default=0 if place[:2] == self._last else costs.NEVER)

    def _steps(self, place: _Place) -> Iterator[tuple[Piece, _Place]]:
        """A patch or a pass ends the turn. A shade comes between two turns."""
        taps, turn, spent = place
        for piece in self._patches(taps, turn) if turn < len(self._turns) else ():
            if (now_spent := combined(spent, piece.uses)) in self._allowed:
                yield piece, _Place(taps + piece.board.bit_count(), turn + 1, now_spent)
        if taps < len(self._colours) and (now_spent := combined(spent, SHADE)) in self._allowed:
            cell = self._grids[taps + 1] ^ self._grids[taps]
            # Nobody shades just after a round is scored, when just before would do.
            shade = Piece(cell, max(1, turn - 1), costs.ACTION, SHADE)
            yield shade, _Place(taps + 1, turn, now_spent)

    def _list_patches(self, first: int, turn: int) -> list[Piece]:
        """Every way to spend the turn, from this tap on. A pass is a piece with no cells."""
        source, colours = self._turns[turn], self._colours
        pieces = [Piece(0, turn, costs.PASS_WITH_ROOM * source.has_room(self._grids[first]))]
        for end in range(first + 1, min(first + source.most_cells + 1, len(colours)) + 1):
            cells = self._grids[end] ^ self._grids[first]
            is_mixed = len(set(colours[first:end])) > 1
            is_kept = first > 0 and colours[first - 1] == colours[first]
            extra = costs.MIXED_COLOURS * is_mixed + costs.COLOUR_KEPT * is_kept
            pieces += (piece._replace(cost=piece.cost + extra) for piece in source.right(cells))
            # Only a colour of its own shows that a faulty patch was meant as one patch.
            if not extra and colours[end : end + 1] != [colours[first]]:
                pieces += source.near_misses(cells)
        return pieces

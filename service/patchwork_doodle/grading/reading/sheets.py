"""Reading a numbered sheet: the cheapest ways to take its numbers and its unnumbered cells.

For each numbering that is cheap enough, a cover shares out the cells. The limit on the cost
starts low, and rises until some reading comes within it. A fault stands once nothing cheaper can
explain the sheet, so that is made sure of before any nodes go on its rivals.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import accumulate

from patchwork_doodle.grading.judging.action_sharing import allowed_uses, includes
from patchwork_doodle.grading.judging.sheets import shades_starred
from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.covers import Due, PieceSet, PricedCover
from patchwork_doodle.grading.reading.miswriting import corrections
from patchwork_doodle.grading.reading.numberings import Label, Numbering, Numberings
from patchwork_doodle.grading.reading.pieces import (
    SHADE,
    START_TURN,
    Fit,
    Piece,
    TurnPieces,
    pieces_by_turn,
    shades,
)
from patchwork_doodle.grading.reading.readings import Reading, Readings, believable, reading_of
from patchwork_doodle.grading.submissions import Exercise, Quilt
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.cover import NodeBudget, OutOfNodesError, combined

_TURNS = range(1, TURN_COUNT + 1)
_LIMIT_STEP = 35
# A reading that costs more than this explains nothing: some reading fits any scribble.
_MOST_COST = 200
_MOST_COST_PER_PATCH = 40


def read_sheet(
    sheet: Quilt, offers: Sequence[Offer], exercise: Exercise, budget: NodeBudget
) -> Readings:
    labels = [Label(number, cells) for number, cells in enumerate(sheet.drawn, start=1) if cells]
    found: list[Reading] = []
    search = None
    try:
        turns = pieces_by_turn(offers, exercise.rules, budget)
        most = _MOST_COST + _MOST_COST_PER_PATCH * len(labels)
        search = _Search(sheet, labels, turns, exercise, budget)
        search.run(found, most)
        best = believable(found)[0] if found else None
        for corrected, cost in corrections(labels, best, sheet.unnumbered, turns):
            _Search(sheet, corrected, turns, exercise, budget, cost).run(found, most)
    except OutOfNodesError:
        rivals = believable(found)
        is_sure = search is not None and bool(rivals) and search.is_sure_of(rivals[0])
        return Readings(rivals, ran_out=True, may_be_cheaper=not is_sure)
    return Readings(believable(found))


class _Search:
    """The readings of a sheet whose numbered cells fall into these labels, at a fixed cost."""

    def __init__(
        self,
        sheet: Quilt,
        labels: Sequence[Label],
        turns: Sequence[TurnPieces],
        exercise: Exercise,
        budget: NodeBudget,
        fixed_cost: int = 0,
    ) -> None:
        self._sheet, self._turns, self._fixed_cost = sheet, turns, fixed_cost
        self._labels = labels
        self._all_turns = range(START_TURN if exercise.start_patches else 1, len(turns))
        groups = [sheet.start, *(label.cells for label in labels)]
        self._earlier = dict(zip(groups, accumulate([0, *groups]), strict=False))
        self._fits, self._pieces = cache(self._list_fits), cache(self._add_pieces)
        self._due = cache(self._list_due)

        self._allowed = allowed = allowed_uses(exercise.rules)
        self._starred = shades_starred(sheet, allowed)
        still_allowed = (uses for uses in allowed if includes(uses, self._starred))
        self._numberings = Numberings(
            labels,
            [[[], *(self._fits(cells, turn) for turn in _TURNS)] for _, cells in labels],
            turn_count=len(turns) - 1,
            action_count=max(len(uses) - uses.count("shade") for uses in still_allowed),
            is_team=exercise.rules.mode == "team",
            budget=budget,
        )
        # Every reading that costs up to this has been found.
        self._searched = fixed_cost + self._numberings.least_cost - costs.UNIT
        self._cover = PricedCover(sheet.unnumbered | sum(groups), allowed, budget)
        self._shades = self._cover.add(self._unstarred_shades() if SHADE in allowed else (), Due())

    def run(self, found: list[Reading], most: int) -> None:
        """Add the cheapest readings to those found, so that none is lost if the nodes run out."""
        limit = self._fixed_cost + self._numberings.least_cost + costs.RIVALRY
        enough = min([most, *(reading.cost + costs.RIVALRY for reading in found)])
        known = set(found)
        while self._searched < enough:
            limit = min(limit, enough)
            for reading in self._within(limit):
                if reading in known:
                    continue
                known.add(reading)
                found.append(reading)
                enough = min(enough, reading.cost + costs.RIVALRY)
                is_best = enough == reading.cost + costs.RIVALRY
                if is_best and reading.faulty and self._searched < reading.cost - costs.UNIT:
                    limit = reading.cost - costs.UNIT
                    break
            else:
                self._searched = limit
                is_next = any(reading.cost == limit + costs.UNIT for reading in found)
                limit += costs.UNIT if is_next else _LIMIT_STEP

    def is_sure_of(self, best: Reading) -> bool:
        """Nothing cheaper is left, and no number is so misplaced that `corrections` might help."""
        blamed = (match for match in best.numbering if match.turn in best.faulty)
        return (
            best.cost - costs.UNIT <= self._searched
            and all(match.label in self._labels for match in best.numbering)
            and all(self._least(m.label.cells, m.turn) < costs.NEAR_MISS for m in blamed)
        )

    def _within(self, limit: int) -> Iterator[Reading]:
        for numbering, slips in self._numberings.within(limit - self._fixed_cost):
            yield from self._readings(numbering, slips, limit)

    def _readings(self, numbering: Numbering, slips: int, limit: int) -> Iterator[Reading]:
        start = {START_TURN: self._sheet.start} if self._sheet.start else {}
        numbered = start | {match.turn: match.label.cells for match in numbering}
        paid = self._fixed_cost + slips
        due = reduce(Due.plus, (self._due(cells, turn) for turn, cells in numbered.items()), Due())
        if (funds := limit - paid - due.cost) < 0:
            return
        on_hand = self._on_hand(numbered, funds)
        for pieces in self._cover.solutions(on_hand, limit - paid, due, self._starred):
            # A sheet that is mostly unnumbered proves no more than a last grid.
            if len(pieces) <= 2 * len(numbered):
                reading = reading_of([*pieces, *self._stars(numbering)], paid, numbering)
                yield self._weighed(reading, pieces)

    def _weighed(self, reading: Reading, pieces: Sequence[Piece]) -> Reading:
        """With what decides between readings that cost the same."""
        before = [0, *map(reading.sheet.grid_after, range(TURN_COUNT))]
        plain = {piece.turn for piece in pieces if not piece.uses}
        others = (source for source in self._turns[1:] if source.turn not in plain)
        oddities, ways = sum(source.has_room(before[source.turn]) for source in others), 1
        for piece in pieces:
            if piece.is_faulty and piece.turn < len(self._turns):
                source = self._turns[piece.turn]
                oddities += not source.has_room_near(piece.board, before[piece.turn])
                oddities += TURN_COUNT * self._was_legal_then(piece, pieces)
                ways *= source.ways_to_miss(piece.board)
        return reading._replace(oddities=oddities, ways=ways)

    def _was_legal_then(self, piece: Piece, pieces: Sequence[Piece]) -> bool:
        """If two patches need the one action, it is the later that lacks it."""
        earlier = (each.uses for each in pieces if each.turn < piece.turn)
        spent = reduce(combined, earlier, self._starred)
        ways = self._turns[piece.turn].right(piece.board)
        return any(combined(spent, way.uses) in self._allowed for way in ways)

    def _on_hand(self, numbered: dict[int, Bitboard], funds: int) -> PieceSet:
        """Faulty pieces are many, so they are listed only once the funds reach them."""
        pieces = self._shades
        for turn, cells in numbered.items():
            pieces |= self._pieces(cells, turn, False)
            if funds + self._least(cells, turn) >= costs.NEAR_MISS:
                pieces |= self._pieces(cells, turn, True)
        if self._sheet.unnumbered and funds >= costs.UNNUMBERED_PATCH:
            for turn in (turn for turn in self._all_turns if turn not in numbered):
                pieces |= self._pieces(0, turn, False)
                if funds >= costs.UNNUMBERED_PATCH + costs.NEAR_MISS + costs.LONG_SHOT:
                    pieces |= self._pieces(0, turn, True)
        return pieces

    def _least(self, cells: Bitboard, turn: int) -> int:
        return self._fits(cells, turn)[0].cost if cells else 0

    def _list_due(self, cells: Bitboard, turn: int) -> Due:
        sizes = self._turns[turn].card_sizes if cells and turn < len(self._turns) else {0}
        choices = frozenset([turn] if len(sizes) > 1 else [])
        return Due(self._least(cells, turn), min(sizes), choices)

    def _list_fits(self, cells: Bitboard, turn: int) -> list[Fit]:
        if turn >= len(self._turns):
            # Only a number that is itself too late can suggest that the game went on.
            is_overrun = any(self._sheet.drawn[len(self._turns) - 1 :])
            return [Fit(costs.BEYOND_THE_END)] if is_overrun else []
        return self._turns[turn].fits(cells, self._sheet.unnumbered, self._earlier[cells])

    def _add_pieces(self, cells: Bitboard, turn: int, faulty: bool) -> PieceSet:
        return self._cover.add(self._list_pieces(cells, turn, faulty), self._due(cells, turn))

    def _list_pieces(self, cells: Bitboard, turn: int, faulty: bool) -> list[Piece]:
        if turn >= len(self._turns):
            return [Piece(cells, turn, costs.BEYOND_THE_END, is_faulty=True)] if faulty else []
        source, spare = self._turns[turn], self._sheet.unnumbered
        if not faulty:
            return source.right(cells, spare)
        near = source.near_misses(cells, spare)
        if not cells:
            return [piece._replace(cost=piece.cost + costs.LONG_SHOT) for piece in near]
        as_it_is = any(piece.board == cells for piece in near)
        return near if as_it_is else [*near, source.as_a_fault(cells, self._earlier[cells])]

    def _unstarred_shades(self) -> Iterator[Piece]:
        """Only the round of a shade matters, so it is put in the round's last turn."""
        for turn in sorted({min(end, len(self._turns) - 1) for end in ROUND_ENDS}):
            yield from shades(self._sheet.unnumbered, turn)

    def _stars(self, numbering: Numbering) -> Iterator[Piece]:
        """A star goes with the patch of its number, or else keeps count with the patches before."""
        turns = {match.label.number: match.turn for match in numbering}
        for number, cells in enumerate(self._sheet.shaded, start=1):
            if cells:
                lags = [m.slot - m.label.number for m in numbering if m.label.number <= number]
                turn = turns.get(number, min(number + (lags or [0])[-1], TURN_COUNT))
                yield Piece(cells, turn, uses=SHADE)

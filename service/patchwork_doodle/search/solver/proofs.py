"""Remembers what the beam searches have proved about each layout.

A layout is a place for each round's scoring area. Many layouts share an easier question, such as
whether one round's area can be filled at all, so one failure can rule out many.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.rules.grid import CELL_COUNT, Bitboard
from patchwork_doodle.rules.options import ROUND_COUNT
from patchwork_doodle.search.solver.beam import Beam, BeamEnd, Judge
from patchwork_doodle.search.solver.best import Best
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.index import Goal
from patchwork_doodle.search.solver.layouts import Atlas, Layout, needs_of
from patchwork_doodle.search.solver.moves import Move
from patchwork_doodle.search.solver.position import Position, State

IMPOSSIBLE = -1000  # a number of cells so low that no total with it can be the best
LAST_ROUND = ROUND_COUNT - 1


class Question(NamedTuple):
    """Whether some cells can be coloured in time from a state, and with how many cells at most."""

    start: State
    needs: tuple[Bitboard, ...]
    counts_cells: bool = True
    granted: int = 0  # cells that count without being drawn


@dataclass(slots=True)
class Bounds:
    reached: int = IMPOSSIBLE  # the most cells of any answer found
    most: int = CELL_COUNT  # no answer has more
    width: int = 0  # of the widest beam that overflowed
    times_asked: int = 0


@dataclass(slots=True)
class Case:
    """A layout being searched. It is impossible if any of its easier questions is."""

    layout: Layout
    whole: Question
    areas_alone: tuple[Question, ...]
    last_round_alone: Question
    width: int


class Proofs:
    def __init__(self, position: Position, atlas: Atlas, best: Best, budget: StepBudget) -> None:
        self._position, self._atlas, self._best, self._budget = position, atlas, best, budget
        self._bounds: defaultdict[Question, Bounds] = defaultdict(Bounds)
        self._ruled_out: set[tuple[int, Bitboard]] = set()

    def is_possible(self, end: int, area: Bitboard) -> bool:
        """False if it is proven that the area cannot be coloured by the end of that round."""
        return (end, area) not in self._ruled_out

    def open_case(self, layout: Layout, width: int) -> Case:
        start, slots, atlas = self._position.start, self._position.slots, self._atlas
        first, second, third = (min(atlas.images(area)) for area in layout)
        alone = (
            Question(start, needs_of((first, 0, 0)), counts_cells=False),
            Question(start, needs_of((0, second, 0)), counts_cells=False),
            Question(start, needs_of((0, 0, third))),
        )
        # The last round's cards must fit outside the second area, even if all the others fit.
        late_hand = sum(1 << at for at, slot in enumerate(slots) if slot.round == LAST_ROUND)
        outside = start._replace(white=start.white & ~second, hand=late_hand)
        last = Question(outside, (0,) * ROUND_COUNT, granted=self._position.areas[-2])
        self._budget.spent += 30
        return Case(layout, Question(start, needs_of(layout)), alone, last, width)

    def most_cells(self, case: Case) -> int:
        """An upper bound on the new cells that a game with this layout can colour."""
        questions = (case.whole, case.last_round_alone, *case.areas_alone)
        most = min(self._position.most_cells, *(self._bounds[it].most for it in questions))
        return most if most >= case.whole.needs[-1].bit_count() else IMPOSSIBLE

    def examine(self, case: Case, base: int) -> bool:
        """Look for a game that beats the best. False if a wider beam would tell nothing more."""
        first, second, third = case.areas_alone
        # The later areas are seldom the obstacle, so they are tried alone only once they recur.
        easier = (first, 0), (case.last_round_alone, 0), (second, 1), (third, 1)
        for question, patience in easier:
            bounds = self._bounds[question]
            bounds.times_asked += 1
            wanted = self._wanted(case, base)
            if bounds.times_asked > patience and self.most_cells(case) >= wanted:
                self._try_easier(question, wanted, case.width)
        for end, question in enumerate(case.areas_alone):
            if self._bounds[question].most < question.needs[-1].bit_count():
                self._ruled_out.update((end, it) for it in self._atlas.images(case.layout[end]))
        self._budget.spent += 30
        wanted = self._wanted(case, base)
        return self.most_cells(case) >= wanted and self._try_whole(case, base)

    def _wanted(self, case: Case, base: int) -> int:
        """The fewest new cells with which the layout beats the best game."""
        return max(self._best.total + 1 - base, case.whole.needs[-1].bit_count())

    def _try_easier(self, question: Question, wanted: int, width: int) -> None:
        bounds = self._bounds[question]

        def stop_at_first(moves: list[Move]) -> None:
            if question.granted:
                bounds.reached = question.granted + sum(move.board.bit_count() for move in moves)
            else:
                bounds.reached = self._best.offer(moves)

        if bounds.reached < (wanted if question.counts_cells else 0):
            self._search(question, wanted, width, stop_at_first)

    def _try_whole(self, case: Case, base: int) -> bool:
        def ask_for_more(moves: list[Move]) -> int:
            self._best.offer(moves)
            return self._wanted(case, base)

        outcome = self._search(case.whole, self._wanted(case, base), case.width, ask_for_more)
        return outcome is BeamEnd.OVERFLOWED

    def _search(self, question: Question, wanted: int, width: int, judge: Judge) -> BeamEnd:
        bounds = self._bounds[question]
        if bounds.width >= width:
            return BeamEnd.OVERFLOWED
        goal = Goal(question.needs, wanted - question.granted if question.counts_cells else None)
        beam = Beam(self._position, question.start, goal, width, self._budget)
        outcome = beam.run(judge)
        if outcome is BeamEnd.OVERFLOWED:
            bounds.width = width
        elif outcome is BeamEnd.EXHAUSTED:
            bounds.most = question.granted + beam.cell_count - 1
        return outcome

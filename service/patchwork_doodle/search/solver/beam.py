"""A beam search for one goal. If no state was ever dropped, its failure is a proof."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.search.solver.boards import Numbers
from patchwork_doodle.search.solver.branching import Brancher
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.index import Goal
from patchwork_doodle.search.solver.moves import Move
from patchwork_doodle.search.solver.position import Position, State
from patchwork_doodle.search.solver.states import (
    MISSING,
    MOVE,
    NO_MOVE,
    PARENT,
    States,
    best_first,
    first_states,
)

# Takes moves that meet the goal. Answers the number of cells to aim for next, or None to stop.
Judge = Callable[[list[Move]], int | None]

BATCH_WORDS = 20_000  # words of move bitsets handled at once: this bounds memory, and suits a cache
POOL_SIZE = 70_000  # children are thinned out when so many wait
MAX_JUDGED = 8  # in one level


class BeamEnd(Enum):
    STOPPED = auto()  # by the judge
    EXHAUSTED = auto()  # proof that nothing reaches the beam's last `cell_count`
    OVERFLOWED = auto()  # states were dropped, for lack of width or of steps
    UNREWARDED = auto()  # the goal was met, but the judge saw no gain in it


class Beam:
    def __init__(
        self, position: Position, start: State, goal: Goal, width: int, budget: StepBudget
    ) -> None:
        self._table, self._start, self._width, self._budget = position.table, start, width, budget
        self._brancher = Brancher(position, start, goal)
        self._trail: list[NDArray[np.int32]] = []  # each level's parents and moves
        self._outcome = BeamEnd.EXHAUSTED
        self.cell_count = goal.cell_count or 0
        budget.spent += 350 + len(position.table) // 50 + 3 * self._brancher.index.word_count

    def run(self, judge: Judge) -> BeamEnd:
        """Go level by level, a move or a white cell at a time, until no state is left."""
        states = first_states(self._start, self.cell_count)
        while states.shape[1]:
            done = self._brancher.done(states)
            if len(done) and not self._report(states, done, judge):
                return BeamEnd.STOPPED
            states = self._thin_out(states)
            self._trail.append(states[[PARENT, MOVE]].astype(np.int32))
            states = self._next_level(states)
        return self._outcome

    def _report(self, states: States, done: Numbers, judge: Judge) -> bool:
        """Shows the judge the best states that meet the goal. False if it says to stop."""
        for column in done[np.argsort(states[MISSING, done], kind="stable")][:MAX_JUDGED]:
            if states[MISSING, column] > 0:
                break
            wanted = judge(self._moves_to(states[:, column]))
            if wanted is None:
                return False
            states[MISSING] += wanted - self.cell_count
            self.cell_count = wanted
        # Only under `largest_rectangle`, where a long area can displace the one aimed for.
        unrewarded = done[states[MISSING, done] <= 0]
        states[MISSING, unrewarded] = 1
        if len(unrewarded) and self._outcome is BeamEnd.EXHAUSTED:
            self._outcome = BeamEnd.UNREWARDED
        return True

    def _thin_out(self, states: States) -> States:
        states = states.take(np.flatnonzero(self._brancher.slack(states).is_viable), axis=1)
        states, overflowed = best_first(states, self._width)
        if overflowed:
            self._outcome = BeamEnd.OVERFLOWED
        return states

    def _next_level(self, states: States) -> States:
        index = self._brancher.index
        if not len(index.kinds):
            return states[:, :0]
        batch_size = max(1, BATCH_WORDS // index.word_count)
        # A beam that has overflowed can prove nothing, so only its best states try optional cuts.
        cutters = self._width // (8 if self._outcome is BeamEnd.OVERFLOWED else 1)
        pool = [states[:, :0]]
        for first in range(0, states.shape[1], batch_size):
            if self._budget.left <= 0:
                self._outcome = BeamEnd.OVERFLOWED
                return states[:, :0]
            if sum(part.shape[1] for part in pool) > POOL_SIZE:
                pool = [self._thin_out(np.concatenate(pool, axis=1))]
            batch = states[:, first : first + batch_size]
            pool.append(self._brancher.children(batch, first, cutters))
            words = 80 + 3 * index.whole_words + index.word_count
            self._budget.spent += 350 + batch.shape[1] * words // 150 + pool[-1].shape[1] // 9
        return np.concatenate(pool, axis=1)

    def _moves_to(self, state: Numbers) -> list[Move]:
        parent, columns = state[PARENT], [state[MOVE]]
        for level in reversed(self._trail):
            parent, column = level[:, parent]
            columns.append(column)
        return [self._table[column] for column in reversed(columns) if column != NO_MOVE]

"""The best game found so far."""

import numpy as np

from patchwork_doodle.search.solver.boards import perimeter, to_boards
from patchwork_doodle.search.solver.budget import StepBudget
from patchwork_doodle.search.solver.moves import Move
from patchwork_doodle.search.solver.position import Position


class Best:
    def __init__(self, position: Position, budget: StepBudget) -> None:
        self._position, self._budget = position, budget
        self.moves: list[Move] = []
        self.total = position.total([])
        self.offer([])

    def offer(self, moves: list[Move]) -> int:
        """Completes a partial game, and keeps it if it beats the best. Returns its new cells."""
        moves = list(moves)
        while True:
            # Under `largest_rectangle` one more patch can cost points, so each stage is scored.
            total = self._position.total(moves)
            if total > self.total:
                self.total, self.moves = total, list(moves)
            move = self._snuggest_move(moves)
            if move is None:
                return sum(move.board.bit_count() for move in moves)
            moves.append(move)

    def _snuggest_move(self, moves: list[Move]) -> Move | None:
        """A large move that fits tightly. It prefers early rounds, and moves with no action."""
        table, state = self._position.table, self._position.after(moves)
        columns = np.flatnonzero(table.playable(*state))
        self._budget.spent += 110 + len(table) // 200 + len(columns) // 50
        if not len(columns):
            return None
        delay = table.round[columns] + table.cuts[columns] + table.neighbours[columns]
        outline = perimeter(to_boards([state.white]) ^ table.boards.take(columns, axis=1))
        return table[int(columns[np.argmin(outline - table.size[columns] + 10 * delay)])]

"""An unfinished game as the search sees it, under one set of action limits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import FULL, Bitboard, cells_of, count_empty
from patchwork_doodle.rules.options import ROUND_COUNT, TurnAction
from patchwork_doodle.rules.scoring import game_total, score_round
from patchwork_doodle.search.solver.hands import Hands, most_areas, most_cells
from patchwork_doodle.search.solver.moves import Move, MoveTable
from patchwork_doodle.search.solver.slots import ActionLimits, open_slots


class State(NamedTuple):
    """`hand` has a bit for each slot not yet used; `cuts` and `neighbours` are the uses left."""

    white: Bitboard
    hand: int
    cuts: int
    neighbours: int


class Position:
    def __init__(self, game: Game, limits: ActionLimits) -> None:
        self.game = game
        self.slots = open_slots(game, limits)
        self.first_round = len(game.rounds)
        self.areas = most_areas(self.slots, limits.neighbours)
        whole_hand = (1 << len(self.slots)) - 1
        self.start = State(FULL & ~game.grid, whole_hand, limits.cuts, limits.neighbours)
        self.table = MoveTable(game.grid, self.slots)
        # The white cells that might be coloured by the end of each round.
        self.reach = [
            self.table.cells_in_reach(end) if self.table.is_complete else self.start.white
            for end in range(ROUND_COUNT)
        ]
        self.most_cells = most_cells(self.slots, limits, self.reach[-1].bit_count())

    @cached_property
    def hands(self) -> Hands:
        return Hands(self.slots, self.start.neighbours)

    def after(self, moves: Iterable[Move]) -> State:
        white, hand, cuts, neighbours = self.start
        for move in moves:
            white ^= move.board
            hand ^= 1 << self._first_twin(hand, move)
            cuts -= move.piece.cuts
            neighbours -= move.piece.neighbours
        return State(white, hand, cuts, neighbours)

    def total(self, moves: Sequence[Move]) -> int:
        """The game's total, if these moves are made and every other turn is passed."""
        grid: Bitboard = self.game.grid
        scores = [result.score for result in self.game.rounds]
        for end in range(self.first_round, ROUND_COUNT):
            grid |= sum(move.board for move in moves if self.slots[move.slot].round == end)
            scores.append(score_round(grid, self.game.rules.scoring).score)
        return game_total(scores, count_empty(grid))

    def turns(self, moves: Iterable[Move]) -> tuple[Turn, ...]:
        """The rest of the game, written down."""
        turns = {slot.turn: Turn(player=slot.player) for slot in self.slots if not slot.is_shade}
        hand = self.start.hand
        for move in moves:
            index = self._first_twin(hand, move)
            hand ^= 1 << index
            slot, cells = self.slots[index], cells_of(move.board)
            turn = turns[slot.turn]
            if slot.is_shade:
                turns[slot.turn] = replace(turn, shade=(*turn.shade, *cells))
            else:
                actions: list[TurnAction] = ["neighbour"] * move.piece.neighbours
                actions += ["cut"] * move.piece.cuts
                turns[slot.turn] = replace(turn, cells=cells, actions=tuple(actions))
        return tuple(turns.values())

    def _first_twin(self, hand: int, move: Move) -> int:
        """The slot of the hand that the move uses up."""
        kind = self.slots[move.slot]
        return next(
            index
            for index, slot in enumerate(self.slots)
            if hand >> index & 1 and slot.round == kind.round and slot.pieces == kind.pieces
        )

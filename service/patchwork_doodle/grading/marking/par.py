"""Par: what a simple player scores on a deal, packing into a corner and never looking ahead.

It uses whole numbers and nothing learned, so that it is the same on any machine.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from patchwork_doodle.grading.judging.credit import counted_total
from patchwork_doodle.grading.judging.moves import quilt_of
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import FULL, STRIDE, Bitboard, bit_indices, cells_of
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, Rules, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import anchors, fits
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.rules.shapes import Shape, orientations
from patchwork_doodle.search.pausing import let_others_run

_SHORTLIST = 24  # of the free placements nearest to the corner


class _Habit(NamedTuple):
    """How a player weighs a cell's distance from the corner against a ragged edge."""

    distance: Callable[[int, int], int]
    edge_cost: int


_HABITS = (
    _Habit(lambda row, column: row + column, 2),
    _Habit(lambda row, column: row + column, 4),
    _Habit(lambda row, column: 4 * max(row, column) + row + column, 3),
    _Habit(lambda row, column: max(row, column) ** 2, 8),
    _Habit(lambda row, column: row**2 + column**2, 12),
)


@lru_cache(maxsize=256)
def par(deal: Deal, rules: Rules, start: Patch | None, turn_count: int = TURN_COUNT) -> int:
    """The median total of the five games after so many turns."""
    games = _games(deal, rules, start)
    ends = ([game.grid_after(min(end, turn_count)) for end in ROUND_ENDS] for game in games)
    return median_low(counted_total(each, turn_count, rules.scoring) for each in ends)


@lru_cache(maxsize=64)
def _games(deal: Deal, rules: Rules, start: Patch | None) -> tuple[Quilt, ...]:
    """Plays the deal once with each habit. The deal must have no violations."""
    return tuple(_play(deal, rules, start, habit) for habit in _HABITS)


def _play(deal: Deal, rules: Rules, start: Patch | None, habit: _Habit) -> Quilt:
    """One whole game by the simple player."""
    let_others_run()
    game, turns = Game.begin(deal, rules), []
    if start:
        game = game.with_start(start, cells_of(_pack(0, [start.shape], habit)))
    opening = game.grid
    for offer in offers_by_card(deal, rules.mode):
        turns.append(_with_shade(game, _draw(game, offer, habit)))
        game = game.play(turns[-1])
    return quilt_of(turns, opening)


def _draw(game: Game, offer: Offer, habit: _Habit) -> Turn:
    """The card if it fits; failing that a neighbour; failing that a piece of the card."""
    cards = [card.shape for card in offer.patches]
    actions: tuple[TurnAction, ...] = ()
    board = _pack(game.grid, cards, habit)
    if not board and game.uses_left("neighbour"):
        actions = ("neighbour",)
        board = _pack(game.grid, [card.shape for card in offer.neighbours], habit)
    if not board and game.uses_left("cut"):
        actions = ("cut",)
        pieces = {piece for card in cards for piece in cut_pieces(card, game.rules.cut)}
        board = _pack(game.grid, pieces, habit)
    return Turn(cells_of(board), actions) if board else Turn()


def _pack(grid: Bitboard, shapes: Iterable[Shape], habit: _Habit) -> Bitboard:
    """Where the largest shape that fits goes best; 0 if none fits."""
    for shape in sorted(shapes, key=lambda shape: (-shape.bit_count(), shape)):
        if fits(grid, shape):
            free = (entry for entry in _by_distance(shape, habit) if not entry[1] & grid)
            return min(
                (distance + habit.edge_cost * _open_edges(grid | board), distance, board)
                for distance, board in islice(free, _SHORTLIST)
            )[-1]
    return 0


@lru_cache(maxsize=160)
def _by_distance(shape: Shape, habit: _Habit) -> list[tuple[int, Bitboard]]:
    distances = {index: habit.distance(*divmod(index, STRIDE)) for index in bit_indices(FULL)}
    return sorted(
        (sum([distances[corner + cell] for cell in cells]), lying << corner)
        for lying in orientations(shape)
        for cells in [list(bit_indices(lying))]
        for corner in bit_indices(anchors(0, lying))
    )


def _open_edges(grid: Bitboard) -> int:
    """The edges between a coloured cell and a white one."""
    shifted = (grid << 1, grid >> 1, grid << STRIDE, grid >> STRIDE)
    return sum((beside & FULL & ~grid).bit_count() for beside in shifted)


def _with_shade(game: Game, turn: Turn) -> Turn:
    """At a round's end, shade where that raises the score; on the last turn, in any case."""
    number = game.turns_played + 1
    if number not in ROUND_ENDS or not game.uses_left("shade"):
        return turn
    after = game.play(turn)
    grid, scoring = int(after.grid), game.rules.scoring
    for _ in range(after.uses_left("shade")):
        white = [1 << index for index in bit_indices(FULL ^ grid)]
        scores = [score_round(grid | cell, scoring).score for cell in white]
        if white and (number == TURN_COUNT or max(scores) > score_round(grid, scoring).score):
            grid |= white[scores.index(max(scores))]
    return replace(turn, shade=cells_of(grid ^ after.grid))

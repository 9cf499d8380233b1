"""Par: what a simple player scores on a deal, packing into a corner and never looking ahead.

Grades rest on it, so it is frozen: any change here needs a new `GRADER_VERSION`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from statistics import median_low

from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import FULL, Bitboard, bit_indices, cells_of
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND, Rules, TurnAction
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.rules.shapes import Shape

Distance = Callable[[int, int], int]

# Five ideas of how far a cell is from the corner, one for each game.
_DISTANCES: tuple[Distance, ...] = (
    lambda row, column: 20 * max(row, column) + row + column,
    lambda row, column: max(row, column) ** 2,
    lambda row, column: 2 ** max(row, column),
    lambda row, column: row * row + column * column,
    lambda row, column: row**3 + column**3,
)


@lru_cache(maxsize=64)
def par(deal: Deal, rules: Rules, start: Patch | None = None) -> int | None:
    """The median of the five games' totals. None unless the deal is whole."""
    offers = offers_by_card(deal, rules.mode)
    if len(offers) < TURN_COUNT:
        return None
    totals = []
    for distance in _DISTANCES:
        game = Game.begin(deal, rules)
        if start:
            game = game.with_start(start, cells_of(_nearest(0, [start.shape], distance)))
        for offer in offers:
            game = game.play(_with_shade(game, _draw(game, offer, distance)))
        totals.append(game.total or 0)
    return median_low(totals)


def _draw(game: Game, offer: Offer, distance: Distance) -> Turn:
    """The card if it fits; failing that a neighbour; failing that a piece of the card."""
    cards = [card.shape for card in offer.patches]
    actions: tuple[TurnAction, ...] = ()
    board = _nearest(game.grid, cards, distance)
    if not board and game.uses_left("neighbour"):
        actions = ("neighbour",)
        board = _nearest(game.grid, [card.shape for card in offer.neighbours], distance)
    if not board and game.uses_left("cut"):
        actions = ("cut",)
        pieces = {piece for card in cards for piece in cut_pieces(card, game.rules.cut)}
        board = _nearest(game.grid, pieces, distance)
    return Turn(cells_of(board), actions) if board else Turn()


def _nearest(grid: Bitboard, shapes: Iterable[Shape], distance: Distance) -> Bitboard:
    """The largest shape that fits, as near to the corner as it goes; 0 if none fits."""
    for shape in sorted(shapes, key=lambda shape: (-shape.bit_count(), shape)):
        if fits(grid, shape):
            return next(board for board in _by_distance(shape, distance) if not board & grid)
    return 0


@lru_cache(maxsize=256)
def _by_distance(shape: Shape, distance: Distance) -> list[Bitboard]:
    def remoteness(board: Bitboard) -> tuple[int, Bitboard]:
        return sum(distance(*cell) for cell in cells_of(board)), board

    return sorted(placement_boards(0, shape), key=remoteness)


def _with_shade(game: Game, turn: Turn) -> Turn:
    """At a round's end, shade where that raises the score; on the last turn, in any case."""
    number = game.turns_played + 1
    if number % TURNS_PER_ROUND or not game.uses_left("shade"):
        return turn
    after = game.play(turn)
    grid, scoring = int(after.grid), game.rules.scoring
    for _ in range(after.uses_left("shade")):
        white = [1 << index for index in bit_indices(FULL ^ grid)]
        scores = [score_round(grid | cell, scoring).score for cell in white]
        if white and (number == TURN_COUNT or max(scores) > score_round(grid, scoring).score):
            grid |= white[scores.index(max(scores))]
    return replace(turn, shade=cells_of(grid ^ after.grid))

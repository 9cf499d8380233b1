"""The turn of a finished game where another placement would have helped most.

"Would have helped" is meant strictly. That one patch is drawn elsewhere, every other turn stays
just as the pupil drew it, and the referee finds the game still legal and its total higher.

So this is hindsight, and it misses a gain that needs later patches to move as well.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from patchwork_doodle.rules.game import Game, Turn, cards_for
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of, count_empty
from patchwork_doodle.rules.options import ROUND_ENDS
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.records import Record, positions, replay
from patchwork_doodle.rules.scoring import game_total, score_round
from patchwork_doodle.rules.shapes import trim

CLEAR_GAIN = 3  # points: less is not worth a pupil's attention


@dataclass(frozen=True, slots=True)
class TurningPoint:
    turn_number: int
    played: Turn
    better: Turn
    gain: int


def turning_point(record: Record) -> TurningPoint | None:
    """None unless the game is finished and legal, and one change gains `CLEAR_GAIN` or more."""
    end, violations = replay(record)
    if violations or end.total is None:
        return None
    games = positions(record)
    changes = (
        (_total_if_moved(games, index, board_of(turn.cells), board), index, board)
        for index, turn in enumerate(record.turns)
        for board in _other_placements(games[index], turn, end.grid)
    )
    # Of equal gains the latest turn wins: less hindsight was needed to see it.
    total, index, board = max(changes, default=(end.total, 0, 0))
    if total - end.total < CLEAR_GAIN:
        return None

    played = record.turns[index]
    better = replace(played, cells=cells_of(board), actions=played.actions if played.cells else ())
    turns = (*record.turns[:index], better, *record.turns[index + 1 :])
    if replay(replace(record, turns=turns)).game.total != total:
        raise AssertionError(f"The referee disagrees about turn {index + 1}.")
    return TurningPoint(index + 1, played, better, total - end.total)


def _other_placements(game: Game, turn: Turn, last_grid: Bitboard) -> Iterator[Bitboard]:
    """Where this turn's patch, or the card that it passed, fits without moving any other turn."""
    drawn = board_of(turn.cells)
    cards = cards_for(game, Turn(player=turn.player))
    for shape in [trim(drawn)] if drawn else [card.shape for card in cards]:
        yield from placement_boards(last_grid & ~drawn, shape)


def _total_if_moved(games: Sequence[Game], index: int, drawn: Bitboard, moved: Bitboard) -> int:
    round_ends = [
        games[played].grid & ~drawn | moved if played > index else games[played].grid
        for played in ROUND_ENDS
    ]
    scores = (score_round(grid, games[0].rules.scoring).score for grid in round_ends)
    return game_total(scores, count_empty(round_ends[-1]))

"""A game as it is written down, which may hold anything, and the position that it leads to."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError, Violation
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import BASE_RULES, Rules
from patchwork_doodle.rules.patches import Patch


class Start(NamedTuple):
    patch: Patch
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Record:
    deal: Deal
    rules: Rules = BASE_RULES
    turns: tuple[Turn, ...] = ()
    start: Start | None = None


class Replay(NamedTuple):
    game: Game
    violations: tuple[Violation, ...]


def positions(record: Record) -> tuple[Game, ...]:
    """The game before each turn, and after the last. Raises `IllegalMoveError`."""
    game = Game.begin(record.deal, record.rules)
    opening = game.with_start(*record.start) if record.start else game
    return tuple(accumulate(record.turns, Game.play, initial=opening))


def replay(record: Record) -> Replay:
    """The game after its last legal turn, and the faults of the next turn, or else of the deal."""
    game = Game.begin(record.deal, record.rules)
    try:
        if record.start:
            game = game.with_start(*record.start)
        for turn in record.turns:
            game = game.play(turn)
    except IllegalMoveError as error:
        return Replay(game, error.violations)
    return Replay(game, game.schedule.violations)

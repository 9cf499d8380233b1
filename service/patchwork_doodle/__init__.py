"""A referee for Patchwork Doodle. These names are the library; every submodule is private."""

from patchwork_doodle.library import (
    grade,
    list_placements,
    score_batch,
    score_game,
    score_round,
    validate_placement,
)
from patchwork_doodle.locales import explain
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError, PatchworkError
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import Grid
from patchwork_doodle.rules.options import Rules
from patchwork_doodle.rules.patches import Patch

__all__ = [
    "Deal",
    "Game",
    "Grid",
    "IllegalMoveError",
    "Patch",
    "PatchworkError",
    "Rules",
    "Turn",
    "explain",
    "grade",
    "list_placements",
    "score_batch",
    "score_game",
    "score_round",
    "validate_placement",
]

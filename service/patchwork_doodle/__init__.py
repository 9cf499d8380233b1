"""A referee for Patchwork Doodle. These names are the library; every submodule is private."""

from typing import TYPE_CHECKING

from patchwork_doodle.locales import explain
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.faults import IllegalMoveError, PatchworkError
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import Grid
from patchwork_doodle.rules.options import Rules
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import list_placements
from patchwork_doodle.rules.scoring import score_round

if TYPE_CHECKING:
    from patchwork_doodle.rules.batch import score_batch
else:

    def __getattr__(name):
        # Only batches need numpy, and the command must limit its threads before it is imported.
        if name != "score_batch":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from patchwork_doodle.rules.batch import score_batch

        return score_batch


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
    "list_placements",
    "score_batch",
    "score_round",
]

"""A good next turn for a player, and afterwards the turn that mattered most."""

from patchwork_doodle.search.hints.player import Hint, hint
from patchwork_doodle.search.hints.turning_points import TurningPoint, turning_point

__all__ = ["Hint", "TurningPoint", "hint", "turning_point"]

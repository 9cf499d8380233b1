"""A good next turn for a player, and afterwards the turn that mattered most.

A hint uses only what the player sees. It expects the rest of the classroom deck, or any card once
it has seen one that a single deck cannot supply. It lists a pass and the tightest placements, and a
small network forecasts the points still to come after each. It then looks ahead from the best
eight: over the next card, up to three rolls, or a team's round. The reason is chosen afterwards.

The network knows only the classroom deck. After any change to `features`, train it again with
`bench/train_hints.py`.
"""

from patchwork_doodle.search.hints.player import Hint, hint
from patchwork_doodle.search.hints.turning_points import TurningPoint, turning_point

__all__ = ["Hint", "TurningPoint", "hint", "turning_point"]

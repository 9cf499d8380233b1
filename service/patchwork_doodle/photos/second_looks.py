"""Shows an unclear square to the network several times, slightly moved, and averages the answers.

The network's mistakes change with where a number lies in its square.
"""

import cv2
import numpy as np

from patchwork_doodle.photos.network import Scores, look_at, nats
from patchwork_doodle.photos.results import Picture
from patchwork_doodle.photos.squares import SQUARE

_CLEAR_MARGIN = nats(5)  # more looks hardly ever change such a square
# The top, left and side of each further look: two a pixel aside, and a close-up from each corner.
_WINDOWS = (
    *((at, at, SQUARE) for at in (-1, 1)),
    *((top, left, SQUARE - 4) for top in (0, 4) for left in (0, 4)),
)


def look_closely(squares: Picture) -> Scores:
    """As `look_at`, but an unclear square gets the mean of several looks."""
    seen = look_at(squares)
    second, best = np.sort(seen[:, :-1], axis=1)[:, -2:].T
    unclear = np.minimum(best - second, np.abs(seen[:, -1])) < _CLEAR_MARGIN
    if unclear.any():
        further = sum(look_at(_through(window, squares[unclear])) for window in _WINDOWS)
        seen[unclear] = (seen[unclear] + further) // (1 + len(_WINDOWS))
    return seen


def _through(window: tuple[int, int, int], squares: Picture) -> Picture:
    top, left, side = window
    rows, columns = (np.arange(first, first + side).clip(0, SQUARE - 1) for first in (top, left))
    parts = squares.take(rows, axis=1).take(columns, axis=2)
    size = SQUARE, SQUARE
    return np.stack(
        [cv2.resize(part, size, interpolation=cv2.INTER_LINEAR_EXACT) for part in parts]
    )

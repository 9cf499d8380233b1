"""Looking again at what is not plain, for the network's mistakes change with a number's place."""

from itertools import product

import numpy as np

from patchwork_doodle.photos.network import Scores, look_at
from patchwork_doodle.photos.results import Picture
from patchwork_doodle.photos.symbols import nats

_PLAIN = nats(5)  # more looks hardly ever change such a square
_TRIM = 4  # pixels


def look_closely(squares: Picture) -> Scores:
    """As `look_at`, but an unclear square is averaged with a close-up from each of its corners."""
    import cv2

    seen = look_at(squares)
    second, best = np.sort(seen[:, :-1], axis=1)[:, -2:].T
    unclear = np.minimum(best - second, np.abs(seen[:, -1])) < _PLAIN
    if unclear.any():
        side = squares.shape[1]
        looks = [seen[unclear]]
        for y, x in product((0, _TRIM), repeat=2):
            parts = squares[unclear, y : y + side - _TRIM, x : x + side - _TRIM]
            close_ups = [
                cv2.resize(part, (side, side), interpolation=cv2.INTER_LINEAR_EXACT)
                for part in parts
            ]
            looks.append(look_at(np.stack(close_ups)))
        seen[unclear] = np.sum(looks, axis=0) // len(looks)
    return seen

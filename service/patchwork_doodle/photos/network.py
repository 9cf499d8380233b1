"""The small convolutional network that says what one square holds.

Every weight and activation is a whole number, held in floats wide enough to add them exactly. So
the order in which a machine's matrix routine adds them cannot change an answer.
`bench/photos/train.py` makes the weights; docs/photos.md credits what they were trained on.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from patchwork_doodle.photos.results import Picture

# White; coloured with no number; a number; the start patch; a minus; any other writing.
CLASSES = (".", "x", *map(str, range(19)), "S", "-", "?")
# Each layer's kernel, stride, padding and outputs. The last output says whether there is a star.
LAYERS = (
    (4, 2, 1, 24),
    (3, 2, 1, 48),
    (3, 1, 1, 48),
    (3, 2, 1, 96),
    (3, 1, 0, 96),
    (3, 1, 0, 160),
    (1, 1, 0, len(CLASSES) + 1),
)
UNIT = 256  # an activation of 1
WEIGHT_UNIT = 2**16  # a weight of 1, once it is multiplied by its output's scale
MID_GREY, CONTRAST = 176, 4  # a pixel becomes (pixel - MID_GREY) * CONTRAST

Scores = NDArray[np.int64]


def look_at(squares: Picture) -> Scores:
    """For each square, the log odds of each class and then of a star, in `UNIT`s."""
    values = (squares.astype(np.float64) - MID_GREY) * CONTRAST
    for index, (kernel, stride, padding, _) in enumerate(LAYERS):
        weights, biases = _weights()[index]
        if index:
            values = np.maximum(values, 0)
        padded = np.pad(values, [(0, 0), (padding, padding), (padding, padding), (0, 0)])
        windows = sliding_window_view(padded, (kernel, kernel), axis=(1, 2))[:, ::stride, ::stride]
        rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(weights))
        values = np.floor(rows @ weights / WEIGHT_UNIT + biases).reshape(*windows.shape[:3], -1)
    return values.reshape(len(squares), -1).astype(np.int64)


@cache
def _weights() -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as saved:
        return [
            (
                saved[f"weights_{index}"].astype(np.float64) * saved[f"scales_{index}"],
                saved[f"biases_{index}"].astype(np.float64),
            )
            for index in range(len(LAYERS))
        ]

"""The small convolutional network that says what one square holds.

Every weight and activation is a whole number, held in floats wide enough to add them exactly. So
the order in which a machine's matrix routine adds them cannot change an answer.
`bench/photos/train.py` makes the weights; docs/photos.md credits what they were trained on.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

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

_EXACT_IN_FLOAT32 = 2**24

Scores = NDArray[np.int64]
_Floats = NDArray[np.floating]


class _Layer(NamedTuple):
    kernel: int
    stride: int
    padding: int
    weights: _Floats
    scales: _Floats
    biases: _Floats
    gain: float
    """No sum of products is more than this many times the greatest input."""

    def apply(self, values: _Floats) -> _Floats:
        # Narrow floats are quicker, and will do wherever they are exact.
        is_small = max(values.max(), -values.min()) * self.gain <= _EXACT_IN_FLOAT32
        count, side, _, depth = values.shape
        wide, inner = side + 2 * self.padding, slice(self.padding, self.padding + side)
        padded = np.zeros((count, wide, wide, depth), np.float32 if is_small else np.float64)
        padded[:, inner, inner] = values
        every = sliding_window_view(padded, (self.kernel, self.kernel), axis=(1, 2))
        windows = every[:, :: self.stride, :: self.stride]
        rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(self.weights))
        sums = (rows @ self.weights).astype(np.float64, copy=False)
        sums *= self.scales
        sums += self.biases
        return np.floor(sums, out=sums).reshape(*windows.shape[:3], -1)


def nats(amount: float) -> int:
    """Odds of e to this power, as a score."""
    return round(amount * UNIT)


def look_at(squares: Picture) -> Scores:
    """For each square, the log odds of each class and then of a star, in `UNIT`s."""
    first, *others = _layers()
    values = first.apply((squares.astype(np.float32) - MID_GREY) * CONTRAST)
    for layer in others:
        values = layer.apply(np.maximum(values, 0, out=values))
    return values[:, 0, 0].astype(np.int64)


@cache
def _layers() -> list[_Layer]:
    layers = []
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as saved:
        for index, (kernel, stride, padding, _) in enumerate(LAYERS):
            weights = saved[f"weights_{index}"].astype(np.float32)
            scales = saved[f"scales_{index}"] / WEIGHT_UNIT
            biases = saved[f"biases_{index}"].astype(np.float64)
            gain = float(np.abs(weights).sum(axis=0).max())
            layers.append(_Layer(kernel, stride, padding, weights, scales, biases, gain))
    return layers

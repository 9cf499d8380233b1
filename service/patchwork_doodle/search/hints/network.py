"""A small network for each round, which forecasts the points still to come.

All its numbers are whole, and small enough that every sum is exact in a 32-bit float. So the
forecast is the same on any machine, in whatever order BLAS adds.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from patchwork_doodle.rules.options import ROUND_COUNT, TURNS_PER_ROUND
from patchwork_doodle.search.hints.boards import Exact, Small
from patchwork_doodle.search.hints.features import ON

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

# The whole numbers that stand for 1.
POINT = 64  # in a forecast
UNIT = 128  # in a hidden layer
WEIGHT_UNIT = 256

CEILING = 8 * UNIT  # of a hidden layer
_LAYER_COUNT = 3

Layer = tuple[Exact, Exact]  # weights and biases
Network = Sequence[Sequence[Layer]]


def forecast(network: Network, turns_played: int, features: Small) -> Exact:
    """By next card and position, the points still to come, in `POINT`s."""
    signals, unit = features.astype(np.float32), ON
    for depth, (weights, biases) in enumerate(network[turns_played // TURNS_PER_ROUND]):
        if depth:
            np.clip(signals, 0, CEILING, out=signals)
        signals = weights @ signals
        signals *= UNIT / (unit * WEIGHT_UNIT)  # a power of two, so nothing is rounded
        np.rint(signals, out=signals)
        signals += biases
        unit = UNIT
    return signals


@cache
def trained_network() -> Network:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        arrays = {name: array.astype(np.float32) for name, array in stored.items()}
    return [
        [
            (arrays[f"weights_{index}_{depth}"], arrays[f"biases_{index}_{depth}"])
            for depth in range(_LAYER_COUNT)
        ]
        for index in range(ROUND_COUNT)
    ]


def save_network(network: Network, path: Path) -> None:
    arrays = {
        f"{name}_{index}_{depth}": array.astype(np.int16)
        for index, layers in enumerate(network)
        for depth, layer in enumerate(layers)
        for name, array in zip(("weights", "biases"), layer, strict=True)
    }
    np.savez_compressed(path, allow_pickle=False, **arrays)

"""Hypothesis strategies for grids and shapes."""

import random

from hypothesis import strategies as st

from tests import reference


def _grid(seed, density):
    chance = random.Random(seed)
    return ["".join(".#"[chance.random() < density] for _ in range(9)) for _ in range(9)]


def _shape(seed, size):
    chance, shape = random.Random(seed), [(4, 4)]
    while len(shape) < size:
        (row, column), (down, right) = chance.choice(shape), chance.choice(reference.SIDES)
        cell = (row + down, column + right)
        if cell not in shape and min(cell) >= 0 and max(cell) < 9:
            shape.append(cell)
    return reference.text(shape)


seeds = st.integers(0, 10**9)
grids = st.builds(_grid, seeds, st.sampled_from([0, 0.05, 0.3, 0.6, 0.8, 0.9, 0.97, 1]))
shapes = st.builds(_shape, seeds, st.integers(1, 14))
scorings = st.sampled_from(["square", "rectangle", "largest_rectangle"])

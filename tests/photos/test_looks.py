"""More looks at the squares of made-up sheets."""

import numpy as np

from bench.photos.simulator import simulate
from patchwork_doodle.photos.looks import look_closely
from patchwork_doodle.photos.network import look_at
from patchwork_doodle.photos.symbols import nats
from patchwork_doodle.photos.views import view_sheets


def grid_of(kind):
    [view] = view_sheets(simulate(0, kind).picture, None)
    return view.grid


def test_only_unclear_squares_get_more_looks_and_each_on_its_own():
    squares = grid_of("harsh").squares
    once, closely = look_at(squares), look_closely(squares)
    second, best = np.sort(once[:, :-1], axis=1)[:, -2:].T
    is_plain = (best - second >= nats(5)) & (np.abs(once[:, -1]) >= nats(5))
    assert 0 < is_plain.sum() < len(squares)
    assert (once == closely).all(axis=1).tolist() == is_plain.tolist()
    assert look_closely(squares[::-1]).tolist() == closely[::-1].tolist()


def test_a_grey_copy_is_told_from_a_dim_photo():
    assert grid_of("grey").is_grey
    assert not grid_of("harsh").is_grey

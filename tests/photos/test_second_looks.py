"""What the network sees in the squares of made-up sheets."""

from importlib.resources import files
from itertools import product

import numpy as np

from bench.photos.simulator import simulate
from patchwork_doodle.photos.network import CONTRAST, LAYERS, MID_GREY, WEIGHT_UNIT, look_at, nats
from patchwork_doodle.photos.second_looks import look_closely
from patchwork_doodle.photos.views import view_sheets


def grid_of(kind):
    [view] = view_sheets(simulate(0, kind).picture, None)
    return view.grid


def in_whole_numbers(square, saved):
    values = (square.astype(np.int64) - MID_GREY) * CONTRAST
    for index, (kernel, stride, padding, _) in enumerate(LAYERS):
        weights = saved[f"weights_{index}"].astype(np.int64) * saved[f"scales_{index}"]
        padded = np.pad(values.clip(min=0) if index else values, [(padding,) * 2] * 2 + [(0, 0)])
        places = range(0, len(padded) - kernel + 1, stride)
        rows = [padded[y : y + kernel, x : x + kernel].ravel() for y, x in product(places, places)]
        values = rows @ weights // WEIGHT_UNIT + saved[f"biases_{index}"]
        values = values.reshape(len(places), len(places), -1)
    return values.ravel().tolist()


def test_the_network_is_exact_alone_and_in_company():
    written = grid_of("phone").squares[::12]
    stark = np.random.default_rng(1).choice(np.uint8([0, 255]), written[:3].shape)
    squares = np.concatenate([written, stark, np.zeros_like(written[:1])])
    with np.load(files("patchwork_doodle.photos") / "weights.npz") as saved:
        expected = [in_whole_numbers(square, saved) for square in squares]
    assert look_at(squares).tolist() == expected
    assert [look_at(square[None])[0].tolist() for square in squares] == expected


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

"""Measuring colour: in each cell, and across each side between two cells.

A cell's shade is the share of the paper's light that it takes, in red, green and blue. Pressing
harder lengthens that vector and hardly turns it, so its direction tells pencils apart.
"""

from typing import NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.photos.results import Picture
from patchwork_doodle.photos.sides import FIRST, SECOND, Floats
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE

_Pixel = TypeVar("_Pixel", bound=np.generic)

BEFORE, AFTER = slice(2, 6), slice(14, 18)
"""Of the 20 steps across a side, those in its first cell and in its second, clear of the line."""

_CELL = 32  # pixels
_INSIDE = slice(5, _CELL - 5)  # clear of the printed lines, and of most stray colour
_HALF = _CELL // 2 - _INSIDE.start
_USUAL_SHADE = 0.6  # of a coloured cell, in the channel where it takes most
_PEN = np.ones((5, 5), np.uint8)  # wider than the stroke of a number
_PLACES = np.stack(np.divmod(np.arange(CELL_COUNT), SIDE), axis=1)
_DISTANCES = np.linalg.norm(_PLACES[:, None] - _PLACES, axis=2)
_NEARNESS = (_DISTANCES > 0) / (1 + _DISTANCES**2) ** 1.5


class Colours(NamedTuple):
    """What each cell looks like, with any writing left out."""

    mean: Floats
    palest: Floats
    """The colour of its palest quarter."""
    grain: Floats
    """How much its lightness ripples, how much its hue does, and how much of that runs one way."""
    strokes: Floats
    """The way that the pencil went, as a vector at twice its angle."""
    profiles: Floats
    """By side, not by cell: the colour at each of 20 steps across it."""
    strips: Picture
    """By side, the pixels round it with any writing left in: 32 along it by 20 across."""


def measure(grid_picture: Picture) -> Colours:
    small = cv2.resize(grid_picture, (SIDE * _CELL,) * 2, interpolation=cv2.INTER_AREA)
    picture = small.astype(np.float32)
    is_clear = _clear_of_writing(picture)
    weights = is_clear + np.float32(0.001)
    sums, counts = (
        _insides(each).reshape(CELL_COUNT, 2, _HALF, 2, _HALF, -1).sum(axis=2).sum(axis=3)
        for each in (picture * weights, weights)
    )
    mean = sums.sum(axis=(1, 2)) / counts.sum(axis=(1, 2))
    quarters = ((sums + 5 * mean[:, None, None]) / (counts + 5)).reshape(CELL_COUNT, 4, 3)
    palest = quarters[np.arange(CELL_COUNT), quarters.sum(axis=2).argmax(axis=1)]
    unwritten = np.where(is_clear, picture, _as_picture(mean))
    strips = _strips(np.asarray(small, np.uint8))
    profiles = _profiles(strips, _strips(is_clear))
    return Colours(mean, palest, *_texture(unwritten, mean), profiles, strips)


def paper_near(colours: Colours, whiteness: Floats) -> Floats:
    """By cell, the colour that it would have if it were white."""
    return _nearby(colours.mean, whiteness)


def cell_features(colours: Colours, guess: Floats) -> Floats:
    """How each cell differs from the palest and smoothest ones near it. More is more coloured.

    `guess` is each cell's chance of being coloured, as the network sees it.
    """
    dullness = 1 - colours.mean.min(axis=1) / 255 + 2 * colours.grain.sum(axis=1)
    whiteness = np.exp((dullness.min() - dullness) / 0.04)
    paper = paper_near(colours, whiteness)
    shade, palest = 1 - colours.mean / paper, 1 - colours.palest / paper
    grain = np.log(colours.grain + 0.002)
    before, after = (colours.profiles[:, part].mean(axis=1) + 5 for part in (BEFORE, AFTER))
    step = np.log(after / before).mean(axis=1)
    boldest_beside, guess_beside = (
        _most_by_cell(each[SECOND], each[FIRST]) for each in (shade.max(axis=1), guess)
    )
    return np.column_stack(
        [
            np.log(np.ptp(shade, axis=1) + 0.01),
            np.log(np.ptp(palest, axis=1) + 0.01),
            np.arcsinh(shade.mean(axis=1) / 0.03),
            np.arcsinh(shade.max(axis=1) / 0.03),
            np.arcsinh(palest.max(axis=1) / 0.03),
            grain - _nearby(grain, whiteness),
            np.hypot(*colours.strokes.T),
            # Colouring stops at a side, and a shadow does not.
            np.arcsinh(_most_by_cell(step, -step) / 0.03),
            # Beside bold colouring, a faint tint is more likely a smudge or a stray stroke.
            -guess_beside * np.log(boldest_beside.clip(min=0.1) / _USUAL_SHADE),
        ]
    )


def side_features(colours: Colours, whiteness: Floats) -> Floats:
    """How alike the two cells of each side are. More is more alike.

    `whiteness` is each cell's chance of being white.
    """
    paper = paper_near(colours, whiteness)
    shade = 1 - colours.mean / paper
    hue = shade - shade.mean(axis=1, keepdims=True)
    strength = np.linalg.norm(shade, axis=1) + 0.01
    weaker = np.minimum(strength[FIRST], strength[SECOND])
    profiles = 1 - colours.profiles / ((paper[FIRST] + paper[SECOND]) / 2)[:, None]
    before, after = profiles[:, BEFORE].mean(axis=1), profiles[:, AFTER].mean(axis=1)
    grain, strokes = np.log(colours.grain[:, 0] + 0.005), colours.strokes
    differences = np.column_stack(
        [
            _angle(shade[FIRST], shade[SECOND]) + 0.01,
            _angle(shade[FIRST], shade[SECOND]) * weaker + 0.004,
            _angle(hue[FIRST], hue[SECOND]) + 0.02,
            _angle(before, after) + 0.02,
            np.abs(np.log(strength[FIRST] / strength[SECOND])) + 0.05,
            np.linalg.norm(before - after, axis=1) / (weaker + 0.05) + 0.05,
            np.linalg.norm(strokes[FIRST] - strokes[SECOND], axis=1) + 0.1,
            np.abs(grain[FIRST] - grain[SECOND]) + 0.1,
        ]
    )
    # About half of the sides lie inside a patch, so the lower values are this sheet's usual ones.
    is_coloured = np.maximum(whiteness[FIRST], whiteness[SECOND]) < 0.5
    among = is_coloured | (is_coloured.sum() <= SIDE)
    noise = np.quantile(differences[among], 0.3, axis=0)
    return np.column_stack(
        [
            -np.log(differences / np.sqrt(noise)),
            -np.log(weaker),  # pale colours differ more by chance
            (strokes[FIRST] * strokes[SECOND]).sum(axis=1),
        ]
    )


def _clear_of_writing(picture: Floats) -> Floats:
    """By pixel, 0 or 1. Writing is thin and dark in every channel, and darker than the strokes."""
    bright = np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2])
    ink = (1 - bright / (cv2.morphologyEx(bright, cv2.MORPH_CLOSE, _PEN) + 1))[..., None]
    usual = _as_picture(np.median(_insides(ink), axis=(1, 2)))
    near_ink = cv2.dilate((ink > 0.1 + 1.5 * usual).astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(1 - near_ink[..., None], np.float32)


def _texture(picture: Floats, mean: Floats) -> tuple[Floats, Floats]:
    """The `grain` and the `strokes`. They are coarser than noise, and finer than a shadow."""
    cells = _insides(np.asarray(cv2.GaussianBlur(picture, (0, 0), 0.8)))
    cells = np.moveaxis(cells, 3, 0) / (mean.max(axis=1)[:, None, None] + 1)
    slopes = np.stack(
        [
            cells[..., 2:, 1:-1] - cells[..., :-2, 1:-1],
            cells[..., 1:-1, 2:] - cells[..., 1:-1, :-2],
        ],
        axis=1,
    ).reshape(3, 2, CELL_COUNT, -1)
    red, green, blue = slopes - slopes.mean(axis=3, keepdims=True)
    hue = (np.abs(red - blue) + np.abs(red - green)).mean(axis=(0, 2)) / 2
    down, across = (red + green + blue) / 3
    steepness = np.hypot(down, across) + 1e-4
    strokes = (np.stack([across**2 - down**2, 2 * across * down]) / steepness).mean(axis=2)
    grain = np.column_stack([np.median(steepness, axis=1), hue, np.hypot(*strokes)])
    return grain, (strokes / steepness.mean(axis=1)).T


def _strips(picture: NDArray[_Pixel]) -> NDArray[_Pixel]:
    """By side, step along it, step across it and channel."""
    steps = (np.arange(1, SIDE) * _CELL)[:, None] + np.arange(-10, 10)
    ways = [
        way[:, steps].reshape(SIDE, _CELL, *steps.shape, -1).swapaxes(1, 2)
        for way in (picture, picture.swapaxes(0, 1))
    ]
    return np.concatenate(ways).reshape(len(FIRST), _CELL, steps.shape[1], -1)


def _profiles(strips: Picture, is_clear: Floats) -> Floats:
    weights = is_clear[:, _INSIDE] + np.float32(0.05)
    return np.asarray((strips[:, _INSIDE] * weights).sum(axis=1) / weights.sum(axis=1))


def _insides(picture: Floats) -> Floats:
    """By cell, row, column and channel."""
    cells = picture.reshape(SIDE, _CELL, SIDE, _CELL, -1)[:, _INSIDE, :, _INSIDE]
    return cells.swapaxes(1, 2).reshape(CELL_COUNT, 2 * _HALF, 2 * _HALF, -1)


def _as_picture(by_cell: Floats) -> Floats:
    return by_cell.reshape(SIDE, SIDE, -1).repeat(_CELL, axis=0).repeat(_CELL, axis=1)


def _nearby(values: Floats, whiteness: Floats) -> Floats:
    """For each cell, the mean over the other white cells. The nearest count most."""
    weights = (whiteness + 1e-6) * _NEARNESS
    return np.asarray(weights @ values / weights.sum(axis=1, keepdims=True) + 1e-6)


def _most_by_cell(for_first: Floats, for_second: Floats) -> Floats:
    """For each cell, the greatest of the values that its sides give it."""
    most = np.full(CELL_COUNT, -np.inf)
    np.maximum.at(most, FIRST, for_first)
    np.maximum.at(most, SECOND, for_second)
    return most


def _angle(one: Floats, other: Floats) -> Floats:
    """Between two vectors, roughly."""
    one, other = (each / (np.linalg.norm(each, axis=1)[:, None] + 1e-3) for each in (one, other))
    return np.asarray(np.linalg.norm(one - other, axis=1))

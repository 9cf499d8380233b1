"""Finding 9×9 grids that have no markers: a class's own, or a frame drawn on squared paper.

Any large outline is a guess. Each guess is straightened and searched for ten evenly spaced lines
each way, of which the outer two must end the grid.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.photos.layout import Box
from patchwork_doodle.photos.planes import Plane, Points, lies_in, shrunk, sides_of
from patchwork_doodle.photos.results import Picture
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.search.pausing import let_others_run

Darkness = NDArray[np.float32]

_LONG_SIDE = 1000  # pixels of the picture that is searched
_SHORTEST_SIDE = 110  # of a grid in it
_MOST_STRETCH = 1.7  # a grid's longest side over its shortest
# How much darker than its paper a line is. The higher levels lose the ruling of squared paper.
_LEVELS = (0.12, 0.25, 0.06, 0.4, 0.18, 0.55)
_MOST_GUESSES = 40

_CELL = 28  # pixels of a straightened guess
_MARGIN = 2 * _CELL
_GUESS = Box(_MARGIN, _MARGIN, SIDE * _CELL, SIDE * _CELL)
_LENGTH = SIDE * _CELL + 2 * _MARGIN
_LINES = _MARGIN + _CELL * np.arange(SIDE + 1)
_LOOKS = ((2 * _CELL, 2), (_CELL // 3, 1), (_CELL // 6, 1))  # pixels: how far, and in what steps
_ASIDE = _CELL // 3
_LEANS = 5  # steps to each side
_WEIGHTS = (2, *[1] * (SIDE - 1), 2)
_FAINTEST_LINE = 0.012
_LEAST_LINES = 8  # of ten: colouring may hide the others
_LEAST_IN_STEP = 6  # of the eight inner lines
_LEAST_RULING = 0.4  # outside the frame, as a share of the darkness of the lines inside it
_BOLD_FRAME = 1.5  # times as dark as the ruling


def find_bare_grids(grey: Picture, known: Sequence[Points] = ()) -> list[Points]:
    """Each grid's corners, clockwise from the top left. The `known` outlines are not searched."""
    small = shrunk(grey, _LONG_SIDE / max(grey.shape))
    scale = np.divide(grey.shape, small.shape)[::-1]
    taken = [outline / scale for outline in known]
    tried: list[Points] = []
    for guess in _guesses(small, taken):
        is_repeat = any(np.abs(guess - other).max() < sides_of(guess).min() / 40 for other in tried)
        if is_repeat or lies_in(guess, taken):
            continue
        let_others_run()
        tried.append(guess)
        if (corners := _grid_near(small, guess)) is not None and not lies_in(corners, taken):
            taken.append(corners)
        if len(tried) - len(taken) > _MOST_GUESSES:
            break
    return [corners * scale for corners in taken[len(known) :]]


def _guesses(grey: Picture, taken: list[Points]) -> Iterator[Points]:
    """The caller adds to `taken` as it goes, and those outlines are searched no further."""
    darkness = _darkness(cv2.GaussianBlur(grey, (3, 3), 0), (15, 15))
    for level in _LEVELS:
        for outline in taken:
            cv2.fillConvexPoly(darkness, outline.round().astype(np.int32), [0])
        lines = cv2.dilate((darkness > level).astype(np.uint8), np.ones((2, 2), np.uint8))
        outlines, _ = cv2.findContours(lines, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        large = [each for each in outlines if min(cv2.boundingRect(each)[2:]) > _SHORTEST_SIDE]
        for contour in sorted(large, key=cv2.contourArea, reverse=True)[:_MOST_GUESSES]:
            for points in (_without_spurs(contour), contour):
                if (corners := _four_corners(points)) is not None:
                    yield corners


def _without_spurs(outline: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """Points round the outline's solid part. Writing and stray strokes often touch a frame."""
    x, y, width, height = cv2.boundingRect(outline)
    step = max(width, height) / 150
    solid = np.zeros((160, 160), np.uint8)
    cv2.fillPoly(solid, [((outline - (x, y)) / step + 4).round().astype(np.int32)], 1)
    solid = np.asarray(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8)))
    parts, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return (max(parts, key=cv2.contourArea) - 4) * step + (x, y) if parts else outline


def _four_corners(points: cv2.typing.MatLike) -> Points | None:
    hull = cv2.convexHull(points.astype(np.float32))
    if len(hull) < 4:
        return None
    corners = np.asarray(cv2.approxPolyN(hull, 4), float).reshape(-1, 2)
    across, down = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(down, across))]
    return corners if len(corners) == 4 and _is_squarish(corners) else None


def _grid_near(grey: Picture, corners: Points) -> Points | None:
    """The first look may move the corners far. The last only checks them."""
    for reach, step in _LOOKS:
        plane = Plane.through(_GUESS.corners, corners)
        flat = plane.flatten(grey, _GUESS.grown(_MARGIN), 1)
        upright, level = _upright_lines(flat), _upright_lines(np.ascontiguousarray(flat.T))
        (left, right), (top, bottom) = (
            _frame(each[1:-1], reach, step) for each in (upright, level)
        )
        xs, ys = (left[0], right[0], right[1], left[1]), (top[0], top[1], bottom[1], bottom[0])
        corners = plane.in_picture(np.column_stack([xs, ys]) + 0.5)
        if not _is_squarish(corners):
            return None
    return corners if _is_whole_grid(upright, level) else None


def _darkness(grey: cv2.typing.MatLike, window: tuple[int, int]) -> Darkness:
    """How much darker each pixel is than the paper round it, from 0 to 1."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones(window, np.uint8))
    return np.asarray((paper - grey) / (paper + np.float32(16)), np.float32)


def _upright_lines(flat: Picture) -> Darkness:
    """The darkness at each x of any line that runs right down a row of cells.

    There are eleven rows: the nine, and one outside the grid at each end.
    """
    darkness = _darkness(cv2.blur(flat, (1, 5)), (1, 9))[_CELL:-_CELL]
    quarters = darkness.reshape(SIDE + 2, 4, -1, _LENGTH).mean(axis=2)
    return np.asarray(np.sort(quarters, axis=1)[:, :2].mean(axis=1))


def _frame(rows: Darkness, reach: int, step: int) -> NDArray[np.int64]:
    """The x of the first line and of the last, each at the grid's top and at its bottom.

    They are the ends of the ten evenly spaced lines that are darkest. The outer two may lean, and
    count for more.
    """
    rows = np.asarray(cv2.blur(rows, (2 * step + 1, 1)) - cv2.blur(rows, (_CELL, 1)), np.float32)
    leans = step * np.arange(-_LEANS, _LEANS + 1)
    heights = (np.arange(SIDE) - SIDE // 2) / (SIDE / 2)
    xs = np.arange(_LENGTH) + np.outer(leans, heights).round().astype(int)[..., None]
    along = rows[np.arange(SIDE)[:, None], xs % _LENGTH].sum(axis=1)  # by lean and x
    along = along + cv2.dilate(along, np.ones((1, 7), np.uint8))  # curl moves a line a little
    moves = np.arange(-min(reach, _CELL), reach + 1, step)
    places = _spread(_MARGIN + moves, _LENGTH - _MARGIN - moves)
    slants = _spread(np.arange(len(leans)), np.arange(len(leans)))
    scores = sum(
        weight * along[slant][:, place]
        for weight, slant, place in zip(_WEIGHTS, slants, places, strict=True)
    )
    slant, place = np.unravel_index(np.argmax(scores), np.shape(scores))
    middles, leaning = places[[0, -1], place], leans[slants[[0, -1], slant]]
    return np.column_stack([middles - leaning, middles + leaning])


def _spread(firsts: NDArray[np.int64], lasts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Ten evenly spaced numbers, as a column, for every pairing of a first with a last."""
    first, last = (each.ravel() for each in np.meshgrid(firsts, lasts))
    return np.asarray(np.linspace(first, last, SIDE + 1).round(), np.int64)


def _is_whole_grid(upright: Darkness, level: Darkness) -> bool:
    """Whether it has ten lines each way, and is not just a part of something larger."""
    if not (_is_in_step(upright) and _is_in_step(level)):
        return False
    lines = np.array([_line_strengths(upright), _line_strengths(level)])  # by way, row and line
    inside = np.median(lines[:, 1:-1], axis=1)
    frame = inside[:, [0, -1]].min()
    if frame < _FAINTEST_LINE or (inside > _FAINTEST_LINE).sum(axis=1).min() < _LEAST_LINES:
        return False
    ruling = np.median(inside[:, 1:-1])
    outside = np.median(lines[:, [0, -1]], axis=2).max()
    is_framed = frame > max(_BOLD_FRAME * ruling, _BOLD_FRAME * outside, inside[:, 1:-1].max() / 2)
    return bool(outside < _LEAST_RULING * ruling or is_framed)


def _is_in_step(rows: Darkness) -> bool:
    """Whether the inner lines fall where ninths do. Those of a grid of eight or ten drift away."""
    profile = np.median(cv2.dilate(rows[1:-1], np.ones((1, 3), np.uint8)), axis=0)
    around = profile[_LINES[1:-1, None] + np.arange(-_ASIDE, _ASIDE + 1)]
    offsets = np.abs(around.argmax(axis=1) - around.shape[1] // 2)
    return bool((offsets <= _CELL // 7).sum() >= _LEAST_IN_STEP)


def _line_strengths(rows: Darkness) -> Darkness:
    """By row and line. Paper curls, so each line is taken at the best of a few places."""
    peaks = cv2.dilate(rows, np.ones((1, 7), np.uint8))
    # The same measure, to each side of a line, is what colouring and grain amount to.
    peaks = peaks - np.minimum(np.roll(peaks, _CELL // 4, 1), np.roll(peaks, -_CELL // 4, 1))
    places = _LINES + np.arange(-3, 4)[:, None]
    best = np.median(peaks[1:-1, places], axis=0).argmax(axis=0)
    return np.asarray(peaks[:, places[best, np.arange(SIDE + 1)]])


def _is_squarish(corners: Points) -> bool:
    sides = sides_of(corners)
    is_convex = cv2.isContourConvex(corners.astype(np.float32))
    return bool(is_convex and sides.min() > max(_SHORTEST_SIDE, sides.max() / _MOST_STRETCH))

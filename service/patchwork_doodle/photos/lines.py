"""Following the printed lines, since paper is never flat and corners are never exact."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.polynomial.legendre import legvander, legvander2d
from numpy.typing import NDArray

from patchwork_doodle.photos.planes import Points
from patchwork_doodle.photos.results import Picture
from patchwork_doodle.photos.squares import CELL
from patchwork_doodle.rules.grid import SIDE

FINE_CELL = 2 * CELL  # pixels; lines are followed in a finer picture than cells are read in
MARGIN = FINE_CELL * 3 // 4  # round the grid

_REACH = 21  # how far from its place a line is looked for
_FAINT_REACH = 8
_OFFSETS = np.arange(-_REACH, _REACH + 1)
_LINES = MARGIN + FINE_CELL * np.arange(SIDE + 1)
_MIDDLES = _LINES[:-1] + FINE_CELL // 2
_LENGTH = SIDE * FINE_CELL + 2 * MARGIN
_DARKEST = 60  # in 256ths; a pen's stroke must not outweigh a faint line
_FAINTEST = 12 * FINE_CELL  # over half a side, a line about a fortieth darker than its paper
# Each pass fits a suppler surface, and looks nearer to the one before: its degree and its reach.
_PASSES = ((3, 7), (4, 4), (4, 3))


class Lines(NamedTuple):
    bend: Points
    """For each pixel of the picture as it should be, how far away it really is, as (x, y)."""
    share_seen: float
    """Of the cells' sides, in the direction that has fewer."""


def follow_grid(picture: Picture, *, is_faint: bool = False) -> Lines:
    """The picture is of a grid that is nearly straight, with `MARGIN` round it.

    Handwriting outweighs faint print, whose lines are therefore looked for only near their places.
    """
    grey = _grey(picture)
    down, level_share = _follow_level_lines(grey, is_faint)
    across, upright_share = _follow_level_lines(np.ascontiguousarray(grey.T), is_faint)
    return Lines(np.dstack([across.T, down]), min(level_share, upright_share))


def find_boxes(picture: Picture, boxes: Sequence[Sequence[int]]) -> tuple[int, int]:
    """How far some printed boxes, each its left, top, right and bottom, are from their places."""
    grey = _grey(picture)
    level, upright = _ridges(grey), _ridges(np.ascontiguousarray(grey.T)).T
    match = np.zeros((len(_OFFSETS),) * 2, np.int64)
    rows, columns = np.cumsum(level, axis=1), np.cumsum(upright, axis=0)
    for left, top, right, bottom in boxes:
        for y in (top, bottom):
            band = rows[y + _OFFSETS]
            match += band[:, right + _OFFSETS] - band[:, left + _OFFSETS]
        for x in (left, right):
            band = columns[:, x + _OFFSETS]
            match += band[bottom + _OFFSETS] - band[top + _OFFSETS]
    down, across = divmod(int(match.argmax()), len(_OFFSETS))
    return across - _REACH, down - _REACH


def blur_of(picture: Picture, edge_share: float = 0.005) -> float:
    """About how many pixels the sharpest edges are smeared over, in the worse direction.

    More blur changes a sharp edge a lot, and a blurred one hardly at all.
    """
    grey = cv2.GaussianBlur(_grey(picture).astype(np.float32), (0, 0), 0.8)
    added = 3
    softer = cv2.GaussianBlur(grey, (0, 0), added)
    blurs = []
    for dx, dy in ((1, 0), (0, 1)):
        sharp, soft = (
            np.quantile(np.abs(cv2.Sobel(each, -1, dx, dy)[::2, ::2]), 1 - edge_share)
            for each in (grey, softer)
        )
        has_edges = soft > 4
        blurs.append(added / np.sqrt(max((sharp / soft) ** 2 - 1, 0.01)) if has_edges else 0)
    return float(max(blurs))


def _grey(picture: Picture) -> Picture:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))


def _ridges(grey: Picture) -> NDArray[np.int16]:
    """How much darker each pixel is than what lies above and below it."""
    smooth = cv2.blur(grey, (9, 1))
    around = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((13, 1), np.uint8))
    share = (around - smooth) * np.float32(256) / (around + np.float32(16))
    darker = np.minimum(share, _DARKEST).astype(np.int16)
    return np.pad(darker[:-2] + 2 * darker[1:-1] + darker[2:], [(1, 1), (0, 0)])


def _follow_level_lines(grey: Picture, is_faint: bool) -> tuple[Points, float]:
    # A printed line runs along the whole of a cell's side, so take the side's two weakest quarters.
    quarters = _ridges(grey)[:, MARGIN:-MARGIN].reshape(_LENGTH, SIDE, 4, -1).sum(axis=3)
    sides = np.sort(quarters, axis=2)[..., :2].sum(axis=2)
    profiles = sides[_LINES[:, None] + _OFFSETS].transpose(0, 2, 1)  # by line, column and offset
    profiles = np.maximum(profiles - np.median(profiles, axis=2, keepdims=True), 0)
    if is_faint:
        profiles *= np.abs(_OFFSETS) <= _FAINT_REACH
    # Handwriting does not line up from one cell to the next, and printed lines do. The outermost
    # have no say at first, since the quilt's border runs beside them.
    beside = _near(SIDE + 1, 1.2)[:, 1:-1], _near(SIDE, 1.0)
    together = np.einsum("ai,bj,ijo->abo", *beside, profiles[1:-1]) @ _near(len(_OFFSETS), 2.5)
    surface = _fit(together.round().argmax(axis=2) - _REACH, 2)
    for degree, reach in _PASSES:
        misses = _OFFSETS - _heights(surface, _LINES, _MIDDLES)[..., None]
        likely = (profiles + 1) / (1 + (misses / reach) ** 4)
        found = likely.round(3).argmax(axis=2)
        surface = _fit(found - _REACH, degree)
    strength = np.take_along_axis(profiles, found[..., None], axis=2)[..., 0]
    is_near = np.abs(found - _REACH - _heights(surface, _LINES, _MIDDLES)) < 2.5
    faintest = _FAINTEST // 3 if is_faint else _FAINTEST
    is_seen = is_near & (strength > 0.5 * profiles.max(axis=2)) & (strength > faintest)
    pixels = np.arange(_LENGTH).clip(MARGIN, _LENGTH - MARGIN)
    return _heights(surface, pixels, pixels) + 0.5, float(is_seen.mean())


def _near(count: int, spread: float) -> Points:
    """A matrix that pools each of so many things with those beside it."""
    places = np.arange(count)
    return np.asarray(np.exp(-0.5 * ((places[:, None] - places) / spread) ** 2).round(3))


def _fit(offsets: NDArray[np.int64], degree: int) -> Points:
    """A polynomial surface through the offsets of the cells' sides, ignoring those far from it."""
    ys, xs = np.meshgrid(_unit(_LINES), _unit(_MIDDLES), indexing="ij")
    terms, heights = legvander2d(ys.ravel(), xs.ravel(), (degree, degree)), offsets.ravel()
    orders = np.add.outer(np.arange(degree + 1), np.arange(degree + 1)).ravel()
    stiffness, weights = np.diag(0.002 * orders**3), np.ones(len(heights))
    for _ in range(6):
        weighted = terms.T * weights
        surface = np.linalg.solve(weighted @ terms + stiffness, weighted @ heights)
        weights = 1 / (1 + ((terms @ surface - heights) / 1.5) ** 2)
    return np.asarray(surface).reshape(degree + 1, degree + 1)


def _heights(surface: Points, ys: NDArray[np.int64], xs: NDArray[np.int64]) -> Points:
    degree = len(surface) - 1
    return np.asarray(legvander(_unit(ys), degree) @ surface @ legvander(_unit(xs), degree).T)


def _unit(pixels: NDArray[np.int64]) -> Points:
    return (2 * pixels - _LENGTH) / (SIDE * FINE_CELL)

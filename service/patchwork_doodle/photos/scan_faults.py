"""What scanners and copiers do to a page: streaks, whitening, blank backs, black and white."""

import cv2
import numpy as np

from patchwork_doodle.photos.planes import shrunk
from patchwork_doodle.photos.results import Picture
from patchwork_doodle.photos.squares import PAPER
from patchwork_doodle.rules.grid import SIDE

_SAMPLED_ROWS = 50
_FAINTEST_STREAK = 0.06  # how much darker than its paper
_MOST_STREAKS = 4  # more than that are the lines of squared paper
_MOST_DUST = 0.002  # as a share of a blank page
_PURE_WHITE = 252
_LOST_INK = 20  # about what whitening takes from every colour, of 255
_MOST_GREY = 0.03  # of a grid in black and white, leaving out the edges of strokes
_LEAST_BLACK_CELLS = 3


def without_streaks(picture: Picture) -> Picture:
    """Dirt on a copier's glass draws a thin line from one edge of the page to the other."""
    return _without_upright_streaks(_without_upright_streaks(picture).swapaxes(0, 1)).swapaxes(0, 1)


def is_blank_page(picture: Picture) -> bool:
    """Dust does not count, and nor do the margins, where punched holes and shadows are."""
    grey = cv2.cvtColor(shrunk(picture, 600 / max(picture.shape)), cv2.COLOR_RGB2GRAY)
    height, width = grey.shape
    middle = grey[height // 12 : height - height // 12, width // 12 : width - width // 12]
    paper = np.median(middle)
    return bool(paper > 160 and (middle < 0.88 * paper).mean() < _MOST_DUST)


def is_whitened(flat: Picture, margin: int) -> bool:
    """Whether the paper is pure white on every side of a grid, which real paper never is."""
    strips = flat[:margin], flat[-margin:], flat[:, :margin], flat[:, -margin:]
    return all(np.percentile(_darkest(strip), 80) >= _PURE_WHITE for strip in strips)


def with_traces_deepened(even: Picture) -> Picture:
    """Whitening leaves only a trace of pale pencil. It takes the paper's grain away too, so the
    trace can be deepened safely. The picture's light has been evened out."""
    levels = np.arange(256)
    ink = np.maximum(PAPER - 1 - levels, 0)
    deeper = levels - _LOST_INK * (1 - np.exp(-2 * ink / _LOST_INK)) * levels / PAPER
    return np.asarray(deeper.round().astype(np.uint8)[even])


def is_blacked_out(grid: Picture) -> bool:
    """Whether a flat grid is pure black and white, with cells whose colouring has turned black."""
    lightest = 255 - _darkest(255 - grid)
    if (shrunk(lightest, SIDE / len(grid)) < 110).sum() < _LEAST_BLACK_CELLS:
        return False
    darkest, near = _darkest(grid), np.ones((7, 7), np.uint8)
    is_black, is_white = cv2.erode(lightest, near) < 50, cv2.dilate(darkest, near) > 215
    is_pure = (lightest < 50) | (darkest > 215) | (is_black & is_white)
    return bool(1 - is_pure.mean() < _MOST_GREY)


def _darkest(picture: Picture) -> Picture:
    """Each pixel's darkest channel. This is many times quicker than `min(axis=2)`."""
    return np.asarray(np.minimum(np.minimum(picture[..., 0], picture[..., 1]), picture[..., 2]))


def _without_upright_streaks(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    rows = _darkest(picture[np.linspace(0, height - 1, _SAMPLED_ROWS).astype(int)])
    paper = cv2.morphologyEx(rows, cv2.MORPH_CLOSE, np.ones((1, width // 80 | 1), np.uint8))
    is_streak = np.percentile((paper - rows) / (paper + 16.0), 10, axis=0) > _FAINTEST_STREAK
    is_streak = np.convolve(is_streak, np.ones(3), "same") > 0  # with its soft edges
    streaks = np.flatnonzero(np.diff(is_streak, prepend=False, append=False)).reshape(-1, 2)
    if not 0 < len(streaks) <= _MOST_STREAKS:
        return picture
    mended = picture.copy(order="K")
    for start, end in streaks:
        left, right = picture[:, max(start - 1, 0)], picture[:, min(end, width - 1)]
        mended[:, start:end] = np.linspace(left, right, end - start, axis=1).round()
    return mended

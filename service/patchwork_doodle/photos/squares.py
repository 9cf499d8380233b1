"""From a flat picture of paper to the small squares that the network looks at."""

from collections.abc import Iterable

import cv2
import numpy as np

from patchwork_doodle.photos.results import Picture

CELL = 32  # pixels
RIM = 4  # of the neighbours, since numbers stray over the lines
SQUARE = CELL + 2 * RIM

PAPER = 230  # what white becomes, leaving room for glare
_SAMPLES = 4  # of the light, across a cell
_WIDEST_PATCH = np.ones((15, 15), np.uint8)  # nearly four cells


def even_light(picture: Picture, cell: int = CELL) -> Picture:
    """The picture as under even, white light. It is in whole numbers, so as to be repeatable."""
    height, width = picture.shape[:2]
    size = width * _SAMPLES // cell, height * _SAMPLES // cell
    coarse = cv2.resize(cv2.medianBlur(picture, 3), size, interpolation=cv2.INTER_AREA)
    tint = _tint(coarse.astype(np.int32))
    # Any colour leaves one channel nearly as bright as the paper.
    bright = (coarse.astype(np.int32) * 256 // tint).max(axis=2).clip(max=255).astype(np.uint8)
    paper = cv2.blur(cv2.morphologyEx(bright, cv2.MORPH_CLOSE, _WIDEST_PATCH), (3, 3))
    light = cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR_EXACT)
    even = np.empty_like(picture)
    for channel, share in enumerate(tint.astype(np.float32)):
        # Whole numbers this small are exact in narrow floats, which divide more quickly.
        white = np.maximum(light * share, 256 * 16)
        even[..., channel] = np.minimum(
            picture[..., channel] * np.float32(256 * PAPER) / white, 255
        )
    return even


def cut_squares(picture: Picture, corners: Iterable[tuple[int, int]]) -> Picture:
    """The cells with these top left pixels, each with its rim."""
    return np.stack(
        [picture[y - RIM : y + CELL + RIM, x - RIM : x + CELL + RIM] for x, y in corners]
    )


def _tint(coarse: np.ndarray) -> np.ndarray:
    """The colour of the light, in 256ths, taken from the whitest twentieth of the picture."""
    pixels = coarse.reshape(-1, 3)
    whitest = np.argsort(pixels.min(axis=1), kind="stable")[-len(pixels) // 20 :]
    sums = pixels[whitest].sum(axis=0) + 1
    return np.asarray(np.maximum(sums * 256 // sums.max(), 64), np.int32)

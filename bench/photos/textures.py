"""Noise to cut pieces from, since making it afresh would take most of a simulation's time."""

from functools import cache

import cv2
import numpy as np

_SIZE = 512


def grain(rng, shape, blur=0.7):
    """Fine noise with a deviation of 1."""
    return _piece(_noise(blur), rng, shape)


def swell(rng, shape, length):
    """Smooth noise with a deviation of about 1, which changes over so many pixels."""
    knots = rng.standard_normal([int(side / length) + 3 for side in shape], np.float32)
    return cv2.resize(knots, shape[::-1], interpolation=cv2.INTER_CUBIC)


def strokes(rng, shape, width, gap):
    """A pencil going to and fro: 0 where it missed, and 1 where it passed once."""
    return _piece(_hatching(int(rng.integers(8)), width, gap), rng, shape)


def _piece(texture, rng, shape):
    top, left = rng.integers(_SIZE, size=2)
    bottom, right = max(top + shape[0] - _SIZE, 0), max(left + shape[1] - _SIZE, 0)
    if bottom or right:
        texture = cv2.copyMakeBorder(texture, 0, bottom, 0, right, cv2.BORDER_REFLECT)
    return texture[top : top + shape[0], left : left + shape[1]]


@cache
def _noise(blur):
    noise = np.random.default_rng(0).standard_normal((_SIZE, _SIZE), np.float32)
    noise = cv2.GaussianBlur(noise, (0, 0), blur)
    return noise / noise.std()


@cache
def _hatching(direction, width, gap):
    rng = np.random.default_rng([direction, width, gap])
    angle = direction * np.pi / 8
    along = np.array([np.cos(angle), np.sin(angle)])
    across = np.array([-along[1], along[0]])
    total = np.zeros((_SIZE, _SIZE), np.float32)
    for layer in range(2):
        canvas = np.zeros((_SIZE, _SIZE), np.uint8)
        for band in range(-400 + 40 * layer, 400, 80):
            steps = np.cumsum(rng.uniform(0.2, 1.8, 900 // gap) * gap) - 420
            ends = band + np.resize([-48, 48], len(steps)) + rng.normal(0, 7, len(steps))
            path = _SIZE / 2 + steps[:, None] * across + ends[:, None] * along
            cv2.polylines(canvas, [path.astype(np.int32)], False, 255, width)
        total += canvas / np.float32(400)
    return cv2.GaussianBlur(total, (0, 0), 0.8)

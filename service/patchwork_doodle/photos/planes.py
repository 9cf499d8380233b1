"""How flat paper lies in a picture. A pixel's corner, not its middle, has whole coordinates."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from patchwork_doodle.photos.layout import Box
from patchwork_doodle.photos.results import Picture

Points = NDArray[np.float64]

_STEPS = 16  # places are rounded to this part of a pixel, below which machines may differ


class Plane(NamedTuple):
    """A homography from millimetres on the paper to pixels in the picture."""

    matrix: NDArray[np.float64]

    @classmethod
    def through(cls, on_paper: ArrayLike, in_picture: ArrayLike) -> Self:
        matrix, _ = cv2.findHomography(np.array(on_paper, float), np.array(in_picture, float))
        return cls.parallel_to(on_paper, in_picture) if matrix is None else cls(np.array(matrix))

    @classmethod
    def parallel_to(cls, on_paper: ArrayLike, in_picture: ArrayLike) -> Self:
        """The nearest plane that is only moved, turned and scaled, and perhaps mirrored."""
        paper, picture = (np.asarray(points) @ (1, 1j) for points in (on_paper, in_picture))
        fits = {1: paper - paper.mean(), -1: np.conj(paper - paper.mean())}
        hand = max(fits, key=lambda each: abs(np.vdot(fits[each], picture)))
        turn = np.vdot(fits[hand], picture) / (np.var(paper) * len(paper))
        move = picture.mean() - turn * complex(paper.mean().real, hand * paper.mean().imag)
        rows = [
            (turn.real, -hand * turn.imag, move.real),
            (turn.imag, hand * turn.real, move.imag),
            (0, 0, 1),
        ]
        return cls(np.array(rows))

    def in_picture(self, points: ArrayLike) -> Points:
        return _project(self.matrix, points)

    def on_paper(self, points: ArrayLike) -> Points:
        return _project(np.linalg.pinv(self.matrix), points)

    def scales(self, box: Box) -> Points:
        """Pixels a millimetre, along each side of the box."""
        return sides_of(self.in_picture(box.corners)) / ((box.width, box.height) * 2)

    def flatten(
        self, picture: Picture, box: Box, scale: float, bend: ArrayLike = (0, 0)
    ) -> Picture:
        """The box, upright, at `scale` pixels a millimetre. `bend` moves each of those pixels."""
        xs, ys = (np.arange(round(side * scale)) + 0.5 for side in (box.width, box.height))
        across, down = np.moveaxis(np.asarray(bend), -1, 0)
        mesh = np.empty((len(ys), len(xs), 2))
        mesh[..., 0] = (xs + across) / scale + box.x
        mesh[..., 1] = (ys[:, None] + down) / scale + box.y
        places = self.in_picture(mesh)
        # Sampling a much finer picture would skip over thin lines.
        stride = max(1, int(self.scales(box).min() / scale + 0.3))
        if stride > 1 and min(picture.shape[:2]) >= stride:
            height, width = (side // stride for side in picture.shape[:2])
            whole = picture[: height * stride, : width * stride]
            picture = np.asarray(cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA))
        places *= _STEPS / stride
        places = np.rint(places, out=places).astype(np.float32) / _STEPS - 0.5
        flat = cv2.remap(picture, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return np.asarray(flat)


def sides_of(corners: Points) -> Points:
    return np.asarray(np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1))


def lies_in(shape: Points, outlines: Iterable[Points]) -> bool:
    """Whether the shape's middle is inside any of the outlines."""
    middle = shape.mean(axis=0).tolist()
    return any(cv2.pointPolygonTest(each.astype("f4"), middle, False) > 0 for each in outlines)


def reading_order(grids: Sequence[Points]) -> list[int]:
    """The grids' indexes, row by row. Down is as in the first, whichever way up the picture is."""
    if not grids:
        return []
    top_left, top_right, _, bottom_left = grids[0]
    axes = np.linalg.pinv([top_right - top_left, bottom_left - top_left])
    xs, ys = (np.mean(grids, axis=1) @ axes).T  # in grids' sides
    downwards = np.argsort(ys)
    rows = np.cumsum(np.diff(ys[downwards], prepend=ys.min()) > 0.5)
    return [int(index) for index in downwards[np.lexsort((xs[downwards], rows))]]


def shrunk(picture: Picture, factor: float) -> Picture:
    """It is never enlarged."""
    if factor >= 1:
        return picture
    height, width = (max(1, round(side * factor)) for side in picture.shape[:2])
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA))


def _project(matrix: ArrayLike, points: ArrayLike) -> Points:
    array = np.asarray(points, float)
    projected = cv2.perspectiveTransform(array.reshape(1, -1, 2), np.asarray(matrix))
    return np.asarray(projected, np.float64).reshape(array.shape)

"""Finding sheets in a picture by the markers in their corners."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from patchwork_doodle.photos.file_limits import MAX_SHEETS
from patchwork_doodle.photos.layout import LAYOUTS, Layout
from patchwork_doodle.photos.planes import Plane, Points, reading_order, shrunk, sides_of
from patchwork_doodle.photos.results import Picture

_LONG_SIDES = (1200, 2400)  # the smaller is quicker and stands more blur, so it is tried first
_MARKERS = [marker for layout in LAYOUTS for marker in layout.markers]
_PLAIN_MARKER = 0.018  # its side, as a share of the picture's
_MOST_MISFIT = 0.1
_FRAME = 8  # pixels


class Sighting(NamedTuple):
    """The markers of one sheet, each with its corners in the picture."""

    layout: Layout
    markers: dict[int, Points]

    @property
    def on_paper(self) -> Points:
        boxes = {marker.number: marker.box for marker in self.layout.markers}
        return np.concatenate([boxes[number].corners for number in self.markers])

    @property
    def in_picture(self) -> Points:
        return np.concatenate(list(self.markers.values()))

    @property
    def plane(self) -> Plane:
        """Fewer than three markers say too little about perspective, so none is assumed."""
        fit = Plane.through if len(self.markers) > 2 else Plane.parallel_to
        return fit(self.on_paper, self.in_picture)

    @property
    def grid_corners(self) -> Points:
        return self.plane.in_picture(self.layout.grid.corners)

    def plane_with(self, grid_corners: Points) -> Plane:
        """The grid's corners, once they are found, make up for missing markers."""
        on_paper = np.vstack([self.on_paper, self.layout.grid.corners])
        return Plane.through(on_paper, np.vstack([self.in_picture, grid_corners]))


def find_sheets(picture: Picture) -> list[Sighting]:
    """The markers, in groups that lie as a sheet's do, from the page's top down."""
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    best: list[Sighting] = []
    for long_side in _LONG_SIDES:
        seen = _detect(grey, long_side)
        groups = [group for layout in LAYOUTS for group in _group(layout, seen)]
        best = max(best, groups, key=lambda found: sum(len(each.markers) for each in found))
        is_whole = best and all(len(each.markers) == len(each.layout.markers) for each in best)
        # Where these markers were only just large enough, those of other sheets may not be.
        least_side = _PLAIN_MARKER * max(grey.shape)
        is_plain = all(sides_of(corners).mean() > least_side for _, corners in seen)
        if (is_whole and is_plain) or long_side >= max(grey.shape):
            break
    return [best[index] for index in reading_order([each.grid_corners for each in best])]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    """Each marker, followed by its mirror image, which is how a front camera saves it."""
    patterns = [~np.array(marker.modules)[1:-1, 1:-1] for marker in _MARKERS]
    images = [image.astype(np.uint8) for each in patterns for image in (each, each[:, ::-1])]
    codes = [cv2.aruco.Dictionary.getByteListFromBits(image) for image in images]
    return cv2.aruco.Dictionary(np.concatenate(codes), len(images[0]))


def _detect(grey: Picture, long_side: int) -> list[tuple[int, Points]]:
    small = shrunk(grey, long_side / max(grey.shape))
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 11, 41
    settings.adaptiveThreshWinSizeStep = 30
    settings.adaptiveThreshConstant = 4  # a printer low on toner leaves them pale
    # Thousands of tiny squares would take too long.
    settings.minMarkerPerimeterRate = 0.04 if long_side == _LONG_SIDES[0] else 0.028
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    framed = np.pad(small, _FRAME, mode="edge")  # a scan may be cropped right up to the markers
    corners, indexes, _ = cv2.aruco.ArucoDetector(_dictionary(), settings).detectMarkers(framed)
    if not len(corners):
        return []
    scale = np.divide(grey.shape, small.shape)[::-1]
    found = []
    for index, points in zip(np.ravel(indexes), corners, strict=True):
        own_order = points.reshape(4, 2)[[1, 0, 3, 2] if index % 2 else [0, 1, 2, 3]]
        found.append((_MARKERS[int(index) // 2].number, (own_order + 0.5 - _FRAME) * scale))
    return sorted(found, key=lambda marker: (marker[0], *marker[1][0]))


def _group(layout: Layout, seen: list[tuple[int, Points]]) -> Iterator[Sighting]:
    numbers = [marker.number for marker in layout.markers]
    left = [
        marker
        for number in numbers
        for marker in [each for each in seen if each[0] == number][: MAX_SHEETS + 1]
    ]
    while left:
        sighting = Sighting(layout, dict([left.pop(0)]))
        while misfits := [
            (misfit, index)
            for index, (number, corners) in enumerate(left)
            if number not in sighting.markers
            and (misfit := _misfit(sighting, number, corners)) < _MOST_MISFIT
        ]:
            sighting.markers.update([left.pop(min(misfits)[1])])
        yield sighting


def _misfit(sighting: Sighting, number: int, corners: Points) -> float:
    """How badly one plane fits the sheet's markers and this one, as a share of a marker's side."""
    joined = Sighting(sighting.layout, sighting.markers | {number: corners})
    plane = Plane.through(joined.on_paper, joined.in_picture)
    misses = np.linalg.norm(plane.in_picture(joined.on_paper) - joined.in_picture, axis=1)
    return float(misses.mean() / np.linalg.norm(corners[1] - corners[0]))

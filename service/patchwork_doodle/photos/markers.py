"""Finding sheets in a picture by the markers in their corners."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from patchwork_doodle.photos.layout import LAYOUTS, Layout
from patchwork_doodle.photos.planes import Plane, Points, shrunk
from patchwork_doodle.photos.results import Picture

MAX_SHEETS = 8  # in one picture

_LONG_SIDES = (1200, 2400)  # the smaller is quicker and stands more blur, so it is tried first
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


def find_sheets(picture: Picture) -> list[Sighting]:
    """Every group of two or more markers that lie as a sheet's do, from the page's top down."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    best: list[Sighting] = []
    for long_side in _LONG_SIDES:
        seen = _detect(np.asarray(grey), long_side)
        groups = [group for layout in LAYOUTS for group in _group(layout, seen)]
        best = max(best, groups, key=lambda found: sum(len(each.markers) for each in found))
        is_whole = best and all(len(each.markers) == len(each.layout.markers) for each in best)
        if is_whole or long_side >= max(grey.shape):
            break
    return _in_order(best)


def _detect(grey: Picture, long_side: int) -> list[tuple[int, Points]]:
    small = shrunk(grey, long_side / max(grey.shape))
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = 11, 41
    settings.adaptiveThreshWinSizeStep = 30
    settings.minMarkerPerimeterRate = 0.04  # thousands of tiny squares would take too long
    settings.perspectiveRemovePixelPerCell = 8
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    framed = np.pad(small, _FRAME, mode="edge")  # a scan may be cropped right up to the markers
    corners, numbers, _ = cv2.aruco.ArucoDetector(dictionary, settings).detectMarkers(framed)
    if not len(corners):
        return []
    scale = np.divide(grey.shape, small.shape)[::-1]
    found = [
        (int(number), (points.reshape(4, 2) + 0.5 - _FRAME) * scale)
        for number, points in zip(np.ravel(numbers), corners, strict=True)
    ]
    return sorted(found, key=lambda marker: (marker[0], *marker[1][0]))


def _group(layout: Layout, seen: list[tuple[int, Points]]) -> Iterator[Sighting]:
    numbers = [marker.number for marker in layout.markers]
    left = [
        marker
        for number in numbers
        for marker in [each for each in seen if each[0] == number][:MAX_SHEETS]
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
        if len(sighting.markers) > 1:
            yield sighting


def _misfit(sighting: Sighting, number: int, corners: Points) -> float:
    """How badly one plane fits the sheet's markers and this one, as a share of a marker's side."""
    joined = Sighting(sighting.layout, sighting.markers | {number: corners})
    plane = Plane.through(joined.on_paper, joined.in_picture)
    misses = np.linalg.norm(plane.in_picture(joined.on_paper) - joined.in_picture, axis=1)
    return float(misses.mean() / np.linalg.norm(corners[1] - corners[0]))


def _in_order(sightings: list[Sighting]) -> list[Sighting]:
    """Down is the way that the first sheet's rows go, whichever way up the picture is."""
    if not sightings:
        return []
    plane, height = sightings[0].plane, sightings[0].layout.paper.height

    def place(sighting: Sighting) -> tuple[int, float]:
        x, y = plane.on_paper(sighting.plane.in_picture(sighting.layout.grid.corners)).mean(axis=0)
        return int(y // height), x

    return sorted(sightings, key=place)

"""Where the sheets are in a picture: by their markers, by their grids, or by both."""

from typing import NamedTuple

import cv2
import numpy as np

from patchwork_doodle.photos.bare_grids import find_bare_grids
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.markers import Sighting, find_sheets
from patchwork_doodle.photos.planes import Plane, Points, lies_in, reading_order
from patchwork_doodle.photos.results import Picture

_ENOUGH_MARKERS = 3  # to place a sheet with no help from its grid
_MOST_MISS = 12  # millimetres between a marker and where its sheet's grid puts it


class Place(NamedTuple):
    """Where one sheet lies. A bare grid has no markers, and lies as the printed sheet's would."""

    plane: Plane
    markers: Sighting | None = None
    is_located: bool = True
    """False if a marker or two were found and no grid, so that the plane is only a guess."""

    @property
    def grid_corners(self) -> Points:
        return self.plane.in_picture(
            (self.markers.layout if self.markers else PRINTED).grid.corners
        )

    @property
    def outline(self) -> Points:
        if self.markers:
            return self.plane.in_picture(self.markers.layout.paper.corners)
        return self.grid_corners


def find_places(picture: Picture) -> list[Place]:
    """From the page's top down."""
    sightings = find_sheets(picture)
    places = [Place(each.plane, each) for each in sightings if len(each.markers) >= _ENOUGH_MARKERS]
    partial = [each for each in sightings if len(each.markers) < _ENOUGH_MARKERS]
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    grids = find_bare_grids(grey, [place.outline for place in places])
    places += [_place_of_grid(corners, partial) for corners in grids]
    for sighting in partial:
        # These may be markers of a sheet that is placed already, or of one that lies under it.
        outlines = [place.outline for place in places]
        if not (lies_in(sighting.grid_corners, outlines) or lies_in(sighting.in_picture, outlines)):
            places.append(Place(sighting.plane, sighting, is_located=False))
    return [places[index] for index in reading_order([place.grid_corners for place in places])]


def _place_of_grid(corners: Points, partial: list[Sighting]) -> Place:
    """One marker in the right place shows that the grid is a printed sheet's, and which way up."""
    for sighting in partial:
        nearest = np.linalg.norm(sighting.grid_corners[:, None] - corners, axis=2).argmin(axis=1)
        if len(set(nearest)) < len(corners):
            continue
        grid = sighting.layout.grid.corners
        seen_at = Plane.through(grid, corners[nearest]).on_paper(sighting.in_picture)
        if np.abs(seen_at - sighting.on_paper).max() < _MOST_MISS:
            return Place(sighting.plane_with(corners[nearest]), sighting)
    return Place(Plane.through(PRINTED.grid.corners, corners))

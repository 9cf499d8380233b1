"""Reading the sheets in a picture. The libraries of the extra `photos` load on the first call."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np

from patchwork_doodle.assignments.links import encode_assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.photos.doubts import check_reading
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.photos.network import look_at
from patchwork_doodle.photos.results import (
    MissingExtraError,
    Picture,
    PictureReading,
    Problem,
    SheetReading,
)
from patchwork_doodle.photos.sheet_codes import read_sheet_code
from patchwork_doodle.photos.sums import read_sums
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.search.pausing import let_others_run

if TYPE_CHECKING:
    from patchwork_doodle.photos.evidence import ColourWeights
    from patchwork_doodle.photos.views import GridView, View

_NOTHING_KNOWN = Terms()


def read_picture(
    picture: Picture, terms: Terms = _NOTHING_KNOWN, corners: Sequence[Point] | None = None
) -> PictureReading:
    """What is written on each sheet, right or wrong, and what to ask the teacher about it.

    `terms` say what was played, and prevail over a sheet's own QR code. `corners` are those of a
    grid without markers, in pixels, clockwise from its top left. Raises `MissingExtraError`.
    """
    if picture.dtype != np.uint8 or picture.ndim < 2 or picture.shape[2:] not in ((), (3,)):
        raise MalformedInputError("A picture is an array of bytes: grey, or red, green and blue.")
    if corners is not None and np.shape(corners) != (4, 2):
        raise MalformedInputError("A grid has four corners, each an x and a y.")
    require_extra()
    from patchwork_doodle.photos.views import view_sheets

    found = []
    for view in view_sheets(picture, corners):
        let_others_run()
        found.append(view if isinstance(view, Problem) else read_view(view, terms))
    return PictureReading(
        tuple(each for each in found if isinstance(each, SheetReading)),
        tuple(each for each in found if isinstance(each, Problem)),
    )


def require_extra() -> None:
    try:
        for library in ("cv2", "zxingcpp"):
            import_module(library)
    except ImportError as error:
        raise MissingExtraError from error


def read_view(
    view: "View", terms: Terms, weights: "ColourWeights | None" = None
) -> SheetReading | Problem:
    """One sheet that has been found and flattened. Other `weights` are for measuring the reader."""
    from patchwork_doodle.photos.colours import measure
    from patchwork_doodle.photos.evidence import fitted_weights, weigh
    from patchwork_doodle.photos.grid_reading import read_grid
    from patchwork_doodle.photos.second_looks import look_closely

    assignment, pupil_key = read_sheet_code(view.qr_text)
    exercise = (terms if terms.assignment else terms.over(Terms(assignment=assignment))).exercise()
    grid = view.grid if view.layout else _upright(view.grid)
    evidence = weigh(measure(grid.picture), look_at(grid.squares), weights or fitted_weights())
    patches = read_grid(evidence, exercise, grid.is_grey)
    if not patches.sheet.grid:
        return Problem("blank_sheet")
    sums = []
    if view.sums and view.layout:
        sums = read_sums(look_closely(view.sums.squares), view.layout)
    work = check_reading(patches, sums, exercise, terms.last_turn)
    return SheetReading(
        sheet=patches.sheet,
        claimed=work.claimed,
        doubts=work.doubts,
        assignment=encode_assignment(assignment) if assignment else None,
        pupil_key=pupil_key,
        corners=tuple((round(x), round(y)) for x, y in grid.corners.tolist()),
        layout_version=view.layout.version if view.layout else None,
        grid_picture=grid.picture,
        sums_picture=view.sums.picture if view.sums else None,
        name_picture=view.name,
    )


def _upright(grid: "GridView") -> "GridView":
    """A photo is often shown on its side, and then its corners are marked from the wrong one."""
    from patchwork_doodle.photos.evidence import count_legible

    ways = [grid.turned(quarters) for quarters in range(4)]
    counts = [count_legible(look_at(way.squares[::2])) for way in ways]
    return ways[counts.index(max(counts))] if max(counts) > 1.3 * counts[0] + 2 else grid

"""From a picture to flat views of each sheet in it, or to the reason why there is none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from patchwork_doodle.photos.file_limits import MAX_SHEETS
from patchwork_doodle.photos.layout import PRINTED, Box, Layout, Point
from patchwork_doodle.photos.lines import FINE_CELL, MARGIN, blur_of, find_boxes, follow_grid
from patchwork_doodle.photos.planes import Plane, Points, shrunk
from patchwork_doodle.photos.results import Picture, Problem
from patchwork_doodle.photos.scan_faults import (
    is_blacked_out,
    is_blank_page,
    is_whitened,
    with_traces_deepened,
    without_streaks,
)
from patchwork_doodle.photos.sheet_places import Place, find_places
from patchwork_doodle.photos.squares import CELL, RIM, cut_squares, even_light
from patchwork_doodle.rules.grid import SIDE

_LONGEST_SIDE = 4200  # more pixels would add nothing
_SMALLEST_CELL = 22  # pixels
_MOST_BLUR = 2.5  # pixels of the flat grid; the network has seen no worse
_LEAST_LINES = 0.6  # as a share of the cells' sides
_FAINT_PRINT = 0.4  # of full black
_LEAST_COLOUR = 12  # between a cell's channels, of 255
_QR_SCALES = (10, 6, 15)  # pixels a millimetre


class GridView(NamedTuple):
    squares: Picture
    picture: Picture
    corners: Points

    @property
    def is_grey(self) -> bool:
        """Whether no cell has any colour, as on a copier's page."""
        colours = self.squares[:, RIM:-RIM, RIM:-RIM].sum(axis=(1, 2)) // CELL**2
        return bool(np.ptp(colours, axis=1).max() < _LEAST_COLOUR)

    def turned(self, quarters: int) -> "GridView":
        """Anticlockwise."""
        rows = self.squares.reshape(SIDE, SIDE, *self.squares.shape[1:])
        squares = np.rot90(np.rot90(rows, quarters), quarters, (2, 3)).reshape(self.squares.shape)
        picture = np.ascontiguousarray(np.rot90(self.picture, quarters))
        return GridView(squares, picture, np.roll(self.corners, -quarters, axis=0))


class SumsView(NamedTuple):
    squares: Picture
    """Box by box, and from the left."""
    picture: Picture


class View(NamedTuple):
    """Only a sheet with markers has more than a grid."""

    grid: GridView
    layout: Layout | None = None
    sums: SumsView | None = None
    name: Picture | None = None
    qr_text: str | None = None


def view_sheets(picture: Picture, corners: Sequence[Point] | None) -> Iterator[View | Problem]:
    small = shrunk(picture, _LONGEST_SIDE / max(picture.shape))
    scale = np.divide(picture.shape[:2], small.shape[:2])[::-1]
    if min(small.shape[:2]) < SIDE * _SMALLEST_CELL:
        yield Problem("too_small")
        return
    if small.ndim == 2:
        small = np.asarray(cv2.cvtColor(small, cv2.COLOR_GRAY2RGB))
    small = without_streaks(small)
    views = _view_all(small) if corners is None else [_by_corners(small, corners / scale)]
    for view in views:
        if isinstance(view, View):
            view = view._replace(grid=view.grid._replace(corners=view.grid.corners * scale))
        yield view


def _by_corners(picture: Picture, corners: Points) -> View | Problem:
    if not _within(picture, corners, slack=0.02):
        return Problem("clipped")
    sides = np.roll(corners, -1, axis=0) - corners
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    if turns.min() <= 0:  # not clockwise, so the numbers would be mirrored
        return Problem("no_grid")
    grid = _view_grid(picture, Plane.through(PRINTED.grid.corners, corners), PRINTED)
    cell = np.linalg.norm(sides, axis=1).min() / SIDE
    if isinstance(grid, GridView) and np.abs(grid.corners - corners).max() > cell / 4:
        # They were far out, so some lines may have been beyond reach.
        grid = _view_grid(picture, Plane.through(PRINTED.grid.corners, grid.corners), PRINTED)
    return grid if isinstance(grid, Problem) else View(grid)


def _view_all(picture: Picture) -> Iterable[View | Problem]:
    places = find_places(picture)
    # The edge of the next sheet in the pile is not reported.
    meant = [place for place in places if _within(picture, place.grid_corners.mean(axis=0))]
    if len(meant) > MAX_SHEETS:
        return [Problem("too_many_sheets")]
    if meant:
        return (_view_sheet(picture, place) for place in meant)
    if is_blank_page(picture):
        return [Problem("blank_sheet")]
    # The paper's own edge may be the only strong one.
    if blur_of(shrunk(picture, 1200 / max(picture.shape)), edge_share=0.001) > _MOST_BLUR:
        return [Problem("too_blurred")]
    return [Problem("clipped" if places else "no_sheet")]


def _view_sheet(picture: Picture, place: Place) -> View | Problem:
    plane, sighting = place.plane, place.markers
    if sighting is None:
        return _by_corners(picture, place.grid_corners)
    layout = sighting.layout
    needed = plane.in_picture([box.corners for box in (layout.grid, *layout.sums)])
    if not (place.is_located and _within(picture, needed)):
        is_blurred = blur_of(plane.flatten(picture, layout.grid, _scale(layout))) > _MOST_BLUR
        return Problem("too_blurred" if is_blurred else "clipped")
    grid = _view_grid(
        picture, plane, layout, is_faint=_blackness(picture, plane, layout) < _FAINT_PRINT
    )
    if isinstance(grid, Problem):
        return grid
    if len(sighting.markers) < len(layout.markers):
        plane = sighting.plane_with(grid.corners)
    name = even_light(plane.flatten(picture, layout.name, _scale(layout)), FINE_CELL)
    sums = _view_sums(picture, plane, layout)
    return View(grid, layout, sums, name, _read_qr(picture, plane, layout.qr))


def _view_grid(
    picture: Picture, plane: Plane, layout: Layout, *, is_faint: bool = False
) -> GridView | Problem:
    if plane.scales(layout.grid).min() * layout.cell < _SMALLEST_CELL:
        return Problem("too_small")
    scale = _scale(layout)
    window = layout.grid.grown(MARGIN / scale)
    rough = plane.flatten(picture, window, scale)
    if blur_of(rough) > _MOST_BLUR:
        return Problem("too_blurred")
    if is_blacked_out(rough[MARGIN:-MARGIN, MARGIN:-MARGIN]):
        return Problem("black_and_white")
    lines = follow_grid(rough, is_faint=is_faint)
    if lines.share_seen < _LEAST_LINES:
        return Problem("no_grid")
    flat = plane.flatten(picture, window, scale, lines.bend)
    places = range(MARGIN // 2, MARGIN // 2 + SIDE * CELL, CELL)
    squares = _squares(flat, [(x, y) for y, x in product(places, places)])
    near, far = MARGIN, -MARGIN
    bends = lines.bend[[near, near, far, far], [near, far, far, near]] / scale
    shown = even_light(flat, FINE_CELL)[near:far, near:far]
    if is_whitened(flat, MARGIN):
        squares, shown = with_traces_deepened(squares), with_traces_deepened(shown)
    return GridView(squares, shown, plane.in_picture(layout.grid.corners + bends))


def _blackness(picture: Picture, plane: Plane, layout: Layout) -> float:
    """How much darker than its paper the darkest marker is printed, from 0 to 1."""
    patches = [plane.flatten(picture, marker.box, 4) for marker in layout.markers]
    ink, paper = np.percentile(patches, (20, 90), axis=(1, 2, 3))
    return float((1 - (ink + 1) / (paper + 1)).max())


def _view_sums(picture: Picture, plane: Plane, layout: Layout) -> SumsView:
    corners = np.concatenate([box.corners for box in layout.sums])
    scale = _scale(layout)
    window = Box(*corners.min(axis=0), *np.ptp(corners, axis=0)).grown(layout.cell)

    def pixels(points: Sequence[Point]) -> list[int]:
        return [int(at) for at in ((np.array(points) - window[:2]) * scale).round().ravel()]

    rough = plane.flatten(picture, window, scale)
    shift = find_boxes(rough, [pixels(box.corners[::2]) for box in layout.sums])
    flat = plane.flatten(picture, window, scale, shift)
    places = [pixels(square.corners[:1]) for box in layout.sums for square in layout.squares(box)]
    rim = FINE_CELL * 3 // 4
    shown = even_light(flat, FINE_CELL)[rim:-rim, rim:-rim]
    return SumsView(_squares(flat, [(x // 2, y // 2) for x, y in places]), shown)


def _read_qr(picture: Picture, plane: Plane, box: Box) -> str | None:
    # Not a constant: the library writes to the log about any of its objects alive at exit.
    qr_only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for scale in _QR_SCALES:
        grey = cv2.cvtColor(plane.flatten(picture, box.grown(4), scale), cv2.COLOR_RGB2GRAY)
        sharper = cv2.addWeighted(grey, 3, cv2.GaussianBlur(grey, (0, 0), scale / 2), -2, 0)
        for attempt in (grey, sharper):
            if found := zxingcpp.read_barcode(attempt, qr_only):
                return str(found.text)
    return None


def _squares(fine: Picture, corners: list[tuple[int, int]]) -> Picture:
    even = fine[: len(fine) // 2 * 2, : fine.shape[1] // 2 * 2]
    return cut_squares(even_light(shrunk(even, CELL / FINE_CELL)), corners)


def _scale(layout: Layout) -> float:
    return FINE_CELL / layout.cell


def _within(picture: Picture, points: Points, slack: float = 0) -> bool:
    shares = points / picture.shape[1::-1]
    return bool(((shares >= -slack) & (shares <= 1 + slack)).all())

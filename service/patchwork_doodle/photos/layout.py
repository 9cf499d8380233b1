"""Where things are on the printed sheet, in millimetres from its top left corner.

The page prints from this and the reader reads by it. Printed sheets outlive releases, so a layout
is never edited: a change is a new version, with markers of its own, added to `LAYOUTS`.
"""

from typing import NamedTuple

from patchwork_doodle.rules.grid import SIDE

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the top left."""
        right, bottom = self.x + self.width, self.y + self.height
        return (self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)

    def grown(self, margin: float) -> "Box":
        return Box(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )


class Marker(NamedTuple):
    """A marker of ArUco's dictionary 4X4_50: its number there, and what is inside its frame."""

    number: int
    box: Box
    pattern: str

    @property
    def modules(self) -> list[list[bool]]:
        """The rows with their frame. A dark module is true."""
        rows = ["######", *(f"#{row}#" for row in self.pattern.split("/")), "######"]
        return [[module == "#" for module in row] for row in rows]


class Layout(NamedTuple):
    version: int
    paper: Box
    markers: tuple[Marker, ...]
    grid: Box
    sums: tuple[Box, ...]
    """The three rounds, the white cells and the total: a square like a cell for each digit."""
    name: Box
    qr: Box

    @property
    def cell(self) -> float:
        return self.grid.width / SIDE

    def squares(self, box: Box) -> list[Box]:
        """The squares of a sum's box, from the left."""
        count = round(box.width / self.cell)
        return [box._replace(x=box.x + at * self.cell, width=self.cell) for at in range(count)]


VERSION_1 = Layout(
    version=1,
    paper=Box(0, 0, 190, 129),
    markers=(
        Marker(0, Box(1, 4, 9, 9), ".#../#.#./##../##.#"),
        Marker(1, Box(180, 4, 9, 9), "####/..../.##./.#.#"),
        Marker(2, Box(180, 116, 9, 9), "##../##../##.#/..#."),
        Marker(3, Box(1, 116, 9, 9), ".##./.##./#.##/#..#"),
    ),
    grid=Box(17.5, 21.5, 99, 99),
    sums=(
        Box(166, 45, 22, 11),
        Box(166, 57.5, 22, 11),
        Box(166, 70, 22, 11),
        Box(166, 82.5, 22, 11),
        Box(155, 95, 33, 11),
    ),
    name=Box(12, 1, 122, 15),
    qr=Box(160, 109, 16, 16),
)

LAYOUTS = (VERSION_1,)
PRINTED = LAYOUTS[-1]

"""A shape is a bitboard pushed into the top left corner. Here it is turned, mirrored and drawn."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from operator import itemgetter
from types import MappingProxyType
from typing import NamedTuple

from patchwork_doodle.rules.grid import (
    LEFT_COLUMN,
    SIDE,
    STRIDE,
    Bitboard,
    Cell,
    board_of,
    cells_of,
    rows_of,
)

Shape = int

_COLUMN = itemgetter(1)

ROTATIONS = (0, 90, 180, 270)


class Orientation(NamedTuple):
    """Mirror left to right first, then turn clockwise."""

    rotation: int
    mirrored: bool


def trim(board: Bitboard) -> Shape:
    if not board:
        return 0
    board >>= ((board & -board).bit_length() - 1) // STRIDE * STRIDE
    while not board & LEFT_COLUMN:
        board >>= 1
    return board


def top_left(cells: Collection[Cell]) -> Cell:
    """The corner of the cells' bounding box."""
    return min(cells)[0], min(cells, key=_COLUMN)[1]


def shape_of(cells: Collection[Cell]) -> Shape:
    """The shape of cells that may lie anywhere; 0 if there are none, or no grid could hold them."""
    board = board_of(cells)
    if board.bit_count() == len(cells):
        return trim(board)
    top, left = top_left(cells)
    moved = {(row - top, column - left) for row, column in cells}
    shape = board_of(moved)
    return shape if shape.bit_count() == len(moved) else 0


def dimensions(shape: Shape) -> tuple[int, int]:
    """Height and width."""
    height = -(-shape.bit_length() // STRIDE)
    width = sum(1 for column in range(SIDE) if shape >> column & LEFT_COLUMN)
    return height, width


def shape_text(shape: Shape) -> str:
    height, width = dimensions(shape)
    return "/".join(row[:width] for row in rows_of(shape)[:height])


def transform(board: Bitboard, orientation: Orientation) -> Bitboard:
    """The whole grid under one of its eight symmetries."""
    cells: Collection[Cell] = cells_of(board)
    if orientation.mirrored:
        cells = [(row, SIDE - 1 - column) for row, column in cells]
    for _ in range(orientation.rotation // 90):
        cells = [(column, SIDE - 1 - row) for row, column in cells]
    return board_of(cells)


SYMMETRIES = tuple(
    Orientation(rotation, mirrored) for mirrored in (False, True) for rotation in ROTATIONS
)


@lru_cache(maxsize=2048)
def orientations(shape: Shape) -> Mapping[Shape, Orientation]:
    """Each different way the shape can lie, by its simplest name: unmirrored, least turned."""
    found: dict[Shape, Orientation] = {}
    for orientation in SYMMETRIES:
        found.setdefault(trim(transform(shape, orientation)), orientation)
    return MappingProxyType(found)


def free_shape(shape: Shape) -> Shape:
    """One value for all the orientations of a shape."""
    return min(orientations(shape))

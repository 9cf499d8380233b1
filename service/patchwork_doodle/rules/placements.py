"""Drawing a patch on a grid: whether some cells are a legal drawing, and where one fits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from patchwork_doodle.rules.cuts import MAX_CUTS, cut_pieces
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import (
    FULL,
    SIDE,
    STRIDE,
    Bitboard,
    Cell,
    bit_indices,
    board_of,
    cells_of,
    components,
    is_on_grid,
)
from patchwork_doodle.rules.options import CutRule
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.shapes import (
    Orientation,
    Shape,
    orientations,
    shape_of,
    top_left,
    transform,
    trim,
)

_CELL_OF_BIT = [divmod(index, STRIDE) for index in range(SIDE * STRIDE)]


class Pose(NamedTuple):
    """An orientation, with the top left of its bounding box at the row and column."""

    row: int
    column: int
    rotation: int = 0
    mirrored: bool = False


class Placement(NamedTuple):
    cells: tuple[Cell, ...]
    pose: Pose


def cells_at(patch: Patch, pose: Pose) -> tuple[Cell, ...]:
    lying = trim(transform(patch.shape, Orientation(pose.rotation, pose.mirrored)))
    return tuple((row + pose.row, column + pose.column) for row, column in cells_of(lying))


def find_pose(patch: Patch, cells: Sequence[Cell]) -> Pose | None:
    orientation = None if patch.violations else orientations(patch.shape).get(shape_of(cells))
    return None if orientation is None else Pose._make(top_left(cells) + orientation)


def anchors(grid: Bitboard, lying: Shape) -> Bitboard:
    """Where the top left of a connected shape, as it lies, can go so that it covers only white."""
    white = FULL & ~grid
    corners = FULL
    for offset in _offsets(lying):
        corners &= white >> offset
    return corners


@lru_cache(maxsize=4096)
def _offsets(lying: Shape) -> tuple[int, ...]:
    return tuple(bit_indices(lying))


def fits(grid: Bitboard, shape: Shape) -> bool:
    return any(anchors(grid, lying) for lying in orientations(shape))


def placement_boards(grid: Bitboard, shape: Shape) -> Iterator[Bitboard]:
    """Every set of white cells that the shape can cover, once each and always in one order."""
    for lying in orientations(shape):
        for corner in bit_indices(anchors(grid, lying)):
            yield lying << corner


def placement_cells(grid: Bitboard, shape: Shape) -> Iterator[tuple[Cell, ...]]:
    """The cells of each of `placement_boards`, several times quicker than by `cells_of`."""
    for lying in orientations(shape):
        corners = list(bit_indices(anchors(grid, lying)))
        tracks = [[_CELL_OF_BIT[at + offset] for at in corners] for offset in bit_indices(lying)]
        yield from zip(*tracks, strict=True)


def list_placements(grid: Bitboard, patch: Patch) -> list[Placement]:
    """Every legal way to draw the whole patch on the grid."""
    if patch.violations:
        return []
    return [
        Placement(cells_of(lying << corner), Pose(*divmod(corner, STRIDE), *orientation))
        for lying, orientation in orientations(patch.shape).items()
        for corner in bit_indices(anchors(grid, lying))
    ]


def colour(grid: Bitboard, cells: Sequence[Cell]) -> tuple[Bitboard, list[Violation]]:
    """The cells as a bitboard, and what stops them from being coloured, whatever their shape."""
    board = board_of(cells)
    faults = []
    if board.bit_count() != len(cells):
        counts = Counter((row, column) for row, column in cells)
        if outside := sorted(cell for cell in counts if not is_on_grid(cell)):
            faults.append(Violation("out_of_bounds", tuple(outside)))
        if repeated := sorted(cell for cell, count in counts.items() if count > 1):
            faults.append(Violation("duplicate_cell", tuple(repeated)))
    if board & grid:
        faults.append(Violation("overlap", cells_of(board & grid)))
    return board, faults


def shade(grid: Bitboard, cells: Sequence[Cell]) -> tuple[Bitboard, list[Violation]]:
    """As `colour`, with the faults worded for single cells."""
    board, faults = colour(grid, cells)
    return board, [replace(fault, variant="shade") for fault in faults]


def can_draw(drawn: Shape, patch: Patch, cut_count: int = 0, cut_rule: CutRule = "full") -> bool:
    """Whether the shape is the patch, or a piece of it after exactly so many cuts."""
    if not cut_count:
        return drawn in orientations(patch.shape)
    pieces = cut_pieces(patch.shape, cut_rule, min(cut_count, MAX_CUTS))
    return not pieces.isdisjoint(orientations(drawn))


def draw(
    grid: Bitboard,
    patches: Sequence[Patch],
    cells: Sequence[Cell],
    cut_count: int = 0,
    cut_rule: CutRule = "full",
) -> tuple[Bitboard, list[Violation]]:
    """The cells as a bitboard, and all their faults as a drawing of one of the patches."""
    board, faults = colour(grid, cells)
    drawn = shape_of(cells) if faults else trim(board)
    for patch in patches:
        if can_draw(drawn, patch, cut_count, cut_rule):
            return board, faults
    if patches:
        faults.append(_wrong_shape(patches, cells, cut_count))
    return board, faults


def place(grid: Bitboard, patch: Patch, cells: Sequence[Cell]) -> tuple[Bitboard, list[Violation]]:
    """The grid after drawing a whole patch, unchanged if there are faults, and the faults."""
    board, faults = draw(grid, () if patch.violations else (patch,), cells)
    faults += patch.violations
    return grid if faults else grid | board, faults


def _wrong_shape(patches: Sequence[Patch], cells: Sequence[Cell], cut_count: int) -> Violation:
    distinct = tuple(sorted({(row, column) for row, column in cells}))
    size = patches[0].size
    if not cut_count and len(patches) == 1 and len(distinct) != size:
        variant = "size"
    elif len(components(shape_of(distinct))) != 1:
        variant = "scattered"
    elif cut_count:
        variant = "piece"
    else:
        variant = "form" if len(patches) == 1 else "choice"
    facts = {"size": size, "drawn": len(distinct), "cuts": cut_count}
    return Violation("wrong_shape", distinct, variant=variant, facts=facts)

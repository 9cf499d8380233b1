"""Cutting a patch in two along the edges of its cells."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple, get_args

from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import (
    SIDE,
    STRIDE,
    Bitboard,
    cells_of,
    components,
    rectangle,
)
from patchwork_doodle.rules.options import CutRule
from patchwork_doodle.rules.shapes import Shape, dimensions, trim

Axis = Literal["horizontal", "vertical"]
AXES: tuple[Axis, ...] = get_args(Axis)

MAX_CUTS = 2  # the action, and its repeat


class Cut(NamedTuple):
    """The line after row or column `after`, from `span[0]` to `span[1]`; None is all of it."""

    axis: Axis
    after: int
    span: tuple[int, int] | None = None


def split(shape: Shape, cut: Cut) -> list[Bitboard]:
    """What the cut leaves, each piece where it lay in the shape."""
    seam = _seam(shape, cut)
    below, right = (shape & ~seam, shape) if cut.axis == "horizontal" else (shape, shape & ~seam)
    pieces = []
    uncut = shape
    while uncut:
        piece, grown = 0, uncut & -uncut
        while grown != piece:
            piece = grown
            grown |= shape & ((piece & right) << 1 | (piece & below) << STRIDE)
            grown |= piece >> 1 & right | piece >> STRIDE & below
        pieces.append(piece)
        uncut ^= piece
    return pieces


def check_cut(shape: Shape, cut: Cut, rule: CutRule) -> list[Violation]:
    faults = []
    if rule == "full" and _seam(shape, cut) not in (0, _seam(shape, cut._replace(span=None))):
        faults.append(Violation("action_not_allowed", variant="partial_cut"))
    piece_count = len(split(shape, cut))
    if piece_count < 2:
        faults.append(Violation("cut_misses_patch"))
    elif piece_count > 2:
        faults.append(Violation("too_many_pieces", facts={"count": piece_count}))
    return faults


def list_cuts(shape: Shape, rule: CutRule) -> Iterator[Cut]:
    """Every different cut that can be tried, legal or not."""
    height, width = dimensions(shape)
    for axis, lines, length in zip(AXES, (height, width), (width, height), strict=True):
        for after in range(lines - 1):
            spans = [(0, length - 1)] if rule == "full" else _spans(shape, Cut(axis, after))
            yield from (Cut(axis, after, span) for span in spans)


@lru_cache(maxsize=96)  # a whole deal, since cutting a comb twice takes some 50 ms
def cut_pieces(shape: Shape, rule: CutRule, cut_count: int = 1) -> frozenset[Shape]:
    """What can be drawn after exactly so many cuts, each piece lying as it did in the shape."""
    pieces = frozenset([shape])
    for _ in range(cut_count):
        pieces = frozenset(smaller for piece in pieces for smaller in _halves(piece, rule))
    return pieces


@lru_cache(maxsize=1024)
def _halves(shape: Shape, rule: CutRule) -> tuple[Shape, ...]:
    splits = (split(shape, cut) for cut in list_cuts(shape, rule))
    return tuple({trim(piece) for pieces in splits if len(pieces) == 2 for piece in pieces})


def _seam(shape: Shape, cut: Cut) -> Bitboard:
    """The cells that the cut parts from the cell below them, or to their right."""
    first, last = cut.span or (0, SIDE - 1)
    first, last = max(first, 0), min(last, SIDE - 1)
    if first > last or not 0 <= cut.after < SIDE:
        return 0
    if cut.axis == "horizontal":
        return shape & shape >> STRIDE & rectangle(cut.after, first, 1, last - first + 1)
    return shape & shape >> 1 & rectangle(first, cut.after, last - first + 1, 1)


def _spans(shape: Shape, line: Cut) -> list[tuple[int, int]]:
    """The stretches of a line that start and stop at a gap."""
    along = 1 if line.axis == "horizontal" else 0
    runs = [[cell[along] for cell in cells_of(run)] for run in components(_seam(shape, line))]
    return [(first[0], last[-1]) for first, last in combinations_with_replacement(runs, 2)]

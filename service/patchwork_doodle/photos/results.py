"""What reading a picture answers."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.submissions import Claimed, Doubt, Sheet
from patchwork_doodle.locales import Phrase
from patchwork_doodle.photos.file_limits import MAX_SHEETS
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.rules.grid import Bitboard

Picture = NDArray[np.uint8]
"""Rows of pixels, each red, green and blue. A picture to be read may also be plain grey."""

ProblemCode = Literal[
    "no_sheet",
    "no_grid",
    "clipped",
    "too_blurred",
    "too_small",
    "blank_sheet",
    "black_and_white",
    "too_many_sheets",
]


class MissingExtraError(PatchworkError):
    """The libraries that read photos are not installed. The reason says how to get them."""

    reason = Phrase("photos.missing_extra")

    def __str__(self) -> str:
        return self.reason.say("en")


class Problem(NamedTuple):
    """Why a sheet was not read. The message says how to take a better photo."""

    code: ProblemCode

    @property
    def message(self) -> Phrase:
        return Phrase(f"photos.problem.{self.code}", {"sheets": MAX_SHEETS})


class GridReading(NamedTuple):
    sheet: Sheet
    unclear: Bitboard = 0
    """The cells that may be misread in a way that changes a verdict or a score."""
    faulty: tuple[Bitboard, ...] = ()
    """The patches that fit no card."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetReading:
    sheet: Sheet
    claimed: Claimed
    doubts: tuple[Doubt, ...]
    assignment: str | None
    """The code in the sheet's QR code, if it has one and it could be read."""
    pupil_key: str | None = None
    """The key that follows that code on a named sheet."""
    corners: tuple[Point, ...]
    """The grid's corners in the picture, as (x, y), clockwise from the sheet's own top left."""
    layout_version: int | None
    """None for a grid that was found by its corners: it has no sums, name or code."""
    grid_picture: Picture = field(compare=False, repr=False)
    """The grid alone, upright and flat, so that each cell is a ninth of each side."""
    sums_picture: Picture | None = field(compare=False, repr=False)
    """The five boxes, one above the other."""
    name_picture: Picture | None = field(compare=False, repr=False)


class PictureReading(NamedTuple):
    """The sheets come from the top of the page down. With no sheet there is always a problem."""

    sheets: tuple[SheetReading, ...] = ()
    problems: tuple[Problem, ...] = ()

"""Whether two photos show one sheet, and whether a sheet is of this lesson."""

from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.photos.results import SheetReading
from patchwork_doodle.rules.grid import STRIDE, Bitboard

_MOST_UNLIKE = 0.12  # of the coloured cells: two photos of one sheet may be read a little apart
_FEWEST_CELLS = 12  # with fewer, two children may well have drawn alike


def look_alike(one: Sheet, other: Sheet) -> bool:
    """Neighbours copy each other, so this is a reason to ask, and never to drop a sheet."""
    unlike = one.grid ^ other.grid
    for step in (1, STRIDE):
        unlike |= _joined(one, step) ^ _joined(other, step)
    coloured = (one.grid | other.grid).bit_count()
    return coloured >= _FEWEST_CELLS and unlike.bit_count() <= _MOST_UNLIKE * coloured


def _joined(sheet: Sheet, step: int) -> Bitboard:
    """The cells with the same label as their neighbour, whichever letter that label is."""
    return sum(cells & cells >> step for _, cells in sheet.labels)


def is_of_another_lesson(reading: SheetReading, lesson: Assignment) -> bool:
    """A lesson keeps its seed, even if its rules are changed after the sheets were printed."""
    return bool(reading.assignment and decode_assignment(reading.assignment).seed != lesson.seed)

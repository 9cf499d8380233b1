"""Saying how some work was read: notes for the pupil, and reasons for the teacher to look."""

from collections.abc import Iterator
from dataclasses import replace
from operator import or_

from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.reading.numberings import Numbering
from patchwork_doodle.grading.reading.readings import Reading
from patchwork_doodle.grading.results import Finding, Note
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Bitboard, cells_of

NOTE_CODES = {
    "numbering_shifted": "from some turn on, the numbers are behind or ahead of the turns",
    "numbers_swapped": "two patches have each other's numbers",
    "wrong_number": "a patch, or a cell of one, has another turn's number",
    "unnumbered_cells": "coloured cells with no number were given to their patches",
}
REVIEW_CODES = {
    "unexplained": "no reading of the work explains it",
    "ambiguous": "the work can be read in ways that give a round different scores",
    "fault_unplaced": "there is a fault, which another reading would put in another turn",
    "extra_cell": "a patch is another turn's card, or its own with a cell too many",
    "sum_fits_otherwise": "a claimed round score is right only for another reading",
    "out_of_order": "a paint log does not follow the cards, so it counts as a last grid",
    "doubts": "some cells or sums may have been misread",
    "gave_up": "the search ran out",
    "beyond_the_end": "there are patches after the last card, or after `last_turn`",
    "needs_grader_2": "grader 1 cannot mark `x`, `doubts`, `last_turn` or fewer than three `grids`",
}


def for_review(finding: Finding, code: str, **facts: object) -> Finding:
    """The finding, with one more reason for the teacher to look at the work."""
    if any(reason.code == code for reason in finding.review):
        return finding
    reason = Notice(code, Phrase(f"reading.review.{code}", facts))
    return replace(finding, review=(*finding.review, reason))


def notes_on(written: Quilt, reading: Reading, is_legal: bool) -> tuple[Note, ...]:
    """Each way in which the reading differs from what was written."""
    return (
        *_shift(reading, is_legal),
        *_out_of_order(reading.numbering),
        *_miswritten(written, reading.numbering),
        *_unnumbered(written, reading),
    )


def _note(code: str, variant: str, turn: int | None, cells: Bitboard, /, **facts: object) -> Note:
    return Note(code, Phrase(f"reading.{code}.{variant}", facts), turn, cells_of(cells))


def _shift(reading: Reading, is_legal: bool) -> Iterator[Note]:
    """One note, however often the count slipped: it is the first slip that a pupil should see."""
    lags = [match.slot - match.label.number for match in reading.numbering]
    shifted = [match for match, lag in zip(reading.numbering, lags, strict=True) if lag]
    if not shifted:
        return
    first = shifted[0]
    lag = first.slot - first.label.number
    since = set(lags[reading.numbering.index(first) :])
    if len(since) > 1:
        variant = "further_behind" if min(since) > 0 else "uneven"
    else:
        variant = ("behind" if lag > 0 else "ahead") + ("_by_one" if abs(lag) == 1 else "")
    cells = sum(reading.sheet.drawn[match.turn - 1] for match in shifted)
    note = _note("numbering_shifted", variant, first.slot, cells, turn=first.slot, count=abs(lag))
    if is_legal:
        note = note._replace(message=Phrase("reading.patches_right", {"note": note.message}))
    yield note


def _out_of_order(numbering: Numbering) -> Iterator[Note]:
    strays = {match.slot: match for match in numbering if match.turn != match.slot}
    for match in strays.values():
        other, turn, cells = strays.get(match.turn), match.turn, match.label.cells
        if other is None or other.turn != match.slot:
            yield _note("wrong_number", "patch", turn, cells, turn=turn, number=match.label.number)
        elif match.slot < turn:
            both = cells | other.label.cells
            yield _note("numbers_swapped", "plain", match.slot, both, first=match.slot, second=turn)


def _miswritten(written: Quilt, numbering: Numbering) -> Iterator[Note]:
    for match in numbering:
        if cells := match.label.cells & ~written.drawn[match.label.number - 1]:
            yield _note("wrong_number", "cell", match.turn, cells, turn=match.turn)


def _unnumbered(written: Quilt, reading: Reading) -> Iterator[Note]:
    if cells := written.unnumbered:
        boards = map(or_, reading.sheet.drawn, reading.sheet.shaded)
        first = next((turn for turn, board in enumerate(boards, start=1) if board & cells), None)
        is_one_each = all(match.label.cells.bit_count() == 1 for match in reading.numbering)
        variant = "one_each" if is_one_each and len(reading.numbering) > 1 else "some"
        yield _note("unnumbered_cells", variant, first, cells, count=cells.bit_count())

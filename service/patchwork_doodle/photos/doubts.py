"""What to ask the teacher: all that may be misread, and all that would count against the child."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.results import NOT_THE_PUPILS, Finding, Result
from patchwork_doodle.grading.submissions import (
    CLAIM_ITEMS,
    Claimed,
    Doubt,
    Exercise,
    Quilt,
    Submission,
)
from patchwork_doodle.locales import Phrase
from patchwork_doodle.photos.patches import Masks
from patchwork_doodle.photos.search import Cells
from patchwork_doodle.photos.sums import Sum
from patchwork_doodle.photos.symbols import CELL_BITS, UNNUMBERED, nats, sheet_of
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of
from patchwork_doodle.rules.options import ROUND_COUNT

_SURE = nats(3)  # the least margin of a sum that needs no question
_SURE_IF_RIGHT = nats(1)  # a misreading seldom lands on just the right number


def claims_of(sums: Sequence[Sum]) -> Claimed:
    numbers = [each.number for each in sums]
    return Claimed(tuple(numbers[:ROUND_COUNT]), *numbers[ROUND_COUNT:]) if sums else Claimed()


def find_doubts(
    cells: Cells, sums: Sequence[Sum], exercise: Exercise, last_turn: int | None = None
) -> tuple[Doubt, ...]:
    submission = Submission("", sheet_of(cells.symbols), claims_of(sums), last_turn=last_turn)
    result = _graded(submission, exercise)
    faults = list(_about_faults(result.finding))
    asked = board_of(cell for doubt in faults for cell in doubt.cells)
    # Where there are no boxes to read, none was left empty.
    by_item = {doubt.item: doubt for doubt in _about_claims(result) if sums}
    right = {claim.item for claim in result.claims if claim.is_correct}
    for item, (number, margin) in zip(CLAIM_ITEMS, sums, strict=False):
        is_sure = margin >= (_SURE_IF_RIGHT if item in right else _SURE)
        if not is_sure and (number is None or item not in by_item):
            by_item[item] = _about_sum("unclear_sum", item)
    return (
        *_about_cells(cells, asked),
        *faults,
        *(by_item[item] for item in CLAIM_ITEMS if item in by_item),
    )


def doubts_against(
    submission: Submission, exercise: Exercise, class_has_sums: bool = False
) -> tuple[Doubt, ...]:
    """A doubt for each patch and each sum that the grader would count against the pupil."""
    result = _graded(submission, exercise, class_has_sums)
    return (*_about_faults(result.finding), *_about_claims(result))


def _graded(submission: Submission, exercise: Exercise, class_has_sums: bool = False) -> Result:
    plain = replace(submission, doubts=(), exercise=None)
    return grade_submission(submission.exercise or exercise, plain, class_has_sums=class_has_sums)


def _about_cells(cells: Cells, asked: Bitboard) -> Iterator[Doubt]:
    """One question for all the unsure cells that were read alike, unless they are asked about."""
    unsure = cells.unsure | cells.shaky if asked or cells.unsure.any() else cells.unsure
    for symbol in np.unique(cells.symbols):
        is_bare = symbol == UNNUMBERED and cells.numbers_every_cell
        if board := _board((cells.symbols == symbol) & (unsure | is_bare)) & ~asked:
            code = "no_number" if is_bare else "unclear_cell"
            facts = {"count": board.bit_count()}
            yield Doubt(code, Phrase(f"photos.doubt.{code}", facts), cells_of(board))


def _about_faults(finding: Finding) -> Iterator[Doubt]:
    """One question for each patch that breaks a rule."""
    asked = 0
    for fault in finding.violations:
        board = _patch_of(fault, finding.sheet or Quilt())
        if board & ~asked and fault.code not in NOT_THE_PUPILS:
            asked |= board
            message = Phrase("photos.doubt.faulty_patch", {"fault": fault})
            yield Doubt("faulty_patch", message, cells_of(board))


def _patch_of(fault: Violation, sheet: Quilt) -> Bitboard:
    board = board_of(fault.cells)
    if fault.turn_number:
        turn = slice(fault.turn_number - 1, fault.turn_number)
        return board | sum(sheet.drawn[turn]) | sum(sheet.shaded[turn])
    return board | (sheet.start if board & sheet.start else 0)


def _about_claims(result: Result) -> Iterator[Doubt]:
    claims, own_sums = {claim.item: claim for claim in result.claims}, result.exercise.own_sums
    were_asked = bool(claims) if own_sums is None else own_sums
    for index, item in enumerate(CLAIM_ITEMS):
        was_played = not result.finding.round_count <= index < ROUND_COUNT
        if (claim := claims.get(item)) and False in (claim.is_correct, claim.earns_marks):
            right = claim.unverified if claim.expected is None else claim.expected
            yield _about_sum("wrong_sum", item, claimed=claim.claimed, expected=right)
        elif not claim and were_asked and was_played:
            yield _about_sum("missing_sum", item)


def _about_sum(code: str, item: str, **facts: object) -> Doubt:
    message = Phrase(f"photos.doubt.{code}", {"item": Phrase(f"photos.item.{item}"), **facts})
    return Doubt(code, message, item=item)


def _board(mask: Masks) -> Bitboard:
    return sum(1 << CELL_BITS[index] for index in np.flatnonzero(mask))

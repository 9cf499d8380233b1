"""What to ask the teacher: only what could change a verdict or a score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.marking import sums_asked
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
from patchwork_doodle.photos.network import nats
from patchwork_doodle.photos.results import GridReading
from patchwork_doodle.photos.sums import SumReading
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of
from patchwork_doodle.rules.options import ROUND_COUNT

# A sum that is read by a smaller margin than these gets a question, unless it is right.
_SURE_OF_A_NUMBER = nats(3)
_SURE_OF_A_BLANK = nats(1)


def check_reading(
    grid: GridReading, sums: Sequence[SumReading], exercise: Exercise, last_turn: int | None = None
) -> Submission:
    """The work with its doubts. `sums` is empty for a grid that has no boxes."""
    work = Submission("", grid.sheet, _claims_of(sums), last_turn=last_turn)
    result = _graded(work, exercise)
    # A box that looks about as much like the right number as like a wrong one is read as right.
    right = {claim.item: claim.expected for claim in result.claims}
    sums = [
        read._replace(number=right[item]) if right.get(item) in read.rivals else read
        for item, read in zip(CLAIM_ITEMS, sums, strict=False)
    ]
    if (claimed := _claims_of(sums)) != work.claimed:
        work = replace(work, claimed=claimed)
        result = _graded(work, exercise)
    faults = tuple(_about_faults(result.finding))
    unclear = grid.unclear
    if exercise.deal and not faults:
        unclear |= sum(grid.faulty)  # they look faulty, though the grader blames nothing
    unclear &= ~board_of(cell for doubt in faults for cell in doubt.cells)
    return replace(work, doubts=(*_about_cells(unclear), *faults, *_about_boxes(sums, result)))


def doubts_against(
    submission: Submission, exercise: Exercise, class_has_sums: bool = False
) -> tuple[Doubt, ...]:
    """A doubt for each patch and each sum that the grader would count against the pupil."""
    result = _graded(submission, exercise, class_has_sums)
    return (*_about_faults(result.finding), *_about_claims(result))


def _claims_of(sums: Sequence[SumReading]) -> Claimed:
    numbers = [each.number for each in sums]
    return Claimed(tuple(numbers[:ROUND_COUNT]), *numbers[ROUND_COUNT:]) if sums else Claimed()


def _graded(submission: Submission, exercise: Exercise, class_has_sums: bool = False) -> Result:
    plain = replace(submission, doubts=(), exercise=None)
    return grade_submission(submission.exercise or exercise, plain, class_has_sums=class_has_sums)


def _about_cells(unclear: Bitboard) -> Iterator[Doubt]:
    if unclear:
        message = Phrase("photos.doubt.unclear_cell", {"count": unclear.bit_count()})
        yield Doubt("unclear_cell", message, cells_of(unclear))


def _about_boxes(sums: Sequence[SumReading], result: Result) -> Iterator[Doubt]:
    against = {doubt.item: doubt for doubt in _about_claims(result)}
    right = {claim.item for claim in result.claims if claim.earns_marks}
    for item, (number, margin, _) in zip(CLAIM_ITEMS, sums, strict=False):
        if number is None:
            is_unclear = margin < _SURE_OF_A_BLANK
        else:
            is_unclear = margin < _SURE_OF_A_NUMBER and item not in {*right, *against}
        if is_unclear:
            yield _about_sum("unclear_sum", item)
        elif item in against:
            yield against[item]


def _about_faults(finding: Finding) -> Iterator[Doubt]:
    """One question for each patch that breaks a rule."""
    asked = 0
    for fault in finding.violations:
        board = _patch_of(fault, finding.quilt or Quilt())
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
    reached = sums_asked(result.submission, result.finding)
    for item in CLAIM_ITEMS:
        if (claim := claims.get(item)) and False in (claim.is_correct, claim.earns_marks):
            right = claim.unverified if claim.expected is None else claim.expected
            yield _about_sum("wrong_sum", item, claimed=claim.claimed, expected=right)
        elif not claim and were_asked and item in reached:
            yield _about_sum("missing_sum", item)


def _about_sum(code: str, item: str, **facts: object) -> Doubt:
    message = Phrase(f"photos.doubt.{code}", {"item": Phrase(f"photos.item.{item}"), **facts})
    return Doubt(code, message, item=item)

"""What to ask the teacher: all that may be misread, and all that would count against the child."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.judging.claims import earns_marks
from patchwork_doodle.grading.results import Finding, Result
from patchwork_doodle.grading.submissions import (
    CLAIM_ITEMS,
    Claimed,
    Doubt,
    Exercise,
    Sheet,
    Submission,
)
from patchwork_doodle.locales import Phrase
from patchwork_doodle.photos.patches import Masks
from patchwork_doodle.photos.search import Cells
from patchwork_doodle.photos.sums import Sum
from patchwork_doodle.photos.symbols import CELL_BITS, UNNUMBERED, sheet_of
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, board_of, cells_of
from patchwork_doodle.rules.options import ROUND_COUNT


def claims_of(sums: Sequence[Sum]) -> Claimed:
    numbers = [each.number for each in sums]
    return Claimed(tuple(numbers[:ROUND_COUNT]), *numbers[ROUND_COUNT:]) if sums else Claimed()


def find_doubts(cells: Cells, sums: Sequence[Sum], exercise: Exercise) -> tuple[Doubt, ...]:
    sheet = sheet_of(cells.symbols)
    submission = Submission("", sheet, claims_of(sums))
    result = grade_submission(replace(exercise, grader_version="2"), submission)
    faults = list(_about_faults(sheet, result.finding))
    asked = board_of(cell for doubt in faults for cell in doubt.cells)
    return (*_about_cells(cells, asked), *faults, *_about_sums(sums, result))


def _about_cells(cells: Cells, asked: Bitboard) -> Iterator[Doubt]:
    """One question for all the unsure cells that were read alike, unless they are asked about."""
    for symbol in np.unique(cells.symbols):
        is_bare = symbol == UNNUMBERED and cells.numbers_every_cell
        if board := _board((cells.symbols == symbol) & (cells.unsure | is_bare)) & ~asked:
            code = "no_number" if is_bare else "unclear_cell"
            facts = {"count": board.bit_count()}
            yield Doubt(code, Phrase(f"photos.doubt.{code}", facts), cells_of(board))


def _about_faults(sheet: Sheet, finding: Finding) -> Iterator[Doubt]:
    """One question for each patch that breaks a rule."""
    asked = 0
    for fault in finding.violations:
        board = _patch_of(fault, finding.sheet or sheet)
        if board & ~asked and fault.code != "bad_deal":
            asked |= board
            message = Phrase("photos.doubt.faulty_patch", {"fault": fault})
            yield Doubt("faulty_patch", message, cells_of(board))


def _patch_of(fault: Violation, sheet: Sheet) -> Bitboard:
    board = board_of(fault.cells)
    if fault.turn_number:
        turn = slice(fault.turn_number - 1, fault.turn_number)
        return board | sum(sheet.drawn[turn]) | sum(sheet.shaded[turn])
    return board | (sheet.start if board & sheet.start else 0)


def _about_sums(sums: Sequence[Sum], result: Result) -> Iterator[Doubt]:
    claims = {claim.item: claim for claim in result.claims}
    own_sums = result.exercise.own_sums
    were_asked = any(each.number is not None for each in sums) if own_sums is None else own_sums
    expected = (*result.round_scores, result.empty_cells, result.total)
    for item, (number, is_sure), truth in zip(CLAIM_ITEMS, sums, expected, strict=False):
        facts: dict[str, object] = {"item": Phrase(f"photos.item.{item}")}
        if (claim := claims.get(item)) and False in (claim.is_correct, earns_marks(claim)):
            right = claim.unverified if claim.expected is None else claim.expected
            code, facts = "wrong_sum", facts | {"claimed": number, "expected": right}
        elif not is_sure:
            code = "unclear_sum"
        elif number is None and were_asked and truth is not None:
            code = "missing_sum"
        else:
            continue
        yield Doubt(code, Phrase(f"photos.doubt.{code}", facts), item=item)


def _board(mask: Masks) -> Bitboard:
    return sum(1 << CELL_BITS[index] for index in np.flatnonzero(mask))

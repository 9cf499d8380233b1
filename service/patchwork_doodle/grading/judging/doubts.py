"""Cells that may have been misread from a photo. Until they are settled, they cost nothing."""

from dataclasses import replace

from patchwork_doodle.grading.judging.played import Played
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import UNLABELLED, Quilt, Sheet, Submission
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, bit_indices, board_of, count_empty, grow
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.placements import anchors
from patchwork_doodle.rules.scoring import score_round


def drop_doubted_faults(finding: Finding, played: Played) -> Finding:
    """Drop the faults that some other reading of the doubted cells would remove."""
    work, doubted = played.submission.work, _doubted_cells(played.submission)
    if not (doubted and finding.violations and finding.quilt):
        return finding
    if isinstance(work, Sheet) and grow(doubted) & work.cells(UNLABELLED):
        doubted |= work.cells(UNLABELLED)  # they might all have been shared out otherwise
    quilt = finding.quilt
    faults = tuple(f for f in finding.violations if not _is_in_doubt(f, quilt, doubted, played))
    return replace(finding, verdict="illegal" if faults else "undecided", violations=faults)


def leave_doubted_scores_open(
    finding: Finding, submission: Submission, scoring: Scoring
) -> Finding:
    """A score that a doubted cell could change is unknown, unless the pupil's own sum agrees."""
    if not submission.doubts or finding.grid is None:
        return finding
    doubted, claimed = _doubted_cells(submission), submission.claimed

    def is_known(grid: Bitboard, own: int | None) -> bool:
        ways = (grid, grid & ~doubted, grid | doubted)
        scores = [score_round(way, scoring).score for way in ways]
        return own == scores[0] or len(set(scores)) == 1

    finding = replace(
        finding,
        round_ends=tuple(
            grid if grid is not None and is_known(grid, own) else None
            for grid, own in zip(finding.round_ends, claimed.round_scores, strict=True)
        ),
        white_is_known=not doubted or claimed.empty_cells == count_empty(finding.grid),
        notes=tuple(note for note in finding.notes if board_of(note.cells) & ~doubted),
    )
    if doubted and finding.quilt is None and finding.verdict == "illegal":
        # With no turns to go by, any cell could explain any fault.
        finding = replace(finding, verdict="undecided", violations=(), credited_grids=None)
    return finding.for_review("doubts", count=len(submission.doubts))


def _doubted_cells(submission: Submission) -> Bitboard:
    return board_of(cell for doubt in submission.doubts for cell in doubt.cells)


def _is_in_doubt(fault: Violation, quilt: Quilt, doubted: Bitboard, played: Played) -> bool:
    at_fault, turn = board_of(fault.cells), fault.turn_number
    if not (turn and played.offers):
        return bool(grow(at_fault) & doubted)
    is_about_its_shape = fault.code == "wrong_shape" or fault.variant == "hidden"
    if not is_about_its_shape and at_fault & doubted:
        return True
    drawn = quilt.drawn[turn - 1]
    certain = drawn & ~doubted
    return bool(drawn and not certain) or any(
        board != drawn and board & certain == certain
        for lying, turns_and_uses in played.turn_shapes().turns_by_shape.items()
        if any(at == turn for at, _ in turns_and_uses)
        for board in (lying << at for at in bit_indices(anchors(~(drawn | doubted), lying)))
    )

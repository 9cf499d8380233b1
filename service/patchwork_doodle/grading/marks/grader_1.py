"""The three parts of a grade under grader 1. Like its par, they are frozen."""

from collections.abc import Sequence

from patchwork_doodle.grading.judging.claims import earns_marks
from patchwork_doodle.grading.marks.par import par
from patchwork_doodle.grading.results import Claim, Finding, Marks
from patchwork_doodle.grading.rubric import FULL_MARKS, Parts, rounded
from patchwork_doodle.grading.submissions import Exercise, Submission
from patchwork_doodle.rules.grid import CELL_COUNT
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.scoring import score_game

MARKS_PER_FAULT = 15
CELLS_FOR_FULL_MARKS = 30  # passing breaks no rule, but it does not show that one is known


def mark(
    submission: Submission, exercise: Exercise, finding: Finding, claims: Sequence[Claim]
) -> Marks:
    deal = exercise.deal
    par_total = par(deal, exercise.rules, finding.start_patch) if deal else None
    sums = _sums(claims)
    if sums and not finding.grid:
        sums = 0  # an empty grid leaves nothing to work out
    parts = Parts(_rules(finding, exercise), sums, _play(finding, exercise, par_total))
    return Marks(par_total, parts, exercise.rubric.grade(parts))


def _rules(finding: Finding, exercise: Exercise) -> int | None:
    if finding.sound_grids is None or exercise.deal is None:
        # Work that cannot earn these marks when it is right must not earn any by being wrong.
        return 0 if finding.verdict == "illegal" or finding.grid == 0 else None
    offers = offers_by_card(exercise.deal, exercise.rules.mode)
    dealt = sum(offer.patches[0].size for offer in offers)
    enough = max(1, min(CELLS_FOR_FULL_MARKS, dealt // 2))
    shown = min(finding.sound_grids[-1].bit_count(), enough)
    return rounded(max(0, FULL_MARKS - MARKS_PER_FAULT * finding.fault_count) * shown, enough)


def _sums(claims: Sequence[Claim]) -> int | None:
    checked = [earned for claim in claims if (earned := earns_marks(claim)) is not None]
    return rounded(FULL_MARKS * sum(checked), len(checked)) if checked else None


def _play(finding: Finding, exercise: Exercise, par: int | None) -> int | None:
    """From nothing for an empty grid to full marks at par. Faulty patches count as passes."""
    if finding.sound_grids is None or par is None or par == -CELL_COUNT:
        return None
    total = score_game(finding.sound_grids, exercise.rules.scoring).total
    return min(FULL_MARKS, rounded(FULL_MARKS * (total + CELL_COUNT), par + CELL_COUNT))

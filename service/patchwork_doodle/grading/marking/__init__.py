"""Marking: the three parts of a grade, from what judging found. It knows nothing of labels."""

from collections.abc import Sequence

from patchwork_doodle.grading.judging.credit import counted_total
from patchwork_doodle.grading.judging.sums import doubted_items
from patchwork_doodle.grading.marking.par import par
from patchwork_doodle.grading.results import CheckedClaim, Finding, Marks
from patchwork_doodle.grading.rubric import FULL_MARKS, Parts, rounded
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Exercise, Submission
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import START_DECK

POINTS_PER_ROUND = 20  # so far under par, play earns nothing

_HALF = FULL_MARKS // 2


def mark(
    submission: Submission, exercise: Exercise, finding: Finding, claims: Sequence[CheckedClaim]
) -> Marks:
    par_total, rules, play = None, None, None
    if exercise.deal and (turns := finding.turn_count):
        starts = START_DECK if finding.is_start_hidden else [finding.start_patch]
        par_total = min(par(exercise.deal, exercise.rules, start, turns) for start in starts)
        if finding.credited_grids is not None:
            share = _share_right(finding)
            total = counted_total(finding.credited_grids, turns, exercise.rules.scoring)
            rules = min(share, rounded(share**2, _HALF))  # less than half counts for less still
            play = _play(par_total - total, turns, share)
    parts = Parts(rules, _sums(submission, exercise, finding, claims), play)
    is_unchecked = rules is None and exercise.rubric.weights.rules > 0
    has_no_grade = is_unchecked or finding.is_unfinished
    return Marks(par_total, parts, None if has_no_grade else exercise.rubric.grade(parts))


def _share_right(finding: Finding) -> int:
    """The right patches, as a percentage of the turns on which one could have been drawn."""
    chances = finding.patches_right + finding.fault_count + len(finding.passed_with_room)
    return rounded(FULL_MARKS * finding.patches_right, chances) if chances else FULL_MARKS


def _play(under_par: int, turn_count: int, share_right: int) -> int:
    """Play earns nothing with half of the patches right, and counts in full from three quarters."""
    lost = rounded(FULL_MARKS * under_par * TURNS_PER_ROUND, POINTS_PER_ROUND * turn_count)
    return max(0, min(FULL_MARKS, FULL_MARKS - lost, 4 * (share_right - _HALF)))


def _sums(
    submission: Submission, exercise: Exercise, finding: Finding, claims: Sequence[CheckedClaim]
) -> int | None:
    """The share of the sums that are right. A blank is wrong, and a repeated slip counts once.

    A sum that she was not asked for counts only if it is right.
    """
    if not exercise.own_sums or finding.grid is None:
        return None
    if not finding.grid:
        return 0  # an empty grid leaves nothing to work out
    asked = sums_asked(submission, finding)
    blanks = asked - {claim.item for claim in claims} - doubted_items(submission)
    right = [claim for claim in claims if claim.earns_marks]
    wrong = [claim for claim in claims if claim.earns_marks is False and claim.item in asked]
    slips = {claim.diagnosis or claim.item for claim in wrong}
    count = len(right) + len(wrong) + len(blanks)
    return rounded(FULL_MARKS * (len(right) + len(wrong) - len(slips)), count) if count else None


def sums_asked(submission: Submission, finding: Finding) -> set[str]:
    """The sums that the pupil's game reached. White cells and the total come at its end."""
    left_early = finding.is_unfinished or (submission.last_turn or TURN_COUNT) < TURN_COUNT
    at_the_end = () if left_early else CLAIM_ITEMS[ROUND_COUNT:]
    reached = CLAIM_ITEMS[: submission.sums_reached]
    return {*CLAIM_ITEMS[: finding.round_count], *at_the_end}.intersection(reached)

"""The three parts of a grade under grader 2. Like its par and its reading, they are frozen."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import median_low

from patchwork_doodle.grading.examining.mending import counted_total
from patchwork_doodle.grading.judging.claims import earns_marks
from patchwork_doodle.grading.judging.fair_claims import doubted_items
from patchwork_doodle.grading.marks.par import par_games
from patchwork_doodle.grading.results import Claim, Finding, Marks
from patchwork_doodle.grading.rubric import FULL_MARKS, Parts, rounded
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Claimed, Exercise, Quilt, Submission
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_COUNT, ROUND_ENDS, TURNS_PER_ROUND

MARKS_PER_FAULT = 7  # under the usual weights, less than 4 of the grade
POINTS_PER_ROUND = 20  # so far under par, play earns nothing

_HALF = FULL_MARKS // 2


def mark(
    submission: Submission, exercise: Exercise, finding: Finding, claims: Sequence[Claim]
) -> Marks:
    par, rules, play = None, None, None
    if exercise.deal and finding.turn_count:
        turns = finding.turn_count
        total = partial(counted_total, finding.round_count, exercise.rules.scoring)
        starts = finding.possible_starts or [finding.start_patch]
        games = (par_games(exercise.deal, exercise.rules, start) for start in starts)
        totals, counts = zip(*(_par(each, turns, total) for each in games), strict=True)
        # A start patch with an extra cell must not pay. One that round grids hide must not cost.
        pick = max if finding.sheet else min
        par, patches = pick(totals), pick(counts)
        if finding.sound_grids is not None:
            share = min(FULL_MARKS, rounded(FULL_MARKS * finding.patches_right, max(1, patches)))
            rules = _rules(share, finding.fault_count)
            play = _play(par - total(finding.sound_grids), turns, share)
    parts = Parts(rules, _sums(submission, exercise, finding, claims), play)
    is_unchecked = rules is None and exercise.rubric.weights.rules > 0
    return Marks(par, parts, None if is_unchecked else exercise.rubric.grade(parts))


def _par(
    games: Sequence[Quilt], turns: int, total: Callable[[Sequence[Bitboard]], int]
) -> tuple[int, int]:
    """Par's total after so many turns, and the patches that it has drawn."""
    ends = ([game.grid_after(min(end, turns)) for end in ROUND_ENDS] for game in games)
    counts = (sum(map(bool, game.drawn[:turns])) for game in games)
    return median_low(map(total, ends)), median_low(counts)


def _rules(share_drawn: int, fault_count: int) -> int:
    """The share of par's patches that were drawn rightly. Less than half counts for less still."""
    shown = min(share_drawn, rounded(share_drawn**2, _HALF))
    return max(0, min(shown, FULL_MARKS - MARKS_PER_FAULT * fault_count))


def _play(under_par: int, turn_count: int, share_drawn: int) -> int:
    """Play shows only in a game that was played: not with half of par's patches, and in full
    from three quarters."""
    lost = rounded(FULL_MARKS * under_par * TURNS_PER_ROUND, POINTS_PER_ROUND * turn_count)
    return max(0, min(FULL_MARKS, FULL_MARKS - lost, 4 * (share_drawn - _HALF)))


def _sums(
    submission: Submission, exercise: Exercise, finding: Finding, claims: Sequence[Claim]
) -> int | None:
    """The share of the sums that are right. A blank is wrong, and a habit is wrong only once."""
    were_asked = submission.claimed != Claimed() if exercise.own_sums is None else exercise.own_sums
    if not were_asked or finding.grid is None:
        return None
    if not finding.grid:
        return 0  # an empty grid leaves nothing to work out
    asked = {*CLAIM_ITEMS[: finding.round_count], *CLAIM_ITEMS[ROUND_COUNT:]}
    blanks = asked - {claim.item for claim in claims} - doubted_items(submission)
    checked = [claim for claim in claims if earns_marks(claim) is not None]
    slips = {claim.diagnosis or claim.item for claim in checked if not earns_marks(claim)}
    count = len(checked) + len(blanks)
    return rounded(FULL_MARKS * (len(checked) - len(slips)), count) if count else None

"""Grading one pupil, and a class."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from patchwork_doodle.grading.class_notices import with_notices
from patchwork_doodle.grading.feedback import write_feedback
from patchwork_doodle.grading.judging import judge
from patchwork_doodle.grading.judging.sums import check_sums
from patchwork_doodle.grading.marking import mark
from patchwork_doodle.grading.results import ClassResult, Result
from patchwork_doodle.grading.submissions import Claimed, Exercise, Submission
from patchwork_doodle.grading.summary import summarise, with_ranks
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.scoring import RoundScore, game_total, score_round
from patchwork_doodle.search.nodes import NodeBudget
from patchwork_doodle.search.pausing import let_others_run

NODES_PER_PUPIL = 20_000
NODES_PER_CLASS = 600_000


class OverBudgetError(PatchworkError):
    """A class that takes more search than one request may. It is refused whole."""

    reason = Phrase("reading.over_budget")

    def __str__(self) -> str:
        return self.reason.say("en")


def grade_class(
    exercise: Exercise,
    submissions: Sequence[Submission],
    on_graded: Callable[[], None] | None = None,
) -> ClassResult:
    """Grades and ranks each pupil, then sums up the class. Raises `OverBudgetError`."""
    has_sums = anyone_has_sums(submissions)
    results = []
    nodes_left = NODES_PER_CLASS
    for submission in submissions:
        let_others_run()
        budget = NodeBudget(NODES_PER_PUPIL)
        results.append(grade_submission(exercise, submission, budget, has_sums))
        nodes_left -= NODES_PER_PUPIL - max(budget.nodes, 0)
        if nodes_left < 0:
            raise OverBudgetError
        if on_graded:
            on_graded()
    ranked = with_ranks(results)
    return with_notices(ClassResult(exercise, ranked, summarise(ranked)))


def anyone_has_sums(submissions: Sequence[Submission]) -> bool:
    return any(submission.claimed != Claimed() for submission in submissions)


def grade_submission(
    exercise: Exercise,
    submission: Submission,
    budget: NodeBudget | None = None,
    class_has_sums: bool = False,
) -> Result:
    """Reads and judges the work, checks its sums, marks it, and writes the feedback."""
    exercise = submission.exercise or exercise
    if exercise.own_sums is None and (class_has_sums or submission.claimed != Claimed()):
        exercise = replace(exercise, own_sums=True)
    scoring = exercise.rules.scoring
    # A deal that makes no sense is not the pupil's fault: grade as if there were none.
    deal_faults = lay_out(exercise.deal, exercise.rules.mode).violations if exercise.deal else ()
    usable = replace(exercise, deal=None) if deal_faults else exercise
    finding = judge(submission, usable, budget or NodeBudget(NODES_PER_PUPIL))
    claims = () if finding.grid is None else check_sums(submission, finding, scoring)
    marks = mark(submission, usable, finding, claims)
    rounds = [None if grid is None else score_round(grid, scoring) for grid in finding.round_ends]
    grade = submission.override.applied_to(marks.grade)
    result = Result(
        submission=submission,
        exercise=exercise,
        finding=replace(finding, violations=finding.violations + deal_faults),
        rounds=tuple(rounds),
        empty_cells=finding.empty_cells,
        total=_total(rounds[: finding.round_count], finding.empty_cells),
        claims=claims,
        par=marks.par,
        parts=marks.parts,
        grade=grade,
        computed_grade=marks.grade,
        band=exercise.rubric.band(grade),
    )
    return replace(result, feedback=write_feedback(result))


def _total(rounds: Sequence[RoundScore | None], empty_cells: int | None) -> int | None:
    scores = [scored.score for scored in rounds if scored]
    if empty_cells is None or len(scores) < len(rounds):
        return None
    return game_total(scores, empty_cells)

"""Grading one pupil, and a class."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from patchwork_doodle.grading.feedback import write_feedback
from patchwork_doodle.grading.judging.claims import check_claims
from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.judging.plain_grids import judge_last_grid, judge_round_grids
from patchwork_doodle.grading.judging.sheets import judge_sheet
from patchwork_doodle.grading.marks import GRADERS
from patchwork_doodle.grading.results import ClassResult, Finding, Result
from patchwork_doodle.grading.submissions import (
    Absent,
    Exercise,
    LastGrid,
    Moves,
    RoundGrids,
    Sheet,
    Submission,
    Unreadable,
    Work,
)
from patchwork_doodle.grading.summary import summarise, with_ranks
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import PatchworkError, Violation
from patchwork_doodle.rules.grid import count_empty
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.scoring import game_total, score_round
from patchwork_doodle.search.cover import NodeBudget

NODES_PER_PUPIL = 20_000
NODES_PER_CLASS = 600_000
NODES_KEPT_PER_PUPIL = 1_000  # so that a few hard grids cannot starve those after them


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
    results = []
    budget = NodeBudget(NODES_PER_CLASS)
    for position, submission in enumerate(submissions, start=1):
        kept = NODES_KEPT_PER_PUPIL * (len(submissions) - position)
        with budget.share(min(NODES_PER_PUPIL, budget.nodes - kept)) as share:
            results.append(grade_submission(exercise, submission, share))
        if on_graded:
            on_graded()
    ranked = with_ranks(results)
    return ClassResult(exercise, ranked, summarise(ranked))


def grade_submission(
    exercise: Exercise, submission: Submission, budget: NodeBudget | None = None
) -> Result:
    exercise = submission.exercise or exercise
    grader = GRADERS[exercise.grader_version]
    deal, scoring = exercise.deal, exercise.rules.scoring
    finding = _examine(submission.work, exercise, budget or NodeBudget(NODES_PER_PUPIL))
    rounds = [None if grid is None else score_round(grid, scoring) for grid in finding.round_ends]
    scores = [scored.score for scored in rounds if scored]
    empty_cells = None if finding.grid is None else count_empty(finding.grid)
    is_whole = len(scores) == len(rounds)
    claims = (
        ()
        if finding.grid is None
        else check_claims(submission.claimed, finding.round_ends, empty_cells, scoring)
    )
    par_total = grader.par(deal, exercise.rules, finding.start_patch) if deal else None
    parts = grader.mark(finding, claims, exercise, par_total)
    grade = exercise.rubric.grade(parts)
    result = Result(
        submission=submission,
        exercise=exercise,
        finding=finding,
        rounds=tuple(rounds),
        empty_cells=empty_cells,
        total=game_total(scores, empty_cells or 0) if is_whole else None,
        claims=claims,
        par=par_total,
        parts=parts,
        grade=grade,
        band=exercise.rubric.band(grade),
    )
    return replace(result, feedback=write_feedback(result))


def warn_about_cards(exercise: Exercise, submissions: Sequence[Submission]) -> Phrase | None:
    """What the teacher should know before trusting any verdict."""
    if all(submission.exercise for submission in submissions):
        return None
    if exercise.deal is None:
        return Phrase("grading.cards.none")
    offers, faults = lay_out(exercise.deal, exercise.rules.mode)
    if faults:
        return Phrase("grading.cards.faulty", {"fault": faults[0]})
    return Phrase("grading.cards.few", {"count": len(offers)}) if len(offers) < TURN_COUNT else None


def _examine(work: Work, exercise: Exercise, budget: NodeBudget) -> Finding:
    deal_faults = lay_out(exercise.deal, exercise.rules.mode).violations if exercise.deal else ()
    if not deal_faults:
        return _judge(work, exercise, budget)
    # A deal that makes no sense is not the pupil's fault: judge as if there were none.
    finding = _judge(work, replace(exercise, deal=None), budget)
    return replace(finding, violations=finding.violations + deal_faults)


def _judge(work: Work, exercise: Exercise, budget: NodeBudget) -> Finding:
    match work:
        case Moves():
            return judge_moves(work, exercise.rules, exercise.deal)
        case Sheet():
            return judge_sheet(work, exercise.rules, exercise.deal)
        case RoundGrids():
            return judge_round_grids(work.grids, exercise, budget)
        case LastGrid():
            return judge_last_grid(work.grid, exercise, budget)
        case Absent():
            return Finding(verdict="absent")
        case Unreadable():
            fault = Violation("unreadable", facts={"reason": work.reason})
            return Finding(verdict="unreadable", violations=(fault,))

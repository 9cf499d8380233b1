"""The graders, by version. A released one is frozen, so that old work keeps its grade.

To change how marks are given, add a module and a line to `GRADERS`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.examining import as_meant, as_written
from patchwork_doodle.grading.judging import claims, fair_claims
from patchwork_doodle.grading.marks import grader_1, grader_2
from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.results import Claim, Finding, Marks
from patchwork_doodle.grading.submissions import Exercise, Quilt, RoundGrids, Submission
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, Scoring
from patchwork_doodle.search.cover import NodeBudget


class Grader(NamedTuple):
    """The three steps from a pupil's work to a grade."""

    examine: Callable[[Submission, Exercise, NodeBudget], Finding]
    check_sums: Callable[[Submission, Finding, Scoring], tuple[Claim, ...]]
    mark: Callable[[Submission, Exercise, Finding, Sequence[Claim]], Marks]
    shares_nodes: bool = False
    """Whether a pupil's search gets fewer nodes in a class that has used many."""


GRADERS = {
    "1": Grader(as_written.examine, claims.check_sums, grader_1.mark, shares_nodes=True),
    "2": Grader(as_meant.examine, fair_claims.check_sums, grader_2.mark),
}


def newest_grader() -> str:
    """The version that a new link names. Work that names none gets `DEFAULT_GRADER` instead."""
    return max(GRADERS, key=int)


def grader_for(submission: Submission, exercise: Exercise) -> Grader:
    """Work that grader 1 has no rule for is read as by grader 2, and is left without marks."""
    return GRADERS["2"]


def _is_beyond_grader_1(submission: Submission) -> bool:
    work = submission.work
    return (
        bool(submission.doubts)
        or submission.last_turn not in (None, TURN_COUNT)
        or (isinstance(work, Quilt) and bool(work.unnumbered))
        or (isinstance(work, RoundGrids) and len(work.grids) < ROUND_COUNT)
    )


def _examine_for_review(submission: Submission, exercise: Exercise, budget: NodeBudget) -> Finding:
    finding = as_meant.examine(submission, exercise, budget)
    return finding if finding.grid is None else for_review(finding, "needs_grader_2")

"""The graders, by version. A released one is frozen, so that old work keeps its grade.

To change how marks are given, add a module and a line to `GRADERS`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.marks import grader_1, par
from patchwork_doodle.grading.results import Claim, Finding
from patchwork_doodle.grading.rubric import Parts
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.options import Rules
from patchwork_doodle.rules.patches import Patch


class Grader(NamedTuple):
    """`par` is the total that play is measured against, and `mark` gives the parts of a grade."""

    par: Callable[[Deal, Rules, Patch | None], int | None]
    mark: Callable[[Finding, Sequence[Claim], Exercise, int | None], Parts]


GRADERS = {"1": Grader(par.par, grader_1.mark), "2": Grader(par.par, grader_1.mark)}


def newest_grader() -> str:
    """The version that a new link names. Work that names none gets `DEFAULT_GRADER` instead."""
    return max(GRADERS, key=int)

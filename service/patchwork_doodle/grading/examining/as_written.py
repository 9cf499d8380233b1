"""Judging work exactly as it stands."""

from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.judging.plain_grids import judge_last_grid, judge_round_grids
from patchwork_doodle.grading.judging.sheets import judge_sheet
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import (
    Absent,
    Exercise,
    LastGrid,
    Moves,
    RoundGrids,
    Sheet,
    Submission,
    Unreadable,
)
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.search.cover import NodeBudget


def examine(submission: Submission, exercise: Exercise, budget: NodeBudget) -> Finding:
    match work := submission.work:
        case Moves():
            return judge_moves(work, exercise.rules, exercise.deal)
        case Sheet():
            return judge_sheet(work.as_numbered(), exercise.rules, exercise.deal)
        case RoundGrids():
            return judge_round_grids(work.grids, exercise, budget)
        case LastGrid():
            return judge_last_grid(work.grid, exercise, budget)
        case Absent():
            return Finding(verdict="absent")
        case Unreadable():
            fault = Violation("unreadable", facts={"reason": work.reason})
            return Finding(verdict="unreadable", violations=(fault,))

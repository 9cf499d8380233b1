"""Judging: which rules does a child's work break, and what does it still count for?"""

from dataclasses import replace

from patchwork_doodle.grading.judging.doubts import leave_doubted_scores_open
from patchwork_doodle.grading.judging.grids import judge_last_grid, judge_round_grids
from patchwork_doodle.grading.judging.played import Played
from patchwork_doodle.grading.judging.turns import judge_paint_log, judge_sheet, judge_turns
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
from patchwork_doodle.rules.options import ROUND_COUNT
from patchwork_doodle.search.nodes import NodeBudget


def judge(submission: Submission, exercise: Exercise, budget: NodeBudget) -> Finding:
    """Judges each kind of work in its own way. Sheets and grids are first sent to `reading`."""
    played = Played.of(submission, exercise, budget)
    match work := submission.work:
        case Absent():
            return Finding(verdict="absent")
        case Unreadable():
            fault = Violation("unreadable", facts={"reason": work.reason})
            return Finding(verdict="unreadable", violations=(fault,))
        case Moves():
            finding = judge_turns(played, work)
        case Sheet():
            finding = judge_sheet(played, work)
        case RoundGrids():
            finding = judge_round_grids(played, work.grids)
        case LastGrid() if work.taps and exercise.deal:
            finding = judge_paint_log(played, work)
        case LastGrid():
            finding = judge_last_grid(played, work.grid)
    if played.is_unfinished:
        finding = finding.for_review("unfinished", last=played.turn_count)
    unplayed = (None,) * (ROUND_COUNT - finding.round_count)
    finding = replace(finding, round_ends=finding.round_ends[: finding.round_count] + unplayed)
    return leave_doubted_scores_open(finding, submission, exercise.rules.scoring)

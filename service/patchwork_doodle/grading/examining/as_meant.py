"""Examining work charitably: read it, judge what was read, then count what a fault leaves."""

from dataclasses import replace

from patchwork_doodle.grading.examining import as_written
from patchwork_doodle.grading.examining.cases import Case
from patchwork_doodle.grading.examining.doubts import leave_open
from patchwork_doodle.grading.examining.grids import examine_last_grid, examine_round_grids
from patchwork_doodle.grading.examining.turns import examine_log, examine_moves, examine_sheet
from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import (
    Exercise,
    LastGrid,
    Moves,
    RoundGrids,
    Sheet,
    Submission,
)
from patchwork_doodle.rules.options import ROUND_COUNT
from patchwork_doodle.search.cover import NodeBudget


def examine(submission: Submission, exercise: Exercise, budget: NodeBudget) -> Finding:
    case = Case.of(submission, exercise, budget)
    match work := submission.work:
        case Moves():
            finding = examine_moves(case, work)
        case Sheet():
            finding = examine_sheet(case, work.as_numbered())
        case RoundGrids():
            finding = examine_round_grids(case, work.grids)
        case LastGrid() if work.taps and exercise.deal:
            finding = examine_log(case, work)
        case LastGrid():
            finding = examine_last_grid(case, work.grid)
        case _:
            return as_written.examine(submission, exercise, budget)
    if finding.gave_up:
        finding = for_review(finding, "gave_up")
    unfinished = (None,) * (ROUND_COUNT - finding.round_count)
    finding = replace(finding, round_ends=finding.round_ends[: finding.round_count] + unfinished)
    return leave_open(finding, submission, exercise.rules.scoring)

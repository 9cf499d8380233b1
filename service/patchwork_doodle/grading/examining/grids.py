"""Examining plain grids, which do not show the turns."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from patchwork_doodle.grading.examining.cases import Case
from patchwork_doodle.grading.examining.mending import mend
from patchwork_doodle.grading.examining.twins import held_between, twins_by_readings
from patchwork_doodle.grading.judging.plain_grids import (
    added_by_round,
    judge_last_grid,
    judge_round_grids,
)
from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.reading.round_grids import RoundsReader
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.search.cover import OutOfNodesError


def examine_last_grid(case: Case, grid: Bitboard) -> Finding:
    finding = judge_last_grid(grid, case.exercise, case.budget, case.turn_count)
    return replace(finding, round_ends=case.round_ends_of(grid), turn_count=case.turn_count)


def examine_round_grids(case: Case, grids: Sequence[Bitboard]) -> Finding:
    """Grids after the game's end are ignored, unless they have new cells."""
    played = grids[: ceil(case.turn_count / TURNS_PER_ROUND)]
    if not played or any(grid & ~played[-1] for grid in grids[len(played) :]):
        unchecked = judge_round_grids(grids, replace(case.exercise, deal=None), case.budget)
        return for_review(unchecked, "beyond_the_end", last=case.turn_count)
    finding = judge_round_grids(played, case.exercise, case.budget, case.turn_count)
    finding = replace(finding, turn_count=case.turn_count)
    if finding.sound_grids is None:
        return finding
    if record := finding.record:
        return replace(finding, patches_right=sum(bool(turn.cells) for turn in record.turns))
    try:
        return _patch_by_patch(case, finding, played)
    except OutOfNodesError:
        return replace(finding, sound_grids=None, gave_up=True)


def _patch_by_patch(case: Case, finding: Finding, grids: Sequence[Bitboard]) -> Finding:
    """A reading stands in for the turns, so that a fault loses one patch and not a whole round."""
    reader = RoundsReader(added_by_round(grids), case.offers, case.exercise, case.budget)
    reading = reader.cheapest()
    mended = mend(finding, reading.sheet, case.exercise, reading.faulty)
    fault_count = max(finding.fault_count, mended.fault_count)
    finding = replace(mended, passed_with_room=(), fault_count=fault_count)
    if case.exercise.start_patches and not finding.start_patch:
        finding = replace(finding, start_is_known=False)
    if reading.sheet.unnumbered:
        return for_review(finding, "unexplained")
    if fault_count > 1 or [fault.code for fault in finding.violations] != ["not_buildable"]:
        return finding
    return held_between(finding, twins_by_readings(reader.with_one_fault(), case), case)

"""Examining work that shows its turns: moves, a numbered sheet or a paint log."""

from collections.abc import Sequence
from dataclasses import replace

from patchwork_doodle.grading.examining.cases import Case
from patchwork_doodle.grading.examining.doubts import excuse
from patchwork_doodle.grading.examining.grids import examine_last_grid
from patchwork_doodle.grading.examining.mending import mend
from patchwork_doodle.grading.examining.overlaps import uncover, word_overlaps
from patchwork_doodle.grading.examining.twins import held_between, twins_of
from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.judging.sheets import judge_sheet
from patchwork_doodle.grading.reading.notes import for_review, notes_on
from patchwork_doodle.grading.reading.paint_logs import read_taps
from patchwork_doodle.grading.reading.readings import Choice, Readings, choose
from patchwork_doodle.grading.reading.sheets import read_sheet
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, LastGrid, Moves, Quilt
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.options import ROUND_ENDS
from patchwork_doodle.rules.scoring import score_round


def examine_moves(case: Case, moves: Moves) -> Finding:
    return _weigh(case, judge_moves(moves, case.exercise.rules, case.exercise.deal), moves.turns)


def examine_sheet(case: Case, written: Quilt) -> Finding:
    rules, deal, grid = case.exercise.rules, case.exercise.deal, written.grid_after()
    if written.unnumbered and not (deal and any(written.drawn)):
        return replace(examine_last_grid(case, grid), sheet=written)
    literal = judge_sheet(written, rules, deal)
    if not deal or not (literal.violations or written.unnumbered or case.is_overrun_by(written)):
        return _weigh(case, literal)

    readings = read_sheet(written, case.offers, case.exercise, case.budget)
    if choice := _choose(case, readings, written):
        finding, read = _judge(case, choice), choice.reading.sheet
        if read != written and not written.unnumbered and _may_be_as_written(case, written, read):
            finding = held_between(finding, twins_of(literal, case), case)
        as_written = None if finding.sheet == written else written
        notes = notes_on(written, choice.reading, is_legal=finding.verdict == "legal")
        return replace(finding, written=as_written, notes=notes)
    if readings.ran_out or written.unnumbered:
        finding = Finding(
            verdict="undecided",
            grid=grid,
            round_ends=case.round_ends_of(grid),
            sheet=written,
            turn_count=case.turn_count,
            gave_up=readings.ran_out,
        )
    else:
        finding = _weigh(case, literal)
    has_a_cause = readings.ran_out or finding.review
    return finding if has_a_cause else for_review(finding, "unexplained")


def examine_log(case: Case, log: LastGrid) -> Finding:
    if choice := _choose(case, read_taps(log.taps, case.offers, case.exercise, case.budget)):
        return _judge(case, choice)
    # That is no fault: a game on paper may have been copied in row by row.
    return for_review(examine_last_grid(case, log.grid), "out_of_order")


def _choose(case: Case, readings: Readings, written: Quilt | None = None) -> Choice | None:
    own_scores = case.submission.claimed.round_scores
    return choose(readings, own_scores, case.turn_count, case.exercise.rules.scoring, written)


def _may_be_as_written(case: Case, written: Quilt, read: Quilt) -> bool:
    """Not if one of the pupil's own round scores fits the reading alone."""
    scoring, own_scores = case.exercise.rules.scoring, case.submission.claimed.round_scores

    def fits(sheet: Quilt, end: int, own: int | None) -> bool:
        return score_round(sheet.grid_after(end), scoring).score == own

    rounds = zip(ROUND_ENDS, own_scores, strict=False)
    return not any(fits(read, end, own) and not fits(written, end, own) for end, own in rounds)


def _judge(case: Case, choice: Choice) -> Finding:
    reading = uncover(choice.reading, case.offers)
    finding = judge_sheet(reading.sheet, case.exercise.rules, case.exercise.deal, reading.faulty)
    faults = word_overlaps(finding.violations, reading.sheet, case.offers)
    finding = _weigh(case, replace(finding, violations=faults))
    if finding.violations and not choice.faults_are_placed:
        finding = for_review(finding, "fault_unplaced")
    if disputed := [at for at in choice.disputed_rounds if at not in choice.open_rounds]:
        finding = replace(finding, excused_sums=frozenset(CLAIM_ITEMS[at] for at in disputed))
        finding = for_review(finding, "sum_fits_otherwise", round=disputed[0] + 1)
    if not choice.open_rounds:
        return finding
    ends = (None if at in choice.open_rounds else end for at, end in enumerate(finding.round_ends))
    return for_review(replace(finding, round_ends=tuple(ends)), "ambiguous")


def _weigh(case: Case, judged: Finding, turns: Sequence[Turn] = ()) -> Finding:
    """What judged turns count for, once the game's end and any doubts are allowed for."""
    assert judged.sheet
    last = case.turn_count
    in_time = tuple(fault for fault in judged.violations if (fault.turn_number or 0) <= last)
    if in_time != judged.violations or case.is_overrun_by(judged.sheet):
        # The list of cards, or the last turn, is as likely to be wrong as the pupil.
        finding = replace(judged, violations=in_time, record=None, sound_grids=None)
        finding = replace(finding, verdict="illegal" if in_time else "undecided")
        return for_review(excuse(finding, case), "beyond_the_end", last=last)
    record = judged.record and replace(judged.record, turns=judged.record.turns[:last])
    finding = replace(excuse(judged, case), turn_count=last, record=record)
    if not case.exercise.deal:
        return finding
    faulty = _faulty_turns(judged)
    excused = faulty - _faulty_turns(finding)
    finding = mend(finding, judged.sheet, case.exercise, faulty, excused, turns)
    return held_between(finding, twins_of(judged, case), case)


def _faulty_turns(finding: Finding) -> set[int]:
    return {fault.turn_number or 0 for fault in finding.violations}

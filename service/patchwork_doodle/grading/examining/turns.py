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
from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.notes import for_review, notes_on
from patchwork_doodle.grading.reading.paint_logs import read_taps
from patchwork_doodle.grading.reading.pieces import is_a_near_miss
from patchwork_doodle.grading.reading.readings import Choice, Reading, Readings, choose
from patchwork_doodle.grading.reading.sheets import read_sheet
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import LastGrid, Moves, Sheet
from patchwork_doodle.rules.game import Turn


def examine_moves(case: Case, moves: Moves) -> Finding:
    return _weigh(case, judge_moves(moves, case.exercise.rules, case.exercise.deal), moves.turns)


def examine_sheet(case: Case, written: Sheet) -> Finding:
    rules, deal, grid = case.exercise.rules, case.exercise.deal, written.grid_after()
    if written.unnumbered and not (deal and any(written.drawn)):
        return replace(examine_last_grid(case, grid), sheet=written)
    literal = judge_sheet(written, rules, deal)
    if not deal or not (literal.violations or written.unnumbered or case.is_overrun_by(written)):
        return _weigh(case, literal)

    readings = read_sheet(written, case.offers, case.exercise, case.budget)
    if choice := _choose(case, _or_as_written(readings, literal, case)):
        is_reread = choice.reading.sheet != written and not written.unnumbered
        twins = twins_of(literal, case) if is_reread else []
        finding = held_between(_judge(case, choice), twins, case)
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


def _choose(case: Case, readings: Readings) -> Choice | None:
    own_scores = case.submission.claimed.round_scores
    return choose(readings, own_scores, case.turn_count, case.exercise.rules.scoring)


def _or_as_written(readings: Readings, literal: Finding, case: Case) -> Readings:
    """One fault, or some near misses, may cost more than a slip. Only own sums can choose them."""
    written, faulty = literal.sheet, frozenset(_faulty_turns(literal))
    if not (readings.rivals and written and faulty) or written.unnumbered:
        return readings
    patches = dict(enumerate(zip(written.drawn, case.offers, strict=False), start=1))
    misshapen = faulty - {f.turn_number for f in literal.violations if f.code == "action_used_up"}
    are_near = all(turn in patches and is_a_near_miss(*patches[turn]) for turn in misshapen)
    if len(faulty) > 1 and not are_near:
        return readings
    return readings._replace(rivals=[*readings.rivals, Reading(written, costs.NEVER, faulty)])


def _judge(case: Case, choice: Choice) -> Finding:
    reading = uncover(choice.reading, case.offers)
    finding = judge_sheet(reading.sheet, case.exercise.rules, case.exercise.deal, reading.faulty)
    faults = word_overlaps(finding.violations, reading.sheet, case.offers)
    finding = _weigh(case, replace(finding, violations=faults))
    if finding.violations and not choice.faults_are_placed:
        finding = for_review(finding, "fault_unplaced")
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

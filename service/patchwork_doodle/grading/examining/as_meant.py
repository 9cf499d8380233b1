"""Examining work charitably: read it, judge what was read, then count what a fault leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from patchwork_doodle.grading.examining import as_written
from patchwork_doodle.grading.examining.doubts import excuse, leave_open
from patchwork_doodle.grading.examining.mending import mend
from patchwork_doodle.grading.examining.overlaps import uncover, word_overlaps
from patchwork_doodle.grading.judging.moves import judge_moves
from patchwork_doodle.grading.judging.plain_grids import (
    added_by_round,
    judge_last_grid,
    judge_round_grids,
)
from patchwork_doodle.grading.judging.sheets import judge_sheet
from patchwork_doodle.grading.reading.notes import for_review, notes_on
from patchwork_doodle.grading.reading.paint_logs import read_taps
from patchwork_doodle.grading.reading.readings import Readings, choose
from patchwork_doodle.grading.reading.round_grids import read_rounds
from patchwork_doodle.grading.reading.sheets import read_sheet
from patchwork_doodle.grading.results import Finding, Verdict
from patchwork_doodle.grading.submissions import (
    Exercise,
    LastGrid,
    Moves,
    RoundGrids,
    Sheet,
    Submission,
)
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.search.cover import NodeBudget, OutOfNodesError


def examine(submission: Submission, exercise: Exercise, budget: NodeBudget) -> Finding:
    work, deal = submission.work, exercise.deal
    offers = offers_by_card(deal, exercise.rules.mode) if deal else ()
    turn_count = min(len(offers) if deal else TURN_COUNT, submission.last_turn or TURN_COUNT)
    if isinstance(work, RoundGrids):
        turn_count = min(turn_count, TURNS_PER_ROUND * len(work.grids))
    case = _Case(submission, exercise, offers[:turn_count], turn_count, budget)
    match work:
        case Moves():
            finding = case.moves(work)
        case Sheet():
            finding = case.sheet(work)
        case RoundGrids():
            finding = case.round_grids(work.grids)
        case LastGrid():
            finding = case.paint_log(work) if work.taps and deal else case.last_grid(work.grid)
        case _:
            return as_written.examine(submission, exercise, budget)
    if finding.gave_up:
        finding = for_review(finding, "gave_up")
    return leave_open(_without_unfinished_rounds(finding), submission, exercise.rules.scoring)


@dataclass(frozen=True, slots=True)
class _Case:
    """One pupil's work, and the turns that were played. Without a deal there are no offers."""

    submission: Submission
    exercise: Exercise
    offers: Sequence[Offer]
    turn_count: int
    budget: NodeBudget

    def moves(self, moves: Moves) -> Finding:
        finding = judge_moves(moves, self.exercise.rules, self.exercise.deal)
        return self._weigh(finding, moves.turns)

    def sheet(self, written: Sheet) -> Finding:
        rules, deal = self.exercise.rules, self.exercise.deal
        if written.unnumbered and not (deal and any(written.drawn)):
            return replace(self.last_grid(written.grid_after()), sheet=written)
        literal = judge_sheet(written, rules, deal)
        is_tidy = not (literal.violations or written.unnumbered or self._runs_over(written))
        if is_tidy or not deal:
            return self._weigh(literal)
        readings = read_sheet(written, self.offers, self.exercise, self.budget)
        if finding := self._judge(readings, written):
            return finding
        if readings.ran_out or written.unnumbered:
            return replace(self._unchecked(written.grid_after(), readings), sheet=written)
        finding = self._weigh(literal)
        return finding if self._runs_over(written) else for_review(finding, "unexplained")

    def paint_log(self, log: LastGrid) -> Finding:
        readings = read_taps(log.taps, self.offers, self.exercise, self.budget)
        # Cells may have been coloured in any order, as when a game on paper is copied in.
        return self._judge(readings) or for_review(self.last_grid(log.grid), "out_of_order")

    def last_grid(self, grid: Bitboard) -> Finding:
        finding = judge_last_grid(grid, self.exercise, self.budget, self.turn_count)
        return replace(finding, round_ends=self._only_the_end(grid), turn_count=self.turn_count)

    def round_grids(self, grids: Sequence[Bitboard]) -> Finding:
        begun = -(-self.turn_count // TURNS_PER_ROUND)
        played = grids[:begun]
        if not played or any(grid & ~played[-1] for grid in grids[begun:]):
            unjudged = judge_round_grids(grids, replace(self.exercise, deal=None), self.budget)
            return for_review(unjudged, "beyond_the_end", last=self.turn_count)
        finding = judge_round_grids(played, self.exercise, self.budget, self.turn_count)
        finding = replace(finding, turn_count=self.turn_count)
        if finding.sound_grids is None:
            return finding
        if record := finding.record:
            return replace(finding, patches_right=sum(bool(turn.cells) for turn in record.turns))
        try:
            return self._weigh_faulty_grids(finding, added_by_round(played))
        except OutOfNodesError:
            return replace(finding, sound_grids=None, gave_up=True)

    def _weigh_faulty_grids(self, finding: Finding, added: Sequence[Bitboard]) -> Finding:
        """A reading of each round stands in for the turns, so that one fault loses one patch."""
        reading = read_rounds(added, self.offers, self.exercise, self.budget)
        mended = mend(replace(finding, sheet=reading.sheet), self.exercise, reading.faulty)
        fault_count = max(finding.fault_count, len(reading.faulty))
        finding = replace(mended, sheet=None, passed_with_room=(), fault_count=fault_count)
        return for_review(finding, "unexplained") if reading.sheet.unnumbered else finding

    def _judge(self, readings: Readings, written: Sheet | None = None) -> Finding | None:
        """None if no reading can be relied on."""
        if not readings.rivals or (readings.ran_out and readings.rivals[0].faulty):
            return None
        rules, own_scores = self.exercise.rules, self.submission.claimed.round_scores
        choice = choose(
            readings.rivals, own_scores[: self.turn_count // TURNS_PER_ROUND], rules.scoring
        )
        reading = uncover(choice.reading, self.offers)
        finding = judge_sheet(reading.sheet, rules, self.exercise.deal, reading.faulty)
        if written and written != choice.reading.sheet:
            finding = replace(finding, written=written)
        finding = self._weigh(word_overlaps(finding, self.offers))
        if written:
            finding = replace(finding, notes=notes_on(written, choice.reading))
        if finding.violations and not choice.faults_are_placed:
            finding = for_review(finding, "fault_unplaced")
        unknown = set(choice.open_rounds)
        for index, grid in enumerate(finding.round_ends if readings.ran_out else ()):
            # The readings that were not reached may differ, unless the pupil agrees with this one.
            if (
                grid != finding.grid
                and own_scores[index] != score_round(grid or 0, rules.scoring).score
            ):
                unknown.add(index)
        ends = tuple(None if at in unknown else end for at, end in enumerate(finding.round_ends))
        finding = replace(finding, round_ends=ends)
        is_open = any(ROUND_ENDS[index] <= self.turn_count for index in unknown)
        return for_review(finding, "ambiguous") if is_open else finding

    def _weigh(self, finding: Finding, turns: Sequence[Turn] = ()) -> Finding:
        """What judged turns count for, once the game's end and any doubts are allowed for."""
        assert finding.sheet
        if self._runs_over(finding.sheet):
            # The list of cards, or the last turn, is as likely to be wrong as the pupil.
            faults = tuple(f for f in finding.violations if (f.turn_number or 0) <= self.turn_count)
            verdict: Verdict = "illegal" if faults else "undecided"
            finding = replace(
                finding, verdict=verdict, violations=faults, record=None, sound_grids=None
            )
            finding = excuse(finding, self.submission, self.exercise)
            return for_review(finding, "beyond_the_end", last=self.turn_count)
        faulty = {fault.turn_number or 0 for fault in finding.violations}
        finding = excuse(finding, self.submission, self.exercise)
        finding = replace(finding, turn_count=self.turn_count)
        if record := finding.record:
            finding = replace(
                finding, record=replace(record, turns=record.turns[: self.turn_count])
            )
        if not self.exercise.deal:
            return finding
        excused = faulty - {fault.turn_number or 0 for fault in finding.violations}
        return mend(finding, self.exercise, faulty, excused, turns)

    def _unchecked(self, grid: Bitboard, readings: Readings) -> Finding:
        finding = Finding(
            verdict="undecided",
            grid=grid,
            round_ends=self._only_the_end(grid),
            turn_count=self.turn_count,
            gave_up=readings.ran_out,
        )
        return finding if readings.ran_out else for_review(finding, "unexplained")

    def _runs_over(self, sheet: Sheet) -> bool:
        return any(sheet.drawn[self.turn_count :] + sheet.shaded[self.turn_count :])

    def _only_the_end(self, grid: Bitboard) -> tuple[Bitboard | None, ...]:
        return tuple(grid if end == self.turn_count else None for end in ROUND_ENDS)


def _without_unfinished_rounds(finding: Finding) -> Finding:
    ends = zip(ROUND_ENDS, finding.round_ends, strict=True)
    return replace(
        finding, round_ends=tuple(grid if end <= finding.turn_count else None for end, grid in ends)
    )

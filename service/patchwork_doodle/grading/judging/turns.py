"""Judging work patch by patch: listed turns, a sheet or a paint log."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from patchwork_doodle.grading.judging.credit import counted_total, with_credit
from patchwork_doodle.grading.judging.doubts import drop_doubted_faults
from patchwork_doodle.grading.judging.grids import judge_last_grid
from patchwork_doodle.grading.judging.moves import judge_moves, judge_quilt, offers_of
from patchwork_doodle.grading.judging.notes import notes_on
from patchwork_doodle.grading.judging.overlaps import explain_overlaps, uncover
from patchwork_doodle.grading.judging.played import Played
from patchwork_doodle.grading.reading.candidates import Candidate
from patchwork_doodle.grading.reading.evidence import log_evidence
from patchwork_doodle.grading.reading.readings import (
    Reading,
    Readings,
    read,
    read_sheet,
)
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import START, LastGrid, Moves, Quilt, Sheet
from patchwork_doodle.rules.grid import Bitboard, components
from patchwork_doodle.rules.options import ROUND_ENDS
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.scoring import score_round

_POINTS_PER_PASS = 10  # about what a needless pass takes from a grade, in points of the total


def judge_turns(played: Played, moves: Moves) -> Finding:
    rules, deal = played.exercise.rules, played.exercise.deal
    offers = offers_of(moves.turns[: played.turn_count], rules, deal) if deal else ()
    return _complete_finding(played, judge_moves(moves, rules, deal), offers)


def judge_sheet(played: Played, sheet: Sheet) -> Finding:
    """Reads the sheet by its shapes, judges the reading, and notes any slips of numbering."""
    numbered = sheet.as_numbered()
    is_tidy = not numbered.unnumbered and all(len(components(b)) < 2 for b in numbered.drawn)
    if not played.exercise.deal:
        if not is_tidy:
            return played.unchecked(sheet.grid)
        return _complete_finding(played, judge_quilt(numbered, played.exercise.rules, None, {}), ())
    turn_shapes = played.turn_shapes(marks_a_start=bool(sheet.cells(START)))
    readings = read_sheet(sheet, turn_shapes, played.budget)
    is_legal = readings.rivals and not readings.rivals[0].faulty
    if is_tidy and not is_legal and _goes_past_the_end(numbered, played):
        return played.unchecked(sheet.grid).for_review("beyond_the_end", last=played.turn_count)
    finding = _judge_readings(played, readings, sheet.grid)
    if finding.quilt is None or not (notes := notes_on(sheet, readings.rivals[0], turn_shapes)):
        return finding
    return replace(finding, notes=notes, written=numbered)


def judge_paint_log(played: Played, log: LastGrid) -> Finding:
    readings = read(log_evidence(log.taps), played.turn_shapes(), played.budget)
    return _judge_readings(played, readings, log.grid)


def _judge_readings(played: Played, readings: Readings, grid: Bitboard) -> Finding:
    if not readings.rivals:
        if not readings.shows_patches:
            return judge_last_grid(played, grid).for_review("few_colours")
        reason = "unexplained" if readings.is_complete else "gave_up"
        return played.unchecked(grid).for_review(reason)
    best = readings.rivals[0]

    is_order_known = readings.is_complete and not played.turn_shapes().is_team
    every = [*readings.rivals, *readings.long_shots]
    judge = cache(lambda at: _judge_reading(played, every[at], is_order_known))
    likeliest = _fitting_own_sums(played, readings)
    shown = next((rival for rival in likeliest if len(rival.faulty) == len(best.faulty)), best)
    finding = judge(every.index(shown))
    if every[1:]:
        # She is credited with the kindest reading. Her own sums play no part in that, so that
        # writing one can never cost her.
        candidates = map(judge, _kindest_for_each_fault(played, readings.rivals, is_order_known))
        kindest = max(
            candidates, key=lambda f: _worth(played, f.passed_with_room, f.credited_grids)
        )
        finding = replace(
            finding,
            credited_grids=kindest.credited_grids,
            passed_with_room=kindest.passed_with_room,
        )
    blamed = {frozenset(candidate.turn for candidate in rival.faulty) for rival in readings.rivals}
    if finding.violations and len(blamed) > 1:
        finding = finding.for_review("fault_unplaced")
    if best.evidence.kind == "rounds":
        return finding
    ends = _known_round_ends(played, finding, [shown, *likeliest], readings.is_complete)
    return replace(finding, round_ends=ends)


def _judge_reading(played: Played, reading: Reading, is_order_known: bool) -> Finding:
    rules, deal, turn_shapes = played.exercise.rules, played.exercise.deal, played.turn_shapes()
    quilt = uncover(reading, played.offers)
    uses = {
        candidate.turn: candidate.uses
        for candidate in reading.cover
        if candidate.uses and candidate.kind == "patch"
    }
    for candidate in reading.faulty:
        # If it needed an action that was used up, declare that action, so the fault names it.
        if (
            uses
            and candidate.turn > max(uses)
            and quilt.drawn[candidate.turn - 1] == candidate.board
        ):
            uses[candidate.turn] = turn_shapes.uses_for(candidate.board, candidate.turn) or ()
    judged = judge_quilt(quilt, rules, deal, uses)
    judged = replace(judged, violations=explain_overlaps(judged.violations, quilt, played.offers))
    return _complete_finding(played, judged, played.offers, is_order_known)


def _complete_finding(
    played: Played, judged: Finding, offers: Sequence[Offer], is_order_known: bool = True
) -> Finding:
    """Allows for the game's end and for any doubts, then credits the patches that count."""
    assert judged.quilt
    last = played.last_card
    in_time = tuple(fault for fault in judged.violations if (fault.turn_number or 0) <= last)
    if in_time != judged.violations or _goes_past_the_end(judged.quilt, played):
        # The list of cards, or the last turn, is as likely to be wrong as the pupil.
        finding = replace(judged, violations=in_time, record=None)
        finding = replace(finding, verdict="illegal" if in_time else "undecided")
        return drop_doubted_faults(finding, played).for_review(
            "beyond_the_end", last=played.turn_count
        )
    record = judged.record and replace(judged.record, turns=judged.record.turns[:last])
    finding = replace(
        drop_doubted_faults(judged, played), turn_count=played.turn_count, record=record
    )
    if not played.exercise.deal:
        return finding
    passes = played.passes(judged.quilt, offers, is_order_known)
    finding = replace(finding, passed_with_room=passes)
    return with_credit(finding, judged.quilt, offers, played.exercise, judged.violations)


def _goes_past_the_end(quilt: Quilt, played: Played) -> bool:
    return any(quilt.drawn[played.last_card :] + quilt.shaded[played.last_card :])


def _kindest_for_each_fault(
    played: Played, rivals: Sequence[Reading], is_order_known: bool
) -> list[int]:
    """For each set of faulty patches, the index of the rival that is best for the pupil."""

    def worth(at: int) -> int:
        quilt = rivals[at].quilt
        passes = played.passes(quilt, played.offers, is_order_known)
        return _worth(played, passes, [quilt.grid_after(end) for end in ROUND_ENDS])

    alike: dict[tuple[Candidate, ...], list[int]] = defaultdict(list)
    for at, rival in enumerate(rivals):
        if len(rival.faulty) == len(rivals[0].faulty):
            alike[tuple(rival.faulty)].append(at)
    return [max(places, key=worth) for places in alike.values()]


def _worth(played: Played, passes: Sequence[int], round_ends: Sequence[Bitboard] | None) -> int:
    total = counted_total(round_ends or [0], played.turn_count, played.exercise.rules.scoring)
    return total - _POINTS_PER_PASS * len(passes)


def _score(played: Played, reading: Reading, turn: int) -> int:
    return score_round(reading.quilt.grid_after(turn), played.exercise.rules.scoring).score


def _fitting_own_sums(played: Played, readings: Readings) -> list[Reading]:
    """The readings under which most of the child's own round scores are right.

    A long shot counts only if it fits them better than any rival, on a legal sheet with no numbers.
    """
    rivals, best = readings.rivals, readings.rivals[0]
    long_shots = readings.long_shots if best.evidence.kind == "shapes" and not best.faulty else ()
    if len(rivals) == 1 and not long_shots:
        return rivals
    own = list(zip(ROUND_ENDS, played.submission.claimed.round_scores, strict=False))

    def fit(reading: Reading) -> int:
        return sum(_score(played, reading, end) == mine for end, mine in own)

    most = max(map(fit, [*rivals, *long_shots]))
    fitting = [rival for rival in rivals if fit(rival) == most]
    return fitting or [reading for reading in long_shots if fit(reading) == most]


def _known_round_ends(
    played: Played, finding: Finding, rivals: Sequence[Reading], are_all: bool
) -> tuple[Bitboard | None, ...]:
    """A round is known only if every believable reading gives it the same score.

    Her own score must agree too if there may be more readings than these. It must not disagree if
    shapes alone placed a fault, since they may have put it in the wrong round.
    """
    is_unsure = rivals[0].faulty and rivals[0].evidence.kind == "shapes"
    own = dict(zip(ROUND_ENDS, played.submission.claimed.round_scores, strict=False))

    def is_known(end: int) -> bool:
        scores = {_score(played, rival, end) for rival in rivals}
        is_disputed = is_unsure and own.get(end) not in (None, *scores)
        return len(scores) == 1 and (are_all or own.get(end) in scores) and not is_disputed

    return tuple(
        grid if end >= played.turn_count or is_known(end) else None
        for end, grid in zip(ROUND_ENDS, finding.round_ends, strict=True)
    )

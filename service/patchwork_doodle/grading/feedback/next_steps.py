"""The one thing that a pupil should try next."""

from collections.abc import Iterator
from itertools import chain, product

from patchwork_doodle.grading.results import NOT_THE_PUPILS, Claim, Result
from patchwork_doodle.grading.submissions import LastGrid, Moves
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import FULL, SIDE, Bitboard, components, first_cell, rectangle
from patchwork_doodle.rules.scoring import score_round

PASSES_WORTH_A_WORD = 3

_FEW_HOLES = 3
_MANY_GROUPS = 3
_UNCLEAR = ("unexplained", "fault_unplaced", "beyond_the_end")
_NUMBERING_STEPS = {"numbering_shifted": "count_turns", "unnumbered_cells": "every_cell"}


def next_step(result: Result) -> Phrase:
    steps = (_passing, _drawing, _arithmetic, _writing, _placing)
    return next(chain.from_iterable(step(result) for step in steps))


def own_faults(result: Result) -> list[Violation]:
    """A fault of the cards or of a file is the teacher's business, as is one we are unsure of."""
    if _is_unclear(result):
        return []
    return [fault for fault in result.finding.violations if fault.code not in NOT_THE_PUPILS]


def _is_unclear(result: Result) -> bool:
    return any(reason.code in _UNCLEAR for reason in result.finding.review)


def _say(name: str, /, **facts: object) -> Phrase:
    return Phrase(f"grading.step.{name}", facts)


def _passing(result: Result) -> Iterator[Phrase]:
    passed = result.finding.passed_with_room
    if result.finding.grid and len(passed) >= PASSES_WORTH_A_WORD:
        yield _say("passing", count=len(passed), turn=passed[0])


def _drawing(result: Result) -> Iterator[Phrase]:
    if _is_unclear(result):
        yield _say("unclear")
    faults = own_faults(result)
    turns = {fault.turn_number for fault in faults if fault.turn_number}
    for fault in faults:
        name = "grid" if not fault.turn_number else "turn" if len(turns) == 1 else "turns"
        yield _say(f"fault.{name}", fault=fault, turn=fault.turn_number, count=len(turns))


def _arithmetic(result: Result) -> Iterator[Phrase]:
    slips = [claim for claim in result.claims if claim.earns_marks is False]
    slips += [claim for claim in result.claims if claim.diagnosis == "other_rectangle"]
    return (_slip(claim, result) for claim in slips)


def _slip(claim: Claim, result: Result) -> Phrase:
    kind, _, number = claim.item.partition("_")
    scored = result.rounds[int(number) - 1] if kind == "round" else None
    name = claim.diagnosis or ("own_total" if claim.expected is None else kind)
    return _say(
        "slip.other_total" if (name, kind) == ("other_rectangle", "total") else f"slip.{name}",
        round=number,
        claimed=claim.claimed,
        expected=claim.unverified if claim.expected is None else claim.expected,
        working=scored.explanation if scored else None,
    )


def _writing(result: Result) -> Iterator[Phrase]:
    """What the sheet leaves out, or says untidily."""
    finding, work = result.finding, result.submission.work
    if not finding.grid:
        yield _say("begin")
    for note in finding.notes:
        yield _say(f"numbers.{_NUMBERING_STEPS.get(note.code, 'at_once')}")
    if isinstance(work, LastGrid) and finding.sheet is None:
        yield _say("in_order" if work.taps else "numbers.every_cell")
    if finding.sheet and finding.sheet.unnumbered:
        yield _say("numbers.every_cell")
    if isinstance(work, Moves) and result.total is None and len(work.turns) < finding.turn_count:
        yield _say("finish")
    claimed = result.submission.claimed
    if result.exercise.own_sums and result.total is not None and claimed.total is None:
        yield _say("try_total" if result.claims else "try_sums")


def _placing(result: Result) -> Iterator[Phrase]:
    """There is always something to try."""
    grid = result.finding.grid or 0
    groups = len(components(result.finding.round_ends[0] or 0))
    if groups >= _MANY_GROUPS:
        yield _say("place.together", count=groups)
    yield from _nearly_a_square(grid)
    lone = sum(white.bit_count() == 1 for white in components(FULL & ~grid))
    if lone > 1:
        yield _say("place.holes", count=lone)
    side = area.height if (area := score_round(grid).area) else 0
    yield _say("place.earlier" if side == SIDE else "place.larger", side=side + 1)


def _nearly_a_square(grid: Bitboard) -> Iterator[Phrase]:
    area = score_round(grid).area
    side = area.height + 1 if area else 1
    corners = product(range(SIDE - side + 1), repeat=2)
    holes = (rectangle(row, column, side, side) & ~grid for row, column in corners)
    fewest = min(holes, key=int.bit_count, default=FULL)
    if (count := fewest.bit_count()) <= _FEW_HOLES:
        yield _say("place.nearly", count=count, side=side, row=first_cell(fewest)[0] + 1)

"""Two or three sentences for the pupil: what went well, what to look at, what we could not see."""

from collections.abc import Iterator
from itertools import islice, product

from patchwork_doodle.grading.judging.claims import earns_marks
from patchwork_doodle.grading.results import Claim, Result
from patchwork_doodle.grading.submissions import LastGrid, Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import SIDE, Bitboard, rectangle
from patchwork_doodle.rules.scoring import score_round

MAX_SENTENCES = 3

_FEW_HOLES = 3


def write_feedback(result: Result) -> tuple[Phrase, ...]:
    if isinstance(result.submission.work, Unreadable):
        return _say("unreadable"), _say("hand_in_again")
    unknown = [phrase] if (phrase := _what_is_unknown(result)) else []
    notes = list(islice(_notes(result), MAX_SENTENCES - 1 - len(unknown)))
    return _what_went_well(result), *notes, *unknown


def _say(name: str, /, **facts: object) -> Phrase:
    return Phrase(f"grading.feedback.{name}", facts)


def _what_went_well(result: Result) -> Phrase:
    finding = result.finding
    area = score_round(finding.grid or 0, result.exercise.rules.scoring).area
    if not finding.grid or area is None:
        return _say("blank")
    short, long = sorted((area.height, area.width))
    if short == 1:
        built = _say("built.cells", count=finding.grid.bit_count())
    else:
        built = _say("built.square" if short == long else "built.rectangle", short=short, long=long)
    if finding.sound_grids is None or finding.sheet is None:
        return _say("well.built", built=built)
    faulty = {fault.turn_number for fault in finding.violations}
    right = sum(
        1 for number, board in enumerate(finding.sheet.drawn, 1) if board and number not in faulty
    )
    if not right:
        return _say("well.built", built=built)
    return _say("well.some" if faulty else "well.all", built=built, count=right)


def _notes(result: Result) -> Iterator[Phrase]:
    """Most useful first. There is always at least one."""
    if result.finding.verdict == "illegal":
        yield _fault_note(result.finding.violations[0], result.finding.fault_count)
    slips = [claim for claim in result.claims if earns_marks(claim) is False]
    slips += [claim for claim in result.claims if claim.diagnosis == "other_rectangle"]
    if slips:
        yield _slip_note(slips[0], result)
    elif result.parts.sums is not None:
        yield _say("sums_right")
    if not result.finding.grid:
        yield _say("tip.begin")
    elif result.total is not None and result.total < 0:
        yield _say("tip.below_zero")
    elif result.finding.verdict == "legal" and _beat_par(result):
        yield _say("tip.beat_par", total=result.total, par=result.par)
    else:
        yield _nearly_a_square(result.finding.grid) or _say("tip.pack")


def _nearly_a_square(grid: Bitboard) -> Phrase | None:
    area = score_round(grid).area
    side = area.height + 1 if area else 1
    corners = product(range(SIDE - side + 1), repeat=2)
    holes = [(rectangle(row, column, side, side) & ~grid).bit_count() for row, column in corners]
    if not holes or min(holes) > _FEW_HOLES:
        return None
    return _say("tip.nearly", count=min(holes), side=side)


def _beat_par(result: Result) -> bool:
    return result.total is not None and result.par is not None and result.total > result.par


def _fault_note(fault: Violation, fault_count: int) -> Phrase:
    if fault.turn_number is None:
        return _say("fault.grid", fault=fault)
    name = "fault.turn" if fault_count == 1 else "fault.turns"
    return _say(name, fault=fault, turn=fault.turn_number, count=fault_count)


def _slip_note(claim: Claim, result: Result) -> Phrase:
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


def _what_is_unknown(result: Result) -> Phrase | None:
    finding = result.finding
    if isinstance(result.submission.work, LastGrid):
        if finding.verdict == "legal":
            return _say("unknown.could_be_built")
        if finding.verdict == "illegal":
            return _say("unknown.last_grid")
        return _say("unknown.gave_up" if finding.gave_up else "unknown.last_grid_and_cards")
    if finding.gave_up:
        return _say("unknown.gave_up")
    if finding.sound_grids is None:
        return _say("unknown.cards")
    return _say("unknown.unfinished") if result.total is None else None

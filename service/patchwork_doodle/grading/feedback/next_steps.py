"""Chooses the one thing that a pupil should try next."""

from collections.abc import Iterator
from itertools import chain, product

from patchwork_doodle.grading.feedback.sentences import Highlight, Sentence
from patchwork_doodle.grading.feedback.turns import cards_of_turn, is_surely_of_turn
from patchwork_doodle.grading.results import NOT_THE_PUPILS, CheckedClaim, Result
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import FULL, SIDE, Bitboard, components, first_cell, rectangle
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.scoring import Area, score_round

_MANY_PASSES = 3
_FEW_HOLES = 3
_MANY_GROUPS = 3
_UNCLEAR = ("unexplained", "fault_unplaced", "beyond_the_end")


def next_step(result: Result) -> Sentence:
    steps = (_passing, _drawing, _arithmetic, _missing_sums, _placing)
    return next(chain.from_iterable(step(result) for step in steps))


def own_faults(result: Result) -> list[Violation]:
    """The faults to tell the pupil: not those of the cards or a file, nor any we are unsure of."""
    if _is_unclear(result):
        return []
    return [fault for fault in result.finding.violations if fault.code not in NOT_THE_PUPILS]


def passes_often(result: Result) -> bool:
    """Whether the pupil kept passing cards that would have fitted."""
    is_in_doubt = _is_unclear(result) or result.finding.is_unfinished
    return len(result.finding.passed_with_room) >= _MANY_PASSES and not is_in_doubt


def _is_unclear(result: Result) -> bool:
    return any(reason.code in _UNCLEAR for reason in result.finding.review)


def _say(name: str, highlight: Highlight | None = None, /, **facts: object) -> Sentence:
    return Sentence(Phrase(f"grading.step.{name}", facts), highlight=highlight)


def _passing(result: Result) -> Iterator[Sentence]:
    """Shows where a passed card would have gone, in cells that are still white if possible."""
    finding = result.finding
    if not (passes_often(result) and finding.grid and finding.quilt):
        return
    for is_at_the_end, turn in product((True, False), finding.passed_with_room):
        grid = finding.grid if is_at_the_end else finding.quilt.grid_after(turn - 1)
        for card in cards_of_turn(result, turn):
            if place := next(placement_boards(grid, card.shape), 0):
                yield _say("passing", Highlight(grid, place))


def _drawing(result: Result) -> Iterator[Sentence]:
    if _is_unclear(result):
        yield _say("unclear")
    faults = own_faults(result)
    turns = {fault.turn_number for fault in faults if fault.turn_number}
    for fault in faults:
        name = "grid" if not fault.turn_number else "turn" if len(turns) == 1 else "turns"
        yield _say(f"fault.{name}", fault=fault, turn=fault.turn_number)._replace(fault=fault)


def _arithmetic(result: Result) -> Iterator[Sentence]:
    slips = [claim for claim in result.claims if claim.earns_marks is False]
    slips += [claim for claim in result.claims if claim.diagnosis == "other_rectangle"]
    return (_slip(claim, result) for claim in slips)


def _slip(claim: CheckedClaim, result: Result) -> Sentence:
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


def _missing_sums(result: Result) -> Iterator[Sentence]:
    were_asked = result.exercise.own_sums or result.parts.sums is not None
    if were_asked and result.finding.grid and any(result.rounds):
        if not result.claims:
            yield _say("try_sums")
        elif result.total is not None and result.submission.claimed.total is None:
            yield _say("try_total")


def _placing(result: Result) -> Iterator[Sentence]:
    """Advice on where to put patches. This always yields something."""
    grid = result.finding.grid or 0
    if not grid:
        yield _say("begin")
    groups = len(components(result.finding.round_ends[0] or 0))
    if groups >= _MANY_GROUPS and _is_round_1_sure(result):
        yield _say("place.together", count=groups)
    target, holes = _next_square(grid)
    if target and holes.bit_count() <= _FEW_HOLES:
        facts = {"count": holes.bit_count(), "side": target.height, "row": first_cell(holes)[0] + 1}
        yield _say("place.nearly", Highlight(grid, holes, target), **facts)
    lone = [white for white in components(FULL & ~grid) if white.bit_count() == 1]
    if len(lone) > 1:
        yield _say("place.holes", Highlight(grid, sum(lone)), count=len(lone))
    if target and target.height < SIDE:
        yield _say("place.larger", Highlight(grid, target=target), side=target.height)
    yield _say("place.earlier")


def _is_round_1_sure(result: Result) -> bool:
    quilt = result.finding.quilt
    patches = enumerate(quilt.drawn[:TURNS_PER_ROUND] if quilt else (), start=1)
    return all(is_surely_of_turn(result, turn, patch) for turn, patch in patches if patch)


def _next_square(grid: Bitboard) -> tuple[Area | None, Bitboard]:
    """The fullest square that is one size above the grid's largest, and its white cells."""
    largest = score_round(grid).area
    side = largest.height + 1 if largest else 1
    corners = product(range(SIDE - side + 1), repeat=2)
    squares = (Area(row, column, side, side) for row, column in corners)
    holes = {square: rectangle(*square) & ~grid for square in squares}
    return min(holes.items(), key=lambda pair: pair[1].bit_count(), default=(None, 0))

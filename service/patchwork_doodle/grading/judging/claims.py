"""Checking the pupil's own sums, and naming the likely slip. The first that matches wins."""

from collections.abc import Iterator, Sequence
from itertools import chain

from patchwork_doodle.grading.results import Claim, Finding
from patchwork_doodle.grading.submissions import Claimed, Submission
from patchwork_doodle.rules.grid import CELL_COUNT, Bitboard
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.scoring import game_total, points, score_round

Slips = Iterator[tuple[str, int]]
Numbers = tuple[Sequence[int], int]  # the round scores, and the white cells

DIAGNOSES = {
    "side_not_area": "the square's side, in place of its cells",
    "other_rectangle": "right under the other reading of the rectangle rule; it costs no marks",
    "rectangle_area": "all the cells of a rectangle: 18 for 6×3",
    "smaller_square": "a square, but not the largest",
    "perimeter": "the way round the area, in place of its cells",
    "white_not_subtracted": "the round scores alone",
    "white_added": "the white cells added, not subtracted",
    "carried_error": "a total that is right for the pupil's own numbers; it costs no marks",
    "minus_dropped": "a total below zero, written without its minus",
    "coloured_counted": "the coloured cells, in place of the white ones",
}
FORGIVEN = ("other_rectangle", "carried_error")

_OTHER_READING: dict[Scoring, Scoring] = {
    "rectangle": "largest_rectangle",
    "largest_rectangle": "rectangle",
}


def check_sums(submission: Submission, finding: Finding, scoring: Scoring) -> tuple[Claim, ...]:
    return check_claims(submission.claimed, finding.round_ends, finding.empty_cells, scoring)


def check_claims(
    claimed: Claimed,
    round_ends: Sequence[Bitboard | None],
    empty_cells: int | None,
    scoring: Scoring,
) -> tuple[Claim, ...]:
    scores = [None if grid is None else score_round(grid, scoring).score for grid in round_ends]
    claims = [
        _check(f"round_{index + 1}", number, scores[index], round_slips(round_ends[index], scoring))
        for index, number in enumerate(claimed.round_scores)
        if number is not None
    ]
    if claimed.empty_cells is not None:
        slips = [] if empty_cells is None else [("coloured_counted", CELL_COUNT - empty_cells)]
        claims.append(_check("empty_cells", claimed.empty_cells, empty_cells, iter(slips)))
    if claimed.total is not None:
        true = [*scores, empty_cells]
        written = [*claimed.round_scores, claimed.empty_cells]
        own = [truth if mine is None else mine for mine, truth in zip(written, true, strict=True)]
        others = _other_reading_total(round_ends, empty_cells, scoring)
        claims.append(_check_total(claimed.total, _whole(true), _whole(own), others))
    return tuple(claims)


def earns_marks(claim: Claim) -> bool | None:
    """None if there is nothing to check the number against."""
    if claim.unverified is not None:
        return claim.claimed == claim.unverified
    return None if claim.is_correct is None else claim.is_correct or claim.diagnosis in FORGIVEN


def _check(item: str, claimed: int, expected: int | None, slips: Slips) -> Claim:
    if expected is None:
        return Claim(item, claimed, None, None, None)
    if claimed == expected:
        return Claim(item, claimed, expected, True, None)
    diagnosis = next((name for name, number in slips if number == claimed), None)
    return Claim(item, claimed, expected, False, diagnosis)


def _check_total(claimed: int, true: Numbers | None, own: Numbers | None, others: Slips) -> Claim:
    if own is None:
        return Claim("total", claimed, None, None, None)
    if true is None:
        against_own = _check("total", claimed, game_total(*own), _total_slips(own, own))
        return Claim("total", claimed, None, None, against_own.diagnosis, against_own.expected)
    return _check("total", claimed, game_total(*true), chain(_total_slips(true, own), others))


def _other_reading_total(
    round_ends: Sequence[Bitboard | None], empty_cells: int | None, scoring: Scoring
) -> Slips:
    if scoring in _OTHER_READING:
        scores = (score_round(grid or 0, _OTHER_READING[scoring]).score for grid in round_ends)
        yield "other_rectangle", game_total(scores, empty_cells or 0)


def round_slips(grid: Bitboard | None, scoring: Scoring) -> Slips:
    area = score_round(grid or 0, scoring).area
    if grid is None or area is None:
        return
    side = min(area.height, area.width)
    yield "side_not_area", side
    if scoring in _OTHER_READING:
        yield "other_rectangle", score_round(grid, _OTHER_READING[scoring]).score
    for reading in _OTHER_READING:
        if rectangle := score_round(grid, reading).area:
            yield "rectangle_area", rectangle.height * rectangle.width
    for smaller in range(1, side):
        yield "smaller_square", points(smaller, smaller)
    yield "perimeter", 2 * (area.height + area.width)


def _total_slips(true: Numbers, own: Numbers) -> Slips:
    with_white = [(scores, white) for scores, white in (true, own) if white]
    for scores, _ in with_white:
        yield "white_not_subtracted", sum(scores)
    for scores, white in with_white:
        yield "white_added", sum(scores) + white
    yield "carried_error", game_total(*own)
    for numbers in (true, own):
        if game_total(*numbers) < 0:
            yield "minus_dropped", -game_total(*numbers)


def _whole(numbers: Sequence[int | None]) -> Numbers | None:
    known = [number for number in numbers if number is not None]
    return (known[:-1], known[-1]) if len(known) == len(numbers) else None

"""Checking the pupil's own sums, and naming the likely slip. The first that matches wins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, product

from patchwork_doodle.grading.results import FORGIVEN, CheckedClaim, Finding
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Claimed, Submission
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

_OTHER_READING: dict[Scoring, Scoring] = {
    "rectangle": "largest_rectangle",
    "largest_rectangle": "rectangle",
}


def check_sums(
    submission: Submission, finding: Finding, scoring: Scoring
) -> tuple[CheckedClaim, ...]:
    """Checks the sums of the rounds that were played. A doubted number is never wrong."""
    own, count = submission.claimed, finding.round_count
    played = own._replace(round_scores=own.round_scores[:count])
    checked = _check_claims(played, finding.round_ends[:count], finding.empty_cells, scoring)
    claims = {claim.item: claim for claim in checked}
    claims |= {claim.item: claim for claim in _by_habit(checked, finding, scoring)}
    total = claims.get("total")
    if total and total.earns_marks is False and total.claimed in _totals(own, finding, scoring):
        unverified = None if total.unverified is None else total.claimed
        diagnosis = "carried_error" if unverified is None else None
        claims["total"] = total._replace(diagnosis=diagnosis, unverified=unverified)
    doubted = doubted_items(submission)
    if doubted - {claim.item for claim in checked if claim.is_correct}:
        doubted.add("total")  # it may rest on a number that was misread
    for item in doubted & claims.keys():
        if not claims[item].earns_marks:
            claims[item] = claims[item]._replace(is_correct=None, diagnosis=None, unverified=None)
    return tuple(claims.values())


def doubted_items(submission: Submission) -> set[str]:
    return {doubt.item for doubt in submission.doubts if doubt.item}


def _by_habit(
    claims: Sequence[CheckedClaim], finding: Finding, scoring: Scoring
) -> Iterator[CheckedClaim]:
    """Where a wrong number fits two slips, picks the one that also fits the other rounds."""
    fitting = {}
    for claim in claims:
        if claim.item.startswith("round") and claim.diagnosis not in (None, *FORGIVEN):
            slips = _round_slips(finding.round_ends[CLAIM_ITEMS.index(claim.item)], scoring)
            names = [name for name, number in slips if number == claim.claimed]
            fitting[claim] = list(dict.fromkeys(names))
    rounds_fitted = Counter(name for names in fitting.values() for name in names)
    for claim, names in fitting.items():
        yield claim._replace(diagnosis=max(names, key=rounds_fitted.__getitem__))


def _totals(own: Claimed, finding: Finding, scoring: Scoring) -> set[int]:
    """What the sum comes to, with each number in it either the true one or the pupil's."""
    true = [
        None if grid is None else score_round(grid, scoring).score for grid in finding.round_ends
    ]
    true[finding.round_count :] = [0] * (len(true) - finding.round_count)
    pairs = zip([*true, finding.empty_cells], [*own.round_scores, own.empty_cells], strict=True)
    choices = ([number for number in pair if number is not None] for pair in pairs)
    return {game_total(scores, white) for *scores, white in product(*choices)}


def _check_claims(
    claimed: Claimed,
    round_ends: Sequence[Bitboard | None],
    empty_cells: int | None,
    scoring: Scoring,
) -> tuple[CheckedClaim, ...]:
    scores = [None if grid is None else score_round(grid, scoring).score for grid in round_ends]
    claims = [
        _check(
            f"round_{index + 1}", number, scores[index], _round_slips(round_ends[index], scoring)
        )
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


def _check(item: str, claimed: int, expected: int | None, slips: Slips) -> CheckedClaim:
    if expected is None:
        return CheckedClaim(item, claimed, None, None, None)
    if claimed == expected:
        return CheckedClaim(item, claimed, expected, True, None)
    diagnosis = next((name for name, number in slips if number == claimed), None)
    return CheckedClaim(item, claimed, expected, False, diagnosis)


def _check_total(
    claimed: int, true: Numbers | None, own: Numbers | None, others: Slips
) -> CheckedClaim:
    if own is None:
        return CheckedClaim("total", claimed, None, None, None)
    if true is None:
        against_own = _check("total", claimed, game_total(*own), _total_slips(own, own))
        return CheckedClaim(
            "total", claimed, None, None, against_own.diagnosis, against_own.expected
        )
    return _check("total", claimed, game_total(*true), chain(_total_slips(true, own), others))


def _other_reading_total(
    round_ends: Sequence[Bitboard | None], empty_cells: int | None, scoring: Scoring
) -> Slips:
    if scoring in _OTHER_READING:
        scores = (score_round(grid or 0, _OTHER_READING[scoring]).score for grid in round_ends)
        yield "other_rectangle", game_total(scores, empty_cells or 0)


def _round_slips(grid: Bitboard | None, scoring: Scoring) -> Slips:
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

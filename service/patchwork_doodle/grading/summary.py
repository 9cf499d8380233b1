"""Sums up a class: ranks, the spread of totals and grades, common slips and identical games."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import get_args

from patchwork_doodle.grading.results import Result, Spread, Summary, Verdict
from patchwork_doodle.rules.options import TURN_COUNT


def with_ranks(results: Sequence[Result]) -> tuple[Result, ...]:
    """Ranks the games that have no fault. Equal totals share a rank: 1, 2, 2, 4."""
    totals = [
        None if result.finding.verdict == "illegal" else total
        for result, total in zip(results, comparable_totals(results), strict=True)
    ]
    order = sorted((total for total in totals if total is not None), reverse=True)
    return tuple(
        result if total is None else replace(result, rank=order.index(total) + 1)
        for result, total in zip(results, totals, strict=True)
    )


def summarise(results: Sequence[Result]) -> Summary:
    verdicts = Counter(result.finding.verdict for result in results)
    ranked = sorted((result.rank, index) for index, result in enumerate(results) if result.rank)
    slips = Counter(slip for result in results for slip in _slips(result))
    return Summary(
        verdicts={verdict: verdicts[verdict] for verdict in get_args(Verdict)},
        ranking=tuple(index for _, index in ranked),
        totals=_spread(comparable_totals(results)),
        grades=_spread(result.grade for result in results),
        slips=tuple(sorted(slips.items(), key=lambda slip: (-slip[1], slip[0]))),
        identical=_identical(results),
    )


def comparable_totals(results: Sequence[Result]) -> list[int | None]:
    """Each pupil's total, faults or not. None for one who left early or did not finish."""
    longest = max((_length(result) for result in results if result.total is not None), default=None)
    return [
        None
        if (result.submission.last_turn or result.finding.is_unfinished)
        and _length(result) != longest
        else result.total
        for result in results
    ]


def _length(result: Result) -> tuple[bool, int]:
    turns = min(result.finding.turn_count, result.submission.last_turn or TURN_COUNT)
    return not result.finding.is_unfinished, turns


def _slips(result: Result) -> set[str]:
    slips = {claim.diagnosis for claim in result.claims if claim.diagnosis}
    if result.finding.verdict == "illegal":
        slips |= {fault.code for fault in result.finding.violations}
    return slips - {"carried_error"}


def _spread(numbers: Iterable[int | None]) -> Spread | None:
    known = [number for number in numbers if number is not None]
    if not known:
        return None
    return Spread(min(known), float(median(known)), round(fmean(known), 1), max(known))


def _identical(results: Sequence[Result]) -> tuple[tuple[int, ...], ...]:
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, result in enumerate(results):
        finding = result.finding
        if finding.grid and not result.submission.is_teammates_copy:
            groups[finding.quilt or (finding.round_ends, finding.grid)].append(index)
    return tuple(tuple(group) for group in groups.values() if len(group) > 1)

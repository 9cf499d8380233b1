"""The pupil's own sums under grader 2: those of the rounds played, with every benefit of doubt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from patchwork_doodle.grading.judging.claims import (
    FORGIVEN,
    check_claims,
    earns_marks,
    round_slips,
)
from patchwork_doodle.grading.results import Claim, Finding
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Claimed, Submission
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.rules.scoring import game_total, score_round


def check_sums(submission: Submission, finding: Finding, scoring: Scoring) -> tuple[Claim, ...]:
    own, count = submission.claimed, finding.round_count
    played = own._replace(round_scores=own.round_scores[:count])
    checked = check_claims(played, finding.round_ends[:count], finding.empty_cells, scoring)
    claims = {claim.item: claim for claim in checked}
    claims |= {claim.item: claim for claim in _by_habit(checked, finding, scoring)}
    total = claims.get("total")
    if total and earns_marks(total) is False and total.claimed in _totals(own, finding, scoring):
        unverified = None if total.unverified is None else total.claimed
        diagnosis = "carried_error" if unverified is None else None
        claims["total"] = total._replace(diagnosis=diagnosis, unverified=unverified)
    doubted = doubted_items(submission) | finding.excused_sums
    if doubted - {claim.item for claim in checked if claim.is_correct}:
        doubted.add("total")  # it may rest on a number that was misread
    for item in doubted & claims.keys():
        if not earns_marks(claims[item]):
            claims[item] = claims[item]._replace(is_correct=None, diagnosis=None, unverified=None)
    return tuple(claims.values())


def doubted_items(submission: Submission) -> set[str]:
    return {doubt.item for doubt in submission.doubts if doubt.item}


def _by_habit(claims: Sequence[Claim], finding: Finding, scoring: Scoring) -> Iterator[Claim]:
    """A number may fit two slips. Take the one that also fits the pupil's other rounds."""
    fitting = {}
    for claim in claims:
        if claim.item.startswith("round") and claim.diagnosis not in (None, *FORGIVEN):
            slips = round_slips(finding.round_ends[CLAIM_ITEMS.index(claim.item)], scoring)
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

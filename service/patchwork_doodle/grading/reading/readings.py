"""A reading of some work, and the choice among readings that are all believable."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.numberings import Numbering
from patchwork_doodle.grading.reading.pieces import SHADE, START_TURN, Piece
from patchwork_doodle.grading.submissions import Quilt
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, Scoring
from patchwork_doodle.rules.scoring import score_round

_MANY_FAULTS = 4  # among so many, some patch is bound to look like another turn's card


class Reading(NamedTuple):
    """The sheet as it would have been, tidily written. It is the judge who names the faults."""

    sheet: Quilt
    cost: int = 0
    faulty: frozenset[int] = frozenset()
    numbering: Numbering = ()
    oddities: int = 0
    """How often it has the pupil pass, or use an action, though the whole card would fit; or miss
    a patch that would not have fitted there. Blaming a patch that was legal outweighs all these."""
    ways: int = 1
    """In about how many ways its faults could have been made. The fewer, the likelier this one."""

    @property
    def stray_count(self) -> int:
        return sum(match.turn != match.slot for match in self.numbering)


class Readings(NamedTuple):
    """No rivals, and no search that ran out, means that nothing explains the work."""

    rivals: Sequence[Reading]
    ran_out: bool = False
    may_be_cheaper: bool = False
    """It ran out before it could rule out a reading that costs less than these."""


class Choice(NamedTuple):
    reading: Reading
    open_rounds: frozenset[int] = frozenset()
    """The rounds, from 0, whose score depends on the reading."""
    faults_are_placed: bool = True
    """False if another reading would blame other turns, or fewer."""
    disputed_rounds: tuple[int, ...] = ()
    """The rounds, from 0, whose own score fits only a faultier reading, or the sheet as written."""


def reading_of(pieces: Collection[Piece], paid: int = 0, numbering: Numbering = ()) -> Reading:
    """It costs what its pieces do, on top of what was `paid` for slips of numbering."""
    drawn, shaded = [0] * (TURN_COUNT + 1), [0] * (TURN_COUNT + 1)
    for piece in pieces:
        (shaded if piece.uses == SHADE else drawn)[piece.turn] |= piece.board
    sheet = Quilt(tuple(drawn[1:]), tuple(shaded[1:]), drawn[START_TURN])
    faulty = frozenset(piece.turn for piece in pieces if piece.is_faulty)
    return Reading(sheet, paid + sum(piece.cost for piece in pieces), faulty, numbering)


def believable(readings: Iterable[Reading]) -> list[Reading]:
    """The cheapest first, then those that cost little more."""
    ordered = sorted(
        readings, key=lambda reading: (reading.cost, len(reading.faulty), reading.oddities)
    )
    return [reading for reading in ordered if reading.cost <= ordered[0].cost + costs.RIVALRY]


def _likeliest_in_kind(rivals: Sequence[Reading]) -> list[Reading]:
    """A faulty sheet gets no more faults than it must have. With many, its order is trusted."""
    if len(rivals[0].faulty) >= _MANY_FAULTS:
        fewest = min(reading.stray_count for reading in rivals)
        rivals = [reading for reading in rivals if reading.stray_count == fewest]
    count = min(len(each.faulty) for each in rivals if each.faulty or each is rivals[0])
    return [reading for reading in rivals if len(reading.faulty) == count]


def choose(
    readings: Readings,
    own_scores: Sequence[int | None],
    turn_count: int,
    scoring: Scoring,
    written: Quilt | None = None,
) -> Choice | None:
    """The fewest faults decide first, then the pupil's own scores, then cost and oddities.

    None if there is no reading, or only a faulty one where there may be a cheaper.
    """
    rivals = readings.rivals
    if not rivals or (readings.may_be_cheaper and rivals[0].faulty):
        return None
    ends = [end for end in ROUND_ENDS if end <= turn_count]
    score = cache(lambda grid: score_round(grid, scoring).score)
    left = _likeliest_in_kind(rivals)
    has_kinder_rival = readings.ran_out or any(len(r.faulty) < len(left[0].faulty) for r in rivals)
    for end, own in zip(ends, own_scores, strict=False):
        left = [each for each in left if score(each.sheet.grid_after(end)) == own] or left
    sheets = [reading.sheet for reading in rivals]
    sheets += [written] if written and not written.unnumbered else []

    def is_open(end: int, own: int | None) -> bool:
        scores = {score(reading.sheet.grid_after(end)) for reading in left}
        others_may_differ = readings.ran_out and end < turn_count and own not in scores
        return len(scores) > 1 or others_may_differ

    def is_disputed(end: int, own: int | None) -> bool:
        fits_another = any(score(sheet.grid_after(end)) == own for sheet in sheets)
        return fits_another and score(left[0].sheet.grid_after(end)) != own

    best = left[0].cost, left[0].oddities
    cheapest = [reading for reading in left if (reading.cost, reading.oddities) == best]
    votes: dict[frozenset[int], Fraction] = defaultdict(Fraction)
    for reading in cheapest:
        votes[reading.faulty] += Fraction(1, reading.ways)
    return Choice(
        max(cheapest, key=lambda reading: (votes[reading.faulty], sorted(reading.faulty))),
        frozenset(index for index, end in enumerate(ends) if is_open(end, own_scores[index])),
        len({reading.faulty for reading in left}) == 1 and not has_kinder_rival,
        tuple(index for index, end in enumerate(ends) if is_disputed(end, own_scores[index])),
    )

"""A reading of some work, and the choice among readings that are all believable."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.numberings import Numbering
from patchwork_doodle.grading.reading.pieces import SHADE, START_TURN, Piece
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, Scoring
from patchwork_doodle.rules.scoring import score_round


class Reading(NamedTuple):
    """The sheet as it would have been, tidily written. It is the judge who names the faults."""

    sheet: Sheet
    cost: int = 0
    faulty: frozenset[int] = frozenset()
    numbering: Numbering = ()


class Readings(NamedTuple):
    """No rivals, and no search that ran out, means that nothing explains the work."""

    rivals: Sequence[Reading]
    ran_out: bool = False


class Choice(NamedTuple):
    reading: Reading
    open_rounds: frozenset[int] = frozenset()
    """The rounds, from 0, whose score depends on the reading."""
    faults_are_placed: bool = True
    """False if another reading would blame other turns, or fewer."""


def reading_of(pieces: Collection[Piece], cost: int, numbering: Numbering = ()) -> Reading:
    drawn, shaded = [0] * (TURN_COUNT + 1), [0] * (TURN_COUNT + 1)
    for piece in pieces:
        (shaded if piece.uses == SHADE else drawn)[piece.turn] |= piece.board
    sheet = Sheet(tuple(drawn[1:]), tuple(shaded[1:]), drawn[START_TURN])
    faulty = frozenset(piece.turn for piece in pieces if piece.is_faulty)
    return Reading(sheet, cost, faulty, numbering)


def believable(readings: Iterable[Reading]) -> list[Reading]:
    """The cheapest first, then those that cost little more and have no more faults."""
    ordered = sorted(readings, key=lambda reading: (reading.cost, len(reading.faulty)))
    return [
        reading
        for reading in ordered
        if reading.cost <= ordered[0].cost + costs.RIVALRY
        and len(reading.faulty) <= len(ordered[0].faulty)
    ]


def choose(rivals: Sequence[Reading], own_scores: Sequence[int | None], scoring: Scoring) -> Choice:
    """The pupil's own scores decide, round by round. Then the likeliest faults, then the cost."""
    grids = {reading.sheet.grid_after(end) for reading in rivals for end in ROUND_ENDS}
    score_of = {grid: score_round(grid, scoring).score for grid in grids}
    scored = [
        (reading, [score_of[reading.sheet.grid_after(end)] for end in ROUND_ENDS])
        for reading in rivals
        if len(reading.faulty) == len(rivals[0].faulty)
    ]
    for index, own in enumerate(own_scores):
        scored = [each for each in scored if each[1][index] == own] or scored
    cheapest = [reading for reading, _ in scored if reading.cost == scored[0][0].cost]
    votes = Counter(reading.faulty for reading in cheapest)
    chosen = max(cheapest, key=lambda reading: (votes[reading.faulty], sorted(reading.faulty)))
    by_round = zip(*(scores for _, scores in scored), strict=True)
    return Choice(
        chosen,
        frozenset(index for index, scores in enumerate(by_round) if len(set(scores)) > 1),
        all(reading.faulty == chosen.faulty for reading, _ in scored)
        and all(len(reading.faulty) == len(chosen.faulty) for reading in rivals),
    )

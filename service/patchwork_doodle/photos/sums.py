"""The five boxes of sums. What a sum ought to be plays no part here: see `doubts.py`."""

import re
from heapq import nlargest
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from patchwork_doodle.photos.layout import Layout
from patchwork_doodle.photos.network import CLASSES, Scores, nats

_PLAIN = nats(10)
_NUMBER = re.compile(r"-?\d{1,3}")
_TEXTS = [{".": "", "x": "", "S": "5"}.get(name, name) for name in CLASSES]
# A child may crowd a whole number into one square, but few do.
_PRICES = [nats(2) if len(text) > 1 else 0 for text in _TEXTS]
_RIVALRY = nats(3)
_GUESSES = 6  # for each square


class SumReading(NamedTuple):
    """The number is None if the box is empty, or cannot be read at all."""

    number: int | None = None
    margin: int = _PLAIN
    """How much likelier it is than any other reading, up to a limit."""
    rivals: tuple[int, ...] = ()
    """The other numbers that it looks nearly as much like."""


def read_sums(seen: Scores, layout: Layout) -> list[SumReading]:
    ends = accumulate((len(layout.squares(box)) for box in layout.sums), initial=0)
    return [_read_box(seen[first:end, :-1] - _PRICES) for first, end in pairwise(ends)]


def _read_box(squares: Scores) -> SumReading:
    guesses = [nlargest(_GUESSES, zip(row.tolist(), _TEXTS, strict=True)) for row in squares]
    readings: dict[int | str, int] = {}
    for guess in product(*guesses):
        score, text = sum(score for score, _ in guess), "".join(text for _, text in guess)
        reading = int(text) if _NUMBER.fullmatch(text) else text and "?"
        score -= nats(3) if reading == "?" else 0
        readings[reading] = max(score, readings.get(reading, score))
    best, *others = sorted(readings, key=readings.__getitem__, reverse=True)
    margin = min(_PLAIN, *(readings[best] - readings[other] for other in others))
    near = (other for other in others if readings[best] - readings[other] < _RIVALRY)
    rivals = tuple(other for other in near if isinstance(other, int))
    return SumReading(best if isinstance(best, int) else None, 0 if best == "?" else margin, rivals)

"""How the parts of a pupil's work add up to a grade, and the grade to a word."""

from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.locales import Phrase

FULL_MARKS = 100


class Parts(NamedTuple):
    """Marks from 0 to 100. A part that cannot be judged is None."""

    rules: int | None = None
    sums: int | None = None
    play: int | None = None


class Weights(NamedTuple):
    rules: int = 50
    sums: int = 30
    play: int = 20


class Band(NamedTuple):
    """The word for the grades from `minimum` up. A teacher's own word is never translated."""

    name: str | Phrase
    minimum: int


# The six judgements of an Italian primary school report.
DEFAULT_BANDS = tuple(
    Band(Phrase(f"grading.band.{name}"), minimum)
    for name, minimum in (
        ("excellent", 95),
        ("very_good", 85),
        ("good", 75),
        ("fair", 65),
        ("sufficient", 55),
        ("not_yet", 0),
    )
)


@dataclass(frozen=True, slots=True)
class Rubric:
    weights: Weights = Weights()  # noqa: RUF009
    bands: tuple[Band, ...] = DEFAULT_BANDS

    def grade(self, parts: Parts) -> int | None:
        """The weighted mean of the parts that were judged."""
        judged = [
            (mark, weight)
            for mark, weight in zip(parts, self.weights, strict=True)
            if mark is not None and weight
        ]
        if not judged:
            return None
        return rounded(sum(mark * weight for mark, weight in judged), sum(w for _, w in judged))

    def band(self, grade: int | None) -> Band | None:
        """None without a grade, or below the teacher's lowest band."""
        reached = (band for band in self.bands if grade is not None and grade >= band.minimum)
        return max(reached, key=lambda band: band.minimum, default=None)


def rounded(numerator: int, denominator: int) -> int:
    """Division in whole numbers, with halves going up."""
    return (2 * numerator + denominator) // (2 * denominator)

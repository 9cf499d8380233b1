"""A sentence for a pupil, with what a picture must show for the pupil to check it."""

from typing import NamedTuple

from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.scoring import Area


class Highlight(NamedTuple):
    """A grid with some cells picked out, or with the outline of a square to aim for."""

    grid: Bitboard
    cells: Bitboard = 0
    target: Area | None = None


class Sentence(NamedTuple):
    """A sentence of feedback, and its picture if it needs one.

    A sentence with no picture is about the quilt or the rounds, which every pupil's card shows.
    """

    phrase: Phrase
    turn: int | None = None
    """The turn whose patch is shown beside its card."""
    fault: Violation | None = None
    """The fault whose patch is shown beside the card that it should have been."""
    highlight: Highlight | None = None

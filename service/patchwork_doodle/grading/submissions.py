"""What a class was asked to do, and what a pupil handed in."""

from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.grading.rubric import Rubric
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import BASE_RULES, ROUND_COUNT, TURN_COUNT, Rules
from patchwork_doodle.rules.records import Start

MAX_PUPILS = 300
MAX_ID_LENGTH = 200
MAX_CLAIM = 9999  # either way from 0
DEFAULT_GRADER = "1"  # for work that names no version; raising it would change old grades


@dataclass(frozen=True, slots=True)
class Exercise:
    rules: Rules = BASE_RULES
    deal: Deal | None = None
    rubric: Rubric = Rubric()  # noqa: RUF009
    start_patches: bool = False
    """Whether a plain grid may hold a start patch. Moves and sheets say so themselves."""
    grader_version: str = DEFAULT_GRADER

    def __post_init__(self) -> None:
        if self.deal == Deal():  # a deal of no cards is no deal
            object.__setattr__(self, "deal", None)


@dataclass(frozen=True, slots=True)
class Moves:
    """Every turn, as in a game record."""

    turns: tuple[Turn, ...]
    start: Start | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """A grid with a number in each coloured cell. Index 0 holds the cells numbered 1, or 1*."""

    drawn: tuple[Bitboard, ...] = (0,) * TURN_COUNT
    shaded: tuple[Bitboard, ...] = (0,) * TURN_COUNT
    start: Bitboard = 0

    def grid_after(self, turn_count: int = TURN_COUNT) -> Bitboard:
        grid = self.start
        for board in self.drawn[:turn_count] + self.shaded[:turn_count]:
            grid |= board
        return grid


@dataclass(frozen=True, slots=True)
class RoundGrids:
    """The grid at the end of each of the three rounds."""

    grids: tuple[Bitboard, ...]


@dataclass(frozen=True, slots=True)
class LastGrid:
    grid: Bitboard


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A pupil in a class file whose work could not be read. The reason names place and cause."""

    reason: Phrase


Work = Moves | Sheet | RoundGrids | LastGrid | Unreadable


class Claimed(NamedTuple):
    """The pupil's own sums."""

    round_scores: tuple[int | None, ...] = (None,) * ROUND_COUNT
    empty_cells: int | None = None
    total: int | None = None


class Contact(NamedTuple):
    """What an LMS knows a pupil by."""

    email: str = ""
    username: str = ""
    id_number: str = ""
    lms_id: str = ""
    section: str = ""


@dataclass(frozen=True, slots=True)
class Submission:
    """`exercise` replaces the class's, for a pupil who was dealt cards of their own."""

    id: str
    work: Work
    claimed: Claimed = Claimed()  # noqa: RUF009
    exercise: Exercise | None = None
    contact: Contact = Contact()  # noqa: RUF009

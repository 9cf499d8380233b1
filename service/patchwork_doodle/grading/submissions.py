"""What a class was asked to do, and what a pupil handed in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from patchwork_doodle.grading.rubric import Rubric
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.grid import Bitboard, Cell, board_of
from patchwork_doodle.rules.options import BASE_RULES, ROUND_COUNT, TURN_COUNT, Rules
from patchwork_doodle.rules.records import Start

MAX_PUPILS = 300
MAX_ID_LENGTH = 200
MAX_DOUBTS = 120  # of one pupil: enough for each cell, each patch and each sum
CLAIM_ITEMS = ("round_1", "round_2", "round_3", "empty_cells", "total")
MAX_CLAIM = 9999  # either way from 0
MAX_LABEL_LENGTH = 40
MAX_COMMENT_LENGTH = 500

UNLABELLED = "x"  # a coloured cell that may belong to any patch
START = "S"  # the start patch
STAR = "*"  # ends the label of a cell that was shaded


@dataclass(frozen=True, slots=True)
class Exercise:
    """All that work is graded against: the rules, the cards and the rubric.

    Grading knows only this type. The `Terms` of a request or a file make one once their gaps are
    filled, and an `Assignment` makes one for each player.
    """

    rules: Rules = BASE_RULES
    deal: Deal | None = None
    rubric: Rubric = Rubric()  # noqa: RUF009
    start_patches: bool = False
    """Whether a plain grid may hold a start patch. Moves and sheets say so themselves."""
    own_sums: bool | None = None
    """Whether sums were asked for. If None, they count for all once any pupil has one."""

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
    """A grid as a child filled it in: each label, with the cells that hold it.

    A label is a colour, a number or any other text. It only says which cells belong together.
    Three kinds mean more: `UNLABELLED`, `START`, and any label that ends in `STAR`.
    """

    labels: tuple[tuple[str, Bitboard], ...] = ()

    @classmethod
    def of(cls, cells: Mapping[Cell, str]) -> Self:
        """From the label of each coloured cell. An empty label is white."""
        boards: dict[str, Bitboard] = {}
        for cell, label in sorted(cells.items()):
            if label:
                boards[label] = boards.get(label, 0) | board_of([cell])
        return cls(tuple(boards.items()))

    @property
    def grid(self) -> Bitboard:
        return sum(cells for _, cells in self.labels)

    def cells(self, label: str) -> Bitboard:
        return dict(self.labels).get(label, 0)

    def as_numbered(self) -> "Quilt":
        """The game, if each number is taken for its turn. Other labels give unnumbered cells."""
        turns = range(1, TURN_COUNT + 1)
        drawn = tuple(self.cells(str(turn)) for turn in turns)
        shaded = tuple(self.cells(f"{turn}{STAR}") for turn in turns)
        start = self.cells(START)
        return Quilt(drawn, shaded, start, self.grid - sum(drawn) - sum(shaded) - start)


@dataclass(frozen=True, slots=True)
class Quilt:
    """A game's cells, turn by turn. It is what a `Sheet` becomes once it has been read.

    `drawn[0]` is the patch of turn 1, and `shaded[0]` the cells that turn 1 shaded.
    """

    drawn: tuple[Bitboard, ...] = (0,) * TURN_COUNT
    shaded: tuple[Bitboard, ...] = (0,) * TURN_COUNT
    start: Bitboard = 0
    unnumbered: Bitboard = 0
    """Coloured cells with no number. All that is known is that they are there at the end."""

    def grid_after(self, turn_count: int = TURN_COUNT) -> Bitboard:
        grid = self.start | (self.unnumbered if turn_count == TURN_COUNT else 0)
        for board in self.drawn[:turn_count] + self.shaded[:turn_count]:
            grid |= board
        return grid


@dataclass(frozen=True, slots=True)
class RoundGrids:
    """The grid at the end of each round: three, or fewer for a short game."""

    grids: tuple[Bitboard, ...]


class Tap(NamedTuple):
    cell: Bitboard
    colour: str


@dataclass(frozen=True, slots=True)
class LastGrid:
    grid: Bitboard
    taps: tuple[Tap, ...] = field(default=(), compare=False)
    """From a paint log: each coloured cell once, in the order of colouring."""


@dataclass(frozen=True, slots=True)
class Absent:
    """A pupil who did not play, and so gets no grade."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A pupil in a class file whose work could not be read. The reason names place and cause."""

    reason: Phrase


Work = Moves | Sheet | RoundGrids | LastGrid | Absent | Unreadable


class Claimed(NamedTuple):
    """The pupil's own sums."""

    round_scores: tuple[int | None, ...] = (None,) * ROUND_COUNT
    empty_cells: int | None = None
    total: int | None = None


class Doubt(NamedTuple):
    """Cells of a sheet, or a sum, that may have been misread from a photo.

    For a sum, `item` is one of `CLAIM_ITEMS`.
    """

    code: str
    message: str | Phrase
    cells: tuple[Cell, ...] = ()
    item: str | None = None


class Contact(NamedTuple):
    """What an LMS knows a pupil by."""

    email: str = ""
    username: str = ""
    id_number: str = ""
    lms_id: str = ""
    section: str = ""


class Override(NamedTuple):
    """The teacher's last word on a pupil: a grade in place of ours, an excuse, or a comment."""

    grade: int | None = None
    excused: bool = False
    comment: str = ""

    @property
    def decides(self) -> bool:
        return self.excused or self.grade is not None

    def applied_to(self, computed: int | None) -> int | None:
        """Excused work has no grade."""
        if self.excused:
            return None
        return computed if self.grade is None else self.grade


@dataclass(frozen=True, slots=True)
class Submission:
    """One pupil's work and sums.

    `exercise` replaces the class's, for a pupil who was dealt cards of their own.
    """

    id: str
    work: Work
    claimed: Claimed = Claimed()  # noqa: RUF009
    exercise: Exercise | None = None
    contact: Contact = Contact()  # noqa: RUF009
    last_turn: int | None = None
    """The turn after which the pupil left."""
    doubts: tuple[Doubt, ...] = ()
    override: Override = Override()  # noqa: RUF009
    pupil_id: str = ""
    """The pupil's id on the teacher's page. Different ids are different children."""
    is_teammates_copy: bool = False
    """A team's work is graded once for each member. This is true for all but the first."""
    handin: str = field(default="", compare=False)
    """The hand-in code that the work came as. From an LMS, its line in the grade's comment."""
    sums_reached: int = len(CLAIM_ITEMS)
    """How many sums the play page had asked for so far. Only these can count as left blank."""

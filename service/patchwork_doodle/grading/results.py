"""What grading answers, for a pupil and for a class."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.rubric import Band, Parts
from patchwork_doodle.grading.submissions import Exercise, Override, Quilt, Submission
from patchwork_doodle.locales import Language, Phrase
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, Cell, count_empty
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.records import Record
from patchwork_doodle.rules.scoring import RoundScore

Verdict = Literal["legal", "illegal", "undecided", "unreadable", "absent"]

NOT_THE_PUPILS = ("bad_deal", "bad_patch", "unreadable")
"""The codes of violations that the cards or a file caused, and not the pupil."""

FORGIVEN = ("other_rectangle", "carried_error")
"""The diagnoses of a sum that cost no marks."""

NOTE_CODES = {
    "numbering_shifted": "from some turn on, the numbers are behind or ahead of the turns",
    "numbers_swapped": "two patches have each other's numbers",
    "wrong_number": "a patch, or a cell of one, has another turn's number",
}
REVIEW_CODES = {
    "unexplained": "no reading of the work explains it",
    "few_colours": "too many touching patches share a label for a fault to show",
    "same_grids": "the last grid was given for every round",
    "unfinished": "the work stops early; `last_turn` makes it a short game",
    "beyond_the_end": "there are patches after the last card, or after `last_turn`",
    "gave_up": "the search ran out",
    "fault_unplaced": "there is a fault, which another reading would put in another turn",
    "doubts": "some cells or sums may have been misread",
}


class Note(NamedTuple):
    """A slip of writing that breaks no rule of the game. The message is for the pupil."""

    code: str
    message: Phrase
    turn_number: int | None = None
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What a pupil's work shows, before any marks are given."""

    verdict: Verdict
    violations: tuple[Violation, ...] = ()
    grid: Bitboard | None = None
    round_ends: tuple[Bitboard | None, ...] = (None,) * ROUND_COUNT
    quilt: Quilt | None = None
    """The cells of each turn, as they were read. None if the work does not show its patches."""
    written: Quilt | None = None
    """The child's own numbers, if some of them were read otherwise. The notes say how."""
    notes: tuple[Note, ...] = ()
    review: tuple[Notice, ...] = ()
    """Why the teacher should look at this work herself."""
    turn_count: int = TURN_COUNT
    """Fewer in a short game. The rounds that end after it were not played."""
    patches_right: int = 0
    passed_with_room: tuple[int, ...] = ()
    """The turns that were passed although the card would have fitted."""
    record: Record | None = None
    """A legal game that explains the work: the pupil's own, or one that a search found."""
    start_patch: Patch | None = None
    is_start_hidden: bool = False
    """True if round grids have a fault in round 1, so that their start patch is unknown."""
    credited_grids: tuple[Bitboard, ...] | None = None
    """The round ends that earn marks (see `judging.credit`). None if no patch was checked."""
    fault_count: int = 0
    white_is_known: bool = True

    def for_review(self, code: str, **facts: object) -> Self:
        """The finding, with one more reason for the teacher to look at the work."""
        reason = Notice(code, Phrase(f"reading.review.{code}", facts))
        return replace(self, review=(*self.review, reason))

    @property
    def is_unfinished(self) -> bool:
        return any(reason.code == "unfinished" for reason in self.review)

    @property
    def round_count(self) -> int:
        """How many rounds the game had."""
        return self.turn_count // TURNS_PER_ROUND

    @property
    def empty_cells(self) -> int | None:
        return count_empty(self.grid) if self.grid is not None and self.white_is_known else None


class CheckedClaim(NamedTuple):
    """One of the pupil's own sums, compared with the right number.

    `item` is one of `CLAIM_ITEMS`, and `diagnosis` names the likely slip.
    """

    item: str
    claimed: int
    expected: int | None
    is_correct: bool | None
    diagnosis: str | None
    unverified: int | None = None
    """For a total that cannot be known: what the pupil's own numbers come to."""

    @property
    def earns_marks(self) -> bool | None:
        """Whether the number is right, or a slip that is forgiven. None if it cannot be checked."""
        if self.unverified is not None:
            return self.claimed == self.unverified
        return None if self.is_correct is None else self.is_correct or self.diagnosis in FORGIVEN


class Marks(NamedTuple):
    par: int | None = None
    parts: Parts = Parts()
    grade: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """All that grading answers for one submission."""

    submission: Submission
    exercise: Exercise
    finding: Finding
    rounds: tuple[RoundScore | None, ...]
    empty_cells: int | None
    total: int | None
    claims: tuple[CheckedClaim, ...]
    par: int | None
    parts: Parts
    grade: int | None
    band: Band | None
    computed_grade: int | None = None
    """The grade before the teacher's override."""
    feedback: tuple[Phrase, ...] = ()
    rank: int | None = None

    @property
    def needs_review(self) -> bool:
        return bool(self.finding.review) and not self.submission.override.decides

    @property
    def has_own_feedback(self) -> bool:
        """False if the teacher overrode a pupil with no work, so we do not call them absent."""
        return self.finding.verdict != "absent" or self.submission.override == Override()

    @property
    def round_scores(self) -> list[int | None]:
        return [scored.score if scored else None for scored in self.rounds]

    def band_text(self, language: Language) -> str | None:
        name = self.band.name if self.band else None
        return name.say(language) if isinstance(name, Phrase) else name

    def feedback_text(self, language: Language) -> str:
        """The teacher's own words come first."""
        ours = self.feedback if self.has_own_feedback else ()
        return " ".join(each.say(language) for each in (*self.teachers_words, *ours))

    @property
    def teachers_words(self) -> list[Phrase]:
        """What the pupil is told of the teacher's override."""
        grade, excused, comment = self.submission.override
        said = {"excused": excused, "grade": grade is not None and not excused, "comment": comment}
        return [Phrase(f"report.override.{key}", {"comment": comment}) for key in said if said[key]]


class Spread(NamedTuple):
    lowest: int
    median: float
    mean: float
    highest: int


class Summary(NamedTuple):
    """Pupils are named by their place in the results, since two may share an id."""

    verdicts: dict[Verdict, int]
    ranking: tuple[int, ...]
    totals: Spread | None
    grades: Spread | None
    slips: tuple[tuple[str, int], ...]
    """A diagnosis or a violation's code, and how many pupils it concerns; commonest first."""
    identical: tuple[tuple[int, ...], ...]


class ClassResult(NamedTuple):
    exercise: Exercise
    results: tuple[Result, ...]
    summary: Summary
    notices: tuple[Notice, ...] = ()

    @property
    def own_sums(self) -> bool:
        """Whether sums counted, be it by the teacher's word or because some pupil wrote one."""
        return any(result.exercise.own_sums for result in self.results)

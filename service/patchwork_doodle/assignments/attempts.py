"""A pupil's game as the play page keeps and sends it. The cards come from the assignment."""

from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, Claimed, Moves, Submission
from patchwork_doodle.locales import explain
from patchwork_doodle.rules.faults import IllegalMoveError, PatchworkError
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT
from patchwork_doodle.rules.records import Record, Start, positions


@dataclass(frozen=True, slots=True)
class Attempt:
    turns: tuple[Turn, ...] = ()
    start: tuple[Cell, ...] = ()
    sums: tuple[int | None, ...] = ()
    """One for each of `CLAIM_ITEMS` shown so far: the pupil's answer, or None if not asked."""

    @property
    def counted_sums(self) -> tuple[int | None, ...]:
        """`sums`, but five blanks for a finished game whose code has none, as none were asked."""
        is_counted = len(self.turns) == TURN_COUNT and not self.sums
        return (None,) * len(CLAIM_ITEMS) if is_counted else self.sums


class FinishedAttempt(NamedTuple):
    """An attempt that `finish` has found legal and complete."""

    assignment: Assignment
    lot: int
    attempt: Attempt
    positions: tuple[Game, ...]
    """The game before each turn, and after the last."""

    def grade(self) -> Result:
        submission = submission_of(self.assignment, self.lot, self.attempt, "")
        return grade_submission(self.assignment.exercise(self.lot), submission)


class AttemptError(PatchworkError):
    """An attempt that its assignment cannot accept."""


def record_of(assignment: Assignment, lot: int, attempt: Attempt) -> Record:
    patch = assignment.start_patch(lot)
    if attempt.start and not patch:
        raise AttemptError("This assignment has no start patch.")
    start = Start(patch, attempt.start) if patch and (attempt.start or attempt.turns) else None
    return Record(assignment.deal(lot), assignment.rules, attempt.turns, start)


def legal_positions(assignment: Assignment, lot: int, attempt: Attempt) -> tuple[Game, ...]:
    """The game before each turn, and after the last. Raises `AttemptError` if it breaks a rule."""
    try:
        return positions(record_of(assignment, lot, attempt))
    except IllegalMoveError as error:
        raise AttemptError(f"The game breaks a rule. {explain(error.violations[0])}") from None


def finish(assignment: Assignment, lot: int, attempt: Attempt) -> FinishedAttempt:
    """Raises `AttemptError` unless the attempt is legal, and complete with its sums."""
    games = legal_positions(assignment, lot, attempt)
    if not games[-1].finished:
        raise AttemptError("The game is not finished.")
    if assignment.own_sums and (len(attempt.sums) < len(CLAIM_ITEMS) or None in attempt.sums):
        raise AttemptError(
            f"This assignment asks for the pupil's own sums: {', '.join(CLAIM_ITEMS)}."
        )
    return FinishedAttempt(assignment, lot, attempt, games)


def right_sums(game: Game) -> tuple[int, ...]:
    """The score of each finished round. After the last, also the white cells and the total."""
    scores = tuple(scored.score for scored in game.rounds)
    return scores if game.total is None else (*scores, game.empty_cells, game.total)


def submission_of(assignment: Assignment, lot: int, attempt: Attempt, pupil: str) -> Submission:
    claimed = Claimed()
    if assignment.own_sums:
        sums = attempt.sums + (None,) * (len(CLAIM_ITEMS) - len(attempt.sums))
        claimed = Claimed(sums[:ROUND_COUNT], *sums[ROUND_COUNT:])
    work = Moves(attempt.turns, record_of(assignment, lot, attempt).start)
    reached = len(attempt.sums) if assignment.own_sums else len(CLAIM_ITEMS)
    return Submission(pupil, work, claimed, assignment.exercise(lot), sums_reached=reached)

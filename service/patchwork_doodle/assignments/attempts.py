"""A pupil's game as the play page keeps and sends it. The cards come from the assignment."""

from dataclasses import dataclass
from typing import Any

from marshmallow import post_load

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import MAX_CLAIM, Claimed, Moves, Submission
from patchwork_doodle.locales import explain
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import ROUND_COUNT
from patchwork_doodle.rules.records import Record, Start, replay
from patchwork_doodle.schemas.documents import FieldError, InvalidDocumentError
from patchwork_doodle.schemas.fields import Items, StrictSchema, Whole
from patchwork_doodle.schemas.game_fields import CellsField
from patchwork_doodle.schemas.records import TurnsField

SUMS = ("round_1", "round_2", "round_3", "empty_cells", "total")


@dataclass(frozen=True, slots=True)
class Attempt:
    """`sums` are those of `SUMS` that the game has reached: the pupil's own, or None."""

    turns: tuple[Turn, ...] = ()
    start: tuple[Cell, ...] = ()
    sums: tuple[int | None, ...] = ()


class AttemptSchema(StrictSchema):
    turns = TurnsField()
    start = CellsField()
    sums = Items(Whole(-MAX_CLAIM, MAX_CLAIM, allow_none=True), len(SUMS))

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Attempt:
        return Attempt(**data)


def record_of(assignment: Assignment, lot: int, attempt: Attempt) -> Record:
    patch = assignment.start_patch(lot)
    if attempt.start and not patch:
        raise _refusal("This assignment has no start patch.")
    start = Start(patch, attempt.start) if patch and (attempt.start or attempt.turns) else None
    return Record(assignment.deal(lot), assignment.rules, attempt.turns, start)


def finished_game(assignment: Assignment, lot: int, attempt: Attempt) -> Game:
    """Raises `InvalidDocumentError` unless the attempt is legal, and complete with its sums."""
    game, violations = replay(record_of(assignment, lot, attempt))
    if violations:
        raise _refusal(f"The game breaks a rule. {explain(violations[0])}")
    if not game.finished:
        raise _refusal("The game is not finished.")
    if assignment.own_sums and (len(attempt.sums) < len(SUMS) or None in attempt.sums):
        raise _refusal(f"This assignment asks for the pupil's own sums: {', '.join(SUMS)}.")
    return game


def right_sums(game: Game) -> tuple[int, ...]:
    """The answers to those of `SUMS` that the game has reached."""
    scores = tuple(scored.score for scored in game.rounds)
    return scores if game.total is None else (*scores, game.empty_cells, game.total)


def submission_of(assignment: Assignment, lot: int, attempt: Attempt, pupil: str) -> Submission:
    claimed = Claimed()
    if assignment.own_sums:
        claimed = Claimed(attempt.sums[:ROUND_COUNT], *attempt.sums[ROUND_COUNT:])
    work = Moves(attempt.turns, record_of(assignment, lot, attempt).start)
    return Submission(pupil, work, claimed, assignment.exercise(lot))


def grade_attempt(assignment: Assignment, player: str, attempt: Attempt) -> Result:
    """Grade a finished game from its moves alone. Raises as `finished_game` does."""
    lot = assignment.lot_of(player)
    finished_game(assignment, lot, attempt)
    return grade_submission(assignment.exercise(lot), submission_of(assignment, lot, attempt, ""))


def _refusal(detail: str) -> InvalidDocumentError:
    return InvalidDocumentError([FieldError("/game", detail)])

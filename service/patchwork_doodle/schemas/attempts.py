"""An attempt in JSON, as the play page sends it in the field `game`."""

from collections.abc import Iterator
from contextlib import contextmanager

from patchwork_doodle.assignments.attempts import Attempt, AttemptError
from patchwork_doodle.grading.submissions import CLAIM_ITEMS, MAX_CLAIM
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import FieldError, InvalidDocumentError
from patchwork_doodle.schemas.fields import Items, StrictSchema, Whole
from patchwork_doodle.schemas.game_fields import CellsField
from patchwork_doodle.schemas.records import TurnsField, dump_turn


class AttemptSchema(StrictSchema):
    turns = TurnsField()
    start = CellsField()
    sums = Items(Whole(-MAX_CLAIM, MAX_CLAIM, allow_none=True), len(CLAIM_ITEMS))

    loads_as = Attempt


def dump_attempt(attempt: Attempt) -> Json:
    return {
        "turns": [{"shade": (), "actions": (), **dump_turn(turn)} for turn in attempt.turns],
        "start": attempt.start,
        "sums": attempt.counted_sums,
    }


@contextmanager
def blaming_game_field() -> Iterator[None]:
    """Report an attempt that does not fit its assignment as an error in the request's `game`."""
    try:
        yield
    except AttemptError as error:
        raise InvalidDocumentError([FieldError("/game", str(error))]) from None

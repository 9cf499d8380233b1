"""Requests to read a link or a hand-in code, and the answers about them."""

from marshmallow import fields

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH, CodeError
from patchwork_doodle.grading.submissions import Claimed
from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json, JudgedSchema, refused
from patchwork_doodle.schemas.assignments import AssignmentSchema
from patchwork_doodle.schemas.fields import AnswerSchema, StrictSchema, Text, about, nullable
from patchwork_doodle.schemas.grades import ClaimedSchema
from patchwork_doodle.schemas.records import PlayedGameSchema

_FILLED_IN = (
    "Every choice, filled in. Only the default `bands` are left out, since their words follow the "
    "reader's language. Posted to `/v1/assignments`, it gives the assignment's code."
)


class CodeRequestSchema(StrictSchema):
    """A code as someone typed or pasted it."""

    code = Text(
        MAX_CODE_LENGTH,
        shortest=0,
        **about("Case, spaces and dashes do not matter. An assignment's may be its whole link."),
    )


class AssignmentLinkSchema(AnswerSchema):
    """An assignment, and how to open it."""

    code = fields.String(**about("Capital letters and digits."))
    play_path = fields.String(
        **about("The play page. Like a route, it follows the service's URL, prefix included.")
    )
    assignment = fields.Nested(AssignmentSchema, **about(_FILLED_IN))


class AssignmentReadingSchema(JudgedSchema):
    """What an assignment's code holds."""

    assignment = fields.Nested(AssignmentSchema, **nullable(f"{_FILLED_IN} Null for a bad code."))


class HandInReadingSchema(JudgedSchema):
    """What a hand-in code holds. For a bad code, all three parts are null."""

    assignment = fields.Nested(
        AssignmentSchema, **nullable("Every choice but `bands`, which a hand-in does not hold.")
    )
    record = fields.Nested(PlayedGameSchema, **nullable("The game, ready for a replay."))
    claimed = fields.Nested(
        ClaimedSchema, **nullable("The pupil's own sums. Null unless `own_sums` asked for them.")
    )


def dump_bad_code(error: CodeError, language: Language) -> Json:
    return refused("bad_code", error.reason.say(language))


def dump_claimed(claimed: Claimed) -> Json:
    return {
        "round_scores": claimed.round_scores,
        "empty_cells": claimed.empty_cells,
        "total": claimed.total,
    }

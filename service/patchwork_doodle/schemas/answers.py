"""The parts that many answers share: a verdict, a grid, an area, a round's score."""

from collections.abc import Iterable, Sequence
from typing import Any

from marshmallow import fields

from patchwork_doodle.locales import Language, explain
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.rules.scoring import Area, RoundScore
from patchwork_doodle.schemas.fields import AnswerSchema, Described, about, nullable
from patchwork_doodle.schemas.game_fields import exactly

Json = dict[str, Any]

VIOLATION_CODES = {
    "out_of_bounds": "a cell is off the grid",
    "overlap": "a cell is already coloured",
    "duplicate_cell": "a cell is listed twice",
    "wrong_shape": "the cells are not the patch, nor the declared piece of it",
    "too_many_pieces": "a cut leaves more than two pieces",
    "cut_misses_patch": "a cut separates nothing",
    "action_not_allowed": "the rules do not enable the action",
    "action_used_up": "the action is crossed off",
    "no_neighbour": "there is no neighbour card to take",
    "player_repeated": "a team's player has already played in this round",
    "cell_erased": "a coloured cell is white in a later round",
    "not_buildable": "the cards cannot have built the grid",
    "bad_patch": "a shape is empty, in several parts, or larger than the grid",
    "bad_deal": "the deal does not fit the mode, or has no card for a turn",
    "bad_code": "a link or a hand-in code is mistyped, of another kind, or from a later release",
    "unreadable": "in a class file: the message names the place and the cause",
}


def open_code(values: dict[str, str]) -> str:
    """The spec's description of a field of codes. It is no enum, so a release may add to them."""
    listed = "".join(f"\n- `{value}`: {meaning}" for value, meaning in values.items())
    return f"More values may be added. Today's are:\n{listed}"


class GridRowsField(Described):
    component = "Grid"
    json_schema = {  # noqa: RUF012
        **exactly(SIDE, {"type": "string", "pattern": f"^[#.]{{{SIDE}}}$"}),
        "description": "Nine rows, with `#` for a coloured cell and `.` for a white one.",
    }


class CellListField(Described):
    """Cells in an answer. They have no bounds, since a pose may reach past those of a request."""

    json_schema = {"type": "array", "items": exactly(2, {"type": "integer"})}  # noqa: RUF012


class AreaSchema(AnswerSchema):
    """The rectangle that scores, by its top left cell."""

    row = fields.Integer(required=True)
    column = fields.Integer(required=True)
    height = fields.Integer(required=True)
    width = fields.Integer(required=True)


class RoundSchema(AnswerSchema):
    """The score of one round."""

    score = fields.Integer(required=True)
    area = fields.Nested(AreaSchema, **nullable("Null for an empty grid."))


class ViolationSchema(AnswerSchema):
    """A broken rule."""

    code = fields.String(**about(open_code(VIOLATION_CODES)))
    message = fields.String(**about("A sentence for a child, in the language asked for."))
    turn_number = fields.Integer(**nullable("From 1. Null where no one turn is at fault."))
    cells = CellListField(**about("The cells at fault, each as `[row, column]`."))


class JudgedSchema(AnswerSchema):
    legal = fields.Boolean(**about("True when there are no violations."))
    violations = fields.List(fields.Nested(ViolationSchema), **about("Every fault that was found."))


def dump_violations(violations: Iterable[Violation], language: Language) -> list[Json]:
    return [
        {
            "code": violation.code,
            "message": explain(violation, language),
            "turn_number": violation.turn_number,
            "cells": violation.cells,
        }
        for violation in violations
    ]


def judged(violations: Sequence[Violation], language: Language) -> Json:
    """The fields of a `JudgedSchema`."""
    dumped = dump_violations(violations, language) if violations else []
    return {"legal": not dumped, "violations": dumped}


def refused(code: str, message: str) -> Json:
    """As `judged`, for a code or a file that cannot be read. No turn or cell is at fault."""
    violation: Json = {"code": code, "message": message, "turn_number": None, "cells": []}
    return {"legal": False, "violations": [violation]}


def dump_area(area: Area | None) -> Json | None:
    if area is None:
        return None
    return {"row": area.row, "column": area.column, "height": area.height, "width": area.width}


def dump_round(result: RoundScore) -> Json:
    return {"score": result.score, "area": dump_area(result.area)}

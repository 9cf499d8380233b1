"""Requests about cutting and shading, and their answers."""

from functools import partial
from typing import Any

from marshmallow import fields

from patchwork_doodle.rules.cuts import Cut
from patchwork_doodle.rules.options import ACTIONS, BASE_RULES
from patchwork_doodle.schemas.answers import CellListField, GridRowsField, JudgedSchema
from patchwork_doodle.schemas.fields import (
    AnswerSchema,
    Flag,
    Items,
    StrictSchema,
    Whole,
    about,
    optional,
)
from patchwork_doodle.schemas.game_fields import (
    MAX_COORDINATE,
    AxisField,
    CellField,
    CutRuleField,
    GridField,
    PatchField,
    actions_field,
)
from patchwork_doodle.schemas.records import CUT_HELP

_Index = partial(Whole, -MAX_COORDINATE, MAX_COORDINATE)
_SpanField = partial(Items, _Index(), 2, fewest=2)

_AFTER_HELP = "The cut runs between row (or column) `after` and `after + 1` of the trimmed shape."
_SPAN_HELP = "The first and last index along the line."
_PIECES_HELP = "What the cut leaves, legal or not: shapes, trimmed, lying as they did in the patch."
_USED_HELP = "What is crossed off, in order of use; unchanged if the move is illegal."


class _ActionRequest(StrictSchema):
    actions = actions_field(load_default=ACTIONS, **optional("The enabled actions. Default: all."))
    actions_used = actions_field(
        load_default=(), **optional("What is already crossed off. Default: nothing.")
    )


class CutListRequestSchema(StrictSchema):
    """A patch to cut."""

    patch = PatchField(required=True)
    cut = CutRuleField(load_default=BASE_RULES.cut, **optional(CUT_HELP))


class _CutLine(StrictSchema):
    axis = AxisField(required=True)
    after = _Index(**about(_AFTER_HELP))
    span = _SpanField(**optional(f"{_SPAN_HELP} For `cut: partial`. Default: the whole line."))


class CutRequestSchema(_CutLine, CutListRequestSchema, _ActionRequest):
    """One cut of a patch."""


class PatchPictureRequestSchema(StrictSchema):
    """A patch to draw."""

    patch = PatchField(required=True)


class CutPictureRequestSchema(_CutLine, PatchPictureRequestSchema):
    """A cut to draw."""

    show_answer = Flag(
        load_default=True,
        **optional("False draws the whole patch with a dashed line, for a quiz. Default: true."),
    )


def cut_of(body: dict[str, Any]) -> Cut:
    return Cut(body["axis"], body["after"], body.get("span"))


class ShadeRequestSchema(_ActionRequest):
    """One cell to colour."""

    grid = GridField(required=True)
    cell = CellField(required=True)


class CutSchema(AnswerSchema):
    """A cut that can be tried."""

    axis = AxisField(required=True)
    after = fields.Integer(**about(_AFTER_HELP))
    span = _SpanField(**about(_SPAN_HELP))
    legal = fields.Boolean(**about("True when it leaves exactly two pieces."))
    pieces = fields.List(fields.String(), **about(_PIECES_HELP))
    piece_cells = fields.List(
        CellListField(), **about("For each of `pieces`, its cells in the trimmed patch.")
    )


class CutListSchema(JudgedSchema):
    """Every different cut of a patch. Only a shape that is no patch is illegal here."""

    cuts = fields.List(fields.Nested(CutSchema), required=True)


class CutVerdictSchema(JudgedSchema):
    """Whether a cut may be made."""

    pieces = fields.List(fields.String(), **about(_PIECES_HELP))
    actions_used = actions_field(**about(_USED_HELP))


class ShadeVerdictSchema(JudgedSchema):
    """Whether a cell may be shaded."""

    grid = GridRowsField(**about("The grid after the move; unchanged if the move is illegal."))
    actions_used = actions_field(**about(_USED_HELP))

"""Requests about placing a patch, and their answers."""

from typing import Any, ClassVar

from marshmallow import ValidationError, fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.grid import rows_of
from patchwork_doodle.rules.placements import Pose, cells_at, find_pose, place
from patchwork_doodle.rules.shapes import ROTATIONS
from patchwork_doodle.schemas.answers import (
    CellListField,
    GridRowsField,
    Json,
    JudgedSchema,
    judged,
)
from patchwork_doodle.schemas.fields import (
    AnswerSchema,
    Choice,
    Flag,
    JsonSchema,
    QuickSchema,
    Whole,
    about,
    nullable,
    optional,
)
from patchwork_doodle.schemas.game_fields import MAX_COORDINATE, CellsField, GridField, PatchField


class PoseSchema(QuickSchema):
    """Mirror left to right first, then turn clockwise, then put the top left of the bounding box
    at the row and column. Of equal poses, an answer gives the unmirrored and least turned."""

    row = Whole(-MAX_COORDINATE, MAX_COORDINATE, required=True)
    column = Whole(-MAX_COORDINATE, MAX_COORDINATE, required=True)
    rotation = Choice("Rotation", ROTATIONS, **optional("In degrees. Default: 0."))
    mirrored = Flag(**optional("Default: false."))

    loads_as = Pose


class PlacementListRequestSchema(QuickSchema):
    """A grid, and a patch to draw on it."""

    grid = GridField(required=True)
    patch = PatchField(required=True)


class PlacementRequestSchema(PlacementListRequestSchema):
    """A grid, a patch, and where it is drawn: either `cells` or `pose`."""

    # Counting says "one of the two" exactly, and unlike `oneOf` it generates a plain class.
    json_schema: ClassVar[JsonSchema] = {"minProperties": 3, "maxProperties": 3}

    cells = CellsField(**optional("In any order."))
    pose = fields.Nested(PoseSchema)

    def build(self, data: dict[str, Any]) -> dict[str, Any]:
        if "cells" in data and "pose" in data:
            raise ValidationError("Give either cells or pose, not both.", "pose")
        if "cells" not in data and "pose" not in data:
            raise ValidationError("Give either cells or pose.", "cells")
        return data


class PlacementVerdictSchema(JudgedSchema):
    """Whether a patch may be drawn there."""

    cells = CellListField(**about("The cells drawn, in reading order."))
    pose = fields.Nested(PoseSchema, **nullable("Null when the cells are not the patch's shape."))
    grid = GridRowsField(**about("The grid after the move; unchanged if the move is illegal."))


class PlacementSchema(AnswerSchema):
    """One way to draw a patch."""

    cells = CellListField(required=True)
    pose = fields.Nested(PoseSchema, required=True)


class PlacementListSchema(JudgedSchema):
    """Every way to draw a patch. Only a shape that is no patch is illegal here."""

    count = fields.Integer(required=True)
    must_pass = fields.Boolean(**about("True when the patch fits nowhere."))
    placements = fields.List(fields.Nested(PlacementSchema), **about("Each set of cells once."))


def dump_pose(pose: Pose) -> Json:
    row, column, rotation, mirrored = pose
    return {"row": row, "column": column, "rotation": rotation, "mirrored": mirrored}


def describe_placement(body: dict[str, Any], language: Language) -> Json:
    """The verdict on what a `PlacementRequestSchema` has loaded."""
    patch = body["patch"]
    cells = body["cells"] if "cells" in body else cells_at(patch, body["pose"])
    grid, violations = place(body["grid"], patch, cells)
    pose = find_pose(patch, cells)
    return {
        **judged(violations, language),
        "cells": sorted(cells),
        "pose": pose and dump_pose(pose),
        "grid": rows_of(grid),
    }

"""A request to count tilings, and its answer."""

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.grid import CELL_COUNT, cells_of
from patchwork_doodle.schemas.answers import CellListField, Json, JudgedSchema, judged
from patchwork_doodle.schemas.fields import AnswerSchema, Items, StrictSchema, about
from patchwork_doodle.schemas.game_fields import PatchField
from patchwork_doodle.search.tilings import MAX_SOLUTIONS_SHOWN, Tilings


class TilingRequestSchema(StrictSchema):
    """A region to fill, and the patches to fill it with."""

    region = PatchField(**about("A shape no larger than the grid. It may be in several parts."))
    patches = Items(PatchField(), CELL_COUNT, **about("Each is used once at most."))


class TileSchema(AnswerSchema):
    """A patch, and where it lies in the trimmed region."""

    patch = fields.String(required=True)
    cells = CellListField(required=True)


class TilingSchema(AnswerSchema):
    """One way to fill the region."""

    tiles = fields.List(fields.Nested(TileSchema), required=True)


class TilingCountSchema(JudgedSchema):
    """The ways to fill the region. Only a shape that is no patch is illegal here."""

    count = fields.Integer(**about("Two ways are the same when they split the region alike."))
    complete = fields.Boolean(**about("False past a limit: there may be more ways than `count`."))
    solutions = fields.List(
        fields.Nested(TilingSchema), **about(f"Up to {MAX_SOLUTIONS_SHOWN} of the ways.")
    )


def dump_tilings(tilings: Tilings, language: Language) -> Json:
    return {
        **judged(tilings.violations, language),
        "count": tilings.found,
        "complete": tilings.complete,
        "solutions": [
            {"tiles": [{"patch": patch.name, "cells": cells_of(board)} for patch, board in tiling]}
            for tiling in tilings.shown
        ],
    }

"""The answer that lists a turn's options."""

from collections.abc import Iterator

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.placements import placement_cells
from patchwork_doodle.rules.records import Replay
from patchwork_doodle.rules.shapes import Shape, free_shape, shape_text
from patchwork_doodle.rules.turn_options import turn_options
from patchwork_doodle.schemas.answers import CellListField, Json, JudgedSchema, judged
from patchwork_doodle.schemas.fields import AnswerSchema, about, nullable
from patchwork_doodle.schemas.records import turn_actions_field

MAX_OPTIONS = 500
MAX_PLACEMENTS = 100_000


class DrawingSchema(AnswerSchema):
    """One place for an option's shape."""

    cells = CellListField(**about("In reading order."))


class TurnOptionSchema(AnswerSchema):
    """A shape that the next turn may draw. To play it, append a turn with its `actions`, its
    `player`, and the `cells` of one placement."""

    patch = fields.String(**about("The card."))
    shape = fields.String(
        **about("The card's shape, or a piece's. Pieces that are alike when turned come once.")
    )
    actions = turn_actions_field(**about("What the turn must declare."))
    player = fields.Integer(**nullable("For `team`: whose card it is. Null in the other modes."))
    placements = fields.List(
        fields.Nested(DrawingSchema), **about("Each set of cells once. Never empty.")
    )


class TurnOptionListSchema(JudgedSchema):
    """What may be drawn after the last legal turn. The violations are as in a replay."""

    turn_number = fields.Integer(
        **nullable("The turn that the options are for. Null when there is no next card.")
    )
    complete = fields.Boolean(
        **about(
            f"False if the list stops early: past {MAX_OPTIONS} shapes, whether or not they fit, "
            f"or {MAX_PLACEMENTS:,} placements. The printed cards reach neither."
        )
    )
    options = fields.List(
        fields.Nested(TurnOptionSchema), **about("Those with the fewest cuts come first.")
    )


def dump_turn_options(result: Replay, language: Language) -> Json:
    game = result.game
    options: list[Json] = []
    complete, placement_count = True, 0
    for number, option in enumerate(_dump_each(game), start=1):
        placement_count += len(option["placements"])
        if number > MAX_OPTIONS or placement_count > MAX_PLACEMENTS:
            complete = False
            break
        if option["placements"]:
            options.append(option)
    return {
        **judged(result.violations, language),
        "turn_number": game.turns_played + 1 if game.offer else None,
        "complete": complete,
        "options": options,
    }


def _dump_each(game: Game) -> Iterator[Json]:
    placements: dict[Shape, list[Json]] = {}  # listed once, as many cuts give the same piece
    for option in turn_options(game):
        if (shape := free_shape(option.shape)) not in placements:
            placements[shape] = [{"cells": cells} for cells in placement_cells(game.grid, shape)]
        yield {
            "patch": option.patch.name,
            "shape": shape_text(option.shape),
            "actions": option.actions,
            "player": option.player,
            "placements": placements[shape],
        }

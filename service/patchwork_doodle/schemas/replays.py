"""The answer to a game record."""

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.options import Action
from patchwork_doodle.rules.records import Replay
from patchwork_doodle.rules.tables import AWAITED, Table, table_of
from patchwork_doodle.schemas.answers import (
    GridRowsField,
    Json,
    JudgedSchema,
    RoundSchema,
    dump_round,
    judged,
)
from patchwork_doodle.schemas.fields import AnswerSchema, Choice, Described, about, nullable
from patchwork_doodle.schemas.game_fields import actions_field

_COUNTED_ACTIONS: tuple[Action, ...] = ("shade", "cut", "neighbour")


class UsesLeftField(Described):
    """A map in the spec, since fields named `shade` and `cut` have other types elsewhere."""

    component = "UsesLeft"
    json_schema = {  # noqa: RUF012
        "type": "object",
        "additionalProperties": {"type": "integer"},
        "description": "How often each of `shade`, `cut` and `neighbour` could still be used. All "
        "three are always there. An unspent `repeat` counts for each, though only one can have it.",
    }


class TableSchema(AnswerSchema):
    """The table before the next turn."""

    circle = fields.List(
        fields.String(),
        **about(
            "The cards before the next turn's roll, clockwise from the first one ahead of the "
            "pawn. While a circle is awaited, those left over for it. Empty once the game is over."
        ),
    )
    awaiting = Choice(
        "Awaited",
        AWAITED,
        **nullable(
            "What the deal lacks for the next turn: one more `roll` in its last circle, or a new "
            "`circle` with its first roll. Null if it lacks nothing, or must be corrected first."
        ),
    )


class NextTurnSchema(AnswerSchema):
    """What the next turn may do."""

    turn_number = fields.Integer(required=True)
    patches = fields.List(
        fields.String(),
        **about(
            "What may be drawn with no action: one card, or several on the last turn at the "
            "table and for the team seats yet to play, lowest first."
        ),
    )
    neighbours = fields.List(
        fields.String(), **about("At the table, the cards just before and after the pawn's.")
    )
    actions_left = actions_field(**about("The enabled actions that are not crossed off."))
    must_pass = fields.Boolean(**about("True when none of `patches` fits anywhere, actions aside."))


class ReplaySchema(JudgedSchema):
    """The game after its last legal turn. The violations are those of the first illegal one."""

    finished = fields.Boolean(required=True)
    turns_played = fields.Integer(required=True)
    grid = GridRowsField(required=True)
    actions_used = actions_field(**about("What is crossed off, in order of use."))
    rounds = fields.List(fields.Nested(RoundSchema), **about("The finished rounds."))
    empty_cells = fields.Integer(required=True)
    total = fields.Integer(**nullable("Null until the game is finished."))
    next = fields.Nested(
        NextTurnSchema, **nullable("Null when the game is over, or its next card is unknown.")
    )
    uses_left = UsesLeftField(required=True)
    table = fields.Nested(TableSchema, **nullable("Null unless the mode is `table`."))


def dump_replay(result: Replay, deal: Deal, language: Language) -> Json:
    game = result.game
    return {
        **judged(result.violations, language),
        "finished": game.finished,
        "turns_played": game.turns_played,
        "grid": game.grid.rows,
        "actions_used": game.actions_used,
        "rounds": [dump_round(scored) for scored in game.rounds],
        "empty_cells": game.empty_cells,
        "total": game.total,
        "next": _dump_next(game),
        "uses_left": dump_uses_left(game),
        "table": _dump_table(table_of(game, deal)),
    }


def dump_uses_left(game: Game) -> Json:
    return {action: game.uses_left(action) for action in _COUNTED_ACTIONS}


def _dump_table(table: Table | None) -> Json | None:
    if table is None:
        return None
    return {"circle": [card.name for card in table.circle], "awaiting": table.awaiting}


def _dump_next(game: Game) -> Json | None:
    if (offer := game.offer) is None:
        return None
    return {
        "turn_number": game.turns_played + 1,
        "patches": [card.name for card in offer.patches],
        "neighbours": [card.name for card in offer.neighbours],
        "actions_left": game.actions_left,
        "must_pass": game.must_pass,
    }

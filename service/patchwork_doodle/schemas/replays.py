"""The answer to a game record."""

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.records import Replay
from patchwork_doodle.schemas.answers import (
    GridRowsField,
    Json,
    JudgedSchema,
    RoundSchema,
    dump_round,
    judged,
)
from patchwork_doodle.schemas.fields import AnswerSchema, about, nullable
from patchwork_doodle.schemas.game_fields import actions_field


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


def dump_replay(result: Replay, language: Language) -> Json:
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
    }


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

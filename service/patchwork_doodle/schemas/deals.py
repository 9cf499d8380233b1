"""Requests for a deal, and the answers about cards."""

import secrets

from marshmallow import fields

from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.patches import START_DECK, Patch
from patchwork_doodle.rules.shapes import orientations, shape_text
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import (
    AnswerSchema,
    Choice,
    Flag,
    StrictSchema,
    Text,
    Whole,
    about,
    optional,
)
from patchwork_doodle.schemas.game_fields import MAX_SEED_LENGTH, ModeField
from patchwork_doodle.schemas.records import MODE_HELP, DealSchema


class DealRequestSchema(StrictSchema):
    """How to deal."""

    seed = Text(MAX_SEED_LENGTH, **optional("Any text. Default: a random one."))
    mode = ModeField(**optional(MODE_HELP))
    circle_size = Choice("CircleSize", CIRCLE_SIZES, **optional("For `table`. Default: 6."))
    replacement = Flag(**optional("Whether a card can come up again. Default: false."))
    start_count = Whole(0, len(START_DECK), **optional("How many start patches. Default: 0."))


class SeededDealSchema(AnswerSchema):
    """A whole deal, ready for a game record."""

    seed = fields.String(**about("It gives the same deal in every release."))
    deal = fields.Nested(DealSchema, required=True)
    starts = fields.List(fields.String(), **about("A different start patch for each player."))


class CardSchema(AnswerSchema):
    """A printed card."""

    id = fields.String(required=True)
    shape = fields.String(**about("Rows of `#` and `.`, joined by `/`."))
    size = fields.Integer(**about("The number of cells."))
    orientations = fields.Integer(**about("In how many different ways it can lie, from 1 to 8."))


class CardListSchema(AnswerSchema):
    """Every card that has an id."""

    deck = fields.List(fields.Nested(CardSchema), **about("The classroom deck."))
    start_deck = fields.List(fields.Nested(CardSchema), **about("The start patches."))


def dump_card(card: Patch) -> Json:
    return {
        "id": card.name,
        "shape": shape_text(card.shape),
        "size": card.size,
        "orientations": len(orientations(card.shape)),
    }


def new_seed() -> str:
    """A random seed that is easy to copy from a blackboard: no 0 or o, no 1, i or l."""
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(10))

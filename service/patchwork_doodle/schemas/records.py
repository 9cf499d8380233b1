"""A game record and its parts, in and out."""

from typing import Any, cast

from marshmallow import ValidationError, fields

from patchwork_doodle.rules.circles import DIE_FACES, Circle
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import SEATS, Turn
from patchwork_doodle.rules.options import (
    ROUND_COUNT,
    TURN_ACTIONS,
    TURN_COUNT,
    TURNS_PER_ROUND,
    Rules,
)
from patchwork_doodle.rules.records import Record, Start
from patchwork_doodle.schemas.fields import (
    Choice,
    Items,
    QuickSchema,
    StrictSchema,
    Whole,
    about,
    optional,
)
from patchwork_doodle.schemas.game_fields import (
    CardField,
    CellsField,
    CutRuleField,
    ModeField,
    ScoringField,
    actions_field,
    plain_cells,
)

MAX_TURN_ACTIONS = 8  # generous, so that too many actions is a violation and not a 422

_PASS = Turn()

MODE_HELP = "How the cards come. Default: `classroom`."
SCORING_HELP = "How a round is scored. Default: `square`."
CUT_HELP = "Whether a cut may stop at a gap (`partial`). Default: `full`."


def turn_actions_field(**options: Any) -> Items:
    return Items(Choice("TurnAction", TURN_ACTIONS), MAX_TURN_ACTIONS, **options)


class _PlayerField(Whole):
    def __init__(self, *, allow_none: bool = False) -> None:
        help_text = "For `team`: whose card is drawn. Default: the lowest seat yet to play."
        super().__init__(min(SEATS), TURNS_PER_ROUND, allow_none=allow_none, **optional(help_text))
        if allow_none:
            self.json_schema["type"] = ["integer", "null"]


class RulesSchema(QuickSchema):
    """The variants in play. With none given, it is the base game."""

    mode = ModeField(**optional(MODE_HELP))
    scoring = ScoringField(**optional(SCORING_HELP))
    actions = actions_field(**optional("The special actions that are enabled. Default: none."))
    cut = CutRuleField(**optional(CUT_HELP))

    loads_as = Rules


class CircleSchema(QuickSchema):
    """One round at the table."""

    cards = Items(
        CardField(),
        TURN_COUNT,
        **about("6 or 8 cards, clockwise from the first one ahead of the pawn."),
    )
    rolls = Items(
        Whole(min(DIE_FACES), max(DIE_FACES)),
        TURN_COUNT,
        **optional("The rolls so far: 6 in a whole round, and 5 in the last."),
    )

    loads_as = Circle


class DealSchema(QuickSchema):
    """The cards of a game, as far as they are known."""

    cards = Items(CardField(), TURN_COUNT, **optional("For `classroom` and `team`, in order."))
    circles = Items(
        fields.Nested(CircleSchema), ROUND_COUNT, **optional("For `table`: one a round.")
    )

    loads_as = Deal


class TurnSchema(QuickSchema):
    """One turn. Without `cells` it is a pass."""

    cells = CellsField(**optional("Where the patch, or the piece cut from it, is drawn."))
    actions = turn_actions_field(
        **optional("The referee works out which cut or neighbour fits the cells."),
    )
    shade = CellsField(**optional("Cells coloured with the `shade` action."))
    player = _PlayerField(allow_none=True)

    loads_as = Turn


class PlayedTurnSchema(TurnSchema):
    """A turn in an answer, which a record takes as it is. Its `player` is never null."""

    player = _PlayerField()


_TURN_SCHEMA = TurnSchema()


class TurnsField(Items):
    def __init__(self, **options: Any) -> None:
        super().__init__(fields.Nested(TurnSchema), TURN_COUNT, **options)

    def quickly(self, values: list[Any]) -> tuple[Turn, ...] | None:
        if not _TURN_SCHEMA.is_quick:  # `_turn` would skip its hooks and validators
            return None
        try:
            return tuple(map(self._turn, values))
        except ValidationError:
            return None

    def _turn(self, value: Any) -> Turn:
        if type(value) is dict and len(value) == 1 and (cells := plain_cells(value.get("cells"))):
            return Turn(cells)
        return _PASS if value == {} else cast(Turn, self.inner.deserialize(value))


class StartSchema(QuickSchema):
    """A start patch, drawn before the first turn. It is never cut, and cannot be passed."""

    patch = CardField(required=True)
    cells = CellsField(**about("Where it is drawn."))

    loads_as = Start


class RecordFields(StrictSchema):
    """A record's fields, for a request that adds its own."""

    rules = fields.Nested(RulesSchema)
    deal = fields.Nested(DealSchema, required=True)
    turns = TurnsField(**optional("The turns so far, in the order played."))
    start = fields.Nested(StartSchema)


class GameRecordSchema(RecordFields, QuickSchema):
    """A game, finished or not. To make a move, append a turn and post the record again."""

    loads_as = Record


class PlayedGameSchema(GameRecordSchema):
    """A game record in an answer. Any route that takes a record takes it as it is."""

    turns = Items(fields.Nested(PlayedTurnSchema), TURN_COUNT)  # type: ignore[assignment]


def dump_rules(rules: Rules) -> dict[str, Any]:
    return {
        "mode": rules.mode,
        "scoring": rules.scoring,
        "actions": list(rules.actions),
        "cut": rules.cut,
    }


def dump_deal(deal: Deal) -> dict[str, Any]:
    if not deal.circles:
        return {"cards": [card.name for card in deal.cards]}
    return {
        "circles": [
            {"cards": [card.name for card in circle.cards], "rolls": list(circle.rolls)}
            for circle in deal.circles
        ]
    }


def dump_turn(turn: Turn) -> dict[str, Any]:
    """The turn as a record holds it. Empty fields are left out."""
    parts = {
        "cells": [list(cell) for cell in turn.cells],
        "actions": list(turn.actions),
        "shade": [list(cell) for cell in turn.shade],
        "player": turn.player,
    }
    return {name: value for name, value in parts.items() if value}


def dump_start(start: Start) -> dict[str, Any]:
    return {"patch": start.patch.name, "cells": [list(cell) for cell in start.cells]}


def dump_record(record: Record) -> dict[str, Any]:
    dumped = {
        "rules": dump_rules(record.rules),
        "deal": dump_deal(record.deal),
        "turns": [dump_turn(turn) for turn in record.turns],
    }
    return dumped | {"start": dump_start(record.start)} if record.start else dumped

"""What the play page asks. It sends its whole game each time, and is told what to show."""

from typing import Any, NamedTuple

from marshmallow import ValidationError, fields, post_load
from werkzeug.exceptions import Forbidden

from patchwork_doodle.assignments.attempts import (
    SUMS,
    Attempt,
    AttemptSchema,
    grade_attempt,
    record_of,
    right_sums,
)
from patchwork_doodle.assignments.handins import encode_handin
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import CARDS, Patch
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.records import Record, Replay, replay
from patchwork_doodle.rules.shapes import shape_of, top_left
from patchwork_doodle.schemas.answers import Json, dump_area, judged
from patchwork_doodle.schemas.assignments import AssignmentField
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.schemas.game_fields import CutRuleField, GridField, PatchField
from patchwork_doodle.schemas.records import dump_rules
from patchwork_doodle.search.hints import hint
from patchwork_doodle.web.cards import dump_card, dump_cuts, dump_lies, dump_table

MAX_PLAYER_LENGTH = 200

_LARGEST_CARD = max(card.size for card in CARDS.values())


class Play(NamedTuple):
    assignment: Assignment
    player: str
    game: Attempt

    @property
    def lot(self) -> int:
        return self.assignment.lot_of(self.player)


class PlaySchema(StrictSchema):
    assignment = AssignmentField(required=True)
    player = Text(MAX_PLAYER_LENGTH, required=True)
    game = fields.Nested(AttemptSchema, required=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Play:
        return Play(**data)


def _require_card_sized(patch: Patch) -> None:
    if patch.violations or patch.size > _LARGEST_CARD:
        raise ValidationError(f"This must be one piece of at most {_LARGEST_CARD} cells.")


class CuttingSchema(StrictSchema):
    patch = PatchField(required=True, validate=_require_card_sized)
    cut = CutRuleField(required=True)
    grid = GridField(required=True)


def show_game(play: Play, language: Language) -> Json:
    record, (game, violations) = _replay(play)
    if violations:
        return judged(violations, language)
    return {
        "legal": True,
        "rules": dump_rules(game.rules),
        "own_sums": play.assignment.own_sums,
        "round_count": ROUND_COUNT,
        "turns_per_round": TURNS_PER_ROUND,
        "grid": game.grid.rows,
        "actions_left": game.actions_left,
        "uses_left": {action: game.uses_left(action) for action in game.rules.actions},
        "sums": _dump_sums(game, play.game),
        **_dump_stage(play, record, game),
    }


def show_cuts(body: dict[str, Any], language: Language) -> Json:
    return {"cuts": dump_cuts(body["patch"].shape, body["cut"], body["grid"], language)}


def show_hint(play: Play, language: Language) -> Json:
    """The hinted turn, in the terms in which the page holds a turn that is not yet confirmed."""
    record, (game, violations) = _replay(play)
    stage = _dump_stage(play, record, game)
    if not play.assignment.hints or violations or stage["stage"] != "turn":
        raise Forbidden("Hints are for a turn of a legal game, in an assignment that allows them.")
    found = hint(game)
    turn = found.turn
    return {
        "reason": found.explain(language),
        "card": next(
            place for place, card in enumerate(stage["cards"]) if _is_card_of(turn, card, game)
        ),
        "cuts": turn.actions.count("cut"),
        "shade": turn.shade,
        "lies": dump_lies(shape_of(turn.cells), game.grid) if turn.cells else None,
        "at": top_left(turn.cells) if turn.cells else None,
    }


def show_result(play: Play, language: Language) -> Json:
    result = grade_attempt(play.assignment, play.player, play.game)
    return {
        "code": encode_handin(play.assignment, play.lot, play.game),
        "feedback": result.feedback_text(language),
    }


def _replay(play: Play) -> tuple[Record, Replay]:
    record = record_of(play.assignment, play.lot, play.game)
    return record, replay(record)


def _dump_stage(play: Play, record: Record, game: Game) -> Json:
    """No new card is shown until the round is counted, since a cell may still be shaded."""
    counted = len(play.game.sums)
    if counted < len(right_sums(game)):
        return {"stage": "sum", "item": SUMS[counted]}
    if game.turns_played == TURN_COUNT:
        return {"stage": "end"}
    if (patch := play.assignment.start_patch(play.lot)) and not record.start:
        stage, table = "start", {"cards": [dump_card(patch)]}
    else:
        stage, table = "turn", dump_table(record.deal, game.rules.mode, game.turns_played)
    for card in table["cards"]:
        if "seat" in card and card["seat"] not in game.seats_left:
            card["use"] = "gone"
        elif card["use"] == "neighbour" and not game.uses_left("neighbour"):
            card["use"] = "waiting"
        elif card["use"] in ("plain", "neighbour"):
            card["lies"] = dump_lies(CARDS[card["name"]].shape, game.grid)
    return {"stage": stage, "must_pass": game.must_pass, **table}


def _dump_sums(game: Game, attempt: Attempt) -> list[Json]:
    """The right answers, but only to the sums that the pupil has already given."""
    sums: list[Json] = [
        {"item": item, "claimed": claimed, "right": right}
        for item, claimed, right in zip(SUMS, attempt.sums, right_sums(game), strict=False)
    ]
    for shown, scored in zip(sums, game.rounds, strict=False):
        shown |= {"area": dump_area(scored.area), "explanation": scored.explanation}
    return sums


def _is_card_of(turn: Turn, card: Json, game: Game) -> bool:
    if card["use"] != ("neighbour" if "neighbour" in turn.actions else "plain"):
        return False
    if "seat" in card:
        return bool(card["seat"] == (turn.player or game.seats_left[0]))
    patch, cut_count = CARDS[card["name"]], turn.actions.count("cut")
    return not turn.cells or can_draw(shape_of(turn.cells), patch, cut_count, game.rules.cut)

"""What the play page asks. It sends its whole game each time, and is told what to show."""

from typing import Any, Literal, NamedTuple

from marshmallow import ValidationError, fields, post_load
from werkzeug.exceptions import Forbidden

from patchwork_doodle.assignments.attempts import (
    SUMS,
    Attempt,
    finish,
    record_of,
    right_sums,
)
from patchwork_doodle.assignments.handins import handin_code
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.game import Game, Turn, cards_for
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, ROUND_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import CARDS, Patch
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.records import Record, Replay, replay
from patchwork_doodle.rules.shapes import shape_of, top_left
from patchwork_doodle.schemas.answers import Json, dump_area, judged
from patchwork_doodle.schemas.assignments import AssignmentField
from patchwork_doodle.schemas.attempts import AttemptSchema, blaming_game_field
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.schemas.game_fields import CutRuleField, GridField, PatchField
from patchwork_doodle.schemas.records import dump_rules
from patchwork_doodle.search.hints import hint
from patchwork_doodle.web.cards import (
    FaceUp,
    FaceUpCard,
    dump_cuts,
    dump_face_up,
    dump_orientations,
    face_up,
)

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
        "uses_left": {
            action: game.uses_left(action)
            for action in game.rules.actions
            if action in ACTIONS_BY_MODE[game.rules.mode]
        },
        "sums": _dump_sums(game, play.game),
        **_dump_stage(play, record, game),
    }


def show_cuts(body: dict[str, Any], language: Language) -> Json:
    return {"cuts": dump_cuts(body["patch"].shape, body["cut"], body["grid"], language)}


def show_hint(play: Play, language: Language) -> Json:
    """The hinted turn, in the terms in which the page holds a turn that is not yet confirmed."""
    record, (game, violations) = _replay(play)
    if not play.assignment.hints or violations or _stage(play, record, game) != "turn":
        raise Forbidden("Hints are for a turn of a legal game, in an assignment that allows them.")
    found = hint(game)
    turn = found.turn
    return {
        "reason": found.explain(language),
        "card": _place_of_card(
            turn, game, face_up(record.deal, game.rules.mode, game.turns_played)
        ),
        "cuts": turn.actions.count("cut"),
        "shade": turn.shade,
        "lies": dump_orientations(shape_of(turn.cells), game.grid) if turn.cells else None,
        "at": top_left(turn.cells) if turn.cells else None,
    }


def show_result(play: Play, language: Language) -> Json:
    with blaming_game_field():
        finished = finish(play.assignment, play.lot, play.game)
    return {"code": handin_code(finished), "feedback": finished.grade().feedback_text(language)}


def _replay(play: Play) -> tuple[Record, Replay]:
    with blaming_game_field():
        record = record_of(play.assignment, play.lot, play.game)
    return record, replay(record)


def _stage(play: Play, record: Record, game: Game) -> Literal["start", "turn", "sum", "end"]:
    """No new card is shown until the round is counted, since a cell may still be shaded."""
    if len(play.game.sums) < len(right_sums(game)):
        return "sum"
    if game.finished:
        return "end"
    return "start" if play.assignment.start_patches and not record.start else "turn"


def _dump_stage(play: Play, record: Record, game: Game) -> Json:
    stage = _stage(play, record, game)
    if stage == "sum":
        return {"stage": stage, "item": SUMS[len(play.game.sums)]}
    if stage == "end":
        return {"stage": stage}
    if stage == "start" and (patch := play.assignment.start_patch(play.lot)):
        shown = FaceUp([FaceUpCard(patch)])
    else:
        shown = face_up(record.deal, game.rules.mode, game.turns_played)
    cards = [_for_player(card, game) for card in shown.cards]
    table = dump_face_up(shown._replace(cards=cards))
    for card, dumped in zip(cards, table["cards"], strict=True):
        if card.use in ("plain", "neighbour"):
            dumped["lies"] = dump_orientations(card.patch.shape, game.grid)
    return {"stage": stage, "must_pass": game.must_pass, **table}


def _for_player(card: FaceUpCard, game: Game) -> FaceUpCard:
    """The card as it stands after the seats and actions that this game has used."""
    if card.seat and card.seat not in game.seats_left:
        return card._replace(use="gone")
    if card.use == "neighbour" and not game.uses_left("neighbour"):
        return card._replace(use="waiting")
    return card


def _dump_sums(game: Game, attempt: Attempt) -> list[Json]:
    """The right answers, but only to the sums that the pupil has already given."""
    sums: list[Json] = [
        {"item": item, "claimed": claimed, "right": right}
        for item, claimed, right in zip(SUMS, attempt.sums, right_sums(game), strict=False)
    ]
    for shown, scored in zip(sums, game.rounds, strict=False):
        shown |= {"area": dump_area(scored.area), "explanation": scored.explanation}
    return sums


def _place_of_card(turn: Turn, game: Game, shown: FaceUp) -> int:
    """Which of the face-up cards a legal turn draws."""
    cards = cards_for(game, turn)
    if turn.cells:
        drawn, cut_count = shape_of(turn.cells), turn.actions.count("cut")
        cards = tuple(card for card in cards if can_draw(drawn, card, cut_count, game.rules.cut))
    return next(place for place, card in enumerate(shown.cards) if card.patch in cards)

"""The play page's routes. The page sends its whole game each time, and is told what to show."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from flask import Blueprint
from marshmallow import ValidationError, fields
from werkzeug.exceptions import Forbidden

from patchwork_doodle.assignments.attempts import Attempt, finish, record_of, right_sums
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import HandIn, decode_handin, write_code
from patchwork_doodle.assignments.links import Assignment, same_game
from patchwork_doodle.grading.submissions import CLAIM_ITEMS
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.cuts import MAX_CUTS, check_cut
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.game import Game, Turn, cards_for
from patchwork_doodle.rules.options import ROUND_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import CARDS, Patch
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.records import Record, positions
from patchwork_doodle.rules.shapes import shape_of, shape_text, top_left
from patchwork_doodle.schemas.actions import CutListRequestSchema, cut_of
from patchwork_doodle.schemas.answers import Json, dump_area, judged
from patchwork_doodle.schemas.assignments import AssignmentField
from patchwork_doodle.schemas.attempts import AttemptSchema, blaming_game_field, dump_attempt
from patchwork_doodle.schemas.codes import CodeRequestSchema
from patchwork_doodle.schemas.documents import FieldError, InvalidDocumentError
from patchwork_doodle.schemas.fields import Flag, StrictSchema, Text, Whole
from patchwork_doodle.schemas.game_fields import CellsField, PatchField
from patchwork_doodle.schemas.records import dump_rules
from patchwork_doodle.search.hints import hint
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.routes.actions import list_cuts
from patchwork_doodle.web.pages import patch_in_hand
from patchwork_doodle.web.pages.cards import (
    FaceUp,
    FaceUpCard,
    dump_face_up,
    dump_orientations,
    face_up,
)
from patchwork_doodle.web.pages.patch_in_hand import Hand
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.server.lanes import BRIEF

_MAX_PLAYER_LENGTH = 200

_LARGEST_CARD = max(card.size for card in CARDS.values())

Stage = Literal["start", "turn", "sum", "end"]


class Play(NamedTuple):
    """A request from the play page. `with_code` asks for the game's hand-in code too."""

    assignment: Assignment
    player: str
    game: Attempt
    hand: Hand = Hand()
    with_code: bool = False

    @property
    def lot(self) -> int:
        return self.assignment.lot_of(self.player)


def _require_card_sized(patch: Patch) -> None:
    if patch.violations or patch.size > _LARGEST_CARD:
        raise ValidationError(f"This must be one piece of at most {_LARGEST_CARD} cells.")


class _HandSchema(StrictSchema):
    card = Whole(0, max(CIRCLE_SIZES) - 1)
    piece = PatchField(validate=_require_card_sized)
    cuts = Whole(0, MAX_CUTS)
    shade = CellsField()

    loads_as = Hand


class _PlaySchema(StrictSchema):
    assignment = AssignmentField(required=True)
    player = Text(_MAX_PLAYER_LENGTH, required=True)
    game = fields.Nested(AttemptSchema, required=True)
    hand = fields.Nested(_HandSchema)
    with_code = Flag()

    loads_as = Play


class _ResumingSchema(CodeRequestSchema):
    assignment = AssignmentField(required=True)


class _CuttingSchema(CutListRequestSchema):
    patch = PatchField(required=True, validate=_require_card_sized)


class _Progress(NamedTuple):
    """How far a legal game has come. `games` are before each turn, and after the last."""

    record: Record
    games: tuple[Game, ...]
    sums: tuple[int | None, ...]
    stage: Stage


def install(blueprint: Blueprint, settings: Settings) -> None:
    add_private_route(blueprint, "game", _PlaySchema(), show_game)
    add_private_route(blueprint, "cuts", _CuttingSchema(), show_cuts)
    add_private_route(blueprint, "result", _PlaySchema(), show_result, BRIEF)
    add_private_route(blueprint, "resume", _ResumingSchema(), resume_game, BRIEF)
    if settings.best_play:
        add_private_route(blueprint, "hint", _PlaySchema(), show_hint, BRIEF)


def show_game(play: Play, language: Language) -> Json:
    try:
        progress = _follow(play)
        choices = _dump_choices(play, progress)
    except IllegalMoveError as error:
        return judged(error.violations, language)
    record, games, sums, stage = progress
    if play.with_code:
        if play.assignment.own_sums and None in sums:
            raise InvalidDocumentError([FieldError("/game/sums", "The pupil must give each sum.")])
        handin = HandIn(play.assignment, play.lot, replace(play.game, sums=sums))
        choices["code"] = write_code(handin, games, is_finished=stage == "end")
    return {
        "legal": True,
        "rules": dump_rules(record.rules),
        "own_sums": play.assignment.own_sums,
        "round_count": ROUND_COUNT,
        "turns_per_round": TURNS_PER_ROUND,
        "grid": games[-1].grid.rows,
        "sewn": {
            "start": record.start and record.start.patch.name,
            "turns": [card.name for card in map(card_of, games, record.turns)],
        },
        "sums": _dump_sums(games[-1], sums),
        "stage": stage,
        **choices,
    }


def show_cuts(body: dict[str, Any], language: Language) -> Json:
    """The cuts of `/v1/cuts/list`, each with its violations, and its pieces ready to draw."""
    cuts = list_cuts(body, language)["cuts"]
    for cut in cuts:
        cut |= judged(check_cut(body["patch"].shape, cut_of(cut), body["cut"]), language)
        pieces = zip(cut.pop("piece_cells"), cut["pieces"], strict=True)
        cut["pieces"] = [{"cells": cells, "shape": shape} for cells, shape in pieces]
    return {"cuts": cuts}


def show_hint(play: Play, language: Language) -> Json:
    """The hint as a `Hand`, with the shape to draw and its place. Both are null for a pass."""
    try:
        progress = _follow(play)
    except IllegalMoveError:
        progress = None
    if not (play.assignment.hints and progress and progress.stage == "turn"):
        raise Forbidden("Hints are for a turn of a legal game, in an assignment that allows them.")
    game = progress.games[-1]
    found = hint(game)
    turn = found.turn
    cards = [card.patch for card in face_up(progress.record.deal, game).cards]
    hand = {
        "card": cards.index(card_of(game, turn)),
        "cuts": turn.actions.count("cut"),
        "shade": turn.shade,
    }
    drawn = shape_text(shape_of(turn.cells)) if turn.cells else None
    return {
        "reason": found.explain(language),
        "area": dump_area(found.area),
        "hand": hand | {"piece": drawn} if hand["cuts"] else hand,
        "shape": drawn,
        "at": top_left(turn.cells) if turn.cells else None,
    }


def show_result(play: Play, language: Language) -> Json:
    """The pupil's feedback. The page shows no grade, but passes it to a site that frames it."""
    with blaming_game_field():
        result = finish(play.assignment, play.lot, play.game).grade()
    return {"feedback": result.feedback_text(language), "grade": result.grade}


def resume_game(body: dict[str, Any], language: Language) -> Json:
    """Decodes a hand-in code into a game that the page can go on with, or says why it cannot."""
    try:
        assignment, lot, attempt = decode_handin(body["code"])
    except CodeError:
        return {"refused": "bad_code"}
    if not same_game(assignment, body["assignment"]):
        return {"refused": "other_assignment"}
    return {"player": f"#lot={lot}", "game": dump_attempt(attempt)}


def _follow(play: Play) -> _Progress:
    """Replays the game, and works out what the page asks for next. Raises `IllegalMoveError`."""
    with blaming_game_field():
        record = record_of(play.assignment, play.lot, play.game)
    games = positions(record)
    game, sums = games[-1], play.game.sums
    due = len(right_sums(game))
    if not (play.assignment.own_sums or _may_shade_late(game, sums)):
        sums += (None,) * (due - len(sums))  # there is nothing to ask the pupil
    stage: Stage
    if len(sums) < due:
        stage = "sum"
    elif game.finished:
        stage = "end"
    else:
        stage = "start" if play.assignment.start_patches and not record.start else "turn"
    return _Progress(record, games, sums, stage)


def _may_shade_late(game: Game, sums: tuple[int | None, ...]) -> bool:
    """Whether the page must wait before it scores the round, as a cell may still be shaded."""
    return len(sums) < len(game.rounds) and patch_in_hand.may_shade(game)


def _dump_choices(play: Play, progress: _Progress) -> Json:
    """What the pupil may do now, given what they hold. Raises `IllegalMoveError`."""
    record, games, sums, stage = progress
    if stage == "turn":
        return _dump_turn(games[-1], face_up(record.deal, games[-1]), play.hand)
    if stage == "start" and (patch := play.assignment.start_patch(play.lot)):
        return _dump_turn(games[-1], FaceUp([FaceUpCard(patch)]), Hand()) | {"may": {}}
    if stage == "end":
        return {"may": {}}
    # A cell shaded before the count belongs to the turn just played.
    last = record.turns[-1]
    game = games[-2].play(replace(last, shade=(*last.shade, *play.hand.shade)))
    return {"item": CLAIM_ITEMS[len(sums)], "may": {"shade": _may_shade_late(game, sums)}}


def _dump_turn(game: Game, shown: FaceUp, hand: Hand) -> Json:
    shaded = patch_in_hand.having_used(game, Turn(shade=hand.shade))
    cards = [patch_in_hand.as_it_stands(card, shaded) for card in shown.cards]
    place = _place_of(hand, cards, game)
    card = cards[place]
    shape = (hand.piece or card.patch).shape
    turn = patch_in_hand.declared_turn(hand, card)
    game.play(turn)  # raises if the actions or the shading are illegal
    held = patch_in_hand.having_used(game, turn)
    return {
        **dump_face_up(shown._replace(cards=cards)),
        "card": place,
        "actions": turn.actions,
        "orientations": dump_orientations(shape, held.grid),
        "room": patch_in_hand.find_room(shaded, card, shape),
        "uses_left": patch_in_hand.dump_actions(held),
        "may": {
            "cut": patch_in_hand.may_cut(held, shape),
            "shade": patch_in_hand.may_shade(held),
            "neighbour": any(other.use == "neighbour" for other in cards),
        },
    }


def _place_of(hand: Hand, cards: list[FaceUpCard], game: Game) -> int:
    """The index of the card in hand. If none is chosen yet, the first that needs no action."""
    place = [card.use for card in cards].index("plain") if hand.card is None else hand.card
    if place < len(cards) and cards[place].use in ("plain", "neighbour"):
        patch = cards[place].patch
        if can_draw((hand.piece or patch).shape, patch, hand.cuts, game.rules.cut):
            return place
    raise InvalidDocumentError([FieldError("/hand", "This turn offers no such card or piece.")])


def _dump_sums(game: Game, claims: tuple[int | None, ...]) -> list[Json]:
    """The right answers, but only to the sums that the pupil has already given."""
    sums: list[Json] = [
        {"item": item, "claimed": claimed, "right": right}
        for item, claimed, right in zip(CLAIM_ITEMS, claims, right_sums(game), strict=False)
    ]
    for shown, scored in zip(sums, game.rounds, strict=False):
        shown |= {"area": dump_area(scored.area), "explanation": scored.explanation}
    return sums


def card_of(game: Game, turn: Turn) -> Patch:
    """The card that a legal turn draws, or passes on."""
    cards = cards_for(game, turn)
    if len(cards) == 1 or not turn.cells:
        return cards[0]
    drawn, cut_count = shape_of(turn.cells), turn.actions.count("cut")
    return next(card for card in cards if can_draw(drawn, card, cut_count, game.rules.cut))

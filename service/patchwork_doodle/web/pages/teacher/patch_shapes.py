"""Every shape that a lesson's patches may have, so that the page can name one as it is dragged."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from flask import Blueprint
from marshmallow import ValidationError, fields, validates

from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.cuts import MAX_CUTS, cut_pieces
from patchwork_doodle.rules.options import TURNS_PER_ROUND, Rules
from patchwork_doodle.rules.patches import DECK, START_DECK, Patch
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.shapes import Shape, orientations, shape_of, shape_text
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import StrictSchema
from patchwork_doodle.web.pages.cards import dump_card
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.teacher.lesson_schema import LessonSchema
from patchwork_doodle.web.pages.teacher.lessons import Lesson

Kind = Literal["card", "start", "neighbour", "shade", "piece"]


class _DealtCard(NamedTuple):
    """`number` is its turn, or for a team its place in the deal. None if the deal is unknown."""

    patch: Patch
    number: int | None = None
    is_neighbour: bool = False


class _ShapesSchema(StrictSchema):
    lesson = fields.Nested(LessonSchema, required=True)

    @validates("lesson")
    def _from_the_deck(self, lesson: Lesson, **_: Any) -> None:
        if not set(lesson.terms.cards or ()) <= set(DECK):
            raise ValidationError("The page picks only cards of the deck.")


def install(blueprint: Blueprint) -> None:
    add_private_route(blueprint, "shapes", _ShapesSchema(), list_shapes)


def list_shapes(body: dict[str, Any], language: Language) -> Json:
    """The lesson's cards, and for each shape the cards that it could come from, likeliest first."""
    lesson = body["lesson"]
    exercise = lesson.terms.exercise()
    cards = _cards(exercise, lesson.options.last_turn)
    meanings = defaultdict(list)
    for shape, kind, place in dict.fromkeys(_drawable(cards, exercise)):
        meanings[shape].append({"kind": kind, "card": place})
    return {
        "cards": [
            dump_card(card.patch, "neighbour" if card.is_neighbour else "plain")
            | {"number": card.number}
            for card in cards
        ],
        "shapes": {shape_text(shape): found for shape, found in meanings.items()},
    }


def _cards(exercise: Exercise, last_turn: int | None) -> list[_DealtCard]:
    rules = exercise.rules
    offers = lay_out(exercise.deal, rules.mode).offers[:last_turn] if exercise.deal else ()
    if not offers:
        return [_DealtCard(patch) for patch in DECK]
    if rules.mode == "team":
        hands = [patch for offer in offers[::TURNS_PER_ROUND] for patch in offer.patches]
        return [_DealtCard(patch, number) for number, patch in enumerate(hands, start=1)]
    turns = list(enumerate(offers, start=1))
    cards = [_DealtCard(patch, turn) for turn, offer in turns for patch in offer.patches]
    if "neighbour" in rules.actions:
        cards += [
            _DealtCard(patch, turn, True) for turn, offer in turns for patch in offer.neighbours
        ]
    return cards


def _drawable(
    cards: list[_DealtCard], exercise: Exercise
) -> Iterator[tuple[Shape, Kind, int | None]]:
    """Every orientation of all that may be drawn, with its kind and its card's index in `cards`."""
    rules = exercise.rules
    found: list[tuple[Shape, Kind, int | None]] = [
        (card.patch.shape, "neighbour" if card.is_neighbour else "card", place)
        for place, card in enumerate(cards)
    ]
    if exercise.start_patches:
        found += [(patch.shape, "start", None) for patch in START_DECK]
    if "shade" in rules.actions:
        found.append((shape_of([(0, 0)]), "shade", None))
    found += [
        (piece, "piece", place)
        for place, card in enumerate(cards)
        for count in range(1, _most_cuts(rules) + 1)
        for piece in cut_pieces(card.patch.shape, rules.cut, count)
    ]
    return ((way, kind, place) for shape, kind, place in found for way in orientations(shape))


def _most_cuts(rules: Rules) -> int:
    if "cut" not in rules.actions:
        return 0
    return MAX_CUTS if "repeat" in rules.actions else 1

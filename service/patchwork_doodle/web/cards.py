"""Cards, cuts and circles, worked out so fully that a page needs no rule to show them."""

from typing import Literal, NamedTuple

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.circles import Circle, beside_gap, move_pawn
from patchwork_doodle.rules.cuts import check_cut, list_cuts, split
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.grid import Bitboard, cells_of, rows_of
from patchwork_doodle.rules.options import TURNS_PER_ROUND, CutRule, Mode
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import anchors
from patchwork_doodle.rules.schedule import lay_out
from patchwork_doodle.rules.shapes import (
    Orientation,
    Shape,
    orientations,
    shape_text,
    transform,
    trim,
)
from patchwork_doodle.schemas.answers import Json, judged

_TURNED = Orientation(90, mirrored=False)
_MIRRORED = Orientation(0, mirrored=True)


Use = Literal["plain", "neighbour", "waiting", "gone"]


class FaceUpCard(NamedTuple):
    """A `plain` card may be drawn as it is, and a `neighbour` with that action."""

    patch: Patch
    use: Use = "plain"
    seat: int | None = None


class Pawn(NamedTuple):
    """`path` holds places in the circle. It starts where the pawn stood: None before a round."""

    roll: int | None
    path: list[int | None]


class FaceUp(NamedTuple):
    """All that a player can see of the deal for the next turn, and no more."""

    cards: list[FaceUpCard]
    pawn: Pawn | None = None


def face_up(deal: Deal, mode: Mode, turns_played: int) -> FaceUp:
    if mode == "table":
        round_index, step = divmod(turns_played, TURNS_PER_ROUND)
        return _face_up_circle(deal.circles[round_index], step)
    hand = lay_out(deal, mode).offers[turns_played].patches
    if mode == "team":
        return FaceUp([FaceUpCard(card, seat=seat) for seat, card in enumerate(hand, start=1)])
    return FaceUp([FaceUpCard(card) for card in hand])


def dump_card(card: Patch, use: Use = "plain", seat: int | None = None) -> Json:
    dumped: Json = {"name": card.name, "shape": shape_text(card.shape), "use": use}
    return dumped | {"seat": seat} if seat else dumped


def dump_face_up(shown: FaceUp) -> Json:
    dumped: Json = {"cards": [dump_card(*card) for card in shown.cards]}
    return dumped | {"pawn": shown.pawn._asdict()} if shown.pawn else dumped


def dump_table(deal: Deal, mode: Mode, turns_played: int) -> Json:
    return dump_face_up(face_up(deal, mode, turns_played))


def dump_orientations(shape: Shape, grid: Bitboard) -> list[Json]:
    """Each way the shape can lie, as given first: where it fits, and what each button makes it."""
    shapes = list(orientations(shape))
    return [
        {
            "shape": shape_text(oriented),
            "turned": shapes.index(trim(transform(oriented, _TURNED))),
            "mirrored": shapes.index(trim(transform(oriented, _MIRRORED))),
            "fits": rows_of(anchors(grid, oriented)),
        }
        for oriented in shapes
    ]


def dump_cuts(shape: Shape, rule: CutRule, grid: Bitboard, language: Language) -> list[Json]:
    return [
        {
            **cut._asdict(),
            **judged(check_cut(shape, cut, rule), language),
            "pieces": [
                {"cells": cells_of(piece), "lies": dump_orientations(trim(piece), grid)}
                for piece in split(shape, cut)
            ],
        }
        for cut in list_cuts(shape, rule)
    ]


def _face_up_circle(circle: Circle, step: int) -> FaceUp:
    """Cards keep their places for the whole round."""
    ahead = circle.cards
    path: list[int | None] = [None]
    for roll in circle.rolls[: step + 1]:
        hops = [move_pawn(ahead, pips)[0] for pips in range(1, roll + 1)]
        path = [path[-1], *map(circle.cards.index, hops)]
        landed, ahead = move_pawn(ahead, roll)
    uses: dict[Patch, Use]
    if step < len(circle.rolls):
        uses = dict.fromkeys(ahead, "waiting")
        uses.update((card, "neighbour") for card in beside_gap(ahead))
        uses[landed] = "plain"
        pawn = Pawn(circle.rolls[step], path)
    else:
        uses = dict.fromkeys(ahead, "plain")
        pawn = Pawn(None, path[-1:])
    return FaceUp([FaceUpCard(card, uses.get(card, "gone")) for card in circle.cards], pawn)

"""The face-up cards and the pawn, described in enough detail that a page needs no game rules."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from patchwork_doodle.rules.circles import Circle, move_pawn
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.game import Game
from patchwork_doodle.rules.grid import Bitboard, rows_of
from patchwork_doodle.rules.options import TURNS_PER_ROUND, Mode, Rules
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import anchors
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import (
    Orientation,
    Shape,
    orientations,
    shape_text,
    transform,
    trim,
)
from patchwork_doodle.schemas.answers import Json

_TURNED = Orientation(90, mirrored=False)
_MIRRORED = Orientation(0, mirrored=True)


Use = Literal["plain", "neighbour", "waiting", "gone"]


class FaceUpCard(NamedTuple):
    """A `plain` card may be drawn now, and a `neighbour` only with that action.

    A `waiting` card is not on offer in this turn, and one that is `gone` has been played.
    """

    patch: Patch
    use: Use = "plain"
    seat: int | None = None


class Pawn(NamedTuple):
    """`path` has the pawn's place in the circle before the roll, and then after each hop.

    The first place is None at the start of a round.
    """

    roll: int | None
    path: list[int | None]


class FaceUp(NamedTuple):
    """All that a player can see of the deal for the next turn, and no more."""

    cards: list[FaceUpCard]
    pawn: Pawn | None = None


def face_up(deal: Deal, game: Game) -> FaceUp:
    offer = game.schedule.offers[game.turns_played]
    if game.rules.mode == "table":
        round_index, step = divmod(game.turns_played, TURNS_PER_ROUND)
        return _face_up_circle(deal.circles[round_index], step, offer)
    if game.rules.mode == "team":
        seats = enumerate(offer.patches, start=1)
        return FaceUp([FaceUpCard(card, seat=seat) for seat, card in seats])
    return FaceUp([FaceUpCard(card) for card in offer.patches])


def dump_card(card: Patch, use: Use = "plain", seat: int | None = None) -> Json:
    dumped: Json = {"name": card.name, "shape": shape_text(card.shape), "use": use}
    return dumped | {"seat": seat} if seat else dumped


def dump_face_up(shown: FaceUp) -> Json:
    dumped: Json = {"cards": [dump_card(*card) for card in shown.cards]}
    return dumped | {"pawn": shown.pawn._asdict()} if shown.pawn else dumped


def dump_table(deal: Deal, mode: Mode, turns_played: int) -> Json:
    game = replace(Game.begin(deal, Rules(mode=mode)), turns_played=turns_played)
    return dump_face_up(face_up(deal, game))


def dump_orientations(shape: Shape, grid: Bitboard) -> list[Json]:
    """Each way that the shape can lie, starting with the given one, and where each fits.

    `turned` and `mirrored` are indexes into this list, for the page's two buttons.
    """
    return [
        described | {"fits": rows_of(anchors(grid, oriented))}
        for oriented, described in _describe_orientations(shape).items()
    ]


@lru_cache(maxsize=256)
def _describe_orientations(shape: Shape) -> dict[Shape, Json]:
    shapes = list(orientations(shape))
    return {
        oriented: {
            "shape": shape_text(oriented),
            "turned": shapes.index(trim(transform(oriented, _TURNED))),
            "mirrored": shapes.index(trim(transform(oriented, _MIRRORED))),
        }
        for oriented in shapes
    }


def _face_up_circle(circle: Circle, step: int, offer: Offer) -> FaceUp:
    """Cards keep their places for the whole round."""
    uses: dict[Patch, Use] = dict.fromkeys(offer.ahead, "waiting")
    uses.update((card, "neighbour") for card in offer.neighbours)
    uses.update((card, "plain") for card in offer.patches)
    cards = [FaceUpCard(card, uses.get(card, "gone")) for card in circle.cards]
    return FaceUp(cards, _pawn(circle, step))


def _pawn(circle: Circle, step: int) -> Pawn:
    ahead = circle.cards
    path: list[int | None] = [None]
    for roll in circle.rolls[: step + 1]:
        hops = [move_pawn(ahead, pips)[0] for pips in range(1, roll + 1)]
        path = [path[-1], *map(circle.cards.index, hops)]
        ahead = move_pawn(ahead, roll)[1]
    return Pawn(circle.rolls[step], path) if step < len(circle.rolls) else Pawn(None, path[-1:])

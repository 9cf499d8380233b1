"""Cards, cuts and circles, worked out so fully that a page needs no rule to show them."""

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.circles import Circle, beside_gap, move_pawn
from patchwork_doodle.rules.cuts import check_cut, list_cuts, split
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.grid import Bitboard, cells_of, rows_of
from patchwork_doodle.rules.options import TURNS_PER_ROUND, CutRule, Mode
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import anchors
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


def dump_card(card: Patch, use: str = "plain") -> Json:
    """`use` is `plain`, `neighbour` (it takes that action), `waiting` or `gone`."""
    return {"name": card.name, "shape": shape_text(card.shape), "use": use}


def dump_lies(shape: Shape, grid: Bitboard) -> list[Json]:
    """Each way the shape can lie, as given first: where it fits, and what each button makes it."""
    lies = list(orientations(shape))
    return [
        {
            "shape": shape_text(lie),
            "turned": lies.index(trim(transform(lie, _TURNED))),
            "mirrored": lies.index(trim(transform(lie, _MIRRORED))),
            "fits": rows_of(anchors(grid, lie)),
        }
        for lie in lies
    ]


def dump_cuts(shape: Shape, rule: CutRule, grid: Bitboard, language: Language) -> list[Json]:
    return [
        {
            **cut._asdict(),
            **judged(check_cut(shape, cut, rule), language),
            "pieces": [
                {"cells": cells_of(piece), "lies": dump_lies(trim(piece), grid)}
                for piece in split(shape, cut)
            ],
        }
        for cut in list_cuts(shape, rule)
    ]


def dump_table(deal: Deal, mode: Mode, turns_played: int) -> Json:
    """All that lies face up for the next turn, and no more."""
    round_index, step = divmod(turns_played, TURNS_PER_ROUND)
    if mode == "table":
        return _dump_circle(deal.circles[round_index], step)
    if mode == "team":
        hand = deal.cards[turns_played - step :][:TURNS_PER_ROUND]
        return {"cards": [dump_card(card) | {"seat": seat} for seat, card in enumerate(hand, 1)]}
    return {"cards": [dump_card(deal.cards[turns_played])]}


def _dump_circle(circle: Circle, step: int) -> Json:
    """Cards keep their places all round. The pawn's `path` starts where it stood, if it did."""
    ahead = circle.cards
    path: list[int | None] = [None]
    for roll in circle.rolls[: step + 1]:
        hops = [move_pawn(ahead, pips)[0] for pips in range(1, roll + 1)]
        path = [path[-1], *map(circle.cards.index, hops)]
        landed, ahead = move_pawn(ahead, roll)
    if step < len(circle.rolls):
        uses = dict.fromkeys(ahead, "waiting") | dict.fromkeys(beside_gap(ahead), "neighbour")
        uses[landed] = "plain"
        pawn = {"roll": circle.rolls[step], "path": path}
    else:
        uses = dict.fromkeys(ahead, "plain")
        pawn = {"roll": None, "path": path[-1:]}
    cards = [dump_card(card, uses.get(card, "gone")) for card in circle.cards]
    return {"cards": cards, "pawn": pawn}

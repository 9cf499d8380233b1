"""The patches that each number may stand for, and how surprising each would be."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.judging.action_sharing import allowed_uses, sources
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.photos.network import Scores
from patchwork_doodle.photos.symbols import CELL_BITS, nats
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.grid import CELL_COUNT
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.patches import DECK, START_DECK
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.shapes import Shape, free_shape

Masks = NDArray[np.bool_]  # by placement and cell

_DRAWING = nats(2.5)  # against a pass
_ACTION = nats(3)
_UNASKED_START = nats(8)
_MOST_SHAPES = 40  # of one turn's own; a large card of the teacher's has hundreds of pieces


class Choice(NamedTuple):
    """A shape that a number may be drawn as. One that is not `own` is some other turn's."""

    shape: Shape
    cost: int
    own: bool


def list_choices(exercise: Exercise) -> list[list[Choice]]:
    """For each turn, and then for the start patch."""
    offers = offers_by_card(exercise.deal, exercise.rules.mode) if exercise.deal else ()
    cards = [*DECK, *(card for offer in offers for card in offer.patches)]
    every = sorted({free_shape(card.shape) for card in cards})
    turns = []
    for offer in (*offers, *[Offer(())] * (TURN_COUNT - len(offers))):
        own = _own_shapes(offer, exercise)
        turns.append([Choice(shape, cost, True) for shape, cost in own.items()])
        turns[-1] += [Choice(shape, _DRAWING, False) for shape in every if shape not in own]
    start_cost = _DRAWING + (0 if exercise.start_patches else _UNASKED_START)
    return [*turns, [Choice(free_shape(card.shape), start_cost, True) for card in START_DECK]]


def best_placements(
    choices: list[Choice], gains: Scores, count: int
) -> tuple[Masks, Scores, Masks]:
    """Those with most to gain from their cells: each one's cells, cost and whether it is own."""
    placed = [_placements(choice.shape) for choice in choices]
    which = np.repeat(np.arange(len(choices)), [len(cells) for cells in placed])
    costs = np.array([choice.cost for choice in choices])[which]
    is_own = np.array([choice.own for choice in choices])[which]
    totals = np.concatenate([gains[cells].sum(axis=1) for cells in placed]) - costs
    order = np.argsort(-totals, kind="stable")
    kept = np.concatenate([order[is_own[order]][:count], order[~is_own[order]][: count // 2]])
    firsts = np.searchsorted(which, which[kept])
    masks = np.zeros((len(kept), CELL_COUNT), bool)
    for mask, index, first in zip(masks, kept, firsts, strict=True):
        mask[placed[which[index]][index - first]] = True
    return masks, costs[kept], is_own[kept]


def _own_shapes(offer: Offer, exercise: Exercise) -> dict[Shape, int]:
    costs: dict[Shape, int] = {}
    for card, uses in sources(offer, allowed_uses(exercise.rules)):
        for piece in sorted(cut_pieces(card.shape, exercise.rules.cut, uses.count("cut"))):
            if len(costs) < _MOST_SHAPES:
                costs.setdefault(free_shape(piece), _DRAWING + _ACTION * len(uses))
    return costs


@lru_cache(maxsize=256)
def _placements(shape: Shape) -> NDArray[np.uint8]:
    """The cells of each way to draw the shape on a white grid."""
    boards = b"".join(board.to_bytes(12, "little") for board in placement_boards(0, shape))
    bits = np.unpackbits(np.frombuffer(boards, np.uint8).reshape(-1, 12), 1, bitorder="little")
    return np.nonzero(bits[:, CELL_BITS])[1].reshape(len(bits), -1).astype(np.uint8)

"""The patches that each number may stand for, and how surprising each would be."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.reading.hands import allowed_uses, sources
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
_NEAR_TURNS = 2  # a child who loses count is seldom further out
_FAR_CARD = nats(3)
_UNASKED_START = nats(8)
_MOST_SHAPES = 40  # of one turn's own; a large card of the teacher's has hundreds of pieces


class Choice(NamedTuple):
    """A shape that a number may be drawn as. One that is not `own` is some other turn's."""

    shape: Shape
    cost: int
    own: bool


class Placements(NamedTuple):
    """Some ways to draw one number, with the `cost` and `own` of each one's choice."""

    masks: Masks
    costs: Scores
    are_own: Masks


def list_choices(exercise: Exercise) -> list[list[Choice]]:
    """For each turn, and then for the start patch."""
    offers = offers_by_card(exercise.deal, exercise.rules.mode) if exercise.deal else ()
    turns = []
    for turn in range(TURN_COUNT):
        own = _own_shapes(offers[turn], exercise) if turn < len(offers) else {}
        near = offers[max(turn - _NEAR_TURNS, 0) : turn + _NEAR_TURNS + 1]
        others = dict.fromkeys(_shapes((Offer(DECK), *offers)), _DRAWING + _FAR_CARD)
        others |= dict.fromkeys(_shapes(near), _DRAWING)
        turns.append([Choice(shape, cost, shape in own) for shape, cost in (others | own).items()])
    start_cost = _DRAWING + (0 if exercise.start_patches else _UNASKED_START)
    return [*turns, [Choice(shape, start_cost, True) for shape in _shapes([Offer(START_DECK)])]]


def best_placements(choices: list[Choice], gains: Scores, count: int) -> Placements:
    """Those that have most to gain from their cells."""
    placed = [_placements(choice.shape) for choice in choices]
    which = np.repeat(np.arange(len(choices)), [len(cells) for cells in placed])
    costs = np.array([choice.cost for choice in choices])[which]
    are_own = np.array([choice.own for choice in choices])[which]
    totals = np.concatenate([gains[cells].sum(axis=1) for cells in placed]) - costs
    order = np.argsort(-totals, kind="stable")
    kept = np.concatenate([order[are_own[order]][:count], order[~are_own[order]][: count // 2]])
    firsts = np.searchsorted(which, which[kept])
    masks = np.zeros((len(kept), CELL_COUNT), bool)
    for mask, index, first in zip(masks, kept, firsts, strict=True):
        mask[placed[which[index]][index - first]] = True
    return Placements(masks, costs[kept], are_own[kept])


def has_room(choices: list[Choice], taken: Masks) -> bool:
    """Whether a turn's own card fits without an action."""
    shapes = [choice.shape for choice in choices if choice.own and choice.cost == _DRAWING]
    return any(not taken[_placements(shape)].any(axis=1).all() for shape in shapes)


def _shapes(offers: Iterable[Offer]) -> list[Shape]:
    return [free_shape(card.shape) for offer in offers for card in offer.patches]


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

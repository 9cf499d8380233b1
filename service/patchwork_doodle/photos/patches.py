"""Every patch that a grid may hold, and what it costs to believe in each.

A cost is minus the logarithm of some odds. A patch pays for each piece of evidence that it goes
against, and for being something that a careful child would not draw.

Any small shape is allowed, at the price of a fault. If only legal games were allowed, the reader
would mend every mistake that a child made.

The grader's own search cannot do this job. It takes labels as certain, so it cannot weigh a pale
cell against a fault. The two share the shapes that each turn may draw, and the cost of each fault.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.turn_shapes import (
    START_TURN,
    TurnShapes,
    Uses,
    turn_shapes_of,
)
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.photos.evidence import PictureEvidence
from patchwork_doodle.photos.sides import CELL_BITS, FIRST, SECOND, Floats, Masks, board_of_mask
from patchwork_doodle.rules.grid import CELL_COUNT, STRIDE, bit_indices, grow
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.shapes import Shape, free_shape, trim

NO_TURN = TURN_COUNT + 1

_PATCH = 1.0
_SHADE = 0.5
_ACTION = 2.0
_FAULT = 5.0  # a cell too few or too many; worse faults cost more, as the grader's do
_UNLIKE_ANY_CARD = 9.0
_UNASKED_START = 8.0
_PASS_WITH_ROOM = 3.0
_WRONG_NUMBER = 4.0  # the most that writing can count against a patch: less than a fault
_STAR = 3.0  # likewise
_CELL_WEIGHT = 1.5  # a cell has several sides, which tend to err together

_LARGEST = 7  # cells, of a patch that is no card
_MOST_AGAINST = 12.0  # the evidence that one patch may go against
_MOST_REGIONS = 1500  # that have a card's shape
_MOST_FAULTY_REGIONS = 200


class Role(NamedTuple):
    """What some cells are taken for."""

    kind: Literal["card", "faulty", "shade", "white"]
    turn: int = NO_TURN
    uses: Uses = ()


WHITE = Role("white")


class Patches(NamedTuple):
    """The first 81 are the white cells, so that a reading covers every cell once."""

    masks: Masks
    """By patch and cell."""
    costs: Floats
    roles: list[Role]
    passes: Floats
    """By turn, the cost of having no patch."""
    allowed: list[Uses]
    """What one game may spend."""


class _Places(NamedTuple):
    """For each way to draw a shape, its cells and the sides between them."""

    cells: NDArray[np.uint8]
    sides: NDArray[np.uint8]


def list_patches(evidence: PictureEvidence, exercise: Exercise) -> Patches:
    offers = offers_by_card(exercise.deal, exercise.rules.mode) if exercise.deal else ()
    turn_shapes = turn_shapes_of(offers, exercise.rules, True)
    # A side that seems to lie inside a patch costs something to cut. Each of its cells pays half.
    half = evidence.joined.clip(min=0) / 2
    cut_off = np.bincount(FIRST, half, CELL_COUNT) + np.bincount(SECOND, half, CELL_COUNT)
    stars = evidence.starred.clip(0, _STAR) * (("shade",) in turn_shapes.allowed)
    coloured = _CELL_WEIGHT * evidence.coloured
    alone = cut_off - coloured.clip(max=0) + stars
    against = {
        shape: alone[cells].sum(axis=1) - evidence.joined[sides].sum(axis=1)
        for shape in _shapes(turn_shapes)
        for cells, sides in [_places(shape)]
    }
    of_cards = [each for shape, each in against.items() if turn_shapes.turns_by_shape.get(shape)]
    most_if_faulty = _limit([*against.values()], _MOST_FAULTY_REGIONS)
    most = max(most_if_faulty, _limit(of_cards, _MOST_REGIONS))

    masks, roles = [np.eye(CELL_COUNT, dtype=bool)], [WHITE] * CELL_COUNT
    prices = [cut_off + coloured.clip(min=0)]
    for shape, each in against.items():
        is_cell = shape == 1  # any cell may be a patch, so that none is forced to be white
        limit = most if turn_shapes.turns_by_shape.get(shape) else most_if_faulty
        if not len(kept := np.flatnonzero(is_cell | (each < limit))):
            continue
        cells = _places(shape).cells[kept]
        options, option_prices, expected = _roles(shape, turn_shapes, exercise.start_patches)
        kinds = np.array([role.kind for role in options])
        written = np.where(expected, -evidence.numbers_in(cells)[:, None], _WRONG_NUMBER)
        totals = each[kept, None] + option_prices + written.min(axis=2).clip(max=_WRONG_NUMBER)
        totals -= (kinds == "shade") * stars[cells[:, :1]]
        may_be_faulty = is_cell | (each[kept, None] < most_if_faulty)
        region, option = np.nonzero((kinds != "faulty") | may_be_faulty)
        masks.append(np.zeros((len(region), CELL_COUNT), bool))
        np.put_along_axis(masks[-1], cells[region], True, axis=1)
        prices.append(totals[region, option])
        roles += [options[at] for at in option]
    passes = _passes(turn_shapes, evidence.coloured > 0, exercise.start_patches)
    return Patches(
        np.concatenate(masks), np.concatenate(prices), roles, passes, turn_shapes.allowed
    )


def expected_numbers(role: Role, is_team: bool) -> Masks:
    """By turn, whether its number may be written. A team numbers a round in its order of play."""
    turns = np.arange(NO_TURN)
    if role.turn == NO_TURN:
        return turns > START_TURN
    if is_team and role.turn != START_TURN:
        return np.asarray((turns - 1) // TURNS_PER_ROUND == (role.turn - 1) // TURNS_PER_ROUND)
    return np.asarray(turns == role.turn)


def _limit(against: list[Floats], count: int) -> float:
    """The cost that about so many regions are below."""
    every = np.concatenate([*against, np.full(count + 1, _MOST_AGAINST)])
    return float(np.partition(every, count)[count])


def _passes(turn_shapes: TurnShapes, is_coloured: Masks, has_start: bool) -> Floats:
    """Few children pass while there is room: early in the game, or in what is still white."""
    passes, grid, drawn = np.zeros(NO_TURN), board_of_mask(is_coloured), 0
    passes[START_TURN] = _PASS_WITH_ROOM * has_start
    for turn, offer in enumerate(turn_shapes.offers, start=1):
        card = offer.patches[0]
        white = CELL_COUNT - min(drawn, grid.bit_count())
        room = 1 if fits(grid, card.shape) else (white - 4 * card.size) / 25
        passes[turn] = _PASS_WITH_ROOM * np.clip(room, 0, 1)
        drawn += card.size
    return passes


@lru_cache(maxsize=2048)
def _roles(
    shape: Shape, turn_shapes: TurnShapes, has_start: bool
) -> tuple[list[Role], Floats, Masks]:
    """What the shape may be, what each role costs, and the numbers that may be written on it."""
    roles, prices = zip(*_priced_roles(shape, turn_shapes, has_start), strict=True)
    expected = np.array([expected_numbers(role, turn_shapes.is_team) for role in roles])
    return list(roles), _PATCH + np.array(prices), expected


def _priced_roles(
    shape: Shape, turn_shapes: TurnShapes, has_start: bool
) -> Iterator[tuple[Role, float]]:
    def unasked(turn: int) -> float:
        return _UNASKED_START if turn == START_TURN and not has_start else 0

    if shape == 1 and ("shade",) in turn_shapes.allowed:
        yield Role("shade", uses=("shade",)), _SHADE
    if not turn_shapes.offers:
        is_printed = any(free_shape(card.shape) == shape for card in DECK)
        yield Role("card"), 0 if is_printed else _ACTION
        return
    for turn, uses in turn_shapes.turns_by_shape.get(shape, ()):
        yield Role("card", turn, uses), _ACTION * len(uses) + unasked(turn)
    for turn, cards in turn_shapes.cards.items():
        is_near = abs(cards[0].size - shape.bit_count()) <= 2 and not unasked(turn)
        if is_near and not turn_shapes.is_card(shape, turn):
            cost = turn_shapes.fault_cost(shape, turn)
            if cost < costs.UNLIKE_ITS_CARD:
                yield Role("faulty", turn), _FAULT * cost / costs.FAULT
    yield Role("faulty"), _UNLIKE_ANY_CARD


@lru_cache(maxsize=64)
def _shapes(turn_shapes: TurnShapes) -> list[Shape]:
    drawable = {
        free_shape(shape) for shape, drawers in turn_shapes.turns_by_shape.items() if drawers
    }
    return sorted(drawable.union(*map(_polyominoes, range(1, _LARGEST + 1))))


@cache
def _polyominoes(size: int) -> set[Shape]:
    if size == 1:
        return {1}
    inset = (shape << STRIDE + 1 for shape in _polyominoes(size - 1))
    return {
        free_shape(trim(board | 1 << at))
        for board in inset
        for at in bit_indices(grow(board) & ~board)
    }


@lru_cache(maxsize=1024)
def _places(shape: Shape) -> _Places:
    boards = b"".join(board.to_bytes(12, "little") for board in placement_boards(0, shape))
    bits = np.unpackbits(np.frombuffer(boards, np.uint8).reshape(-1, 12), 1, bitorder="little")
    masks = bits[:, CELL_BITS]
    cells, sides = (
        np.nonzero(each)[1].reshape(len(masks), -1).astype(np.uint8)
        for each in (masks, masks[:, FIRST] & masks[:, SECOND])
    )
    return _Places(cells, sides)

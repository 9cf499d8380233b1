"""Choosing each cell's symbol, with the help of the cards but not at their command.

Each number stands for a placement of its card, of another card, or for a pass. Any cell may still
be one too many, be left out or bear the wrong number, at a price, so every possible sheet can be
read. Numbers and cells tell each other what they would gain (max-sum belief propagation) for a
fixed count of sweeps, in whole numbers. That gives each cell a score for every symbol, and so a
margin over the next best.
"""

from typing import NamedTuple

import numpy as np

from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.photos.handwriting import unlikeness
from patchwork_doodle.photos.network import Scores
from patchwork_doodle.photos.patches import (
    Masks,
    Placements,
    best_placements,
    has_room,
    list_choices,
)
from patchwork_doodle.photos.symbols import (
    PATCHES,
    STARRED,
    START,
    SYMBOL_COUNT,
    UNNUMBERED,
    WHITE,
    nats,
)

# The price of each thing that a careful child would not do, as log odds.
_EXTRA_CELL = nats(6)
_MISSING_CELL = nats(6)
_WRONG_NUMBER = nats(8)
_NO_NUMBER = nats(3.5)
_OTHER_CARD = nats(5)
_OTHER_CARD_AGAIN = nats(1.5)  # once the child has lost count
_NEEDLESS_PASS = nats(2.5)
_STAR, _UNASKED_STAR = nats(4), nats(10)
_ANY_NUMBER = nats(1.5)  # against a white cell, when no cards are known

# The least margin that needs no question. Misreadings come in company, so there is one for a sheet
# on which all else is in order, and a wider one for any other.
_SURE, _SURE_IF_WARY = nats(2), nats(5)
_LEGIBLE, _LEGIBLE_IF_WARY = nats(0.5), nats(1)  # for a patch's plainest number, without the cards
_PLAIN = nats(3)  # for a number that nothing else vouches for
_SCRAWL, _SCRAWL_IF_WARY = nats(3), nats(2)  # the greatest odds of it that need no question
_SURELY_WHITE = nats(5)
_LOST_COUNT = 3  # patches
_PLACEMENTS = 80
_SWEEPS = 4
_NEVER = -(2**30)


class Cells(NamedTuple):
    symbols: Scores
    unsure: Masks
    shaky: Masks
    """Those that are worth a question only if something else on the grid is."""
    numbers_every_cell: bool
    """Whether that is the child's habit, so that a cell with no number is a surprise."""


class _Quilt(NamedTuple):
    """What the cards make of a grid."""

    scores: Scores
    """By cell and symbol."""
    owners: Scores
    """By cell, the number whose patch it lies in, whatever is written there; or `WHITE`."""
    strays: list[Masks]
    """The patches that seem to be another turn's card."""


def read_cells(
    evidence: Scores, exercise: Exercise, scrawl: Scores | int = 0, is_grey: bool = False
) -> Cells:
    """`scrawl` is each cell's log odds of writing that is no symbol."""
    likeliest = evidence.argmax(axis=1)
    numbers_every_cell = bool(2 * (likeliest == UNNUMBERED).sum() <= (likeliest != WHITE).sum())
    prices = np.zeros(SYMBOL_COUNT, np.int64)
    prices[UNNUMBERED] = _NO_NUMBER if numbers_every_cell else -_ANY_NUMBER
    prices[STARRED] = _STAR if "shade" in exercise.rules.actions else _UNASKED_STAR
    quilt = _with_cards(evidence - prices, exercise) if exercise.deal else None
    # The cards put their own prices on these, which a cell on its own must pay too.
    prices[1 : UNNUMBERED + 1] += 0 if quilt else _ANY_NUMBER
    prices[START] += 0 if exercise.start_patches else _EXTRA_CELL
    priced = evidence - prices
    best_alone = priced.argmax(axis=1)
    scores, owners, strays = quilt or (priced, best_alone, [])
    symbols = scores.argmax(axis=1)
    is_white, is_bare = symbols == WHITE, symbols == UNNUMBERED
    alone = _margins(priced, symbols)
    if quilt:
        by_hand = _margins(scores - unlikeness(evidence, symbols), symbols)
        margins = np.minimum(_margins(scores, symbols), by_hand)
        unsure, shaky = margins < _SURE, margins < _SURE_IF_WARY
    else:
        unsure, shaky = alone < _PLAIN, alone < _PLAIN
    unsure |= scrawl > _SCRAWL
    shaky |= scrawl > _SCRAWL_IF_WARY
    unsure |= is_white != (best_alone == WHITE)
    if not numbers_every_cell:
        # Nothing vouches for a lone number, nor says that a cell has none.
        unsure |= (is_bare != (likeliest == UNNUMBERED)) | (~is_white & ~is_bare & (alone < _PLAIN))
    for patch in strays:
        # A hand that is misread once is misread all over a patch, which then fits no card of its
        # number. So that needs a question, unless many patches do it and the numbers are plain.
        numbered = patch & ~is_bare
        if len(strays) < _LOST_COUNT or alone[numbered].sum() < _PLAIN * numbered.sum():
            unsure |= numbered
    if is_bare.sum() > 1:
        # Where numbers are left out, pale colour is all that tells a cell from a white one.
        unsure |= is_white & (evidence[:, UNNUMBERED] > -_SURELY_WHITE)
    if is_grey and (is_bare.any() or len(strays) >= _LOST_COUNT):
        # A grey copier leaves no trace of yellow. A child who loses count may run out of numbers.
        unsure |= is_white
    for number in range(1, START + 1):
        # The cards alone never name a patch: at least one of its numbers must be legible.
        patch = symbols == number
        plainest = alone[patch].max(initial=_NEVER)
        unsure |= patch & (plainest < _LEGIBLE)
        shaky |= patch & (plainest < _LEGIBLE_IF_WARY)
    if strays or is_bare.any() or (symbols != owners)[~is_white & (symbols <= START)].any():
        # The cards vouch for less once the numbering has slipped.
        unsure |= shaky
    return Cells(symbols, unsure, shaky, numbers_every_cell)


def _margins(scores: Scores, symbols: Scores) -> Scores:
    """By cell, how far its symbol scores above the best of the others."""
    is_chosen = symbols[:, None] == np.arange(SYMBOL_COUNT)
    return np.asarray(scores[is_chosen] - np.where(is_chosen, _NEVER, scores).max(axis=1))


def _with_cards(written: Scores, exercise: Exercise) -> _Quilt:
    # By cell and symbol, if the cell is in no patch; then by cell and patch, if it is in that one.
    loose = written.copy()
    loose[:, 1 : UNNUMBERED + 1] -= _EXTRA_CELL
    otherwise = written[:, PATCHES].max(axis=1) - _WRONG_NUMBER
    owned = np.maximum(written[:, PATCHES], np.maximum(written[:, UNNUMBERED], otherwise)[:, None])
    free = loose.max(axis=1)

    numbers, choices_by_number = [], list_choices(exercise)
    for index, choices in enumerate(choices_by_number):
        rivals = np.maximum(free, np.delete(owned, index, axis=1).max(axis=1) - nats(1))
        gains = np.maximum(owned[:, index] - rivals, -_MISSING_CELL)
        numbers.append(best_placements(choices, gains, _PLACEMENTS))
    claims = np.full_like(owned, -nats(2))
    strays = _exchange(numbers, owned, free, claims, _OTHER_CARD)
    if len(strays) >= _LOST_COUNT:
        strays = _exchange(numbers, owned, free, claims, _OTHER_CARD_AGAIN)
    else:
        # Only a first reading shows which turns had room for their card. Few of those are passed.
        owners = _owners(owned + claims, free)
        for index, choices in enumerate(choices_by_number[:-1]):
            if has_room(choices, np.isin(owners, (START, *range(1, index + 1)))):
                placements = numbers[index]
                numbers[index] = placements._replace(costs=placements.costs - _NEEDLESS_PASS)
        strays = _exchange(numbers, owned, free, claims, _OTHER_CARD)

    strongest = claims.max(axis=1, keepdims=True)
    inside = np.full_like(written, _NEVER)
    inside[:, PATCHES] = written[:, PATCHES] + np.maximum(claims, strongest - _WRONG_NUMBER)
    inside[:, UNNUMBERED] = written[:, UNNUMBERED] + strongest[:, 0]
    return _Quilt(np.maximum(loose, inside), _owners(owned + claims, free), strays)


def _owners(bids: Scores, free: Scores) -> Scores:
    return np.asarray(np.column_stack([free, bids]).argmax(axis=1))


def _exchange(
    numbers: list[Placements], owned: Scores, free: Scores, claims: Scores, other_card: int
) -> list[Masks]:
    """Update each number's claim on each cell. Returns the patches that are another turn's card."""
    strays: list[Masks] = []
    for sweep in range(_SWEEPS):
        strays = []
        for index, (masks, costs, are_own) in enumerate(numbers):
            bids = owned + claims
            bids[:, index] = free
            gains = np.maximum(owned[:, index] - bids.max(axis=1), -_MISSING_CELL)
            totals = masks @ gains - costs - other_card * ~are_own
            having = np.where(masks, totals[:, None], _NEVER).max(axis=0) - gains
            lacking = np.where(masks, 0, totals[:, None]).max(axis=0, initial=0)
            claim = having - np.maximum(lacking, having - _MISSING_CELL)
            claim = np.maximum(claim, -2 * _WRONG_NUMBER - _EXTRA_CELL)
            # Going only part of the way keeps two numbers from taking a cell by turns.
            claims[:, index] = (3 * claim + claims[:, index]) // 4 if sweep else claim
            if totals.max() > 0 and not are_own[best := totals.argmax()]:
                strays.append(masks[best])
    return strays

"""The cheapest way to cover a grid with patches, and how much dearer the other ways are.

A beam goes through the cells in reading order. On each cell that is still bare it lays a patch
whose turn is unused. A pass back through the same steps then gives, for every patch, the cost of
the cheapest reading that has it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.reading.turn_shapes import combined
from patchwork_doodle.photos.patches import NO_TURN, Patches
from patchwork_doodle.photos.sides import Floats, Masks
from patchwork_doodle.rules.grid import CELL_COUNT

Indices = NDArray[np.intp]

_WIDTH = 500  # unfinished readings
_DEPTH = 13.0  # one that is this much dearer than the best is dropped
_MOST_PATCHES = 1200
# Each stage of balancing is sharper than the last, and looks at fewer patches.
_STAGES = ((2.0, 5000), (1.0, 2500), (0.7, 1500))
_SWEEPS = 15
_DAMPING = 3.5


class Cover(NamedTuple):
    chosen: Indices
    margins: Floats
    """By patch, how much dearer the cheapest reading with it is. Infinite if none was found."""


class _Step(NamedTuple):
    """The moves at one cell: from which state, with which patch or -1, and to which state."""

    sources: Indices
    patches: Indices
    targets: Indices
    totals: Floats


def find_cover(patches: Patches) -> Cover:
    turns = np.array([role.turn for role in patches.roles])
    # A patch takes its cells and its turn. No two may take the same.
    takes = np.hstack([patches.masks, turns[:, None] == np.arange(NO_TURN)])
    costs, passes = _balanced(takes, patches)
    bits = np.packbits(np.pad(takes, [(0, 0), (0, 128 - takes.shape[1])]), 1, bitorder="little")
    # Each table ends with an entry for laying nothing, on a cell that is already covered.
    words = np.vstack([bits.view("<u8"), np.zeros((1, 2), np.uint64)])
    allowed = {uses: at for at, uses in enumerate(patches.allowed)}
    after = np.array([[allowed.get(combined(a, b), -1) for b in allowed] for a in allowed])
    uses = np.array([*(allowed[role.uses] for role in patches.roles), 0])
    # With the cut action there are three times as many patches, and they crowd out true ones.
    tried = _cheapest(costs, max(_MOST_PATCHES, len(costs) // 4))
    firsts, costs = patches.masks[tried].argmax(axis=1), np.append(costs, 0)

    taken, spent, totals = np.zeros((1, 2), np.uint64), np.zeros(1, np.intp), np.zeros(1)
    steps = []
    for cell in range(CELL_COUNT):
        is_covered = taken[:, cell // 64] >> np.uint64(cell % 64) & np.uint64(1) > 0
        covered, bare = np.flatnonzero(is_covered), np.flatnonzero(~is_covered)
        here = tried[firsts == cell]
        clashes = taken[bare, :1] & words[here, 0] | taken[bare, 1:] & words[here, 1]
        state, patch = np.nonzero(clashes == 0)
        sources = np.concatenate([covered, bare[state]])
        laid = np.concatenate([np.full(len(covered), -1), here[patch]])
        spent = after[spent[sources], uses[laid]]
        totals = np.where(spent < 0, np.inf, totals[sources] + costs[laid])
        kept = np.flatnonzero(totals < totals.min() + _DEPTH)
        kept = kept[np.argsort(totals[kept], kind="stable")[:_WIDTH]]
        sources, laid, spent, totals = sources[kept], laid[kept], spent[kept], totals[kept]
        taken = taken[sources] | words[laid]
        cheapest, targets = _distinct(np.column_stack([taken, spent.astype(np.uint64)]))
        steps.append(_Step(sources, laid, targets, totals))
        taken, spent, totals = taken[cheapest], spent[cheapest], totals[cheapest]

    used = np.unpackbits(taken.astype("<u8").view(np.uint8), 1, bitorder="little")
    return _trace_back(steps, totals, (1 - used[:, CELL_COUNT : takes.shape[1]]) @ passes, costs)


def _distinct(rows: NDArray[np.uint64]) -> tuple[Indices, Indices]:
    """The first of each set of equal rows, and for each row the number of its set."""
    order = np.lexsort(rows.T)
    is_new = np.append(True, (rows[order[1:]] != rows[order[:-1]]).any(axis=1))
    sets = np.empty_like(order)
    sets[order] = np.cumsum(is_new) - 1
    return order[is_new], sets


def _trace_back(steps: list[_Step], totals: Floats, to_finish: Floats, costs: Floats) -> Cover:
    state = int((totals + to_finish).argmin())
    best = totals[state] + to_finish[state]
    chosen, margins = [], np.full(len(costs), np.inf)
    for sources, laid, targets, so_far in reversed(steps):
        np.minimum.at(margins, laid, so_far + to_finish[targets] - best)
        earlier = np.full(_WIDTH, np.inf)
        np.minimum.at(earlier, sources, costs[laid] + to_finish[targets])
        move = (targets == state).argmax()  # the moves are in order of cost
        chosen.append(laid[move])
        state, to_finish = sources[move], earlier
    return Cover(np.array([patch for patch in reversed(chosen) if patch >= 0]), margins[:-1])


def _balanced(takes: Masks, patches: Patches) -> tuple[Floats, Floats]:
    """The costs of the patches and of the passes, less a price for each cell and each turn.

    Every reading pays each price once, so their order is unchanged. The prices are set so that
    the likely patches cost about nothing, which lets the beam compare readings that are unfinished.
    """
    prices = np.zeros(takes.shape[1])
    costs, passes = patches.costs, patches.passes
    for softness, count in _STAGES:
        likely = _cheapest(costs, count)
        patch, taken = np.nonzero(takes[likely])
        for _ in range(_SWEEPS):
            odds = np.exp((np.bincount(patch, prices[taken]) - patches.costs[likely]) / softness)
            demand = np.bincount(taken, odds[patch], len(prices))
            demand[CELL_COUNT:] += np.exp((prices[CELL_COUNT:] - passes) / softness)
            prices -= softness * np.log(demand) / _DAMPING
        costs = patches.costs - takes @ prices.astype(np.float32)
    return costs, passes - prices[CELL_COUNT:]


def _cheapest(costs: Floats, count: int) -> Indices:
    """With the white cells, which come first, so that every reading can be finished."""
    others = np.argsort(costs[CELL_COUNT:], kind="stable")[:count]
    return np.concatenate([np.arange(CELL_COUNT), CELL_COUNT + others])

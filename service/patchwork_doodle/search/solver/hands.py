"""Bounds on what the remaining cards can colour, from their sizes alone.

A hand is a set of slots, with a bit for each.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.rules.options import ROUND_COUNT
from patchwork_doodle.search.solver.boards import Flags, Numbers
from patchwork_doodle.search.solver.slots import ActionLimits, Slot

_MAX_WASTE = 30  # the sums are kept in 32 bits


def most_areas(slots: Sequence[Slot], neighbours: int) -> list[int]:
    """The most cells that the slots can colour by the end of each round."""
    areas = []
    for end in range(ROUND_COUNT):
        in_time = [slot for slot in slots if slot.round <= end]
        gains = sorted((slot.gain for slot in in_time), reverse=True)
        areas.append(sum(slot.size for slot in in_time) + sum(gains[:neighbours]))
    return areas


def most_cells(slots: Sequence[Slot], limits: ActionLimits, room: int) -> int:
    """The largest sum of the slots' sizes that is no more than `room`."""
    if limits.cuts or limits.neighbours:
        return min(room, most_areas(slots, limits.neighbours)[-1])
    sums = 1
    for slot in slots:
        before = sums
        for size in slot.plain_sizes:
            sums |= before << size
    return (sums & (2 << room) - 1).bit_length() - 1


class Hands:
    """Lookup tables with an entry for every hand. Each slot doubles them: without it, then with."""

    def __init__(self, slots: Sequence[Slot], neighbours: int) -> None:
        self._slot_count = len(slots)
        areas = np.zeros((ROUND_COUNT, neighbours + 1, 1 << len(slots)), dtype=np.int16)
        self._wastes = np.ones(1 << len(slots), dtype=np.uint32)
        for index, slot in enumerate(slots):
            without, held = slice(1 << index), slice(1 << index, 2 << index)
            areas[..., held] = areas[..., without]
            before, after = areas[slot.round :, :, without], areas[slot.round :, :, held]
            after += slot.size
            np.maximum(after[:, 1:], before[:, :-1] + (slot.size + slot.gain), out=after[:, 1:])
            self._wastes[held] = 0
            for size in {0, *slot.plain_sizes}:
                self._wastes[held] |= self._wastes[without] << slot.size - size
        self._areas = areas.reshape(ROUND_COUNT, -1)

    def areas(self, hands: Numbers, neighbours: Numbers) -> NDArray[np.int16]:
        """`most_areas` of each hand, with a row for each round."""
        return self._areas.take(neighbours << self._slot_count | hands, axis=1)

    def can_waste(self, hands: Numbers, least: Numbers, most: Numbers) -> Flags:
        """Whether each hand, with no action, can pass cards of `least` to `most` cells in all."""
        window = (2 << np.minimum(most, _MAX_WASTE)) - 1
        flags: Flags = (most > _MAX_WASTE) | ((self._wastes[hands] & window) >> least != 0)
        return flags

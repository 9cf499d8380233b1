"""Matching the numbers on a sheet with the turns of the game.

The numbers are taken in order. Each has a slot: the turn that the pupil had counted to, which
keeps its distance from the number unless the count shifts. A patch is its slot's, or else it is
out of order, as when two numbers are swapped.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.search.cover import NodeBudget

MOST_OUT_OF_ORDER = 4  # with no limit, any cards in any order would make a legal sheet

_SLOTS = range(TURN_COUNT + 1)
_STEPS_PER_NODE = 4


class Label(NamedTuple):
    """A number, and the cells that it is written in."""

    number: int
    cells: Bitboard


class Match(NamedTuple):
    label: Label
    slot: int
    turn: int


Numbering = tuple[Match, ...]


class Numberings:
    """`misfits[i][turn]` is the least that it costs to read label i as that turn's patch.

    A team plays a round's cards in any order, and may well number them in that order.
    """

    def __init__(
        self,
        labels: Sequence[Label],
        misfits: Sequence[Sequence[int]],
        turn_count: int,
        is_team: bool,
        budget: NodeBudget,
    ) -> None:
        self._labels, self._misfits, self._is_team = labels, misfits, is_team
        self._budget, self._steps = budget, 0
        self._numbers = [0, *(label.number for label in labels)]
        self._likely_turns = [
            [turn for turn in range(1, turn_count + 1) if row[turn] <= costs.NEAR_MISS]
            for row in misfits
        ]
        self._least = self._least_costs()
        budget.spend(4 * len(labels))

    @property
    def least_cost(self) -> int:
        """No numbering costs less."""
        return self._least[0][MOST_OUT_OF_ORDER][0]

    def within(self, limit: int) -> Iterator[tuple[Numbering, int]]:
        """Each numbering that costs at most so much, with its cost, misfits included."""
        for numbering, funds in self._extend((), limit, MOST_OUT_OF_ORDER, 0, 0):
            yield numbering, limit - funds

    def _extend(
        self, numbering: Numbering, funds: int, strays: int, taken: int, vacated: int
    ) -> Iterator[tuple[Numbering, int]]:
        """`taken` is a set of turns, and `vacated` of slots whose patch is out of order."""
        self._steps += 1
        self._budget.spend(not self._steps % _STEPS_PER_NODE)
        index, previous = len(numbering), numbering[-1].slot if numbering else 0
        unpaired = sum(m.turn != m.slot and not vacated >> m.turn & 1 for m in numbering if vacated)
        if funds < max(self._least[index][strays][previous], costs.OUT_OF_ORDER * unpaired):
            return
        if index == len(self._labels):
            if funds >= costs.LONE_NUMBER * unpaired:
                yield numbering, funds - costs.LONE_NUMBER * unpaired
            return
        for slot, turn, cost in self._moves(index, previous, funds):
            left = strays - self._counts_as_stray(slot, turn)
            if left < 0 or taken >> turn & 1 or cost + self._least[index + 1][left][slot] > funds:
                continue
            yield from self._extend(
                (*numbering, Match(self._labels[index], slot, turn)),
                funds - cost,
                left,
                taken | 1 << turn,
                vacated | (slot != turn) << slot,
            )

    def _moves(self, index: int, previous: int, funds: int) -> Iterator[tuple[int, int, int]]:
        """A slot, a turn and a cost for each way to go on from the previous slot."""
        misfits, steady = self._misfits[index], self._steady_slot(index, previous)
        if previous < steady <= TURN_COUNT:
            yield steady, steady, misfits[steady]
        if funds >= costs.OUT_OF_ORDER and steady <= TURN_COUNT:
            for turn in self._likely_turns[index]:
                if turn != steady:
                    # A cut makes almost any shape fit somewhere, so here an action costs double.
                    actions = misfits[turn] if misfits[turn] < costs.NEAR_MISS else 0
                    yield steady, turn, costs.OUT_OF_ORDER + misfits[turn] + actions
        if funds >= (onward := self._onward_shift(index, previous)):
            for slot in range(previous + 1, TURN_COUNT + 1):
                if slot != steady:
                    yield slot, slot, (onward if slot > steady else costs.SHIFT) + misfits[slot]

    def _steady_slot(self, index: int, previous: int) -> int:
        return previous + self._numbers[index + 1] - self._numbers[index]

    def _onward_shift(self, index: int, previous: int) -> int:
        """Cheap for one who is already behind, and leaves out no number from here on."""
        numbers = self._numbers
        counts_patches = numbers[-1] - numbers[index] == len(self._labels) - index
        return costs.FURTHER_SHIFT if counts_patches and previous > numbers[index] else costs.SHIFT

    def _counts_as_stray(self, slot: int, turn: int) -> bool:
        same_round = (slot - 1) // TURNS_PER_ROUND == (turn - 1) // TURNS_PER_ROUND
        return slot != turn and not (self._is_team and same_round)

    def _least_costs(self) -> list[list[list[int]]]:
        """By label, strays left and previous slot: a floor under the cost of all that follows."""
        table = [[[0] * len(_SLOTS)] * (MOST_OUT_OF_ORDER + 1)]
        for index in reversed(range(len(self._labels))):
            table.insert(0, self._least_from(index, table[0]))
        return table

    def _least_from(self, index: int, after: list[list[int]]) -> list[list[int]]:
        misfits = self._misfits[index]
        stray = min((misfits[turn] for turn in self._likely_turns[index]), default=costs.NEVER)
        shifts = [self._onward_shift(index, previous) for previous in _SLOTS]
        gap = self._steady_slot(index, 0)
        rows = []
        for strays, rest in enumerate(after):
            spare = rest if self._is_team else after[strays - 1] if strays else None
            row, best_later = [costs.NEVER] * len(_SLOTS), costs.NEVER
            for previous in reversed(_SLOTS):
                least = shifts[previous] + best_later
                if (steady := previous + gap) <= TURN_COUNT:
                    least = min(least, misfits[steady] + rest[steady])
                    if spare:
                        least = min(least, costs.OUT_OF_ORDER + stray + spare[steady])
                row[previous] = least
                best_later = min(best_later, misfits[previous] + rest[previous])
            rows.append(row)
        return rows

"""Matching the numbers on a sheet with the turns of the game.

The numbers are taken in order. Each has a slot: the turn that the pupil had counted to, which
keeps its distance from the number unless the count shifts. A patch is its slot's, or else it is a
stray, as when two numbers are swapped.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from operator import add
from typing import NamedTuple

from patchwork_doodle.grading.reading import costs
from patchwork_doodle.grading.reading.pieces import Fit
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import TURN_COUNT, TURNS_PER_ROUND
from patchwork_doodle.search.cover import NodeBudget

_MOST_STRAYS = 4  # with no limit, any cards in any order would make a legal sheet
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
_Allowance = tuple[int, int]  # the strays and the actions that are left
_Floors = dict[_Allowance, list[int]]  # and then by the previous slot


class Numberings:
    """`fits[i][turn]` are the ways to read label i as that turn's patch, the cheapest first.

    A team plays a round's cards in any order, and may well number them in that order.
    """

    def __init__(
        self,
        labels: Sequence[Label],
        fits: Sequence[Sequence[Sequence[Fit]]],
        turn_count: int,
        action_count: int,
        is_team: bool,
        budget: NodeBudget,
    ) -> None:
        self._labels, self._fits, self._is_team = labels, fits, is_team
        self._budget, self._steps = budget, 0
        self._numbers = [0, *(label.number for label in labels)]
        self._strays = [list(_stray_fits(by_turn, turn_count)) for by_turn in fits]
        self._allowance = _MOST_STRAYS, action_count
        allowances = product(range(_MOST_STRAYS + 1), range(action_count + 1))
        self._floors: list[_Floors] = [{each: [0] * len(_SLOTS) for each in allowances}]
        for index in reversed(range(len(labels))):
            budget.spend(len(self._floors[0]))
            self._floors.insert(0, self._floors_from(index, self._floors[0]))

    @property
    def least_cost(self) -> int:
        """No reading costs less."""
        return self._floors[0][self._allowance][0]

    def within(self, limit: int) -> Iterator[tuple[Numbering, int]]:
        """Each numbering that may lead to a reading within the limit, and what its slips cost."""
        seen = set()
        for numbering, slips in self._extend((), limit, 0, self._allowance):
            if numbering not in seen:
                seen.add(numbering)
                yield numbering, slips

    def _extend(
        self, numbering: Numbering, funds: int, slips: int, left: _Allowance
    ) -> Iterator[tuple[Numbering, int]]:
        self._steps += 1
        self._budget.spend(not self._steps % _STEPS_PER_NODE)
        index, previous = len(numbering), numbering[-1].slot if numbering else 0
        strays = {match.slot: match.turn for match in numbering if match.turn != match.slot}
        lone = sum(turn not in strays for turn in strays.values())
        if index == len(self._labels):
            unpaired = sum(strays.get(turn) != slot for slot, turn in strays.items())
            extra = lone and costs.LONE_NUMBER * lone + costs.CHAINED * (unpaired - lone)
            if funds >= extra:
                yield numbering, slips + extra
            return
        if funds < costs.OUT_OF_ORDER * lone:  # the least that a partner for each would cost
            return
        taken, floors = {match.turn for match in numbering}, self._floors[index + 1]
        for slot, turn, slip, fit in self._moves(index, previous, funds):
            then = left[0] - self._is_rationed(slot, turn), left[1] - fit.action_count
            rest = funds - slip - fit.cost
            if turn not in taken and then in floors and floors[then][slot] <= rest:
                match = Match(self._labels[index], slot, turn)
                yield from self._extend((*numbering, match), rest, slips + slip, then)

    def _moves(self, index: int, previous: int, funds: int) -> Iterator[tuple[int, int, int, Fit]]:
        """Each way on from the previous slot: a slot, a turn, the cost of any slip, and a fit."""
        fits, steady = self._fits[index], previous + self._gap(index)
        if previous < steady <= TURN_COUNT:
            yield from ((steady, steady, 0, fit) for fit in fits[steady])
        if funds >= costs.OUT_OF_ORDER and steady <= TURN_COUNT:
            yield from ((steady, *stray) for stray in self._strays[index] if stray[0] != steady)
        if funds >= (onward := self._onward_shift(index, previous)):
            for slot in range(previous + 1, TURN_COUNT + 1):
                slip = onward if slot > steady else costs.SHIFT
                yield from ((slot, slot, slip, fit) for fit in fits[slot] if slot != steady)

    def _gap(self, index: int) -> int:
        return self._numbers[index + 1] - self._numbers[index]

    def _onward_shift(self, index: int, previous: int) -> int:
        """Cheap for one who is already behind, and leaves out no number from here on."""
        numbers = self._numbers
        counts_patches = numbers[-1] - numbers[index] == len(self._labels) - index
        return costs.FURTHER_SHIFT if counts_patches and previous > numbers[index] else costs.SHIFT

    def _is_rationed(self, slot: int, turn: int) -> bool:
        same_round = (slot - 1) // TURNS_PER_ROUND == (turn - 1) // TURNS_PER_ROUND
        return slot != turn and not (self._is_team and same_round)

    def _floors_from(self, index: int, after: _Floors) -> _Floors:
        """The least that this label and those after it can cost, if turns could be taken twice."""
        gap, shifts = self._gap(index), [self._onward_shift(index, slot) for slot in _SLOTS]
        as_stray: dict[int, int] = {}  # by the actions that it takes
        for _, slip, (cost, used) in self._strays[index]:
            as_stray[used] = min(slip + cost, as_stray.get(used, costs.NEVER))
        floors = {}
        for strays, actions in after:
            # These two go by this label's slot, and the floors by the slot before it.
            in_order = steady = self._in_order(index, after, strays, actions)
            for used, cost in as_stray.items():
                if rest := after.get((strays - (not self._is_team), actions - used)):
                    steady = list(map(min, steady, [cost + floor for floor in rest]))
            unshifted = steady[gap:] + [costs.NEVER] * gap
            shifted = map(add, shifts, _least_after_each(in_order))
            floors[strays, actions] = list(map(min, unshifted, shifted))
        return floors

    def _in_order(self, index: int, after: _Floors, strays: int, actions: int) -> list[int]:
        """By slot: the least cost from here on, if the label is that slot's patch."""
        least = [costs.NEVER] * len(_SLOTS)
        for slot, fits in enumerate(self._fits[index]):
            for cost, used in fits:
                if used <= actions:
                    least[slot] = min(least[slot], cost + after[strays, actions - used][slot])
        return least


def _least_after_each(numbers: Sequence[int]) -> list[int]:
    return [*accumulate([costs.NEVER, *reversed(numbers[1:])], min)][::-1]


def _stray_fits(fits: Sequence[Sequence[Fit]], turn_count: int) -> Iterator[tuple[int, int, Fit]]:
    """The turns to which a patch may stray, each with the cost of that slip, and a fit."""
    for turn in range(1, turn_count + 1):
        # A cut makes almost any shape fit somewhere, so here an action costs double.
        slip = costs.OUT_OF_ORDER + costs.ACTION * fits[turn][0].action_count
        yield from ((turn, slip, fit) for fit in fits[turn] if fit.cost <= costs.NEAR_MISS)

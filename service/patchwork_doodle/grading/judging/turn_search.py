"""The search for turns that colour exactly some given cells."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from patchwork_doodle.grading.judging.action_sharing import allowed_uses, includes, sources
from patchwork_doodle.grading.judging.sheets import as_turn_actions, identify_start
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.game import Turn
from patchwork_doodle.rules.grid import Bitboard, cells_of
from patchwork_doodle.rules.options import CutRule, Rules
from patchwork_doodle.rules.patches import START_DECK
from patchwork_doodle.rules.records import Start
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.shapes import Shape, free_shape
from patchwork_doodle.search.cover import ActionUses, Cover, NodeBudget, Option, Placed, Stock

_SHADES = Stock((Option(1, ("shade",)),), copies=2)
_START = Stock(tuple(Option(patch.shape) for patch in START_DECK))


class Way(NamedTuple):
    turns: tuple[Turn, ...]
    start: Start | None


class TurnSearch:
    """Some cells, and the turns that were there to colour them. Raises `OutOfNodesError`."""

    def __init__(
        self,
        cells: Bitboard,
        offers: Sequence[Offer],
        rules: Rules,
        with_start: bool,
        budget: NodeBudget,
    ) -> None:
        self._turn_count = len(offers)
        turns_alike: dict[tuple[Option, ...], list[int]] = defaultdict(list)
        for index, offer in enumerate(offers):
            options = turn_options(offer, rules)
            budget.spend(len(options))
            turns_alike[options].append(index)
        self._turns_of_stock = list(turns_alike.values())
        self._stocks = [Stock(options, len(turns)) for options, turns in turns_alike.items()]
        if offers and "shade" in rules.actions:
            self._stocks.append(_SHADES)
        if with_start:
            self._stocks.append(_START)
        self._cover = Cover(cells, self._stocks, budget)

    def find(self, allowed: Collection[ActionUses], budget: NodeBudget) -> Way | None:
        pieces = next(self._cover.solutions(budget, allowed), None)
        return None if pieces is None else self._as_way(pieces)

    def _as_way(self, pieces: Sequence[Placed]) -> Way:
        turns = [Turn()] * self._turn_count
        unplayed = [iter(indices) for indices in self._turns_of_stock]
        shaded = start = 0
        for board, stock, uses in pieces:
            if self._stocks[stock] is _SHADES:
                shaded |= board
            elif self._stocks[stock] is _START:
                start = board
            else:
                turns[next(unplayed[stock])] = Turn(cells_of(board), as_turn_actions(uses))
        if shaded:
            turns[-1] = replace(turns[-1], shade=cells_of(shaded))
        return Way(tuple(turns), identify_start(start))


@lru_cache(maxsize=32)
def turn_options(offer: Offer, rules: Rules) -> tuple[Option, ...]:
    """Each shape that a turn could draw, with the fewest uses of actions that give it."""
    known_uses: dict[Shape, list[ActionUses]] = defaultdict(list)
    for card, uses in sources(offer, allowed_uses(rules)):
        for piece in _free_pieces(card.shape, rules.cut, uses.count("cut")):
            known = known_uses[piece]
            if not any(includes(uses, cheaper) for cheaper in known):
                known.append(uses)
    return tuple(Option(shape, each) for shape in sorted(known_uses) for each in known_uses[shape])


@lru_cache(maxsize=96)
def _free_pieces(shape: Shape, rule: CutRule, cut_count: int) -> frozenset[Shape]:
    return frozenset(map(free_shape, cut_pieces(shape, rule, cut_count)))

"""Sharing a game's few actions among the turns, or rounds, that need one to be explained."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.cuts import MAX_CUTS
from patchwork_doodle.rules.options import Action, Rules
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.cover import Spending, combined

_CUT: Spending = ("cut",)
_SPENDABLE: tuple[Action, ...] = ("cut", "neighbour", "shade")


def allowed_spendings(rules: Rules) -> list[Spending]:
    """Everything that one game could spend, the least first."""
    actions = [action for action in _SPENDABLE if action != "neighbour" or rules.mode == "table"]
    return [
        spending
        for count in range(len(rules.actions) + 1)
        for spending in combinations_with_replacement(actions, count)
        if not spend(spending, rules.actions, ())[1]
    ]


def includes(spending: Spending, part: Spending) -> bool:
    return all(spending.count(action) >= part.count(action) for action in part)


def sources(offer: Offer, allowed: Sequence[Spending]) -> Iterator[tuple[Patch, Spending]]:
    """Each card that a turn could draw from, with the actions that it would take."""
    for cut_count in range(MAX_CUTS + 1):
        cuts = _CUT * cut_count
        and_neighbour = combined(cuts, ("neighbour",))
        for cards, spending in ((offer.patches, cuts), (offer.neighbours, and_neighbour)):
            if spending in allowed:
                yield from ((card, spending) for card in cards)


def share_out(
    needs: Sequence[Iterable[Spending]], allowed: Sequence[Spending], spent: Spending = ()
) -> tuple[Spending | None, ...]:
    """One of each step's needs, or None: as many steps as can be, earliest and cheapest first."""
    plans: dict[Spending, tuple[Spending | None, ...]] = {spent: ()}
    for step in needs:
        extended = {total: (*plan, None) for total, plan in plans.items()}
        for need in step:
            for total, plan in plans.items():
                if (new_total := combined(total, need)) in allowed:
                    rival = extended.get(new_total, (*plan, need))
                    extended[new_total] = min(rival, (*plan, need), key=_shortfall)
        plans = extended
    return min(plans.values(), key=_shortfall)


def _shortfall(plan: tuple[Spending | None, ...]) -> tuple[int, list[bool], int]:
    unmet = [need is None for need in plan]
    return sum(unmet), unmet, sum(len(need or ()) for need in plan)

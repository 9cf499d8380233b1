"""Sharing a game's few actions among the turns, or rounds, that need one to be explained."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from patchwork_doodle.rules.actions import spend
from patchwork_doodle.rules.cuts import MAX_CUTS
from patchwork_doodle.rules.options import ACTIONS_BY_MODE, Action, Rules
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.search.cover import ActionUses, combined

_CUT: ActionUses = ("cut",)
_SPENDABLE: tuple[Action, ...] = ("cut", "neighbour", "shade")


def allowed_uses(rules: Rules) -> list[ActionUses]:
    """Everything that one game could spend, the least first."""
    actions = [action for action in _SPENDABLE if action in ACTIONS_BY_MODE[rules.mode]]
    return [
        uses
        for count in range(len(rules.actions) + 1)
        for uses in combinations_with_replacement(actions, count)
        if not spend(uses, rules.actions, ())[1]
    ]


def includes(uses: ActionUses, part: ActionUses) -> bool:
    return all(uses.count(action) >= part.count(action) for action in part)


def sources(offer: Offer, allowed: Sequence[ActionUses]) -> Iterator[tuple[Patch, ActionUses]]:
    """Each card that a turn could draw from, with the actions that it would take."""
    for cut_count in range(MAX_CUTS + 1):
        cuts = _CUT * cut_count
        and_neighbour = combined(cuts, ("neighbour",))
        for cards, uses in ((offer.patches, cuts), (offer.neighbours, and_neighbour)):
            if uses in allowed:
                yield from ((card, uses) for card in cards)


def share_out(
    needs: Sequence[Iterable[ActionUses]], allowed: Sequence[ActionUses], spent: ActionUses = ()
) -> tuple[ActionUses | None, ...]:
    """For each step, the one of its needs that is met, or None if the actions do not stretch.

    It meets as many steps as it can, and then prefers the earlier steps and the fewer actions.
    """
    plans: dict[ActionUses, tuple[ActionUses | None, ...]] = {spent: ()}
    for step in needs:
        extended = {total: (*plan, None) for total, plan in plans.items()}
        for need in step:
            for total, plan in plans.items():
                if (new_total := combined(total, need)) in allowed:
                    rival = extended.get(new_total, (*plan, need))
                    extended[new_total] = min(rival, (*plan, need), key=_shortfall)
        plans = extended
    return min(plans.values(), key=_shortfall)


def _shortfall(plan: tuple[ActionUses | None, ...]) -> tuple[int, list[bool], int]:
    unmet = [need is None for need in plan]
    return sum(unmet), unmet, sum(len(need or ()) for need in plan)

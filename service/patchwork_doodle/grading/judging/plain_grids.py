"""Judging grids without turn numbers: could the cards have built them?"""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.judging.action_sharing import allowed_uses, includes, share_out
from patchwork_doodle.grading.judging.turn_search import TurnSearch, Way
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, cells_of
from patchwork_doodle.rules.options import ROUND_COUNT, TURN_COUNT, TURNS_PER_ROUND, Rules
from patchwork_doodle.rules.records import Record
from patchwork_doodle.rules.schedule import Offer, offers_by_card
from patchwork_doodle.rules.scoring import score_game
from patchwork_doodle.search.cover import ActionUses, NodeBudget, OutOfNodesError

_NODES_WITHOUT_ACTIONS = 2_000  # a first try, so that the way shown uses no needless action


def judge_last_grid(
    grid: Bitboard, exercise: Exercise, budget: NodeBudget, turn_count: int = TURN_COUNT
) -> Finding:
    finding = Finding(verdict="undecided", grid=grid, round_ends=(None, None, grid))
    rules, deal = exercise.rules, exercise.deal
    if deal is None:
        return finding
    allowed = allowed_uses(rules)
    try:
        offers = offers_by_card(deal, rules.mode)[:turn_count]
        search = TurnSearch(grid, offers, rules, exercise.start_patches, budget)
        way = _try_without_actions(search, budget) if len(allowed) > 1 else None
        way = way or search.find(allowed, budget)
    except OutOfNodesError:
        return replace(finding, gave_up=True)
    if way is None:
        violations = (Violation("not_buildable"),)
        return replace(finding, verdict="illegal", violations=violations, fault_count=1)
    return replace(finding, verdict="legal", record=Record(deal, rules, *way))


def judge_round_grids(
    grids: Sequence[Bitboard], exercise: Exercise, budget: NodeBudget, turn_count: int = TURN_COUNT
) -> Finding:
    erased = score_game(grids).violations
    finding = Finding(
        verdict="illegal" if erased else "undecided",
        violations=erased,
        grid=grids[-1],
        round_ends=(*grids, *[None] * (ROUND_COUNT - len(grids))),
        fault_count=len(erased),
    )
    rules, deal = exercise.rules, exercise.deal
    if deal is None:
        return finding
    added = added_by_round(grids)
    allowed = allowed_uses(rules)
    offers = offers_by_card(deal, rules.mode)[:turn_count]
    ways = []
    for index, cells in enumerate(added):
        hand = offers[index * TURNS_PER_ROUND : (index + 1) * TURNS_PER_ROUND]
        with_start = exercise.start_patches and not index
        with budget.share(budget.nodes // (len(added) - index)) as share:
            ways.append(_cheapest_ways(cells, hand, rules, with_start, share))

    plan = share_out([[need for need in found if found[need]] for found in ways], allowed)
    if None in plan:  # a round is at fault only if no search that ran out could have saved it
        plan = share_out(ways, allowed)
    faulty = [index for index, need in enumerate(plan) if need is None]
    violations = erased + tuple(_unbuilt(at, added[at], bool(ways[at])) for at in faulty)
    chosen = [None if need is None else found[need] for need, found in zip(plan, ways, strict=True)]
    if not violations and None in chosen:
        return replace(finding, gave_up=True)

    start = chosen[0].start if chosen[0] else None
    turns = tuple(turn for way in chosen if way for turn in way.turns)
    sound = accumulate((0 if at in faulty else cells for at, cells in enumerate(added)), or_)
    return replace(
        finding,
        verdict="illegal" if violations else "legal",
        violations=violations,
        record=None if violations else Record(deal, rules, turns, start),
        start_patch=start.patch if start else None,
        sound_grids=tuple(cells & grid for cells, grid in zip(sound, grids, strict=True)),
        fault_count=len({fault.facts["round"] for fault in violations}),
    )


def added_by_round(grids: Sequence[Bitboard]) -> list[Bitboard]:
    before = accumulate([0, *grids[:-1]], or_)
    return [grid & ~earlier for grid, earlier in zip(grids, before, strict=True)]


def _unbuilt(index: int, cells: Bitboard, lacks_an_action: bool) -> Violation:
    variant = "too_many_actions" if lacks_an_action else "round"
    return Violation("not_buildable", cells_of(cells), variant=variant, facts={"round": index + 1})


def _try_without_actions(search: TurnSearch, budget: NodeBudget) -> Way | None:
    with suppress(OutOfNodesError), budget.share(_NODES_WITHOUT_ACTIONS) as share:
        return search.find([()], share)
    return None


def _cheapest_ways(
    cells: Bitboard, hand: Sequence[Offer], rules: Rules, with_start: bool, budget: NodeBudget
) -> dict[ActionUses, Way | None]:
    """A way for each smallest set of actions that builds the cells; None if the nodes ran out."""
    ways: dict[ActionUses, Way | None] = {}
    allowed = allowed_uses(rules)
    untried = deque(allowed)
    with suppress(OutOfNodesError):
        search = TurnSearch(cells, hand, rules, with_start, budget)
        while untried:
            uses = untried[0]
            within = [part for part in allowed if includes(uses, part)]
            if ways.keys().isdisjoint(within) and (way := search.find(within, budget)):
                ways[uses] = way
            untried.popleft()
    return ways | dict.fromkeys(untried)

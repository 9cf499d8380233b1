"""Judging grids without turn numbers: could the cards have built them?"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.building import Building, Way
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.spending import allowed_spendings, includes, share_out
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, cells_of
from patchwork_doodle.rules.options import TURNS_PER_ROUND
from patchwork_doodle.rules.records import Record
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.scoring import score_game
from patchwork_doodle.search.cover import Budget, OutOfNodesError, Spending

_NODES_WITHOUT_ACTIONS = 2_000  # a first try, so that the way shown uses no needless action


def judge_last_grid(grid: Bitboard, exercise: Exercise, budget: Budget) -> Finding:
    finding = Finding(verdict="undecided", grid=grid, round_ends=(None, None, grid))
    rules, deal = exercise.rules, exercise.deal
    if deal is None:
        return finding
    allowed = allowed_spendings(rules)
    try:
        offers = offers_by_card(deal, rules.mode)
        building = Building(grid, offers, rules, exercise.start_patches, budget)
        way = _try_without_actions(building, budget) if len(allowed) > 1 else None
        way = way or building.find(allowed, budget)
    except OutOfNodesError:
        return replace(finding, gave_up=True)
    if way is None:
        violations = (Violation("not_buildable"),)
        return replace(finding, verdict="illegal", violations=violations, fault_count=1)
    return replace(finding, verdict="legal", record=Record(deal, rules, *way))


def judge_round_grids(grids: Sequence[Bitboard], exercise: Exercise, budget: Budget) -> Finding:
    erased = score_game(grids).violations
    finding = Finding(
        verdict="illegal" if erased else "undecided",
        violations=erased,
        grid=grids[-1],
        round_ends=tuple(grids),
        fault_count=len(erased),
    )
    rules, deal = exercise.rules, exercise.deal
    if deal is None:
        return finding
    added = [
        grid & ~before for grid, before in zip(grids, accumulate([0, *grids], or_), strict=False)
    ]
    offers, allowed = offers_by_card(deal, rules.mode), allowed_spendings(rules)
    ways = []
    try:
        for index, cells in enumerate(added):
            hand = offers[index * TURNS_PER_ROUND : (index + 1) * TURNS_PER_ROUND]
            building = Building(cells, hand, rules, exercise.start_patches and not index, budget)
            ways.append(_cheapest_ways(building, allowed, budget))
    except OutOfNodesError:
        return replace(finding, gave_up=True)

    plan = share_out(ways, allowed)
    chosen = [None if need is None else found[need] for need, found in zip(plan, ways, strict=True)]
    violations = erased + tuple(
        Violation(
            "not_buildable",
            cells_of(added[index]),
            variant="too_many_actions" if ways[index] else "round",
            facts={"round": index + 1},
        )
        for index, way in enumerate(chosen)
        if way is None
    )
    start = chosen[0].start if chosen[0] else None
    turns = tuple(turn for way in chosen if way for turn in way.turns)
    sound = accumulate((cells if way else 0 for cells, way in zip(added, chosen, strict=True)), or_)
    return replace(
        finding,
        verdict="illegal" if violations else "legal",
        violations=violations,
        record=None if violations else Record(deal, rules, turns, start),
        start_patch=start.patch if start else None,
        sound_grids=tuple(cells & grid for cells, grid in zip(sound, grids, strict=True)),
        fault_count=len({fault.facts["round"] for fault in violations}),
    )


def _try_without_actions(building: Building, budget: Budget) -> Way | None:
    trial = Budget(_NODES_WITHOUT_ACTIONS)
    way = None
    with suppress(OutOfNodesError):
        way = building.find([()], trial)
    budget.spend(_NODES_WITHOUT_ACTIONS - trial.nodes)
    return way


def _cheapest_ways(
    building: Building, allowed: Sequence[Spending], budget: Budget
) -> dict[Spending, Way]:
    """A way for each spending that is enough, and includes no smaller one that is."""
    ways: dict[Spending, Way] = {}
    for spending in allowed:
        if not any(includes(spending, enough) for enough in ways):
            within = [part for part in allowed if includes(spending, part)]
            if way := building.find(within, budget):
                ways[spending] = way
    return ways

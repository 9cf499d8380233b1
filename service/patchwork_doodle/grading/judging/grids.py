"""Judging plain grids, which show no patches: could the cards have built them?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil
from operator import or_

from patchwork_doodle.grading.judging.credit import with_credit
from patchwork_doodle.grading.judging.moves import judge_quilt
from patchwork_doodle.grading.judging.played import Played
from patchwork_doodle.grading.reading.evidence import outline_evidence, round_evidence
from patchwork_doodle.grading.reading.readings import Reading, read
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, cells_of
from patchwork_doodle.rules.options import ROUND_COUNT, TURNS_PER_ROUND
from patchwork_doodle.rules.scoring import score_game

_WAYS_COMPARED = 8  # of building the same round grids, for the one with the fewest passes


def judge_last_grid(played: Played, grid: Bitboard) -> Finding:
    """Nearly any grid can be built, so this earns no grade."""
    finding = played.unchecked(grid)
    if not played.exercise.deal:
        return finding
    ways, is_complete, *_ = read(
        [outline_evidence(grid)], played.turn_shapes(), played.budget, most=1
    )
    if ways:
        return replace(finding, verdict="legal", record=_judged(played, ways[0]).record)
    if not is_complete:
        return finding.for_review("gave_up")
    return replace(finding, verdict="illegal", violations=(Violation("not_buildable"),))


def judge_round_grids(played: Played, grids: Sequence[Bitboard]) -> Finding:
    """Grids after the game's end are ignored, unless they have new cells."""
    in_time = grids[: ceil(played.turn_count / TURNS_PER_ROUND)]
    if not in_time or any(grid & ~in_time[-1] for grid in grids[len(in_time) :]):
        return _as_drawn(grids).for_review("beyond_the_end", last=played.turn_count)
    finding = replace(_as_drawn(in_time), turn_count=played.turn_count)
    if not played.exercise.deal:
        return finding
    turn_shapes, last = played.turn_shapes(), in_time[-1]
    if len(in_time) > 1 and set(in_time) == {last} and not turn_shapes.could_fill_a_round(last):
        return played.unchecked(last).for_review("same_grids")

    added = [
        grid & ~earlier
        for grid, earlier in zip(in_time, accumulate([0, *in_time], or_), strict=False)
    ]
    with played.budget.share(played.budget.nodes * 3 // 4) as share:
        ways, is_complete, *_ = read(
            round_evidence(added, turn_shapes, may_have_faults=True),
            turn_shapes,
            share,
            most=_WAYS_COMPARED,
        )
    if not ways:
        unbuilt = [at for at in range(len(added)) if _is_buildable(played, added, at) is False]
        finding = _with_faults(played, finding, added, unbuilt)
        return finding.for_review("unexplained" if is_complete or unbuilt else "gave_up")

    way, judged = ways[0], _judged(played, ways[0])
    credit = with_credit(judged, way.quilt, played.offers, played.exercise, judged.violations)
    rounds = {max(0, candidate.turn - 1) // TURNS_PER_ROUND for candidate in way.faulty}
    finding = replace(
        finding,
        verdict="illegal" if finding.violations else "legal",
        record=None if finding.violations else judged.record,
        start_patch=credit.start_patch,
        is_start_hidden=played.exercise.start_patches and 0 in rounds,
        credited_grids=credit.credited_grids,
        patches_right=credit.patches_right,
        fault_count=credit.fault_count + len(finding.violations),
        passed_with_room=played.passes(way.quilt, played.offers, is_order_known=False),
    )
    return _with_faults(played, finding, added, sorted(rounds))


def _as_drawn(grids: Sequence[Bitboard]) -> Finding:
    erased = score_game(grids).violations
    return Finding(
        verdict="illegal" if erased else "undecided",
        violations=erased,
        grid=grids[-1],
        round_ends=(*grids, *[None] * (ROUND_COUNT - len(grids))),
    )


def _judged(played: Played, way: Reading) -> Finding:
    uses = {candidate.turn: candidate.uses for candidate in way.cover if candidate.kind == "patch"}
    judged = judge_quilt(way.quilt, played.exercise.rules, played.exercise.deal, uses)
    record = judged.record and replace(judged.record, turns=judged.record.turns[: played.last_card])
    return replace(judged, record=record, turn_count=played.turn_count)


def _with_faults(
    played: Played, finding: Finding, added: Sequence[Bitboard], rounds: Sequence[int]
) -> Finding:
    """Grids do not show which patch went wrong, so a fault is its round's."""
    faults = tuple(
        Violation(
            "not_buildable",
            cells_of(added[at]),
            variant="too_many_actions" if _is_buildable(played, added, at) else "round",
            facts={"round": at + 1},
        )
        for at in rounds
    )
    if not faults:
        return finding
    return replace(finding, verdict="illegal", violations=finding.violations + faults, record=None)


def _is_buildable(played: Played, added: Sequence[Bitboard], at: int) -> bool | None:
    """Whether one round could be right, if it had all the actions. None if the search ran out."""
    alone = [cells if index == at else 0 for index, cells in enumerate(added)]
    evidence = round_evidence(alone, played.turn_shapes(), may_have_faults=False)
    ways, is_complete, *_ = read(evidence, played.turn_shapes(), played.budget, most=1)
    return bool(ways) if ways or is_complete else None

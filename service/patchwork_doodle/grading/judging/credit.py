"""What a game with faults still counts for.

A fault is charged under the rules. So that it is not charged again in the play, a near miss
counts for the cells that the nearest right patch would have covered.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.judging.overlaps import is_half_hidden
from patchwork_doodle.grading.reading.turn_shapes import START_TURN
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise, Quilt
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import Bitboard, count_empty
from patchwork_doodle.rules.options import ROUND_ENDS, TURNS_PER_ROUND, Scoring
from patchwork_doodle.rules.patches import START_DECK, Patch
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.rules.schedule import Offer
from patchwork_doodle.rules.scoring import game_total, score_round


def with_credit(
    finding: Finding,
    quilt: Quilt,
    offers: Sequence[Offer],
    exercise: Exercise,
    faults: Sequence[Violation],
) -> Finding:
    """Adds the grids that earn marks, and the counts of right and faulty patches.

    `faults` are all that were found. Any that `finding` no longer has was dropped because of a
    doubt, and its patch counts as right.
    """
    charged = {fault.turn_number or START_TURN for fault in finding.violations}
    drawn = [quilt.start, *quilt.drawn]
    counted = [quilt.start, *map(or_, quilt.drawn, quilt.shaded)]
    before = [0, *accumulate(counted, or_)]
    for fault in finding.violations:
        turn = fault.turn_number or START_TURN
        counted[turn] &= 0 if fault.variant == "shade" else ~drawn[turn]

    for turn in sorted({fault.turn_number or START_TURN for fault in faults}):
        cards = offers[turn - 1].patches if turn else START_DECK
        nearest = _nearest(drawn[turn], cards, before[turn], before[-1])
        if nearest and any(fits(before[turn], card.shape) for card in cards):
            totals = {}
            for patch in nearest:
                ends = _round_ends([*counted[:turn], patch, *counted[turn + 1 :]])
                totals[patch] = counted_total(ends, finding.turn_count, exercise.rules.scoring)
            # A fault gets the worst of them, so that it never pays. A doubt gets the best.
            patch = (min if turn in charged else max)(totals, key=totals.__getitem__)
            counted[turn] |= patch
            if turn == START_TURN:
                finding = replace(finding, start_patch=nearest[patch])

    right = [turn for turn in range(1, len(offers) + 1) if drawn[turn] and turn not in charged]
    return replace(
        finding,
        credited_grids=_round_ends(counted),
        fault_count=len(charged),
        patches_right=len(right),
    )


def counted_total(round_ends: Sequence[Bitboard], turn_count: int, scoring: Scoring) -> int:
    """The rounds that were finished, less the white cells."""
    finished = round_ends[: turn_count // TURNS_PER_ROUND]
    scores = (score_round(grid, scoring).score for grid in finished)
    return game_total(scores, count_empty(round_ends[-1]))


def _nearest(
    drawn: Bitboard, cards: Sequence[Patch], before: Bitboard, last_grid: Bitboard
) -> dict[Bitboard, Patch]:
    """The right patches within a cell of the drawing, or that earlier patches half hide.

    Of these, only the likeliest: as near as can be, and on cells that no other patch has.
    """
    others = last_grid & ~drawn | before
    near = {
        board: card
        for card in cards
        for board in placement_boards(0, card.shape)
        if board & drawn
        and (drawn & ~board).bit_count() <= 1
        and ((board & ~drawn).bit_count() <= 1 or is_half_hidden(drawn, board, before))
    }
    rank = {b: (bool(b & before), (b ^ drawn).bit_count(), bool(b & others)) for b in near}
    return {board: card for board, card in near.items() if rank[board] == min(rank.values())}


def _round_ends(boards: Sequence[Bitboard]) -> tuple[Bitboard, ...]:
    grids = list(accumulate(boards, or_))
    return tuple(grids[end] for end in ROUND_ENDS)

"""What a faulty game still counts for.

A fault is charged under the rules. So that it is not charged again in the play, a near miss
counts for the cells that the nearest right patch would have covered.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.reading.pieces import is_half_hidden
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise, Sheet
from patchwork_doodle.rules.game import Game, Turn, cards_for, push
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT
from patchwork_doodle.rules.patches import START_DECK, Patch
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.rules.scoring import score_game


def mend(
    finding: Finding,
    sheet: Sheet,
    exercise: Exercise,
    faulty: Collection[int],
    excused: Collection[int] = (),
    turns: Sequence[Turn] = (),
) -> Finding:
    """Turn 0 is the start patch's. An excused fault counts as a right patch, as it was drawn."""
    scoring = exercise.rules.scoring
    cards = [START_DECK, *_cards_by_turn(exercise, turns, finding.turn_count)]
    drawn = [sheet.start, *sheet.drawn]
    whole = [sheet.start, *map(or_, sheet.drawn, sheet.shaded)]
    before = [0, *accumulate(whole, or_)]
    charged = set(faulty) - set(excused)
    counted = [0 if turn in charged else cells for turn, cells in enumerate(whole)]

    def had_room(turn: int) -> bool:
        return any(fits(before[turn], card.shape) for card in cards[turn])

    def total_with(turn: int, cells: Bitboard) -> int:
        return score_game(
            _round_ends([*counted[:turn], cells, *counted[turn + 1 :]]), scoring
        ).total

    for turn in sorted(faulty):
        others = before[-1] & ~drawn[turn] | before[turn]
        nearest = _nearest(drawn[turn], cards[turn], before[turn], others)
        if not nearest and turn in charged and drawn[turn] and not turns:
            finding = for_review(finding, "unexplained")
        if nearest and had_room(turn):
            # The worst of them, so that a fault never pays; but a doubt never costs.
            pick = min if turn in charged else max
            cells = pick(nearest, key=partial(total_with, turn))
            counted[turn] |= cells
            if turn == 0:
                finding = replace(finding, start_patch=nearest[cells])
        if turn and _is_shading_sound(finding, turn):
            counted[turn] |= sheet.shaded[turn - 1]

    played = range(1, min(finding.turn_count, len(turns) or TURN_COUNT) + 1)
    return replace(
        finding,
        sound_grids=_round_ends(counted),
        fault_count=len(charged),
        patches_right=sum(bool(drawn[turn]) and turn not in charged for turn in played),
        passed_with_room=tuple(turn for turn in played if not drawn[turn] and had_room(turn)),
    )


def _cards_by_turn(
    exercise: Exercise, turns: Sequence[Turn], turn_count: int
) -> Iterator[tuple[Patch, ...]]:
    """Only listed turns can say that a team played out of order, or that a neighbour was taken."""
    assert exercise.deal
    game = Game.begin(exercise.deal, exercise.rules)
    for turn in [*turns, *[Turn()] * turn_count][:turn_count]:
        yield cards_for(game, turn)
        game = push(game, turn)
    yield from [()] * (TURN_COUNT - turn_count)


def _nearest(
    drawn: Bitboard, cards: Sequence[Patch], before: Bitboard, others: Bitboard
) -> dict[Bitboard, Patch]:
    """The right patches that are within a cell of the drawing, or that earlier ones half hide.

    Of these, only the likeliest: on cells that no other patch has, and as near as can be.
    """
    near = {
        board: card
        for card in cards
        for board in placement_boards(0, card.shape)
        if board & drawn
        and (drawn & ~board).bit_count() <= 1
        and ((board & ~drawn).bit_count() <= 1 or is_half_hidden(drawn, board, before))
    }
    ranks = {b: (bool(b & before), (b ^ drawn).bit_count(), bool(b & others)) for b in near}
    return {board: card for board, card in near.items() if ranks[board] == min(ranks.values())}


def _is_shading_sound(finding: Finding, turn: int) -> bool:
    return not any(f.turn_number == turn and f.variant == "shade" for f in finding.violations)


def _round_ends(boards: Sequence[Bitboard]) -> tuple[Bitboard, ...]:
    grids = list(accumulate(boards, or_))
    return tuple(grids[end] for end in ROUND_ENDS)

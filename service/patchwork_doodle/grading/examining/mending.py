"""What a faulty game still counts for.

A fault is charged under the rules. So that it is not charged again in the play, a near miss
counts for the cells that the nearest right patch would have covered.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from operator import or_

from patchwork_doodle.grading.reading.notes import for_review
from patchwork_doodle.grading.reading.pieces import START_TURN, is_half_hidden
from patchwork_doodle.grading.results import Finding
from patchwork_doodle.grading.submissions import Exercise, Quilt
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.game import Game, Turn, cards_for, push
from patchwork_doodle.rules.grid import Bitboard, count_empty
from patchwork_doodle.rules.options import ROUND_ENDS, TURN_COUNT, Scoring
from patchwork_doodle.rules.patches import START_DECK, Patch
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.rules.scoring import game_total, score_round


def mend(
    finding: Finding,
    sheet: Quilt,
    exercise: Exercise,
    faulty: Collection[int],
    excused: Collection[int] = (),
    turns: Sequence[Turn] = (),
) -> Finding:
    """Turn 0 is the start patch's. An excused fault counts as a right patch, as it was drawn."""
    game = _Turns(sheet, [START_DECK, *_cards_by_turn(exercise, turns, finding.turn_count)])
    charged = set(faulty) - set(excused)
    counted = list(game.coloured)
    for turn in charged:
        is_shade_at_fault = _has_fault(finding, turn, lambda fault: fault.variant == "shade")
        counted[turn] = 0 if is_shade_at_fault else game.coloured[turn] & ~game.drawn[turn]

    def total_with(turn: int, patch: Bitboard) -> int:
        boards = [*counted[:turn], patch, *counted[turn + 1 :]]
        return counted_total(finding.round_count, exercise.rules.scoring, _round_ends(boards))

    for turn in sorted(faulty):
        nearest = game.nearest(turn)
        if nearest and game.had_room(turn):
            # The worst of them, so that a fault never pays; but a doubt never costs.
            patch = (min if turn in charged else max)(nearest, key=partial(total_with, turn))
            counted[turn] |= patch
            if turn == START_TURN:
                inside = (card for board, card in nearest.items() if not board & ~sheet.start)
                possible = tuple(inside) if turn in charged else ()
                finding = replace(finding, start_patch=nearest[patch], possible_starts=possible)
        is_a_puzzle = game.drawn[turn] and turn in charged and not (nearest or turns)
        if is_a_puzzle and not _has_fault(finding, turn, lambda f: f.code == "action_used_up"):
            finding = for_review(finding, "unexplained")

    played = range(1, min(finding.turn_count, len(turns) or TURN_COUNT) + 1)
    passed = [turn for turn in played if not game.drawn[turn]]
    return replace(
        finding,
        sound_grids=_round_ends(counted),
        fault_count=len(charged),
        patches_right=len(set(played) - charged - set(passed)),
        passed_with_room=tuple(filter(game.had_room, passed)),
    )


def counted_total(round_count: int, scoring: Scoring, round_ends: Sequence[Bitboard]) -> int:
    """The finished rounds, less the white cells."""
    scores = (score_round(grid, scoring).score for grid in round_ends[:round_count])
    return game_total(scores, count_empty(round_ends[-1]))


class _Turns:
    """A game by turn, from 0: the cards, the patch drawn, and that with any shaded cells."""

    def __init__(self, sheet: Quilt, cards: Sequence[Sequence[Patch]]) -> None:
        self._cards = cards
        self.drawn = [sheet.start, *sheet.drawn]
        self.coloured = [sheet.start, *map(or_, sheet.drawn, sheet.shaded)]
        self._before = [0, *accumulate(self.coloured, or_)]

    def had_room(self, turn: int) -> bool:
        return any(fits(self._before[turn], card.shape) for card in self._cards[turn])

    def nearest(self, turn: int) -> dict[Bitboard, Patch]:
        """The right patches within a cell of the drawing, or that earlier patches half hide.

        Of these, only the likeliest: as near as can be, and on cells that no other patch has.
        """
        drawn, before = self.drawn[turn], self._before[turn]
        others = self._before[-1] & ~drawn | before
        near = {
            board: card
            for card in self._cards[turn]
            for board in placement_boards(0, card.shape)
            if board & drawn
            and (drawn & ~board).bit_count() <= 1
            and ((board & ~drawn).bit_count() <= 1 or is_half_hidden(drawn, board, before))
        }
        rank = {b: (bool(b & before), (b ^ drawn).bit_count(), bool(b & others)) for b in near}
        return {board: card for board, card in near.items() if rank[board] == min(rank.values())}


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


def _has_fault(finding: Finding, turn: int, is_of_a_kind: Callable[[Violation], bool]) -> bool:
    return any(fault.turn_number == turn and is_of_a_kind(fault) for fault in finding.violations)


def _round_ends(boards: Sequence[Bitboard]) -> tuple[Bitboard, ...]:
    grids = list(accumulate(boards, or_))
    return tuple(grids[end] for end in ROUND_ENDS)

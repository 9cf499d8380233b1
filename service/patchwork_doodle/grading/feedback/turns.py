"""What is known of one turn: its cards, and whether a patch surely belongs to it."""

from dataclasses import replace
from functools import reduce

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Moves, Sheet
from patchwork_doodle.rules.game import Game, cards_for, push
from patchwork_doodle.rules.grid import Bitboard
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.placements import can_draw
from patchwork_doodle.rules.schedule import offers_by_card
from patchwork_doodle.rules.shapes import trim


def cards_of_turn(result: Result, turn: int) -> tuple[Patch, ...]:
    """The cards on offer with no action. Moves say which of a team's players drew."""
    work, deal, rules = result.submission.work, result.exercise.deal, result.exercise.rules
    offers = offers_by_card(deal, rules.mode) if deal else ()
    if deal is None or turn > len(offers):
        return ()
    if not isinstance(work, Moves) or turn > len(work.turns):
        return offers[turn - 1].patches
    game = reduce(push, work.turns[: turn - 1], Game.begin(deal, rules))
    return cards_for(game, replace(work.turns[turn - 1], actions=())) if game.offer else ()


def is_surely_of_turn(result: Result, turn: int, patch: Bitboard) -> bool:
    """Whether the pupil gave the patch that turn, or no other turn offered its shape."""
    work, deal, rules = result.submission.work, result.exercise.deal, result.exercise.rules
    if isinstance(work, Moves) or (isinstance(work, Sheet) and work.cells(str(turn)) & patch):
        return True
    if deal is None or rules.mode == "team":  # a team's players may draw in any order
        return False
    with_neighbours = "neighbour" in rules.actions
    offering = {
        number
        for number, offer in enumerate(offers_by_card(deal, rules.mode), start=1)
        for card in offer.patches + (offer.neighbours if with_neighbours else ())
        if can_draw(trim(patch), card)
    }
    return offering == {turn}

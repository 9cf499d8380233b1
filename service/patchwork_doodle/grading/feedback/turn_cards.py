"""Finds the cards that a pupil had to draw from in a turn."""

from dataclasses import replace
from functools import reduce

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Moves
from patchwork_doodle.rules.game import Game, cards_for, push
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.rules.schedule import offers_by_card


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

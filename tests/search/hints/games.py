"""Positions for the hints' tests."""

import random
from dataclasses import replace
from functools import cache

from patchwork_doodle import Deal, Game, Grid, Rules, Turn, list_placements
from patchwork_doodle.rules.deals import deal_starts
from patchwork_doodle.rules.game import SEATS
from patchwork_doodle.rules.options import ACTIONS, CUT_RULES, MODES, SCORINGS
from patchwork_doodle.rules.records import Record, Start, replay
from patchwork_doodle.search.hints import hint

# `mixed_record` has already searched most of the positions that the tests then ask about.
remembered_hint = cache(hint)


def grid(*top_rows):
    return Grid.parse([row.ljust(9, ".") for row in (*top_rows, *[""] * (9 - len(top_rows)))])


def position(coloured, turn_number, *cards, **rules):
    """A game with this grid, whose next turn has this number and these cards on offer."""
    deal = Deal.from_cards(["P1"] * (turn_number - 1) + list(cards))
    game = Game.begin(deal, Rules(**rules))
    return replace(game, grid=coloured, turns_played=turn_number - 1)


def mixed_record(number, careless_share):
    """A whole game under some mix of rules, played by hints but for a share of random turns."""
    rng = random.Random(number)
    rules = Rules(
        mode=MODES[number % 3],
        scoring=SCORINGS[number // 3 % 3],
        actions=tuple(action for action in ACTIONS if rng.random() < 0.6),
        cut=rng.choice(CUT_RULES),
    )
    deal = Deal.from_seed(
        str(number), mode=rules.mode, circle_size=rng.choice((6, 8)), replacement=number % 4 == 0
    )
    (patch,) = deal_starts(str(number), 1)
    start = Start(patch, rng.choice(list_placements(0, patch)).cells) if number % 5 == 0 else None
    game, turns = replay(Record(deal, rules, start=start)).game, []
    while not game.finished:
        is_careless = rng.random() < careless_share
        turns.append(_random_turn(game, rng) if is_careless else remembered_hint(game).turn)
        game = game.play(turns[-1])
    return Record(deal, rules, tuple(turns), start)


def prefixes(record):
    """The record as it stood before each turn."""
    return [replace(record, turns=record.turns[:count]) for count in range(len(record.turns))]


def seat_card(game, turn):
    seat = turn.player or game.seats_left[0]
    return game.schedule.offers[game.turns_played].patches[SEATS.index(seat)]


def _random_turn(game, rng):
    place = rng.randrange(len(game.offer.patches))
    options = list_placements(game.grid, game.offer.patches[place])
    player = game.seats_left[place] if game.rules.mode == "team" else None
    return Turn(rng.choice(options).cells if options and rng.random() < 0.9 else (), player=player)

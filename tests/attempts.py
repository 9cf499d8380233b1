"""Seeded assignments, and finished games for them."""

import random
from dataclasses import replace

from patchwork_doodle import Game, Turn
from patchwork_doodle.assignments.attempts import (
    Attempt,
    AttemptError,
    finish,
    legal_positions,
    record_of,
    right_sums,
)
from patchwork_doodle.assignments.handins import HandIn, handin_code, write_code
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.grid import FULL, board_of, cells_of
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.records import positions
from patchwork_doodle.schemas.records import dump_turn
from tests.games import random_rules


def random_assignment(seed):
    chance = random.Random(seed)
    flags = ("own_deals", "start_patches", "hints", "own_sums")
    return Assignment(
        seed="".join(chance.choices("abcdefgh23456789", k=6)),
        rules=random_rules(seed),
        circle_size=chance.choice([6, 8]),
        **{flag: chance.random() < 0.5 for flag in flags},
    )


def random_attempt(assignment, lot=0, seed=0):
    """A legal game with every freedom used: seats, passes, and several actions in one turn."""
    chance = random.Random(seed)
    game, start, turns = Game.begin(assignment.deal(lot), assignment.rules), (), []
    if patch := assignment.start_patch(lot):
        start = cells_of(chance.choice(list(placement_boards(0, patch.shape))))
        game = game.with_start(patch, start)
    while not game.finished:
        turns.append(_random_turn(game, chance))
        game = game.play(turns[-1])
    return Attempt(tuple(turns), start, right_sums(game) if assignment.own_sums else ())


def encode_handin(assignment, lot, attempt):
    """The hand-in code of a legal game, finished or not."""
    try:
        return handin_code(finish(assignment, lot, attempt))
    except AttemptError:
        handin = HandIn(assignment, lot, attempt)
        return write_code(handin, legal_positions(*handin), is_finished=False)


def so_far(attempt, turn_count):
    """The game after so many turns, with its finished rounds counted."""
    sums = (None,) * (5 if turn_count == 18 else turn_count // 6)
    return Attempt(attempt.turns[:turn_count], attempt.start, sums)


def first_position(assignment, is_wanted):
    """The first attempt, of many that use no action, whose game is as wanted. And that game."""
    plain = replace(assignment, rules=replace(assignment.rules, actions=()))
    for seed in range(200):
        attempt = random_attempt(plain, 0, seed)
        for game in positions(record_of(assignment, 0, attempt))[1:-1]:
            if is_wanted(game):
                return so_far(attempt, game.turns_played), game
    raise AssertionError("No such game was found.")


def as_json(attempt):
    turns = [dump_turn(turn) for turn in attempt.turns]
    return {"turns": turns, "start": list(map(list, attempt.start)), "sums": list(attempt.sums)}


def _random_turn(game, chance):
    place = chance.randrange(len(game.offer.patches))
    card, actions, shades = game.offer.patches[place], [], 0
    for action in ("neighbour", "cut", "cut", "shade", "shade"):
        usable = game.uses_left(action) and (action != "neighbour" or game.offer.neighbours)
        if usable and chance.random() < 0.08:
            spent = "repeat" if action in game.actions_used else action
            game = replace(game, actions_used=(*game.actions_used, spent))
            shades += action == "shade"
            actions += [action] * (action != "shade")
    if "neighbour" in actions:
        card = chance.choice(game.offer.neighbours)
    pieces = sorted(cut_pieces(card.shape, game.rules.cut, actions.count("cut")))
    boards = sorted(board for piece in pieces for board in placement_boards(game.grid, piece))
    cells = cells_of(chance.choice(boards[:20])) if boards and chance.random() < 0.95 else ()
    shade = chance.sample(cells_of(FULL & ~game.grid & ~board_of(cells)), shades)
    player = game.seats_left[place] if game.rules.mode == "team" else None
    return Turn(cells, tuple(sorted(actions)), tuple(shade), player)

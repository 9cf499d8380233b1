"""Options against the referee, both ways: all that is listed is legal, and all that is legal is."""

import random
from dataclasses import replace
from itertools import combinations, product

import pytest

from patchwork_doodle import Deal, Game, Patch, Rules, Turn
from patchwork_doodle.rules.game import SEATS, check_turn
from patchwork_doodle.rules.grid import FULL, Grid, board_of, cells_of, components, rectangle
from patchwork_doodle.rules.options import ACTIONS, CUT_RULES, MODES
from patchwork_doodle.rules.patches import CARDS
from patchwork_doodle.rules.placements import place
from patchwork_doodle.rules.records import Replay
from patchwork_doodle.schemas.turn_options import MAX_OPTIONS, MAX_PLACEMENTS, dump_turn_options

DECLARATIONS = [
    ("neighbour",) * neighbours + ("cut",) * cuts
    for neighbours, cuts in product(range(3), range(4))
]


def position(seed, mode):
    """Any turn, with any seats and actions gone. Few cells are white, so that all can be tried."""
    chance = random.Random(f"{mode}/{seed}")
    actions = ACTIONS if seed % 2 else tuple(chance.sample(ACTIONS, chance.randrange(4)))
    rules = Rules(mode=mode, actions=actions, cut=chance.choice(CUT_RULES))
    size, repeats = chance.choice([6, 8]), chance.random() < 0.5
    deal = Deal.from_seed(str(seed), mode=mode, circle_size=size, replacement=repeats)
    game = Game.begin(deal, rules)
    for _ in range((0, 5, 17, 17)[seed] if seed < 4 else chance.randrange(18)):
        turn = Turn(player=chance.choice(game.seats_left))
        spending = replace(turn, actions=chance.choice(DECLARATIONS))
        game = game.play(turn if chance.random() < 0.8 or check_turn(game, spending) else spending)
    height, width = chance.choice([(3, 3), (2, 4), (4, 2), (3, 4)])
    window = cells_of(rectangle(chance.choice([0, 9 - height]), 9 - width, height, width))
    white = board_of(chance.sample(window, min(len(window), 9)))
    return replace(game, grid=Grid(FULL ^ white))


def listed(game):
    answer = dump_turn_options(Replay(game, ()), "en")
    assert answer["complete"]
    return answer["options"]


@pytest.mark.parametrize(("mode", "seed"), list(product(MODES, range(12))))
def test_the_options_are_exactly_what_the_referee_accepts(mode, seed):
    game = position(seed, mode)
    white = cells_of(FULL ^ game.grid)
    subsets = [cells for size in range(1, 8) for cells in combinations(white, size)]
    # Scattered cells are most of the subsets, so only some of those are put to the referee.
    tried = [cells for cells in subsets if len(components(board_of(cells))) == 1] + subsets[::40]
    accepted = {
        (cells, actions, player)
        for actions, player in product(DECLARATIONS, SEATS if mode == "team" else [None])
        for cells in (tried if not check_turn(game, Turn((), actions, (), player)) else tried[::9])
        if not check_turn(game, Turn(cells, actions, (), player))
    }
    assert accepted == {
        (placement["cells"], option["actions"], option["player"])
        for option in listed(game)
        for placement in option["placements"]
    }


@pytest.mark.parametrize("mode", MODES)
def test_through_a_whole_game_each_option_is_legal_and_has_its_shape(mode):
    chance = random.Random(mode)
    rules = Rules(mode=mode, actions=ACTIONS, cut="partial")
    deal = Deal.from_seed(mode, mode=mode)
    game = Game.begin(deal, rules)
    while not game.finished:
        turn = Turn()
        options = listed(game)
        for option in chance.sample(options, min(len(options), 12)):
            cells = [placement["cells"] for placement in option["placements"]]
            assert len(set(cells)) == len(cells)
            drawn = Turn(chance.choice(cells), option["actions"], player=option["player"])
            assert not check_turn(game, drawn)
            assert not place(game.grid, Patch.parse(option["shape"]), drawn.cells)[1]
            turn = drawn if not drawn.actions or chance.random() < 0.02 else turn
        game = game.play(turn)
    assert listed(game) == []


@pytest.mark.parametrize("rule", CUT_RULES)
def test_no_hand_of_printed_cards_reaches_a_limit(rule):
    """A team holds the most cards, and nothing leaves more room than an empty grid."""
    rules = Rules(mode="team", actions=ACTIONS, cut=rule)
    for card in CARDS:
        options = listed(Game.begin(Deal.from_cards([card]), rules))
        assert len(options) * len(SEATS) <= MAX_OPTIONS
        assert sum(len(option["placements"]) for option in options) * len(SEATS) <= MAX_PLACEMENTS

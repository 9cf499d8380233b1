"""Positions to solve, and their true optimum by trying every turn on the referee."""

import random
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

from patchwork_doodle import Deal, Patch, Turn
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.grid import FULL, board_of, cells_of, components, grow
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.rules.records import Record, Start, replay
from patchwork_doodle.rules.shapes import shape_text, trim
from patchwork_doodle.schemas.documents import load
from patchwork_doodle.schemas.records import GameRecordSchema
from tests.games import play


def played(seed, rules, turn_count):
    """The first turns of a tidy game."""
    record = load(GameRecordSchema(), play(seed, rules))
    return replace(record, turns=record.turns[:turn_count])


def crowded(seed, rules, white_count):
    """A game at any turn, whose huge start patch leaves only a few pockets of white."""
    chance = random.Random(seed)
    coloured = 0
    while len(components(coloured)) != 1:
        white = 0
        while white.bit_count() < white_count:
            near = grow(white) if white and chance.random() < 0.8 else FULL
            white |= board_of([chance.choice(cells_of(near))])
        coloured = FULL & ~white
    deal = Deal.from_seed(str(seed), mode=rules.mode, circle_size=chance.choice([6, 8]))
    if deal.cards and chance.random() < 0.5:  # so that a round has equal cards
        deal = Deal(tuple(chance.choices(chance.sample(DECK, 5), k=18)))
    # Trying every order of a team's seats is slow, so a team starts late.
    passes = (Turn(),) * chance.choice([11, 14] if rules.mode == "team" else [0, 3, 5, 9, 11, 15])
    return Record(deal, rules, passes, Start(as_patch(coloured), cells_of(coloured)))


def planted(seed, rules):
    """A perfect game: the grid is torn into cards, round by round, so that each square is full."""
    chance = random.Random(seed)
    while True:
        boards, coloured = [], 0
        for side in (chance.choice([4, 5]), chance.choice([6, 7]), 9):
            square = board_of(product(range(side), repeat=2))
            boards += _tear(square & ~coloured, chance)
            coloured = square
        if sum(boards) == FULL:
            deal = Deal(tuple(map(as_patch, boards)))
            return Record(deal, rules, tuple(Turn(cells_of(board)) for board in boards))


def as_patch(board):
    return Patch.parse(shape_text(trim(board)))


def total_of(record):
    game, violations = replay(record)
    assert not violations
    return game.total


def optimum(record):
    known = {}

    def best_from(game):
        if game.finished:
            return game.total
        so_far = sum(result.score for result in game.rounds)
        key = (game.grid, game.turns_played, frozenset(game.actions_used), game.seats_left)
        if key not in known:
            known[key] = max(map(best_from, _next_games(game))) - so_far
        return known[key] + so_far

    return best_from(replay(record).game)


def _next_games(game):
    most_shades = game.uses_left("shade")
    for turn in _drawings(game):
        white = cells_of(FULL & ~game.grid & ~board_of(turn.cells)) if most_shades else ()
        for count in range(most_shades + 1):
            for shade in combinations(white, count):
                try:
                    yield game.play(replace(turn, shade=shade) if shade else turn)
                except IllegalMoveError:  # two actions wanted the one repeat
                    continue


def _drawings(game):
    offer = game.offer
    seats = game.seats_left if game.rules.mode == "team" else [None] * len(offer.patches)
    cards = [(card, seat, ()) for card, seat in zip(offer.patches, seats, strict=True)]
    if game.uses_left("neighbour"):
        cards += [(card, None, ("neighbour",)) for card in offer.neighbours]
    yield from (Turn(player=seat) for seat in set(seats))
    for (card, seat, actions), cuts in product(cards, range(game.uses_left("cut") + 1)):
        for cells in _places(game.grid, card.shape, game.rules.cut, cuts):
            yield Turn(cells, actions + ("cut",) * cuts, player=seat)


@lru_cache(maxsize=2**14)
def _places(grid, shape, cut_rule, cuts):
    pieces = cut_pieces(shape, cut_rule, cuts)
    boards = {board for piece in pieces for board in placement_boards(grid, piece)}
    return tuple(map(cells_of, boards))


def _tear(region, chance):
    """Six connected parts of the region, grown from random cells."""
    parts = [board_of([cell]) for cell in chance.sample(cells_of(region), 6)]
    while rest := region & ~sum(parts):
        index = chance.randrange(len(parts))
        if near := grow(parts[index]) & rest:
            parts[index] |= board_of([chance.choice(cells_of(near))])
    return parts

"""Four players at a table with real cards and a real die. The referee knows every rule."""

import random
import sys

from referee import Client
from referee.api.games import list_cards, list_turn_options, replay_game
from referee.api.moves import list_placements
from referee.models import Action, Circle, Deal, GameRecord, Mode, Rules, Start, Turn
from referee.models import PlacementListRequest as Question

people = random.Random(1)  # stands for the shuffle, the die and the players' choices
client = Client(sys.argv[1], raise_on_unexpected_status=True)


def replay(record):
    game = replay_game.sync(client=client, body=record)
    assert game.legal, game.violations
    return game


def draw_start(record, card):
    question = Question(grid=["........."] * 9, patch=card.id)
    placement = people.choice(list_placements.sync(client=client, body=question).placements)
    record.start = Start(patch=card.id, cells=placement.cells)
    return replay(record)


def move(record, game):
    options = list_turn_options.sync(client=client, body=record).options
    turn = Turn()  # a pass
    if options:
        option = people.choice(options)
        turn = Turn(cells=people.choice(option.placements).cells, actions=option.actions)
    white = [[r, c] for r, row in enumerate(game.grid) for c, cell in enumerate(row) if cell == "."]
    if not options and white and game.uses_left["shade"]:
        turn.shade = [people.choice(white)]
    record.turns.append(turn)
    return replay(record)


cards = list_cards.sync(client=client)
pile = [card.id for card in people.sample(cards.deck, len(cards.deck))]
rules, deal = Rules(mode=Mode.TABLE, actions=list(Action)), Deal(circles=[])
records = [GameRecord(rules=rules, deal=deal, turns=[]) for _ in range(4)]  # all share one deal
games = list(map(draw_start, records, people.sample(cards.start_deck, 4)))
while not games[0].finished:
    table = games[0].table
    if table.awaiting == "circle":
        new_cards = [pile.pop() for _ in range(8 - len(table.circle))]
        deal.circles.append(Circle(cards=table.circle + new_cards, rolls=[]))
    if table.awaiting:
        deal.circles[-1].rolls.append(people.randint(1, 3))
    games = list(map(move, records, games))
for game in games:
    print(game.total, *game.actions_used)

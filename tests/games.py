"""Seeded games for tests and benchmarks, and the ways in which a pupil can hand one in."""

import json
import random
from pathlib import Path

from patchwork_doodle import Deal, Game, Rules, Turn
from patchwork_doodle.rules.cuts import cut_pieces
from patchwork_doodle.rules.grid import FULL, board_of, cells_of
from patchwork_doodle.rules.options import ACTIONS, CUT_RULES, MODES, SCORINGS
from patchwork_doodle.rules.placements import placement_boards
from patchwork_doodle.schemas.records import dump_deal, dump_rules, dump_turn

DATA = Path(__file__).parent / "data"
BLANK = ["........."] * 9


def read_cases(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def grid(*top_rows):
    """A whole grid from its top left corner."""
    return [row.ljust(9, ".") for row in (*top_rows, *[""] * (9 - len(top_rows)))]


def random_rules(seed):
    chance = random.Random(seed)
    return Rules(
        mode=chance.choice(MODES),
        scoring=chance.choice(SCORINGS),
        actions=tuple(action for action in ACTIONS if chance.random() < 0.7),
        cut=chance.choice(CUT_RULES),
    )


def play(seed, rules=None, *, deal=None, tidy=True):
    """A legal game as a JSON record. A tidy player keeps near the corner; the other is random."""
    chance, rules = random.Random(seed), rules or Rules()
    deal = deal or Deal.from_seed(str(seed), mode=rules.mode, circle_size=chance.choice([6, 8]))
    game, turns = Game.begin(deal, rules), []
    while not game.finished:
        turns.append(_turn(game, chance, tidy))
        game = game.play(turns[-1])
    return {
        "rules": dump_rules(rules),
        "deal": dump_deal(deal),
        "turns": [dump_turn(turn) for turn in turns],
    }


def _turn(game, chance, tidy):
    wish = chance.choice(["cut", "neighbour", "shade", *[None] * 6])
    wish = wish if wish and game.uses_left(wish) else None
    shapes, actions = [game.offer.patches[0].shape], ()
    if wish == "neighbour" and game.offer.neighbours:
        shapes, actions = [card.shape for card in game.offer.neighbours], ("neighbour",)
    elif wish == "cut":
        actions = ("cut",) * chance.randint(1, game.uses_left("cut"))
        shapes = sorted(cut_pieces(shapes[0], game.rules.cut, len(actions)))
    boards = [board for shape in shapes for board in placement_boards(game.grid, shape)]
    if tidy:
        boards = sorted(boards, key=lambda board: sum(max(cell) ** 2 for cell in cells_of(board)))[
            :3
        ]
    cells = cells_of(chance.choice(boards)) if boards else ()
    white = cells_of(FULL & ~game.grid & ~board_of(cells))
    shade = [chance.choice(white)] if wish == "shade" and white else []
    return Turn(cells, actions if cells else (), shade)


def as_sheet(turns):
    sheet = [[0] * 9 for _ in range(9)]
    for number, turn in enumerate(turns, start=1):
        for row, column in turn.get("cells", []):
            sheet[row][column] = number
        for row, column in turn.get("shade", []):
            sheet[row][column] = f"{number}*"
    return sheet


def as_grid(turns):
    return ["".join("#" if mark else "." for mark in row) for row in as_sheet(turns)]


def as_grids(turns):
    return [as_grid(turns[:end]) for end in (6, 12, 18)]

"""The CPU time of `/v1/games/options`, through the app, before every turn of seeded games.

python -m bench.options

With every action none is ever spent, so each turn has them all in hand.
"""

import gc
import time
from dataclasses import replace
from itertools import product
from statistics import median

from patchwork_doodle import Deal, Rules
from patchwork_doodle.rules.game import Game, Turn
from patchwork_doodle.rules.options import ACTIONS, MODES
from patchwork_doodle.rules.placements import placement_cells
from patchwork_doodle.rules.records import Record
from patchwork_doodle.schemas.records import dump_record
from patchwork_doodle.web.app import create_app

GAME_COUNT = 10


def records(rules, seed):
    record = Record(Deal.from_seed(seed, mode=rules.mode), rules)
    game = Game.begin(record.deal, rules)
    while not game.finished:
        yield dump_record(record)
        turn = Turn(next(placement_cells(game.grid, game.offer.patches[0].shape), ()))
        game, record = game.play(turn), replace(record, turns=(*record.turns, turn))


def milliseconds(client, body):
    began = time.process_time()
    response = client.post("/v1/games/options", json=body)
    spent = time.process_time() - began
    assert b'"complete":true' in response.data
    return spent * 1000


if __name__ == "__main__":
    client = create_app({"PATCHWORK_LOG_LEVEL": "warning"}).test_client()
    gc.freeze()  # as the server does before it forks
    print("| mode | actions | median ms | 99% within | slowest |\n|---|---|--:|--:|--:|")
    for actions, mode in product([(), ACTIONS], MODES):
        rules = Rules(mode=mode, actions=actions, cut="partial")
        bodies = [body for seed in range(GAME_COUNT) for body in records(rules, str(seed))]
        times = sorted(milliseconds(client, body) for body in bodies)
        figures = (median(times), times[len(times) * 99 // 100], times[-1])
        cells = [mode, "all" if actions else "none", *(f"{each:.1f}" for each in figures)]
        print(f"| {' | '.join(cells)} |")

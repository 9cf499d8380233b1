"""Train the hints' network by self-play: `python -m bench.train_hints`.

It learns by TD(λ) from 600,000 of its own games, and rewrites search/hints/weights.npz. With
OPENBLAS_NUM_THREADS=1, that takes about 20 minutes.
"""

import time
from collections import deque
from pathlib import Path

import click
import numpy as np

from bench.training.learner import Learner
from bench.training.self_play import opening, play
from patchwork_doodle.rules.options import ROUND_COUNT, TURNS_PER_ROUND, Rules
from patchwork_doodle.search.hints.features import describe
from patchwork_doodle.search.hints.network import WEIGHTS_FILE, save_network
from patchwork_doodle.search.hints.positions import Setting

BASE = Setting(Rules())
# Each cycle plays so many games in each setting, and then learns from the last few cycles.
GAME_COUNTS = {
    BASE: 1500,
    Setting(Rules(), cards_return=True): 150,
    Setting(Rules(scoring="rectangle")): 250,
    Setting(Rules(scoring="largest_rectangle")): 100,
}
CYCLES_KEPT = 12
STEPS_PER_CYCLE = 64
BATCH_SIZE = 768
TOP_RATE = 2e-3


@click.command(help=__doc__)
@click.option("--cycles", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--out", type=Path, default=WEIGHTS_FILE, help="By default, the package's own file.")
def main(cycles, seed, out):
    rng = np.random.default_rng(seed)
    feature_count = len(describe(opening(BASE, 100, rng)))
    learners = [Learner(feature_count, rng) for _ in range(ROUND_COUNT)]
    memories = [deque(maxlen=CYCLES_KEPT) for _ in learners]
    for cycle in range(cycles):
        network = [learner.layers() for learner in learners]
        games = {
            setting: play(network, opening(setting, count, rng), rng)
            for setting, count in GAME_COUNTS.items()
        }
        rate = TOP_RATE * min(1, 1.5 * (1 - cycle / cycles) + 0.01)
        errors = []
        for index, (learner, memory) in enumerate(zip(learners, memories, strict=True)):
            turns = slice(index * TURNS_PER_ROUND, (index + 1) * TURNS_PER_ROUND)
            memory.append(_joined(each for lessons, _ in games.values() for each in lessons[turns]))
            errors.append(_study(learner, memory, rate, rng))
        if cycle % 10 == 9 or cycle == cycles - 1:
            save_network([learner.layers() for learner in learners], out)
            click.echo(
                f"cycle {cycle + 1}, {time.process_time():.0f} s: mean total {games[BASE][1]:.1f}, "
                f"errors by round {np.round(errors, 2)}"
            )


def _joined(lessons):
    return [np.ascontiguousarray(np.concatenate(column)) for column in zip(*lessons, strict=True)]


def _study(learner, memory, rate, rng):
    features, cards, targets = _joined(memory)
    learner.recentre(features[::29])
    batches = rng.integers(len(cards), size=(STEPS_PER_CYCLE, BATCH_SIZE))
    return np.mean(
        [learner.learn(features[rows], cards[rows], targets[rows], rate) for rows in batches]
    )


if __name__ == "__main__":
    main()

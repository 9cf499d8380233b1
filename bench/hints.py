"""How well and how fast the hints play: `python -m bench.hints`."""

import random
import time
from collections import Counter
from statistics import fmean, median, stdev
from typing import NamedTuple

import click

from patchwork_doodle import Deal, Game, Rules, Turn, list_placements
from patchwork_doodle.rules.grid import board_of, grow
from patchwork_doodle.rules.options import ACTIONS
from patchwork_doodle.rules.records import Record
from patchwork_doodle.search.hints import hint, turning_point


class Variant(NamedTuple):
    rules: Rules
    circle_size: int = 6
    replacement: bool = False


VARIANTS = {
    "base": Variant(Rules()),
    "replacement": Variant(Rules(), replacement=True),
    "rectangle": Variant(Rules(scoring="rectangle")),
    "largest_rectangle": Variant(Rules(scoring="largest_rectangle")),
    "shade": Variant(Rules(actions=("shade",))),
    "cut": Variant(Rules(actions=("cut",))),
    "shade+cut+repeat": Variant(Rules(actions=("shade", "cut", "repeat"))),
    "team": Variant(Rules(mode="team")),
    "table": Variant(Rules(mode="table")),
    "table+neighbour": Variant(Rules(mode="table", actions=("neighbour",))),
    "boxed": Variant(Rules(mode="table", scoring="rectangle", actions=ACTIONS), circle_size=8),
}


@click.command(help=__doc__)
@click.option("--deals", default=500, show_default=True, help="For the base game.")
@click.option("--other-deals", default=100, show_default=True, help="For each other line.")
@click.option("--seed", default="hints", show_default=True)
@click.argument("names", nargs=-1, type=click.Choice([*VARIANTS, "turning-points"]))
def main(deals, other_deals, seed, names):
    for name in names or [*VARIANTS, "turning-points"]:
        seeds = [f"{seed}-{index}" for index in range(deals if name == "base" else other_deals)]
        result = measure_play(VARIANTS[name], seeds) if name in VARIANTS else measure_review(seeds)
        click.echo(f"{name}, {len(seeds)} deals: {result}")


def measure_play(variant, seeds):
    rules, circle_size, replacement = variant
    totals, times, used = [], [], Counter()
    for seed in seeds:
        deal = Deal.from_seed(
            seed, mode=rules.mode, circle_size=circle_size, replacement=replacement
        )
        game = Game.begin(deal, rules)
        while not game.finished:
            game = game.play(timed(hint, game, times).turn)
        totals.append(game.total)
        used.update(game.actions_used)
    spent = "".join(f"; {action} in {used[action] / len(seeds):.0%}" for action in sorted(used))
    error = stdev(totals) / len(totals) ** 0.5
    return f"mean total {fmean(totals):.1f} ± {error:.1f}; {describe_times(times)}{spent}"


def measure_review(seeds):
    times = []
    found = [timed(turning_point, casual_game(seed), times) for seed in seeds]
    gains = [point.gain for point in found if point]
    share = len(gains) / len(seeds)
    return f"one in {share:.0%} of games, median gain {median(gains)}; {describe_times(times)}"


def casual_game(seed):
    """A stand-in for a pupil, who draws against what is there, roughly from the top left."""
    rng = random.Random(seed)
    deal = Deal.from_seed(seed)
    game, turns = Game.begin(deal), []
    for card in deal.cards:
        near = grow(game.grid)
        rated = [
            ((near & board_of(cells)).bit_count() - max(map(sum, cells)) / 2 + rng.gauss(), cells)
            for cells, _ in list_placements(game.grid, card)
        ]
        turns.append(Turn(max(rated)[1] if rated else ()))
        game = game.play(turns[-1])
    return Record(deal, turns=tuple(turns))


def timed(function, argument, times):
    started = time.process_time()
    result = function(argument)
    times.append((time.process_time() - started) * 1000)
    return result


def describe_times(times):
    slow = sorted(times)[len(times) * 99 // 100]
    return f"{fmean(times):.1f} ms of CPU each, {slow:.1f} at the 99th percentile"


if __name__ == "__main__":
    main()

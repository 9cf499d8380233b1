"""How good, how sure and how fast the solver is: `python -m bench.solver`."""

import resource
import time
from statistics import fmean, median
from typing import NamedTuple

import click

from patchwork_doodle import Deal, Rules
from patchwork_doodle.rules.options import ACTIONS
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.search.solver import solve
from tests.games import read_cases

VARIANTS = {
    "base": Rules(),
    "rectangle": Rules(scoring="rectangle"),
    "largest_rectangle": Rules(scoring="largest_rectangle"),
    "actions": Rules(actions=ACTIONS),
    "boxed": Rules(mode="table", scoring="rectangle", actions=ACTIONS),
}
CP_SAT_SECONDS = (1, 10)


class Run(NamedTuple):
    total: int
    upper_bound: int
    seconds: float


@click.command(help=__doc__)
@click.option("--deals", default=100, show_default=True, help="For the base game.")
@click.option("--other-deals", default=30, show_default=True, help="For each other variant.")
@click.option("--cp-sat-deals", default=20, show_default=True)
@click.option("--seed", default="solver", show_default=True)
@click.argument("names", nargs=-1, type=click.Choice([*VARIANTS, "known", "cp-sat"]))
def main(deals, other_deals, cp_sat_deals, seed, names):
    for name in names or [*VARIANTS, "known", "cp-sat"]:
        if name == "known":
            measure_known_optima()
        elif name == "cp-sat":
            measure_cp_sat(new_games(seed, cp_sat_deals, Rules()))
        else:
            count = deals if name == "base" else other_deals
            measure_efforts(name, new_games(seed, count, VARIANTS[name]))


def new_games(seed, count, rules):
    circle_size = 8 if rules.mode == "table" else 6
    return [
        Record(Deal.from_seed(f"{seed}-{index}", mode=rules.mode, circle_size=circle_size), rules)
        for index in range(count)
    ]


def measure_efforts(name, records):
    for effort in ("quick", "thorough"):
        runs = [timed(record, effort) for record in records]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        click.echo(f"{name}, {effort}: {describe(runs)}; {peak} MB at the peak so far")


def measure_known_optima():
    cases = read_cases("best-games.jsonl")
    for effort in ("quick", "thorough"):
        runs = [timed(Record(Deal.from_cards(case["cards"])), effort) for case in cases]
        reached = sum(run.total == case["best"] for run, case in zip(runs, cases, strict=True))
        click.echo(f"known optima, {effort}: {reached} reached; {describe(runs)}")


def measure_cp_sat(records):
    from bench.cp_sat import solve_with_cp_sat  # late, so that it does not count in the peak

    for effort, seconds in zip(("quick", "thorough"), CP_SAT_SECONDS, strict=True):
        click.echo(f"ours, {effort}: {describe([timed(record, effort) for record in records])}")
        started = time.process_time()
        answers = [(record, *solve_with_cp_sat(record.deal, seconds)) for record in records]
        used = (time.process_time() - started) / len(records)
        totals = [
            replay(Record(record.deal, turns=turns)).game.total
            for record, turns, _ in answers
            if turns
        ]
        mean = f", with a mean total of {fmean(totals):.2f}" if totals else ""
        click.echo(
            f"CP-SAT, {seconds} s: a game for {len(totals)} of {len(records)}{mean}; "
            f"{sum(proven for *_, proven in answers)} proven; mean CPU {used:.2f} s"
        )


def timed(record, effort):
    started = time.process_time()
    best = solve(record, effort)
    return Run(best.total, best.upper_bound, time.process_time() - started)


def describe(runs):
    totals, bounds, seconds = zip(*runs, strict=True)
    proven = sum(run.total == run.upper_bound for run in runs)
    return (
        f"mean total {fmean(totals):.2f}, mean bound {fmean(bounds):.2f}, "
        f"{proven} of {len(runs)} proven; CPU median {median(seconds):.2f} s, "
        f"mean {fmean(seconds):.2f} s, most {max(seconds):.2f} s"
    )


if __name__ == "__main__":
    main()

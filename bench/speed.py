"""Requests a second beside an empty Flask route, a textbook scorer and FastAPI; then memory.

python -m bench.speed [seconds a run] [runs]

Needs Linux and wrk. Each server has one worker, so that wrk has a core of its own.
"""

import sys
import time
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median

from bench import traffic
from tests.servers import running_service

BATCH = 10_000
VARIED_REQUESTS = 200_000


def compare(seconds, runs):
    games = traffic.base_games(100)
    grids = traffic.round_grids(games)
    numbers = [traffic.as_numbers(rows) for rows in grids]
    empty, textbook = [("/healthz", None)], [("/score", {"grid": rows}) for rows in numbers]

    def batch(each):
        return [("/v1/scores/batch", {"grids": list(islice(cycle(each), BATCH))})]

    cases = {
        "Empty Flask route": ("flask", empty),
        "Score a round": ("ours", [("/v1/scores/round", {"grid": rows}) for rows in grids]),
        "Score a round, 9×9 numbers": (
            "ours",
            [("/v1/scores/round", {"grid": n}) for n in numbers],
        ),
        "Validate a placement": (
            "ours",
            [("/v1/placements/validate", body) for body in traffic.placements(games)],
        ),
        "Replay a whole game": ("ours", [("/v1/games/replay", game) for game in games]),
        "Textbook scorer, Flask": ("flask", textbook),
        "Empty FastAPI route": ("fastapi", empty),
        "Textbook scorer, FastAPI": ("fastapi", textbook),
        "Batch, strings": ("ours", batch(grids)),
        "Batch, 9×9 numbers": ("ours", batch(numbers)),
    }
    rates = {name: [] for name in cases}
    with ExitStack() as stack:
        servers = {"ours": stack.enter_context(running_service())}
        for rival in ("flask", "fastapi"):
            command = (sys.executable, "-m", "bench.rivals", rival)
            servers[rival] = stack.enter_context(running_service(command=command))
        for _ in range(runs):  # in turn, so that a noisy minute falls on all alike
            for name, (server, requests) in cases.items():
                is_batch = name.startswith("Batch")
                rate, _, failed = traffic.wrk(
                    servers[server].url, requests, seconds, 2 if is_batch else 16
                )
                assert not failed, f"{name}: {failed} requests failed"
                rates[name].append(rate * BATCH if is_batch else rate)
    _print_table({name: median(each) for name, each in rates.items()})


def _print_table(rates):
    print("| | a second | of the empty Flask route | of the textbook scorer |\n|---|--:|--:|--:|")
    for name, rate in rates.items():
        share = "" if name.startswith("Batch") else f"{rate / rates['Empty Flask route']:.0%}"
        print(f"| {name} | {rate:,.0f} | {share} | {rate / rates['Textbook scorer, Flask']:.1f}× |")


def watch_memory():
    began = time.monotonic()
    with running_service() as service:
        print(f"\nFrom the command to the first answer: {time.monotonic() - began:.2f} s")
        (worker,) = service.worker_ids()
        print(f"An idle worker: {traffic.memory_mb(worker):.1f} MB")
        sent = 0
        for seed in range(100):
            # More connections would pile the costly requests up in their lane, which sheds them.
            requests = traffic.novel_requests(40_000, seed)
            sent += traffic.wrk(service.url, requests, 15, connections=2)[1]
            print(f"After {sent:,} varied requests: {traffic.memory_mb(worker):.1f} MB")
            if sent > VARIED_REQUESTS:
                break
        assert '"status":5' not in service.log


if __name__ == "__main__":
    seconds, runs = [*map(int, sys.argv[1:]), *(2, 9)[len(sys.argv) - 1 :]]
    compare(seconds, runs)
    watch_memory()

"""How long a score waits while the server is put upon, and what the costliest bodies take.

python -m bench.load [morning] [put-upon] [costliest]

Needs Linux. Everything goes to servers that it starts on loopback, and is bounded in number.
"""

import json
import random
import resource
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bench.morning import school_morning
from bench.traffic import memory_mb
from patchwork_doodle import Deal
from tests.games import BLANK, as_grid, as_sheet, play, read_cases
from tests.servers import call, running_service

ADDRESS_SPACE_CAP = 1024 * 2**20
SECONDS_CAP = 60

FULL = ["#" * 9] * 9
EVERYTHING = {"actions": ["shade", "cut", "neighbour", "repeat"], "cut": "partial"}
TABLE = EVERYTHING | {"mode": "table", "scoring": "rectangle"}
SCATTERED = [[row, column] for row in range(9) for column in range(9) if (row + column) % 2]


def comb(seed):
    """A 9×9 comb, with a few teeth shortened so that no cache has met it."""
    chance = random.Random(seed)
    lengths = [9, *(chance.randint(7, 9) for _ in range(4))]
    teeth = [".".join(".#"[row < length] for length in lengths) for row in range(1, 9)]
    return "/".join(["#" * 9, *teeth])


def costliest_bodies():
    combs = {"cards": [comb(seed) for seed in range(18)]}
    circle = [comb(seed) for seed in range(8)]
    circles = {"circles": [{"cards": circle, "rolls": [1] * count} for count in (6, 6, 5)]}
    cut_twice = {"cells": [[0, 0], [0, 1], [1, 0], [1, 1]], "actions": ["cut", "cut"]}
    last_turn = {"rules": TABLE, "deal": circles, "turns": [{}] * 17 + [cut_twice]}
    hard_deal = {"cards": read_cases("best-games.jsonl")[2]["cards"]}
    sheet = as_sheet(play(1)["turns"])
    one_cell_short = as_grid(
        [{"cells": [[r, c] for r in range(9) for c in range(9) if r + c != 1]}]
    )

    def pupils(**work):
        return [{"id": "x" * 200, **work}] * 300

    yield "scores/batch", "10,000 grids of decimals", {"grids": [[[1.0] * 9] * 9] * 10_000}
    yield "scores/batch", "499,000 empty lists", {"grids": [[]] * 499_000}
    twice = '{"grids":[' + '"ab",' * 999_000 + '{"a":1,"a":1}]}'
    yield "scores/batch", "999,000 texts, then a field given twice", twice
    bad_cells = pupils(turns=[{"cells": [0] * 81, "shade": [0] * 81}] * 18)
    yield "grades", "875,000 cells that are not cells", {"submissions": bad_cells}
    yield "scores/round", "20,000 unknown fields", dict.fromkeys(map(str, range(20_000)), 0)
    yield "placements/list", "the most placements", {"grid": BLANK, "patch": "P3"}
    yield "cuts/list", "a comb, partial cuts", {"patch": comb(0), "cut": "partial"}
    yield "games/replay", "three combs, cut twice", last_turn
    yield "games/hint", "three combs, cut twice", last_turn | {"turns": [{}] * 17}
    yield "games/hint", "combs at the table", {"rules": TABLE, "deal": circles}
    yield "games/hint", "combs for a team", {"rules": EVERYTHING | {"mode": "team"}, "deal": combs}
    for name, record in (
        ("combs at the table", {"rules": TABLE, "deal": circles}),
        ("eighteen combs", {"rules": EVERYTHING, "deal": combs}),
        (
            "every action, rectangles",
            {"rules": EVERYTHING | {"scoring": "rectangle"}, "deal": hard_deal},
        ),
    ):
        yield "games/solve", name, record | {"effort": "thorough"}
    deck = [f"P{2 + index % 23}" for index in range(81)]
    yield "tilings", "81 cards on 9×9", {"region": "/".join(FULL), "patches": deck}
    yield (
        "tilings",
        "40 single cells, 40 dominoes",
        {"region": "/".join(FULL), "patches": ["P1", "P11"] * 40},
    )
    for name, request in (
        ("300 hard grids", {"deal": hard_deal, "submissions": pupils(grid=one_cell_short)}),
        (
            "300 full grids, combs",
            {"rules": EVERYTHING, "deal": combs, "submissions": pupils(grids=[FULL] * 3)},
        ),
        (
            "300 sheets, combs",
            {"rules": TABLE, "deal": circles, "submissions": pupils(sheet=sheet)},
        ),
        (
            "300 games, every turn wrong",
            {
                "rules": EVERYTHING,
                "deal": combs,
                "submissions": pupils(
                    turns=[cut_twice | {"cells": SCATTERED, "shade": SCATTERED[:15]}] * 18
                ),
            },
        ),
    ):
        yield "grades", name, request
    yield "pictures", "a full grid, combs", {"rules": EVERYTHING, "deal": combs, "grid": FULL}
    games = [
        {"id": "x", "turns": play(seed, deal=Deal.from_cards(hard_deal["cards"]))["turns"]}
        for seed in range(300)
    ]
    yield (
        "grades/file?format=html&best_play=true",
        "300 games",
        {"deal": hard_deal, "submissions": games},
    )
    rows = (f"x,{seed},{'/'.join(FULL)}\n" for seed in range(300))
    options = "actions=shade,cut,neighbour,repeat&cut=partial&mode=table&format=html"
    yield (
        f"grades/file?{options}",
        "300 full grids, a deal each",
        "Name,Seed,Grid\n" + "".join(rows),
    )


def slowest_score(service, while_running):
    waits = []
    while not waits or while_running():
        began = time.monotonic()
        assert call(service.port, "/v1/scores/round", {"grid": BLANK}).status == 200
        waits.append(time.monotonic() - began)
        time.sleep(0.02)
    return max(waits)


def put_upon():
    deals = [game["cards"] for game in read_cases("best-games.jsonl")]
    with running_service(workers=None) as service:
        with ExitStack() as stack:
            for index in range(24):
                half = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
                half.sendall(b"POST /v1/scores/round HTTP/1.1\r\nHost: x\r\n")
                half.sendall(
                    b"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{" * (index % 2)
                )
            until = time.monotonic() + 2
            wait = slowest_score(service, lambda: time.monotonic() < until)
        print(f"Slowest score with 24 half-sent requests: {wait * 1000:.0f} ms")

        rules = EVERYTHING | {"scoring": "rectangle"}
        bodies = [
            {"rules": rules, "deal": {"cards": cards}, "effort": "thorough"} for cards in deals
        ]
        with ThreadPoolExecutor(len(bodies)) as pool:
            searches = []
            for body in bodies:  # a moment apart, so that every worker accepts some
                searches.append(pool.submit(call, service.port, "/v1/games/solve", body))
                time.sleep(0.05)
            wait = slowest_score(service, lambda: not all(search.done() for search in searches))
        statuses = [search.result().status for search in searches]
        print(
            f"Slowest score during {len(bodies)} thorough searches: {wait * 1000:.0f} ms. "
            f"{statuses.count(200)} were answered, by {len(service.worker_ids())} workers."
        )


def try_costliest():
    print("\n| route | body | status | seconds | peak MB | slowest score meanwhile, ms |")
    print("|---|---|--:|--:|--:|--:|")
    for route, name, body in costliest_bodies():
        content = body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))
        with running_service() as service, ThreadPoolExecutor(1) as pool:
            (worker,) = service.worker_ids()
            resource.prlimit(worker, resource.RLIMIT_AS, (ADDRESS_SPACE_CAP,) * 2)
            began = time.monotonic()
            answer = pool.submit(call, service.port, f"/v1/{route}", content)
            wait = slowest_score(service, answer.running)
            status, seconds = answer.result().status, time.monotonic() - began
            peak = memory_mb(worker, "VmHWM")
        route = route.partition("?")[0]
        print(f"| `{route}` | {name} | {status} | {seconds:.2f} | {peak:.0f} | {wait * 1000:.0f} |")
        assert status < 500
        assert seconds < SECONDS_CAP


if __name__ == "__main__":
    parts = {"morning": school_morning, "put-upon": put_upon, "costliest": try_costliest}
    for part in sys.argv[1:] or parts:
        parts[part]()

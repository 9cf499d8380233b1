"""Varied request bodies, and wrk to send them on loopback."""

import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

from tests.games import as_grid, play, random_rules

_SCRIPT = """
local requests, turn = {}, 0
function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("(%S+) (.*)")
    local headers = {["Content-Type"] = "application/json"}
    requests[#requests + 1] = body == "" and wrk.format("GET", path)
      or wrk.format("POST", path, headers, body)
  end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
"""


def wrk(url, requests, seconds, connections=16):
    """Sends (path, body) pairs in turn. Returns their rate, their number and how many failed."""
    with tempfile.TemporaryDirectory() as folder:
        script, lines = Path(folder, "send.lua"), Path(folder, "requests")
        script.write_text(_SCRIPT)
        lines.write_text("".join(f"{path} {_compact(body)}\n" for path, body in requests))
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "30s", "-s", script]
        report = subprocess.check_output(["wrk", *options, url, "--", lines], text=True)
    failures = re.findall(r"(?:responses:|connect|read|write|timeout) (\d+)(?=,|\n)", report)
    rate = float(re.search(r"Requests/sec: +(\S+)", report)[1])
    return rate, int(re.search(r"(\d+) requests in", report)[1]), sum(map(int, failures))


def _compact(body):
    return "" if body is None else json.dumps(body, separators=(",", ":"))


def base_games(count):
    return [{name: play(seed)[name] for name in ("deal", "turns")} for seed in range(count)]


def round_grids(games):
    return [as_grid(game["turns"][:end]) for game in games for end in (6, 12, 18)]


def as_numbers(rows):
    return [[int(mark == "#") for mark in row] for row in rows]


def placements(games):
    return [
        {"grid": as_grid(game["turns"][:index]), "patch": card, "cells": turn["cells"]}
        for game in games
        for index, (card, turn) in enumerate(zip(game["deal"]["cards"], game["turns"], strict=True))
        if turn
    ]


def novel_requests(count, seed):
    """Requests that a cache has not seen: random grids, shapes and seeds, on every quick route."""
    chance = random.Random(seed)
    games = [play(seed * 20 + index, random_rules(index)) for index in range(20)]

    def rows(height, width, share):
        return ["".join(".#"[chance.random() < share] for _ in range(width)) for _ in range(height)]

    def one():
        grid, patch = rows(9, 9, 0.5), "/".join(rows(4, 5, 0.8))
        cells = [[chance.randrange(9), chance.randrange(9)] for _ in range(4)]
        cut_twice = {
            "rules": {"actions": ["cut", "repeat"], "cut": "partial"},
            "deal": {"cards": [patch]},
            "turns": [{"cells": cells, "actions": ["cut", "cut"]}],
        }
        sheet = {
            "deal": {"cards": [patch]},
            "submissions": [{"id": "A", "turns": [{"cells": cells}]}],
        }
        if chance.random() < 0.04:  # these two cost as much as all the others together
            return chance.choice([("/v1/games/replay", cut_twice), ("/v1/grades", sheet)])
        return chance.choice(
            [
                ("/v1/scores/round", {"grid": grid, "scoring": "rectangle"}),
                ("/v1/placements/validate", {"grid": grid, "patch": patch, "cells": cells}),
                ("/v1/placements/list", {"grid": grid, "patch": patch}),
                ("/v1/cuts/list", {"patch": patch, "cut": "partial"}),
                ("/v1/deals", {"seed": str(chance.random()), "mode": "table"}),
                ("/v1/games/replay", chance.choice(games)),
                (f"/nowhere/{chance.random()}", None),
            ]
        )

    return [one() for _ in range(count)]


def memory_mb(process_id, field="VmRSS"):
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024

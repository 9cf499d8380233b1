"""A school morning on one worker, and a school's first visit through nginx.

In the morning, an arriving pupil fetches only five of the page's files. The first visit, by 250
pupils at one address, fetches them all.
"""

import asyncio
import gc
import json
import os
import random
import resource
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import quantiles

from bench.traffic import memory_mb
from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import as_json, random_attempt
from tests.games import as_sheet
from tests.servers import first_visit, running_service
from tests.web.server.proxies import as_documented

PUPILS, TEACHERS, CLASS_SIZE, SCHOOL = 2_000, 10, 25, 250
CONNECTIONS_A_BROWSER = 6
ARRIVAL_SECONDS, MOVE_SECONDS, MOVES = 20, 10, 6
SLOWEST_MOVE_SECONDS, STATED_MB = 0.25, 200
TABLE = Rules(mode="table", scoring="rectangle", actions=ACTIONS)


class Connection:
    """Like a browser, it stays open, and sends again if the server had closed it while idle."""

    def __init__(self, port, statuses):
        self.port, self.statuses, self.streams = port, statuses, None

    async def ask(self, path, body=None):
        """The seconds that the answer took."""
        began = time.monotonic()
        while True:
            is_reused = self.streams is not None
            try:
                status = await asyncio.wait_for(self._exchange(path, body), 120)
                break
            except (OSError, asyncio.IncompleteReadError) as error:
                self.close()
                if not is_reused or isinstance(error, TimeoutError):
                    status = type(error).__name__
                    break
        self.statuses[status] += 1
        return time.monotonic() - began

    async def _exchange(self, path, body):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n"
        )
        head += f"Content-Type: application/json\r\nContent-Length: {len(body or b'')}\r\n\r\n"
        writer.write(head.encode() + (body or b""))
        answer = (await reader.readuntil(b"\r\n\r\n")).lower()
        await reader.readexactly(int(answer.partition(b"content-length:")[2].split()[0]))
        return int(answer[9:12])

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


def _moves(number):
    """One class's moves in the middle of its game. A third of the classes play at the table."""
    assignment = Assignment(seed=f"class {number}", rules=Rules() if number % 3 else TABLE)
    turns = as_json(random_attempt(assignment, seed=number))["turns"]
    play = {"assignment": encode_assignment(assignment), "player": "pupil", "with_code": True}
    games = [{"turns": turns[: 7 + at], "sums": [None] * ((7 + at) // 6)} for at in range(MOVES)]
    return [json.dumps(play | {"game": game}).encode() for game in games]


def _pile(number):
    assignment = Assignment(seed=f"pile {number}", rules=TABLE)
    games = [as_json(random_attempt(assignment, seed=seed))["turns"] for seed in range(CLASS_SIZE)]
    pupils = [{"id": f"Pupil {at}", "sheet": as_sheet(turns)} for at, turns in enumerate(games)]
    options = f"format=html&assignment={encode_assignment(assignment)}"
    return f"/v1/grades/file?{options}", json.dumps({"submissions": pupils}).encode()


async def _morning(port, statuses):
    page, *files = first_visit(port, "/play")
    classes = [_moves(number) for number in range(PUPILS // CLASS_SIZE)]
    piles = [_pile(number) for number in range(TEACHERS)]
    chance, arrivals, moves, markings = random.Random(0), [], [], []
    all_connected = asyncio.Barrier(PUPILS + TEACHERS)

    async def pupil(number):
        await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        browser = [Connection(port, statuses) for _ in range(CONNECTIONS_A_BROWSER)]
        arrivals.append(await browser[0].ask(page))
        await asyncio.gather(*map(Connection.ask, browser[1:], files))
        await all_connected.wait()
        due = time.monotonic() - chance.uniform(0, MOVE_SECONDS)
        for move in classes[number // CLASS_SIZE]:
            due += MOVE_SECONDS
            await asyncio.sleep(due - time.monotonic())
            moves.append(await browser[0].ask("/pages/game", move))
        return browser

    async def teacher(number):
        await all_connected.wait()
        await asyncio.sleep(1 + number)
        browser, (path, pile) = Connection(port, statuses), piles[number]
        for options in ("&best_play=true", "", "&language=it"):
            markings.append(await browser.ask(path + options, pile))
            await asyncio.sleep(5)
        return [browser]

    everyone = await asyncio.gather(*map(pupil, range(PUPILS)), *map(teacher, range(TEACHERS)))
    for browser in everyone:
        for connection in browser:
            connection.close()
    return arrivals, moves, markings


async def _first_visits(port, paths, statuses):
    async def fetch(share):
        connection = Connection(port, statuses)
        for path in share:
            await connection.ask(path)
        connection.close()

    shares = [paths[at::CONNECTIONS_A_BROWSER] for at in range(CONNECTIONS_A_BROWSER)]
    await asyncio.gather(*map(fetch, shares * SCHOOL))


def _cpu_seconds(process_id):
    fields = Path(f"/proc/{process_id}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def school_morning():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    gc.disable()  # this process's own pauses would count against the server
    with running_service() as service:
        (worker,) = service.worker_ids()
        statuses, began = Counter(), time.monotonic()
        arrivals, moves, markings = asyncio.run(_morning(service.port, statuses))
        share, peak = _cpu_seconds(worker) / (time.monotonic() - began), memory_mb(worker, "VmHWM")
        percentiles = quantiles(moves, n=100)
        print(
            f"A school morning: {dict(statuses)}. The page took {max(arrivals):.1f} s at most. "
            f"Moves took {percentiles[49]:.3f} s at the "
            f"median, {percentiles[98]:.3f} s at the 99th percentile and {max(moves):.2f} s at "
            f"most; marking {max(markings):.1f} s at most. {share:.0%} of a core, {peak:.0f} MB."
        )

        paths, visits = first_visit(service.port, "/play"), Counter()
        with (
            tempfile.TemporaryDirectory() as folder,
            as_documented(Path(folder), [service.port] * 2) as port,
        ):
            began = time.monotonic()
            asyncio.run(_first_visits(port, paths, visits))
        seconds = time.monotonic() - began
        print(f"{SCHOOL} first visits of {len(paths)} requests: {dict(visits)}, {seconds:.1f} s.")
    gc.enable()
    assert set(statuses) == set(visits) == {200}
    assert percentiles[98] < SLOWEST_MOVE_SECONDS
    assert peak < STATED_MB

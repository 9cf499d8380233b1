"""Costly work waits its turn, is refused only in a flood, and stops when its client leaves."""

import json
import select
import socket
from contextlib import ExitStack
from threading import get_ident

import gevent
import pytest

from patchwork_doodle.serving.lanes import Lane
from tests.server.sockets import SCORE, answer_on, connect, post
from tests.servers import call, wait_until

FULL = ["#" * 9] * 9
EVERYTHING = {"actions": ["shade", "cut", "neighbour", "repeat"], "cut": "partial"}
DECK = [f"P{number}" for number in range(2, 20)]
SHORT_SEARCH = ("/v1/tilings", {"region": "##/##", "patches": ["P11"] * 2})
LONG_WORK = {
    "solve": (
        "/v1/games/solve",
        {
            "rules": EVERYTHING | {"scoring": "rectangle"},
            "deal": {"cards": DECK},
            "effort": "thorough",
        },
    ),
    "tilings": ("/v1/tilings", {"region": "/".join(FULL), "patches": ["P1", "P11"] * 40}),
    "file": (
        "/v1/grades/file?actions=shade,cut,neighbour,repeat&cut=partial&mode=table",
        "Name,Seed,Grid\n" + "".join(f"x,{seed},{'/'.join(FULL)}\n" for seed in range(300)),
    ),
}


def logged_status(service, request_id):
    wait_until(lambda: f'"{request_id}"' in service.log)
    (line,) = (line for line in service.log.splitlines() if f'"{request_id}"' in line)
    return json.loads(line)["status"]


def test_a_flood_is_refused_while_its_first_wait_and_scores_go_on(server):
    with ExitStack() as stack:
        searches = [stack.enter_context(connect(server)) for _ in range(1 + 32 + 2)]
        for connection in searches:
            connection.sendall(post(*LONG_WORK["tilings"]))
        wait_until(lambda: len(select.select(searches, [], [], 0)[0]) >= 2)
        answered = select.select(searches, [], [], 0)[0]
        assert call(server.port, *SCORE).status == 200
        refusals = [answer_on(connection) for connection in answered]
    assert [(each.status, each.getheader("Retry-After")) for each in refusals] == [(503, "2")] * 2
    wait_until(lambda: call(server.port, *SHORT_SEARCH).status == 200)


@pytest.mark.parametrize("name", LONG_WORK)
def test_work_stops_when_its_client_leaves(server, name):
    with connect(server) as leaving:
        leaving.sendall(post(*LONG_WORK[name], f"left-{name}"))
    assert logged_status(server, f"left-{name}") == 408


def test_a_job_waits_behind_a_long_one_even_if_its_client_only_listens(server):
    with connect(server) as long, connect(server) as listening:
        long.sendall(post(*LONG_WORK["tilings"]))
        assert call(server.port, *SCORE).status == 200
        listening.sendall(post(*SHORT_SEARCH))
        listening.shutdown(socket.SHUT_WR)
        assert listening.recv(99, socket.MSG_PEEK) == b"HTTP/1."  # it has waited, and was noticed
        long.close()
        answer = answer_on(listening)
    assert (answer.status, json.loads(answer.content)["complete"]) == (200, True)


def test_work_that_asks_for_another_lane_stays_in_its_thread_and_leaves_that_lane_usable():
    """The spec is built in one lane, from examples that ask for another."""
    outer, inner = (Lane(running=1, waiting=0, patience=1) for _ in range(2))

    def threads():
        return *outer.run(lambda: (get_ident(), inner.run(get_ident))), inner.run(get_ident)

    asking, asked, afterwards = gevent.spawn(threads).get()
    assert asking == asked
    assert len({asked, afterwards, get_ident()}) == 3

"""Costly work waits its turn, and is refused only in a flood."""

import json
import os
import select
import signal
import socket
from contextlib import ExitStack
from threading import Event, get_ident

import gevent
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.web.server.lanes import Lane
from tests.servers import call, running_service, wait_until
from tests.web.server.sockets import SCORE, answer_on, connect, post

FULL = ["#" * 9] * 9
SHORT_SEARCH = ("/v1/tilings", {"region": "##/##", "patches": ["P11"] * 2})
LONG_SEARCH = ("/v1/tilings", {"region": "/".join(FULL), "patches": ["P1", "P11"] * 40})


def test_a_flood_is_refused_while_its_first_wait_and_scores_go_on(command):
    with running_service(command=command) as service, ExitStack() as stack:
        stack.callback(os.killpg, service.process.pid, signal.SIGKILL)  # it has minutes of work
        searches = [stack.enter_context(connect(service)) for _ in range(1 + 32 + 2)]
        for connection in searches:
            connection.sendall(post(*LONG_SEARCH))
        wait_until(lambda: len(select.select(searches, [], [], 0)[0]) >= 2)
        answered = select.select(searches, [], [], 0)[0]
        assert call(service.port, *SCORE).status == 200
        refusals = [answer_on(connection) for connection in answered]
    assert [(each.status, each.getheader("Retry-After")) for each in refusals] == [(503, "2")] * 2


def test_a_client_that_has_closed_its_sending_side_still_gets_its_answer(server):
    with connect(server) as listening:
        listening.sendall(post(*SHORT_SEARCH))
        listening.shutdown(socket.SHUT_WR)
        answer = answer_on(listening)
    assert (answer.status, json.loads(answer.content)["complete"]) == (200, True)


def test_jobs_run_in_order_of_arrival():
    lane, done = Lane(running=1, waiting=9, patience=60), []
    gevent.joinall([gevent.spawn(lane.run, done.append, job) for job in range(10)])
    assert done == list(range(10))


def test_a_job_that_waits_too_long_is_refused_and_gives_up_its_place():
    lane, release = Lane(running=1, waiting=1, patience=0.01), Event()

    def ask():
        try:
            return lane.run(str, "done")
        except ServiceUnavailable:
            return "refused"

    first = gevent.spawn(lane.run, release.wait, 60)
    assert gevent.spawn(ask).get() == "refused"
    release.set()
    assert first.get()
    assert gevent.spawn(ask).get() == "done"


def test_work_that_asks_for_another_lane_stays_in_its_thread_and_leaves_that_lane_usable():
    """The spec is built in one lane, from examples that ask for another."""
    outer, inner = (Lane(running=1, waiting=0, patience=1) for _ in range(2))

    def threads():
        return *outer.run(lambda: (get_ident(), inner.run(get_ident))), inner.run(get_ident)

    asking, asked, afterwards = gevent.spawn(threads).get()
    assert asking == asked
    assert len({asked, afterwards, get_ident()}) == 3

"""Clients that idle, stall, drip or do not read, and a log that cannot be written."""

import os
import resource
import select
import socket
from contextlib import ExitStack

import pytest

from patchwork_doodle.server.clients import MAX_CONNECTIONS
from tests.commands import after
from tests.server.sockets import HEAD, HEALTH, SCORE, answer_on, connect, is_closed, post
from tests.servers import SERVE, call, running_service, wait_until


def test_past_the_most_connections_the_longest_idle_give_way(server):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with ExitStack() as stack:
        idle = []
        for _ in range(MAX_CONNECTIONS // 100 + 1):
            idle += [stack.enter_context(connect(server)) for _ in range(100)]
            idle[0].sendall(HEALTH)  # the oldest connection, but never the longest idle
            assert answer_on(idle[0]).status == 200
        assert call(server.port, *SCORE).status == 200
        wait_until(lambda: all(map(is_closed, idle[1:101])))
        assert not any(map(is_closed, [idle[0], *idle[110:]]))


def test_a_worker_with_few_files_still_answers_everyone():
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 256))"
    with running_service(command=after(few_files, SERVE)) as service, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(connect(service))
        assert call(service.port, *SCORE).status == 200
        assert '"error"' not in service.log


@pytest.mark.parametrize(
    "half",
    [
        HEAD + b"Content-Length: 250001\r\n\r\n" + b" " * 250_000,
        HEAD + (b"X-Padding: " + b"x" * 8000 + b"\r\n") * 31,
    ],
    ids=["a body", "a head"],
)
def test_half_sent_requests_are_bounded_together(server, half):
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(server)) for _ in range(100)]
        for connection in stalled:
            connection.sendall(half)
        wait_until(lambda: sum(map(is_closed, stalled)) >= 100 - 20 * 2**20 // len(half))
        assert sum(map(is_closed, stalled)) < 25
        assert call(server.port, *SCORE).status == 200


def test_unread_answers_are_bounded_together(command):
    large_answers = (
        "import patchwork_doodle.serving.metrics as metrics\nmetrics.scrape = lambda: bytes(8**8)"
    )
    with running_service(command=after(large_answers, command)) as service:
        with connect(service) as first, connect(service) as second:
            for connection in (first, second):
                connection.sendall(HEALTH.replace(b"healthz", b"metrics"))
                assert select.select([connection], [], [], 60)[0]
            assert len(answer_on(second).content) == 8**8
            wait_until(lambda: is_closed(first))
        assert '"error"' not in service.log


def test_a_dripped_body_has_a_deadline(command):
    sooner = "import patchwork_doodle.serving.exchange as exchange\nexchange.BODY_SECONDS = 0.3"
    with running_service(command=after(sooner, command)) as service, connect(service) as dripping:
        dripping.sendall(HEAD + b"Content-Length: 999\r\n\r\n")
        for _ in range(998):
            if select.select([dripping], [], [], 0.05)[0]:
                break
            dripping.sendall(b" ")
        assert answer_on(dripping).status == 408


def test_a_large_head_is_answered_but_not_kept(server):
    with connect(server) as connection:
        connection.sendall(HEALTH[:-2] + (b"X-Padding: " + b"x" * 8000 + b"\r\n") * 9 + b"\r\n")
        answer = answer_on(connection)
    assert (answer.status, answer.getheader("Connection")) == (200, "close")


def test_requests_sent_together_are_answered_in_order(server):
    with connect(server) as connection:
        connection.sendall(post("/v1/nowhere", "an unread body") + post(*SCORE) + HEALTH)
        connection.shutdown(socket.SHUT_WR)
        answers = b"".join(iter(lambda: connection.recv(4096), b"")).split(b"HTTP/1.1 ")
    assert [answer[:3] for answer in answers[1:]] == [b"404", b"200", b"200"]


BROKEN_LOGS = {
    "a full disk": "os.dup2(os.open('/dev/full', os.O_WRONLY), 2)",
    "a reader that has gone": "out, into = os.pipe(); os.close(out); os.dup2(into, 2)",
    "a reader that has stopped": "out, into = os.pipe(); os.dup2(into, 2)\n"
    "for _ in range(15): os.write(2, bytes(4096))",
}


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs Linux")
@pytest.mark.parametrize("log", BROKEN_LOGS)
def test_a_log_that_cannot_be_written_fails_no_request(log):
    with running_service(command=after(f"import os; {BROKEN_LOGS[log]}", SERVE)) as service:
        assert {call(service.port, *SCORE).status for _ in range(40)} == {200}

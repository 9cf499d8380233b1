"""Clients that idle, stall, drip or do not read."""

import resource
import select
import socket
from contextlib import ExitStack

import pytest

from tests.commands import after, with_limits
from tests.servers import SERVE, call, running_service, wait_until
from tests.web.server.sockets import HEAD, HEALTH, SCORE, answer_on, connect, is_closed, post

LARGE_ANSWER = 8**8


@pytest.fixture(scope="module")
def impatient(command):
    """A server with short deadlines, whose /metrics is very large."""
    command = with_limits(command, "connections", IDLE_SECONDS=1)
    command = with_limits(command, "exchange", BODY_SECONDS=0.3)
    large = f"metrics.scrape = lambda: bytes({LARGE_ANSWER})"
    command = after(f"from patchwork_doodle.web.server import metrics; {large}", command)
    with running_service(command=command) as service:
        yield service
        assert '"error"' not in service.log


def test_a_newcomer_is_answered_beside_two_thousand_idle_connections(server):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(server)) for _ in range(2000)]
        assert call(server.port, *SCORE).status == 200
        assert not any(map(is_closed, idle))


def test_a_worker_takes_more_files_than_the_system_starts_it_with():
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 512))"
    with running_service(command=after(few_files, SERVE)) as service, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(connect(service))
        assert call(service.port, *SCORE).status == 200
        assert '"error"' not in service.log


def test_a_crowded_worker_keeps_no_more_connections_alive(command):
    with (
        running_service(
            command=with_limits(command, "connections", MAX_CONNECTIONS=100)
        ) as service,
        ExitStack() as stack,
    ):
        kept = []
        for _ in range(150):
            connection = stack.enter_context(connect(service))
            connection.sendall(HEALTH)
            kept.append(not answer_on(connection).will_close)
    assert kept[0]
    assert sum(kept) <= 30


def test_idle_connections_and_half_sent_heads_are_closed(impatient):
    with ExitStack() as stack:
        stalled = []
        for sent in (b"", b"GET /hea", HEAD, HEALTH):
            stalled.append(stack.enter_context(connect(impatient)))
            stalled[-1].sendall(sent)
        wait_until(lambda: all(map(is_closed, stalled)))


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 99\r\n\r\n{",
        b"Content-Length: 99999\r\n\r\n{",
        b"Transfer-Encoding: chunked\r\n\r\n1\r\n{",
    ],
    ids=["small", "large", "chunked"],
)
def test_a_stalled_body_times_out(impatient, start):
    with connect(impatient) as stalled:
        stalled.sendall(HEAD + start)
        assert answer_on(stalled).status == 408
        wait_until(lambda: is_closed(stalled))


def test_a_dripped_body_has_a_deadline(impatient):
    with connect(impatient) as dripping:
        dripping.sendall(HEAD + b"Content-Length: 999\r\n\r\n")
        for _ in range(998):
            if select.select([dripping], [], [], 0.05)[0]:
                break
            dripping.sendall(b" ")
        assert answer_on(dripping).status == 408


def test_an_answer_that_is_not_read_is_given_up(impatient):
    with connect(impatient) as deaf:
        deaf.sendall(HEALTH.replace(b"healthz", b"metrics"))
        assert select.select([deaf], [], [], 60)[0]
        for _ in range(2):  # by now the server has waited twice as long as it allows
            with connect(impatient) as clock:
                assert clock.recv(1) == b""
        assert sum(map(len, iter(lambda: deaf.recv(2**20), b""))) < LARGE_ANSWER


def test_requests_sent_together_are_answered_in_order(server):
    with connect(server) as connection:
        connection.sendall(post("/v1/nowhere", "an unread body") + post(*SCORE) + HEALTH)
        connection.shutdown(socket.SHUT_WR)
        answers = b"".join(iter(lambda: connection.recv(4096), b"")).split(b"HTTP/1.1 ")
    assert [answer[:3] for answer in answers[1:]] == [b"404", b"200", b"200"]

"""The real server, on loopback. Times are in bench/load.py; here only the behaviour."""

import http.client
import json
import os
import select
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.commands import with_its_drain_held, with_limits
from tests.games import BLANK
from tests.servers import SERVE, call, is_listening, running_service, wait_until
from tests.web.server.sockets import HEAD, HEALTH, SCORE, connect


def test_half_sent_requests_keep_nobody_waiting(server):
    with ExitStack() as stack:
        for index in range(24):
            half = HEAD + (b"Content-Length: 99\r\n\r\n{" if index % 2 else b"")
            stack.enter_context(connect(server)).sendall(half)
        assert call(server.port, *SCORE).status == 200


def test_a_burst_of_small_jobs_is_not_refused(server):
    body = {"deal": {"cards": ["P1"]}, "submissions": [{"id": "Pupil", "grid": BLANK}]}
    with ThreadPoolExecutor(30) as pool:
        answers = pool.map(lambda _: call(server.port, "/v1/grades", body), range(90))
    assert {answer.status for answer in answers} == {200}


def test_large_bodies_are_bounded_together_and_let_go_when_they_end(server):
    large = json.dumps({"grids": []}).encode().ljust(7_000_000)
    head = HEAD.replace(b"round", b"batch") + b"Content-Length: 8000000\r\n\r\n"
    with ExitStack() as stack:
        senders = [stack.enter_context(connect(server)) for _ in range(5)]
        for sender in senders:
            sender.sendall(head + large)
        answered, _, _ = select.select(senders, [], [], 60)
        assert answered[0].recv(12) == b"HTTP/1.1 503"
        assert call(server.port, *SCORE).status == 200
    wait_until(lambda: call(server.port, "/v1/scores/batch", large).status == 200)
    assert {call(server.port, "/v1/scores/batch", large).status for _ in range(6)} == {200}


@pytest.mark.parametrize("headers", [{}, {"Connection": "close"}])
def test_the_sender_of_an_oversized_body_hears_the_refusal(server, headers):
    assert call(server.port, SCORE[0], b" " * 5_000_000, headers).status == 413
    assert call(server.port, SCORE[0], iter([b" " * 100_000] * 30), headers).status == 413


def test_a_chunked_body_is_read(server):
    assert (
        call(server.port, SCORE[0], iter([b'{"grid":', json.dumps(BLANK).encode(), b"}"])).status
        == 200
    )


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"Alunna Segreta\r\n\r\n",
        pytest.param(b"GET /?" + b"Segreta" * 1170 + b" HTTP/1.1\r\n\r\n", id="a long line"),
        HEAD + b"Content-Length: Alunna Segreta\r\n\r\n",
        HEAD + b"Transfer-Encoding: chunked\r\n\r\nAlunna Segreta\r\n",
    ],
)
def test_broken_http_gets_a_problem_and_is_not_quoted_in_the_log(server, request_bytes):
    with connect(server) as connection:
        connection.sendall(request_bytes)
        with closing(http.client.HTTPResponse(connection)) as response:
            response.begin()
            assert json.load(response)["status"] == response.status == 400
    assert "Segreta" not in server.log


def test_a_stop_drains_then_finishes_what_is_under_way_but_waits_for_no_silence(command, tmp_path):
    content = json.dumps(SCORE[1]).encode()
    command = with_limits(command, "connections", LAST_REQUEST_SECONDS=0)
    command = with_its_drain_held(command, hold := tmp_path / "hold")
    with (
        running_service({"PATCHWORK_DRAIN_SECONDS": "2"}, command=command) as service,
        connect(service) as slow,
        connect(service) as silent,
    ):
        slow.sendall(HEAD + b"Content-Length: %d\r\n\r\n" % len(content))
        service.process.terminate()
        wait_until(lambda: call(service.port, "/readyz").status == 503)
        draining = call(service.port, *SCORE)
        assert (draining.status, draining.getheader("Connection")) == (200, "close")
        began = time.monotonic()
        hold.unlink()
        wait_until(lambda: not is_listening(service.port))
        assert time.monotonic() - began > 1.9
        time.sleep(0.3)
        slow.sendall(content)
        assert slow.recv(15) == b"HTTP/1.1 200 OK"
        assert service.process.wait(20) == 0  # sooner than a stuck worker would be killed
        assert silent.recv(1) == b""
        assert "error" not in {json.loads(line)["level"] for line in service.log.splitlines()}


def test_a_stop_hears_a_request_that_comes_after_the_port_has_closed(command):
    command = with_limits(command, "connections", LAST_REQUEST_SECONDS=60)
    with running_service({"PATCHWORK_DRAIN_SECONDS": "0"}, command=command) as service:
        with connect(service) as late:
            assert call(service.port, *SCORE).status == 200  # so `late` has been accepted
            service.process.terminate()
            wait_until(lambda: not is_listening(service.port))
            late.sendall(HEALTH)
            assert late.recv(15) == b"HTTP/1.1 200 OK"
        assert service.process.wait(20) == 0


def test_a_bad_setting_stops_the_start_in_one_line():
    environment = os.environ | {"PATCHWORK_PROXY_COUNT": "two"}
    result = subprocess.run(SERVE, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert (
        result.stderr
        == "Error: PATCHWORK_PROXY_COUNT must be a whole number from 0 to 5, not 'two'.\n"
    )

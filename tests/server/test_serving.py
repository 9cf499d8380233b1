"""The real server, on loopback. Times are in bench/load.py; here only the behaviour."""

import http.client
import json
import os
import re
import select
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from patchwork_doodle.settings import Settings
from tests.commands import with_its_stop_held
from tests.games import BLANK
from tests.server.sockets import HEAD, HEALTH, SCORE, connect
from tests.servers import SERVE, call, is_listening, running_service, wait_until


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


def test_logs_are_json_with_a_request_id_and_nothing_of_the_request(server):
    body = {"submissions": [{"id": "Alunna Segreta", "grid": ["#########"] * 9}]}
    given = call(server.port, "/v1/grades?Segreta", body, {"X-Request-ID": "from-the-proxy"})
    assert call(server.port, "/v1/grades", body | {"Segreta": 1}).status == 422
    replaced = call(server.port, "/Segreta", headers={"X-Request-ID": "Alunna Segreta"})
    entries = {line.get("request_id"): line for line in map(json.loads, server.log.splitlines())}
    assert given.getheader("X-Request-ID") == "from-the-proxy"
    assert entries["from-the-proxy"]["route"] == "/v1/grades"
    assert entries[replaced.getheader("X-Request-ID")]["status"] == 404
    assert not re.search("Segreta|###", server.log)


def test_a_killed_worker_is_replaced_and_metrics_count_every_worker():
    with running_service(workers=2) as service:
        for _ in range(2):
            assert {call(service.port, *SCORE).status for _ in range(20)} == {200}
            wait_until(lambda: len(service.worker_ids()) == 2)
            killed = set(service.worker_ids())
            for worker in killed:
                os.kill(worker, signal.SIGKILL)
            wait_until(lambda killed=killed: len(set(service.worker_ids()) - killed) == 2)
        call(service.port, "/some/made/up/path")
        metrics = call(service.port, "/metrics").text
    assert 'requests_total{method="POST",route="/v1/scores/round",status="200"} 40.0' in metrics
    assert "made" not in metrics


def test_a_stop_first_refuses_readiness_and_finishes_what_is_under_way(command, tmp_path):
    content = json.dumps(SCORE[1]).encode()
    command = with_its_stop_held(command, hold := tmp_path / "hold")
    with (
        running_service({"PATCHWORK_DRAIN_SECONDS": "2"}, command=command) as service,
        connect(service) as slow,
    ):
        slow.sendall(HEAD + b"Content-Length: %d\r\n\r\n" % len(content))
        service.process.terminate()
        wait_until(lambda: call(service.port, "/readyz").status == 503)
        assert call(service.port, *SCORE).status == 200
        hold.unlink()
        wait_until(lambda: not is_listening(service.port))
        slow.sendall(content)
        assert slow.recv(15) == b"HTTP/1.1 200 OK"
        assert service.process.wait(30) == 0


def test_a_stop_answers_those_still_waiting_to_be_accepted(tmp_path):
    command = with_its_stop_held(SERVE, hold := tmp_path / "hold")
    with running_service(command=command) as service, ExitStack() as stack:
        (worker,) = service.worker_ids()
        service.process.terminate()
        wait_until(lambda: call(service.port, "/readyz").status == 503)
        os.kill(worker, signal.SIGSTOP)
        hold.unlink()
        waiting = [stack.enter_context(connect(service)) for _ in range(20)]
        for connection in waiting:
            connection.sendall(HEALTH)
        time.sleep(Settings().drain_seconds)  # it wakes with the drain over, and a queue
        os.kill(worker, signal.SIGCONT)
        assert {connection.recv(15) for connection in waiting} == {b"HTTP/1.1 200 OK"}
        assert service.process.wait(30) == 0
        assert "error" not in {json.loads(line)["level"] for line in service.log.splitlines()}


def test_a_stop_hears_a_request_that_comes_late_but_does_not_wait_for_silence(command, tmp_path):
    command = with_its_stop_held(
        command, hold := tmp_path / "hold", at=Settings().drain_seconds + 1
    )
    with (
        running_service(command=command) as service,
        connect(service) as late,
        connect(service) as silent,
    ):
        service.process.terminate()
        wait_until(lambda: not is_listening(service.port))
        time.sleep(0.3)
        late.sendall(HEALTH)
        assert late.recv(15) == b"HTTP/1.1 200 OK"
        hold.unlink()
        assert service.process.wait(20) == 0  # sooner than a stuck worker would be killed
        assert silent.recv(1) == b""


def test_a_bad_setting_stops_the_start_in_one_line():
    environment = os.environ | {"PATCHWORK_PROXY_COUNT": "two"}
    result = subprocess.run(SERVE, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert (
        result.stderr
        == "Error: PATCHWORK_PROXY_COUNT must be a whole number from 0 to 5, not 'two'.\n"
    )


def test_the_metrics_have_one_spelling_for_a_proxy_to_keep_in(server):
    paths = ("/metrics", "/metrics?name=a%20b", "/%6Detrics", "//metrics", "/x/../metrics")
    assert [call(server.port, path).status for path in paths] == [200, 200, 404, 404, 404]

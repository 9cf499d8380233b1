"""Replicas behind a real nginx."""

import json
import os
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Barrier, Event

import pytest

from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.class_files.limits import MAX_FILE_BYTES
from tests.commands import with_its_drain_held
from tests.games import BLANK
from tests.servers import SERVE, call, first_visit, is_listening, running_service, wait_until
from tests.web.server.proxies import NGINX, as_a_gateway, as_documented, out_of_the_gateway

SCORE = "/v1/scores/round"
PUPILS = 30
CLIENTS = 8
MOST_REQUESTS = 200_000

pytestmark = pytest.mark.skipif(
    not NGINX and "CI" not in os.environ, reason="nginx is not installed"
)


@contextmanager
def load_on(port):
    """Ask for scores until the block ends. Yields their statuses, and `replace`."""
    statuses, done, is_easing_off = [], Event(), Event()

    def keep_asking():
        while not done.is_set() and len(statuses) < MOST_REQUESTS:
            statuses.append(call(port, SCORE, {"grid": BLANK}).status)
            if is_easing_off.is_set():
                time.sleep(0.1)

    @contextmanager
    def replace(old):
        """For a replica that is stopping. The clients ease off while its port is closed."""
        wait_until(lambda: not is_listening(old.port))
        is_easing_off.set()
        assert old.process.wait(60) == 0
        with running_service(port=old.port) as new:
            is_easing_off.clear()
            yield new

    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(keep_asking) for _ in range(CLIENTS)]
        try:
            yield statuses, replace
        finally:
            done.set()
        for client in clients:
            client.result()


def wait_for_traffic(replica):
    wait_until(lambda: SCORE in replica.log)


def test_a_rolling_restart_under_load_loses_no_request(tmp_path):
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_service()) for _ in range(2)]
        port = stack.enter_context(as_documented(tmp_path, [each.port for each in replicas]))
        with load_on(port) as (statuses, replace):
            for old in replicas:
                wait_for_traffic(old)
                old.process.terminate()
                wait_for_traffic(stack.enter_context(replace(old)))
    assert set(statuses) == {200}, Counter(statuses)


def test_a_rolling_restart_behind_a_gateway_loses_no_request(tmp_path):
    holds = [tmp_path / f"hold-{number}" for number in range(2)]
    commands = [with_its_drain_held(SERVE, hold) for hold in holds]
    with ExitStack() as stack:
        replicas = [stack.enter_context(running_service(command=each)) for each in commands]
        ports = [each.port for each in replicas]
        port = stack.enter_context(as_a_gateway(tmp_path, ports))
        with load_on(port) as (statuses, replace):
            for old, hold in zip(replicas, holds, strict=True):
                wait_for_traffic(old)
                old.process.terminate()
                wait_until(lambda old=old: call(old.port, "/readyz").status == 503)
                with out_of_the_gateway(tmp_path, old.port):
                    hold.unlink()
                    new = stack.enter_context(replace(old))
                wait_for_traffic(new)
    assert set(statuses) == {200}, Counter(statuses)


def test_the_recipe_sends_a_request_again_when_its_replica_hangs_up(tmp_path, service):
    with (
        socket.create_server(("127.0.0.1", 0)) as dying,
        as_documented(tmp_path, [dying.getsockname()[1], service.port]) as port,
        ThreadPoolExecutor(1) as pool,
    ):
        answer = pool.submit(call, port, SCORE, {"grid": BLANK})
        dying.settimeout(60)
        with dying.accept()[0] as connection:
            assert connection.recv(4) == b"POST"
        assert answer.result().status == 200


def test_the_recipe_keeps_the_largest_class_file_off_the_disk(tmp_path, service):
    upload = json.dumps({"submissions": [{"id": "Pupil A", "grid": BLANK}]}).ljust(MAX_FILE_BYTES)
    with as_documented(tmp_path, [service.port] * 2) as port:
        answer = call(port, "/v1/grades/file", upload)
    assert answer.status == 200
    assert "temporary file" not in (tmp_path / "nginx.log").read_text()


def test_the_recipe_keeps_the_metrics_in(tmp_path, service):
    with as_documented(tmp_path, [service.port] * 2) as port:
        assert [call(port, path).status for path in ("/healthz", "/metrics")] == [200, 404]


@pytest.mark.parametrize("through", ["nginx", "no proxy"])
def test_thirty_pupils_start_and_finish_together_and_none_is_refused(tmp_path, service, through):
    code = encode_assignment(Assignment(seed="3B", own_deals=True, hints=True))
    pages = [(path, None) for path in first_visit(service.port, f"/play?a={code}")]
    together = Barrier(PUPILS, timeout=120)

    def pupil(port, number):
        start = {"assignment": code, "player": f"pupil {number}", "game": {"turns": []}}
        end = start | {"game": {"turns": [{}] * 18, "sums": [None] * 5}}
        statuses = []
        for requests in (
            [*pages, ("/pages/game", start)],
            [("/pages/hint", start)],
            [("/pages/game", end), ("/pages/result", end)],
        ):
            together.wait()
            statuses += [call(port, *request).status for request in requests]
        return statuses

    with ExitStack() as stack:
        port = service.port
        if through == "nginx":
            port = stack.enter_context(as_documented(tmp_path, [port] * 2))
        with ThreadPoolExecutor(PUPILS) as pool:
            results = list(pool.map(pupil, [port] * PUPILS, range(PUPILS)))
    assert {status for statuses in results for status in statuses} == {200}

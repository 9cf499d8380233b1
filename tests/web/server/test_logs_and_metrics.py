"""Logs hold only JSON and nothing of a request. Neither they nor the metrics stop an answer."""

import json
import os
import re
import signal
from collections import Counter

import pytest
from prometheus_client.parser import text_string_to_metric_families

from patchwork_doodle.web.server import metrics
from tests.commands import after
from tests.servers import SERVE, call, running_service, wait_until
from tests.web.server.sockets import SCORE

NOISY_LIBRARIES = """
import gevent, logging, os, sys, warnings
from patchwork_doodle.web.server import metrics

def fail():
    raise ValueError("Segreta")

def scrape():
    for file in (1, 2):
        os.write(file, b"libpng warning: Segreta\\n")
    print("Segreta", flush=True)
    warnings.warn("Segreta")
    logging.getLogger("PIL").debug("Segreta")
    logging.getLogger("PIL").warning("%d", "a line that cannot be formatted")
    gevent.spawn(fail).join()
    return b""

metrics.scrape = scrape
"""
BROKEN_LOGS = {
    "a full disk": "os.dup2(os.open('/dev/full', os.O_WRONLY), 2)",
    "a reader that has gone": "out, into = os.pipe(); os.close(out); os.dup2(into, 2)",
    "a reader that has stopped": "out, into = os.pipe(); os.dup2(into, 2)\n"
    "for _ in range(15): os.write(2, bytes(4096))",
}

needs_linux = pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs Linux")


def samples(text, route):
    found = Counter()
    for family in text_string_to_metric_families(text):
        for name, labels, value, *_ in family.samples:
            if labels["route"] == route:
                found[name.rpartition("_")[2], labels.get("le") or labels.get("status")] += value
    return found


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


def test_libraries_print_nothing_into_the_log_but_an_uncaught_error_is_logged(command):
    noisy = after(NOISY_LIBRARIES, command)
    with running_service({"PATCHWORK_LOG_LEVEL": "debug"}, command=noisy) as service:
        assert call(service.port, "/metrics").status == 200
        log = service.log
    assert "ValueError" in {json.loads(line).get("exception") for line in log.splitlines()}
    assert "Segreta" not in log


@needs_linux
@pytest.mark.parametrize("log", BROKEN_LOGS)
def test_a_log_that_cannot_be_written_fails_no_request(log):
    with running_service(command=after(f"import os; {BROKEN_LOGS[log]}", SERVE)) as service:
        assert {call(service.port, *SCORE).status for _ in range(40)} == {200}


@needs_linux
def test_with_no_temp_folder_killed_workers_are_replaced_and_metrics_count_them_all(tmp_path):
    gone = f"import tempfile; tempfile.tempdir = {str(tmp_path / 'gone')!r}"
    with running_service(workers=2, command=after(gone, SERVE)) as service:
        for _ in range(2):
            assert {call(service.port, *SCORE).status for _ in range(20)} == {200}
            wait_until(lambda: len(service.worker_ids()) == 2)
            killed = set(service.worker_ids())
            for worker in killed:
                os.kill(worker, signal.SIGKILL)
            wait_until(lambda killed=killed: len(set(service.worker_ids()) - killed) == 2)
        call(service.port, "/some/made/up/path")
        text = call(service.port, "/metrics").text
    assert 'requests_total{method="POST",route="/v1/scores/round",status="200"} 40.0' in text
    assert "made" not in text


def test_a_scrape_adds_up_the_workers_and_each_bucket_holds_those_below_it():
    for table, status, seconds in [(1, 200, 0.001), (1, 200, 0.25), (0, 422, 0.5), (0, 200, 99)]:
        metrics.use_table(table)
        metrics.record("GET", "/added/up", status, seconds)
    found = samples(metrics.scrape().decode(), "/added/up")
    assert (found["total", "200"], found["total", "422"]) == (3, 1)
    assert [found["bucket", le] for le in ("0.001", "0.1", "0.5", "30.0", "+Inf")] == [
        1,
        1,
        3,
        3,
        4,
    ]
    assert (found["count", None], found["sum", None]) == (4, pytest.approx(99.751))


def test_the_metrics_have_one_spelling_for_a_proxy_to_keep_in(server):
    paths = ("/metrics", "/metrics?name=a%20b", "/%6Detrics", "//metrics", "/x/../metrics")
    assert [call(server.port, path).status for path in paths] == [200, 200, 404, 404, 404]

"""Two replicas behind a real nginx, which has the limits and retries of the shipped Ingress."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Barrier, Event

import pytest
import yaml

from patchwork_doodle.formats.assignments import Assignment, encode_assignment
from tests.games import BLANK
from tests.servers import call, free_port, is_listening, running_service, wait_until

ROOT = Path(__file__).parents[2]
NGINX = shutil.which("nginx")
PUPILS = 30
MOST_REQUESTS = 50_000

pytestmark = pytest.mark.skipif(
    not NGINX and "CI" not in os.environ, reason="nginx is not installed"
)

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ worker_connections 2048; }}
http {{
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
  scgi_temp_path tmp; uwsgi_temp_path tmp;
  limit_req_zone $binary_remote_addr zone=rate:1m rate={limit-rps}r/s;
  limit_conn_zone $binary_remote_addr zone=open:1m;
  upstream replicas {{ {servers} keepalive 32; }}
  server {{
    listen 127.0.0.1:{port};
    location / {{
      {limits}
      proxy_pass http://replicas;
      proxy_http_version 1.1;
      proxy_set_header Connection "";
      proxy_request_buffering {proxy-request-buffering};
      proxy_buffering {proxy-buffering};
      proxy_next_upstream {proxy-next-upstream};
    }}
  }}
}}
"""


@contextmanager
def nginx(folder, replica_ports, *, limited):
    ingress = yaml.safe_load((ROOT / "k8s/overlays/production/ingress.yaml").read_text())
    given = {
        key.partition("/")[2]: text for key, text in ingress["metadata"]["annotations"].items()
    }
    burst = int(given["limit-rps"]) * int(given["limit-burst-multiplier"])
    limits = (
        f"limit_req zone=rate burst={burst} nodelay; limit_conn open {given['limit-connections']};"
    )
    servers = "".join(f"server 127.0.0.1:{port} max_fails=0; " for port in replica_ports)
    port = free_port()
    (folder / "nginx.conf").write_text(
        CONFIGURATION.format(**given, servers=servers, port=port, limits=limits * limited)
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield port
        finally:
            process.terminate()


def test_a_rolling_restart_under_load_loses_no_request(tmp_path):
    statuses, done = [], Event()

    def keep_asking(port):
        while not done.is_set() and len(statuses) < MOST_REQUESTS:
            statuses.append(call(port, "/v1/scores/round", {"grid": BLANK}).status)

    with ExitStack() as stack:
        replicas = [stack.enter_context(running_service()) for _ in range(2)]
        port = stack.enter_context(nginx(tmp_path, [each.port for each in replicas], limited=False))
        pool = stack.enter_context(ThreadPoolExecutor(8))
        stack.callback(done.set)
        load = [pool.submit(keep_asking, port) for _ in range(8)]
        for old in replicas:
            wait_until(lambda old=old: "/v1/scores/round" in old.log)
            old.process.terminate()
            assert old.process.wait(60) == 0
            new = stack.enter_context(running_service(port=old.port))
            wait_until(lambda new=new: "/v1/scores/round" in new.log)
        done.set()
        for client in load:
            client.result()
    assert set(statuses) == {200}


def everything_the_play_page_could_load():
    static = ROOT / "service/patchwork_doodle/web/static"
    names = (path.relative_to(static).as_posix() for path in static.rglob("*.*"))
    return [f"/pages/static/{name}" for name in names if not re.search("teacher|print|home", name)]


@pytest.mark.parametrize("through", ["nginx", "no proxy"])
def test_thirty_pupils_start_and_finish_together_and_none_is_refused(tmp_path, service, through):
    code = encode_assignment(Assignment(seed="3B", own_deals=True, hints=True))
    together = Barrier(PUPILS, timeout=120)

    def pupil(port, number):
        start = {"assignment": code, "player": f"pupil {number}", "game": {"turns": []}}
        end = start | {"game": {"turns": [{}] * 18, "sums": [None] * 5}}
        pages = [
            (path, None) for path in (f"/play?a={code}", *everything_the_play_page_could_load())
        ]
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
            port = stack.enter_context(nginx(tmp_path, [port], limited=True))
        with ThreadPoolExecutor(PUPILS) as pool:
            results = list(pool.map(pupil, [port] * PUPILS, range(PUPILS)))
    assert {status for statuses in results for status in statuses} == {200}

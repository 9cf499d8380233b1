"""Starts `patchwork-doodle serve` on loopback, as an operator would."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from tests.ports import free_port

SERVE = (sys.executable, "-m", "patchwork_doodle", "serve")
AS_ON_WINDOWS = (
    sys.executable,
    "-c",
    "import sys; sys.modules.update(fcntl=None, gunicorn=None); import patchwork_doodle.__main__",
)


@dataclass
class Service:
    port: int
    process: subprocess.Popen
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """Without a line that is still being written."""
        text = self.log_file.read_text()
        return text[: text.rfind("\n") + 1]

    def worker_ids(self):
        booted = map(int, re.findall(r"Booting worker with pid: (\d+)", self.log))
        return [worker for worker in booted if _is_running(worker)]


def _is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def call(port, path, body=None, headers=None):
    """One request on a connection of its own. The response has its body in `text`."""
    content = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json", **(headers or {})}
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


def first_visit(port, page):
    """The page, and all that a browser with an empty cache fetches for it."""
    found = [page]
    for path in found:
        text = re.sub(r"/\*\*.*?\*/", "", call(port, path).text, flags=re.S)  # JSDoc imports types
        linked = re.findall(r'"((?:/pages/static/|\.\.?/)[\w./-]+\.\w+)"', text)
        found += {urljoin(path, link) for link in linked}.difference(found)
    return found


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


@contextmanager
def running_service(settings=None, *, port=None, workers=1, command=SERVE):
    """`settings` are environment variables. `workers=None` leaves the choice to the server."""
    port = port or free_port()
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("PATCHWORK_")}
    arguments = [*command, "--port", str(port), *(["--workers", str(workers)] if workers else [])]
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder, "log")
        with log_file.open("ab") as log:
            process = subprocess.Popen(
                arguments,
                env=inherited | (settings or {}),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        service = Service(port, process, log_file)
        try:
            wait_until(lambda: _answers(service))
            yield service
        finally:
            _stop(process)


def _answers(service):
    assert service.process.poll() is None, service.log
    with suppress(OSError):
        return call(service.port, "/healthz").status == 200
    return False


def _stop(process):
    process.send_signal(signal.SIGINT)
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

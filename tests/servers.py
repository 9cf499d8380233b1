"""Starts `patchwork-doodle serve` on loopback, as an operator would."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SERVE = (sys.executable, "-m", "patchwork_doodle", "serve")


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
        return self.log_file.read_text()

    def worker_ids(self):
        found = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(word) for word in found.stdout.split()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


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
    with suppress(OSError), urllib.request.urlopen(f"{service.url}/healthz", timeout=30):
        return True
    return False


def _stop(process):
    process.send_signal(signal.SIGINT)
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

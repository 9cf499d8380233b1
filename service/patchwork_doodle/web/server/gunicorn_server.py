"""gunicorn with its gevent worker, set up to need no configuration file."""

import os
import resource
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any
from wsgiref.types import WSGIApplication

import gevent.socket
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server import connections, logs, metrics

MAX_DEFAULT_WORKERS = 4
MAX_LINE_BYTES = 8190

_SPARE_FILES = 96  # for calls to an LMS, imports and the event loop itself
_SHARED_MEMORY = "/dev/shm"


def serve(
    app: WSGIApplication,
    settings: Settings,
    addresses: Sequence[tuple[str, int]],
    workers: int | None,
    on_ready: Callable[[], None],
    is_in_a_window: bool,
) -> None:
    def when_ready(arbiter: Any) -> None:
        if is_in_a_window:  # gunicorn would take the window's closing as a call to reload
            arbiter.handle_hup = arbiter.handle_term
        on_ready()

    stop_seconds = connections.LAST_REQUEST_SECONDS + connections.STOP_SECONDS
    options = {
        "bind": [f"[{at}]:{port}" if ":" in at else f"{at}:{port}" for at, port in addresses],
        "workers": workers or _default_workers(),
        "worker_class": _Worker,
        "worker_connections": _connections_allowed(),
        # Each worker touches a file to show that it is alive. A full disk must not prevent that.
        "worker_tmp_dir": _SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else None,
        "keepalive": connections.IDLE_SECONDS,
        "graceful_timeout": settings.drain_seconds + stop_seconds,
        "limit_request_line": MAX_LINE_BYTES,
        "control_socket_disable": True,  # it needs a writable home
        "forwarded_allow_ips": "",  # PATCHWORK_PROXY_COUNT alone says which proxies to trust
        "logger_class": _Logger,
        # At `debug`, gunicorn would log parts of requests.
        "loglevel": "info" if settings.log_level == "debug" else settings.log_level,
        "when_ready": when_ready,
        "pre_fork": _choose_metrics_table,
        "post_worker_init": _start_worker,
    }
    _Gunicorn(app, settings, options).run()


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, settings: Settings, options: dict[str, Any]) -> None:
        self.app, self.settings, self.options = app, settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self.app


class _Logger(Logger):  # type: ignore[misc]
    """Sends gunicorn's lines to our JSON log. Its `logconfig` would also log each request twice."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class _Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn accepts, parses and answers. These methods add what it has no setting for."""

    sockets: list[Any]

    def patch(self) -> None:
        """Skips monkey-patching, under which a lane's thread cannot start the PDF reader."""
        self.sockets = [gevent.socket.socket(fileno=each.sock.detach()) for each in self.sockets]

    def handle_request(self, listener_name: Any, request: Any, client: Any, peer: Any) -> None:
        # A socket gets the lowest free descriptor, so a high one means that many are open.
        is_crowded = client.fileno() > self.worker_connections * connections.KEEP_ALIVE_SHARE
        if is_crowded or connections.is_draining():
            request.force_close()
        with connections.answering(client, request.body.read):
            super().handle_request(listener_name, request, client, peer)

    def handle_error(self, request: Any, client: Any, peer: Any, error: BaseException) -> None:
        if isinstance(error, ParseException):
            answer = connections.refuse_malformed()
        else:
            answer = connections.report_failure(error)
        with suppress(OSError):
            client.send(answer, timeout=0)

    def handle_exit(self, signal_number: int, frame: Any) -> None:
        gevent.spawn(self._stop)

    def _stop(self) -> None:
        connections.drain(self.app.settings.drain_seconds)
        self.alive = False  # gunicorn closes the port, and exits once no connection is open
        gevent.sleep(connections.LAST_REQUEST_SECONDS)
        connections.finish_requests()
        sys.exit(0)


def _choose_metrics_table(arbiter: Any, worker: Any) -> None:
    taken = {other.metrics_table for other in arbiter.WORKERS.values()}
    worker.metrics_table = next(number for number in count() if number not in taken)


def _start_worker(worker: Any) -> None:
    metrics.use_table(worker.metrics_table)
    logs.silence_libraries()


def _connections_allowed() -> int:
    """Raises the limit on open files, often 1,024, and returns how many connections it allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections.MAX_CONNECTIONS + _SPARE_FILES
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files - _SPARE_FILES


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_WORKERS)

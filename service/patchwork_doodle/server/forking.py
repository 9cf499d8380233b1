"""gunicorn, set up to need no proxy and no configuration file."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from shutil import rmtree
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from patchwork_doodle.server import clients, listening, manners
from patchwork_doodle.serving.logs import log_config
from patchwork_doodle.settings import Settings

MAX_DEFAULT_WORKERS = 4


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, settings: Settings, options: dict[str, Any]) -> None:
        self.app, self.settings, self.options = app, settings, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self.app


def serve(
    make_app: Callable[[], WSGIApplication],
    settings: Settings,
    addresses: Sequence[tuple[str, int]],
    workers: int | None,
    on_ready: Callable[[], None],
    is_in_a_window: bool,
) -> None:
    """The app is made once, before the workers fork."""

    def when_ready(arbiter: Any) -> None:
        if is_in_a_window:  # gunicorn would take the window's closing as a call to reload
            arbiter.handle_hup = arbiter.handle_term
        on_ready()

    with _metrics_folder():
        app = make_app()
        options = {
            "bind": [f"[{at}]:{port}" if ":" in at else f"{at}:{port}" for at, port in addresses],
            "workers": workers or settings.workers or _default_workers(),
            "worker_class": f"{__package__}.worker.Worker",
            "keepalive": clients.IDLE_SECONDS,
            "graceful_timeout": settings.drain_seconds + listening.STOP_SECONDS,
            "limit_request_line": manners.MAX_LINE_BYTES,
            "sendfile": False,  # it would go round `Client`, and its deadline
            "control_socket_disable": True,  # it needs a writable home
            "forwarded_allow_ips": "",  # PATCHWORK_PROXY_COUNT alone says which proxies to trust
            "logconfig_dict": log_config(settings.log_level),
            "when_ready": when_ready,
        }
        _Gunicorn(app, settings, options).run()


@contextmanager
def _metrics_folder() -> Iterator[None]:
    """prometheus_client reads this variable when it is imported, so it comes before the app."""
    owner = os.getpid()
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="patchwork-metrics-")
    try:
        yield
    finally:
        if os.getpid() == owner:  # a forked worker also runs this when it exits
            rmtree(folder, ignore_errors=True)


def _default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_DEFAULT_WORKERS)

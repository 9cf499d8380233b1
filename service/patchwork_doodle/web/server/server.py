"""Starts the server: gunicorn, or gevent's own on Windows, where gunicorn cannot run."""

import gc
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from wsgiref.types import WSGIApplication

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server import logs

_SWITCH_SECONDS = 0.001  # how long a lane's thread may hold the GIL while the event loop waits
_COLLECT_AFTER = (3000, 10, 15)  # less often than usual: a full collection walks every connection


def serve(
    app: WSGIApplication,
    settings: Settings,
    *,
    host: str,
    port: int,
    workers: int | None,
    other_hosts: Sequence[str] = (),
    on_ready: Callable[[], None] = lambda: None,
    is_in_a_window: bool = False,
) -> None:
    """Serve until told to stop. `on_ready` is called once the port is open."""
    logs.configure(settings.log_level)
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(*_COLLECT_AFTER)
    gc.freeze()  # or a worker's garbage collector would copy the memory that workers share

    addresses = [(each, port) for each in (host, *other_hosts)]
    workers = workers or settings.workers
    if find_spec("fcntl"):
        from patchwork_doodle.web.server import gunicorn_server

        gunicorn_server.serve(app, settings, addresses, workers, on_ready, is_in_a_window)
    else:
        from patchwork_doodle.web.server import windows_server

        windows_server.serve(app, settings, addresses, workers, on_ready)

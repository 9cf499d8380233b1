"""The server: gunicorn wherever it runs, and else gevent's own, with the same limits."""

import gc
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from wsgiref.types import WSGIApplication

from patchwork_doodle.settings import Settings


def serve(
    make_app: Callable[[], WSGIApplication],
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
    gc.disable()  # the imports leave little garbage, and looking for it is a fifth of the start

    def make_app_then_collect() -> WSGIApplication:
        app = make_app()
        gc.freeze()  # or a worker's garbage collector would copy the memory that workers share
        gc.enable()
        return app

    addresses = [(each, port) for each in (host, *other_hosts)]
    if find_spec("fcntl"):
        from patchwork_doodle.server import forking

        forking.serve(make_app_then_collect, settings, addresses, workers, on_ready, is_in_a_window)
    else:
        from patchwork_doodle.server import single

        single.serve(make_app_then_collect, settings, addresses, workers, on_ready)

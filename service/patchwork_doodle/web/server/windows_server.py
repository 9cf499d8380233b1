"""gevent's own WSGI server, in one process, for Windows."""

import logging
import signal
import socket
from collections.abc import Callable, Sequence
from threading import Event
from typing import Any
from wsgiref.types import WSGIApplication

import gevent.socket
from gevent import pywsgi
from gevent.pool import Pool

from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server import connections, logs

_BACKLOG = 2048

_log = logging.getLogger(__name__)


class AddressError(PatchworkError):
    """The service cannot listen where it was told to."""


def serve(
    app: WSGIApplication,
    settings: Settings,
    addresses: Sequence[tuple[str, int]],
    workers: int | None,
    on_ready: Callable[[], None],
) -> None:
    if (workers or 1) > 1:
        _log.warning("This system has one worker, however many are asked for.")
    pool = Pool(connections.MAX_CONNECTIONS)
    servers = [_start(app, pool, *address) for address in addresses]
    told_to_stop = Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: told_to_stop.set())
    on_ready()
    logs.silence_libraries()

    while not told_to_stop.is_set():
        gevent.sleep(0.1)  # on Windows a signal does not wake the event loop
    connections.drain(settings.drain_seconds)
    for server in servers:
        server.close()
    pool.join(connections.LAST_REQUEST_SECONDS)
    connections.finish_requests()


def _start(app: WSGIApplication, pool: Pool, host: str, port: int) -> pywsgi.WSGIServer:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise AddressError(f"Cannot listen at {host}, port {port}: {error.strerror}") from None
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    server = pywsgi.WSGIServer(
        gevent.socket.socket(bound.family, bound.type, fileno=bound.detach()),
        app,
        spawn=pool,
        handler_class=_Handler,
        log=None,
        error_log=None,
        environ={"SERVER_NAME": host},  # or gevent would look the name up
    )
    server.start()
    _log.info("Listening at: http://%s:%d", host, server.server_port)
    return server


class _Handler(pywsgi.WSGIHandler):
    """gevent parses and answers. These methods add the deadlines and refusals that gunicorn has."""

    response_headers: Any
    server: Any
    socket: Any
    wsgi_input: Any

    def read_requestline(self) -> str:
        with gevent.Timeout(connections.IDLE_SECONDS, TimeoutError):
            return super().read_requestline()

    def read_request(self, raw_requestline: str) -> Any:
        with gevent.Timeout(connections.IDLE_SECONDS, TimeoutError):
            return super().read_request(raw_requestline)

    def handle_one_request(self) -> Any:
        outcome = super().handle_one_request()
        return ("400", connections.refuse_malformed()) if isinstance(outcome, tuple) else outcome

    def get_environ(self) -> Any:
        # We switch to no other protocol, so a request that asks to has an ordinary body.
        environ = super().get_environ() | {"RAW_URI": self.path, "wsgi.input_terminated": True}
        return environ | {"wsgi.input": self.wsgi_input}

    def run_application(self) -> None:
        with connections.answering(self.socket, self.wsgi_input.read):
            super().run_application()
            self.wsgi_input.send_100_continue_enabled = False  # too late to ask for the body

    def finalize_headers(self) -> None:
        super().finalize_headers()
        is_crowded = len(self.server.pool) > self.server.pool.size * connections.KEEP_ALIVE_SHARE
        if self.request_version == "HTTP/1.1" and (is_crowded or connections.is_draining()):
            self.close_connection = True
            self.response_headers.append((b"Connection", b"close"))

"""gunicorn's gevent worker, without monkey-patching, and with a stop that loses no request.

A connection is a greenlet, so a slow client costs almost nothing. Threads stay real threads, for
the lanes that costly work runs in.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

import gevent
from gevent import socket
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from patchwork_doodle.serving.problems import PROBLEM_MEDIA_TYPE, problem_document
from patchwork_doodle.serving.readiness import begin_draining

_TICK_SECONDS = 0.1
_SWITCH_SECONDS = 0.001  # how long a lane's thread may hold the GIL while the event loop waits
_LAST_REQUEST_SECONDS = 2  # at a stop, how long an open connection has to start a request
_DISCARD_SECONDS = 5
_DISCARD_BYTES = 16 * 1024
_REQUESTS_BETWEEN_YIELDS = 16


class Worker(GeventWorker):  # type: ignore[misc]
    sockets: list[Any]
    connected = 0
    in_flight = 0

    def patch(self) -> None:
        self.sockets = [socket.socket(fileno=bound.sock.detach()) for bound in self.sockets]
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Requests are logged by the app. gunicorn's own line would be built and thrown away.
        self.log.access = lambda *_: None

    def run(self) -> None:
        (listener,) = self.sockets
        # gunicorn asks for the listener's address on each connection, even after it has closed.
        address = listener.getsockname()
        handle = partial(self.handle, SimpleNamespace(getsockname=lambda: address))
        server = StreamServer(listener, handle=handle, spawn=Pool(self.worker_connections))
        server.max_accept = 1  # so that the workers share new connections
        server.start()
        self._serve_while(lambda: self.alive)

        # From here every answer closes its connection, and /readyz tells proxies to go elsewhere.
        begin_draining()
        drained = time.monotonic() + self.app.settings.drain_seconds
        self._serve_while(lambda: time.monotonic() < drained)

        for connection in _stop_listening(server):
            gevent.spawn(handle, *connection)
        gevent.sleep(0)  # lets them start, so that `connected` counts them

        last_request = time.monotonic() + _LAST_REQUEST_SECONDS
        self._serve_while(lambda: self.connected > 0 and time.monotonic() < last_request)
        self._serve_while(lambda: self.in_flight > 0)

    def handle(self, listener: Any, client: Any, address: Any) -> None:
        # Ends a stalled upload or download. It is longer than keep-alive, which must expire first.
        client.settimeout(self.cfg.keepalive + 1)
        self.connected += 1
        try:
            super(GeventWorker, self).handle(listener, client, address)
        finally:
            self.connected -= 1

    def handle_request(self, listener_name: Any, request: Any, client: Any, address: Any) -> None:
        self.in_flight += 1
        try:
            super().handle_request(listener_name, request, client, address)
        except StopIteration:  # gunicorn's way to say that the connection is to close
            _discard_unread(request.body)
            raise
        finally:
            self.in_flight -= 1
        if not _discard_unread(request.body):
            raise StopIteration
        if self.nr % _REQUESTS_BETWEEN_YIELDS == 0:
            gevent.sleep(0)  # or a client that pipelines requests would starve the others

    def handle_error(self, request: Any, client: Any, address: Any, error: BaseException) -> None:
        """Unlike gunicorn's, answers with a problem document and logs none of the request."""
        if isinstance(error, ParseException):
            status = HTTPStatus.BAD_REQUEST
            detail = f"This is malformed HTTP, or a line is too long ({type(error).__name__})."
            self.log.warning(detail)
        else:
            status, detail = HTTPStatus.INTERNAL_SERVER_ERROR, "The service failed."
            self.log.error("A connection failed", exc_info=error)
        body = problem_document(status, detail)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: {PROBLEM_MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)

    def _serve_while(self, condition: Callable[[], bool]) -> None:
        while condition():
            self.notify()
            gevent.sleep(_TICK_SECONDS)


def _stop_listening(server: StreamServer) -> list[Any]:
    """Return the connections that were waiting to be accepted, which closing would reset."""
    server.stop_accepting()
    waiting = list(iter(server.do_read, None))
    server.close()
    gevent.sleep(_TICK_SECONDS)  # gevent closes it on the loop's next pass, so let that run now
    return waiting


def _discard_unread(body: Any) -> bool:
    """Let the sender of a refused body finish, or it sees a reset in place of the refusal."""
    with suppress(OSError, ParseException):
        if body.failed or not body.read(1):
            return not body.failed
        with gevent.Timeout(_DISCARD_SECONDS, TimeoutError):
            while body.read(_DISCARD_BYTES):
                gevent.sleep(0)
        return True
    return False

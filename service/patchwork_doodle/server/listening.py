"""What both servers share: accepting connections, and a stop that loses no request.

A connection is a greenlet, so a slow client costs almost nothing. Nothing is monkey-patched, so
threads stay real threads, for the lanes that costly work runs in.
"""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import gevent
from gevent.server import StreamServer

from patchwork_doodle.server.clients import Client, Clients
from patchwork_doodle.serving.lanes import client_has_left
from patchwork_doodle.serving.readiness import begin_draining

STOP_SECONDS = 30

_TICK_SECONDS = 0.1
_SWITCH_SECONDS = 0.001  # how long a lane's thread may hold the GIL while the event loop waits
_COLLECT_AFTER = (3000, 10, 15)  # less often than usual: a full one walks every connection
_LAST_REQUEST_SECONDS = 2  # at a stop, how long an open connection has to start a request

Converse = Callable[[Client, Any], None]


class Listening:
    """`converse` speaks HTTP with one client. `tick` is called ten times a second."""

    def __init__(
        self,
        sockets: Sequence[Any],
        clients: Clients,
        converse: Converse,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._clients, self._converse, self._tick = clients, converse, tick
        self._servers = [StreamServer(each, handle=self._handle) for each in sockets]

    def serve_while(self, is_wanted: Callable[[], bool], *, accepts_at_once: int) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(*_COLLECT_AFTER)
        for server in self._servers:
            server.max_accept = accepts_at_once
            server.start()
        self._go_on_while(is_wanted)

    def stop(self, drain_seconds: int) -> None:
        # From here every answer closes its connection, and /readyz tells proxies to go elsewhere.
        begin_draining()
        self._go_on_while(lambda: True, drain_seconds)

        for server in self._servers:
            for connection in _stop_listening(server):
                gevent.spawn(self._handle, *connection)
        gevent.sleep(0)  # lets them start, so that they count as open

        self._go_on_while(lambda: self._clients.open > 0, _LAST_REQUEST_SECONDS)
        self._go_on_while(lambda: self._clients.in_flight > 0, STOP_SECONDS)

    def _handle(self, connection: Any, address: Any) -> None:
        client = self._clients.admit(connection)
        client_has_left.set(client.has_left)
        try:
            self._converse(client, address)
        finally:
            client.close()

    def _go_on_while(self, condition: Callable[[], bool], seconds: float = float("inf")) -> None:
        deadline = time.monotonic() + seconds
        while condition() and time.monotonic() < deadline:
            self._tick()
            gevent.sleep(_TICK_SECONDS)


def _stop_listening(server: StreamServer) -> list[Any]:
    """Return the connections that were waiting to be accepted, which closing would reset."""
    server.stop_accepting()
    waiting = list(iter(server.do_read, None))
    server.close()
    gevent.sleep(_TICK_SECONDS)  # gevent closes it on the loop's next pass, so let that run now
    return waiting

"""gunicorn's gevent worker, without monkey-patching, and with our own listening and manners."""

import resource
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

from gevent import socket
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker

from patchwork_doodle.server import manners
from patchwork_doodle.server.clients import MAX_CONNECTIONS, Client, Clients
from patchwork_doodle.server.listening import Listening

_SPARE_FILES = 96  # for calls to an LMS, imports and the event loop itself


class Worker(GeventWorker):  # type: ignore[misc]
    sockets: list[Any]

    def patch(self) -> None:
        self.sockets = [socket.socket(fileno=bound.sock.detach()) for bound in self.sockets]
        # Requests are logged by the app. gunicorn's own line would be built and thrown away.
        self.log.access = lambda *_: None

    def run(self) -> None:
        # gunicorn asks for the listener's address on each connection, even after it has closed.
        address = self.sockets[0].getsockname()
        converse = partial(
            super(GeventWorker, self).handle, SimpleNamespace(getsockname=lambda: address)
        )
        listening = Listening(self.sockets, Clients(_connections_allowed()), converse, self.notify)
        # With one at a time, the workers share the new connections.
        at_once = 1 if self.cfg.workers > 1 else 16
        listening.serve_while(lambda: self.alive, accepts_at_once=at_once)
        listening.stop(self.app.settings.drain_seconds)

    def handle_request(self, listener_name: Any, request: Any, client: Client, peer: Any) -> None:
        try:
            with client.answering():
                if client.has_large_head:
                    request.force_close()
                super().handle_request(listener_name, request, client, peer)
        except StopIteration:  # gunicorn's way to say that the connection is to close
            _finish(request, client)
            raise
        if not _finish(request, client):
            raise StopIteration

    def handle_error(self, request: Any, client: Client, peer: Any, error: BaseException) -> None:
        """Unlike gunicorn's, answers with a problem document and logs none of the request."""
        if isinstance(error, ParseException):
            manners.refuse_malformed(client, error)
        else:
            manners.report_failure(client, error)


def _finish(request: Any, client: Client) -> bool:
    return not request.body.failed and manners.finish_request(client, request.body.read)


def _connections_allowed() -> int:
    """Many systems start a process with room for 1,024 files, and give more to one that asks."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + _SPARE_FILES
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return soft - _SPARE_FILES
    return MAX_CONNECTIONS

"""gevent's own WSGI server, in one process, for Windows: gunicorn cannot run there."""

import logging.config
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event
from typing import Any
from wsgiref.types import WSGIApplication

import gevent.socket
from gevent import pywsgi

from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.server import manners
from patchwork_doodle.server.clients import IDLE_SECONDS, Client, Clients
from patchwork_doodle.server.listening import Listening
from patchwork_doodle.serving.logs import log_config
from patchwork_doodle.serving.readiness import is_draining
from patchwork_doodle.settings import Settings

_BACKLOG = 2048

_log = logging.getLogger(__name__)


class AddressError(PatchworkError):
    """The service cannot listen where it was told to."""


class LongLineError(Exception):
    pass


def serve(
    make_app: Callable[[], WSGIApplication],
    settings: Settings,
    addresses: Sequence[tuple[str, int]],
    workers: int | None,
    on_ready: Callable[[], None],
) -> None:
    logging.config.dictConfig(log_config(settings.log_level))
    if (workers or settings.workers or 1) > 1:
        _log.warning("This system has one worker, however many are asked for.")
    app = make_app()
    sockets = [_listen(*address) for address in addresses]
    host, port = sockets[0].getsockname()[:2]
    # It never listens itself: its handlers only ask it for the app and the start of an environ.
    environ = {"SERVER_NAME": host, "SERVER_PORT": str(port), "wsgi.multithread": True}
    server = pywsgi.WSGIServer((host, port), app, log=None, error_log=None, environ=environ)

    def converse(client: Client, address: Any) -> None:
        handler = _Handler(client, address, server)  # type: ignore[arg-type]
        with suppress(OSError):
            while handler.answer_next(client):
                pass

    told_to_stop = Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: told_to_stop.set())
    _log.info("Listening at: http://%s:%d", host, port)
    on_ready()
    listening = Listening(sockets, Clients(), converse)
    listening.serve_while(lambda: not told_to_stop.is_set(), accepts_at_once=16)
    listening.stop(settings.drain_seconds)


def _listen(host: str, port: int) -> Any:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise AddressError(f"Cannot listen at {host}, port {port}: {error.strerror}") from None
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return gevent.socket.socket(bound.family, bound.type, fileno=bound.detach())


class _Handler(pywsgi.WSGIHandler):
    """gevent parses and writes. Its own loop has no deadlines, and logs what was requested."""

    rfile: Any
    response_headers: Any
    wsgi_input: Any

    def answer_next(self, client: Client) -> bool:
        """Whether the connection can take another request."""
        try:
            with gevent.Timeout(IDLE_SECONDS, TimeoutError):
                if not self._read_head():
                    return False
        except OSError:
            raise
        except Exception as error:
            manners.refuse_malformed(client, error)
            return False
        self.status, self.headers_sent, self.response_use_chunked = None, False, False
        try:
            with client.answering():
                self.close_connection |= client.has_large_head
                self.run_application()
        except OSError:
            raise
        except Exception as error:
            if self.headers_sent:  # it is too late for a problem document
                _log.exception("An answer failed")
            else:
                manners.report_failure(client, error)
            return False
        self.wsgi_input.send_100_continue_enabled = False
        return manners.finish_request(client, self.wsgi_input.read) and not self.close_connection

    def finalize_headers(self) -> None:
        super().finalize_headers()
        if self.request_version == "HTTP/1.1" and (self.close_connection or is_draining()):
            self.close_connection = True
            self.response_headers.append((b"Connection", b"close"))

    def _read_head(self) -> bool:
        whole, self.rfile = self.rfile, _ShortLines(self.rfile)
        try:
            if not (line := self.rfile.readline()):
                return False
            self.read_request(line.decode("latin-1"))
        finally:
            self.rfile = whole
        self.environ, self.application = self.get_environ(), self.server.application
        self.environ["RAW_URI"] = self.path
        # We switch to no other protocol, so a request that asks to has an ordinary body.
        self.environ |= {"wsgi.input": self.wsgi_input, "wsgi.input_terminated": True}
        return True


class _ShortLines:
    """Holds a request's head to the same length of line as gunicorn does."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def readline(self, _: int = 0) -> bytes:
        line: bytes = self._stream.readline(manners.MAX_LINE_BYTES + len(b"\r\n") + 1)
        if len(line.rstrip(b"\r\n")) > manners.MAX_LINE_BYTES:
            raise LongLineError
        return line

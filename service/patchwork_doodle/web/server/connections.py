"""Shared by the gunicorn and Windows servers: limits, the answer to broken HTTP, and stopping."""

import errno
import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from itertools import count
from threading import Event

import gevent

from patchwork_doodle.web.server.problems import PROBLEM_MEDIA_TYPE, problem_document

MAX_CONNECTIONS = 10_000
KEEP_ALIVE_SHARE = 0.3  # above this share of the limit, each answer closes its connection
IDLE_SECONDS = 75  # a proxy must close idle connections sooner: our proxy configurations use 60 s
STOP_SECONDS = 30  # at a stop, how long the requests under way have to finish
LAST_REQUEST_SECONDS = 3  # and how long an open connection has to start one

_DISCARD_SECONDS = 5
_DISCARD_BYTES = 16 * 1024
_REQUESTS_BETWEEN_YIELDS = 16

_log = logging.getLogger(__name__)
_draining = Event()
_being_answered: set[socket.socket] = set()
_requests = count(1)


@contextmanager
def answering(client: socket.socket, read_body: Callable[[int], bytes]) -> Iterator[None]:
    """Wraps one request. A stop waits for it, and a client that stops reading is disconnected."""
    _being_answered.add(client)
    client.settimeout(IDLE_SECONDS)
    try:
        yield
    except TimeoutError:  # after a reset, both servers close the connection and log nothing
        raise ConnectionResetError(errno.ECONNRESET, "The answer was not read.") from None
    finally:
        _discard_rest(client, read_body)
        client.settimeout(None)
        _being_answered.remove(client)
    if next(_requests) % _REQUESTS_BETWEEN_YIELDS == 0:
        gevent.sleep(0)  # or a client that pipelines requests would starve the others


def _discard_rest(client: socket.socket, read_body: Callable[[int], bytes]) -> None:
    """Lets the sender of a refused body finish, or it would see a reset and not the refusal."""
    try:
        with gevent.Timeout(_DISCARD_SECONDS, TimeoutError):
            while read_body(_DISCARD_BYTES):
                gevent.sleep(0)
    except Exception:  # each server has errors of its own for a broken body
        with suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)


def refuse_malformed() -> bytes:
    """The answer to broken HTTP. The servers' own are not JSON, and log what the client sent."""
    detail = "This is malformed HTTP, or a line is too long."
    _log.warning(detail)
    return _problem_answer(HTTPStatus.BAD_REQUEST, detail)


def report_failure(error: BaseException) -> bytes:
    _log.error("A connection failed", exc_info=error)
    return _problem_answer(HTTPStatus.INTERNAL_SERVER_ERROR, "The service failed.")


def _problem_answer(status: HTTPStatus, detail: str) -> bytes:
    body = problem_document(status, detail)
    head = (
        f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
        f"Content-Type: {PROBLEM_MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def is_draining() -> bool:
    """Whether this process has been told to stop."""
    return _draining.is_set()


def drain(seconds: int) -> None:
    """Go on serving while /readyz tells proxies to go elsewhere."""
    _draining.set()
    gevent.sleep(seconds)


def finish_requests() -> None:
    """Waits for the requests under way. The servers' own stop also waits for idle connections."""
    deadline = time.monotonic() + STOP_SECONDS
    while _being_answered and time.monotonic() < deadline:
        gevent.sleep(0.1)

"""How both servers treat one request, so that a client cannot tell them apart."""

import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from typing import Any

import gevent

from patchwork_doodle.server.clients import Client
from patchwork_doodle.serving.problems import PROBLEM_MEDIA_TYPE, problem_document

MAX_LINE_BYTES = 8190

_DISCARD_SECONDS = 5
_DISCARD_BYTES = 16 * 1024
_REQUESTS_BETWEEN_YIELDS = 16

_log = logging.getLogger(__name__)
_requests = count(1)


def refuse_malformed(client: Client, error: BaseException) -> None:
    detail = f"This is malformed HTTP, or a line is too long ({type(error).__name__})."
    _log.warning(detail)
    _send_problem(client, HTTPStatus.BAD_REQUEST, detail)


def report_failure(client: Client, error: BaseException) -> None:
    _log.error("A connection failed", exc_info=error)
    _send_problem(client, HTTPStatus.INTERNAL_SERVER_ERROR, "The service failed.")


def finish_request(client: Client, read_body: Callable[[int], Any]) -> bool:
    """Whether the connection can take another request.

    The sender of a refused body may finish, or it would see a reset in place of the refusal.
    """
    try:
        with gevent.Timeout(_DISCARD_SECONDS, TimeoutError):
            while read_body(_DISCARD_BYTES):
                gevent.sleep(0)
    except Exception:  # each server has errors of its own for a broken body
        return False
    client.expect_request()
    if next(_requests) % _REQUESTS_BETWEEN_YIELDS == 0:
        gevent.sleep(0)  # or a client that pipelines requests would starve the others
    return True


def _send_problem(client: Client, status: HTTPStatus, detail: str) -> None:
    body = problem_document(status, detail)
    head = (
        f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
        f"Content-Type: {PROBLEM_MEDIA_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with suppress(OSError):
        client.sendall(head.encode() + body)

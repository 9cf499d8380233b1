"""One HTTP call to a platform. It blocks, so it runs in the platform lane."""

import re
import time
import urllib.request
from collections.abc import Mapping
from email.message import Message
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from ssl import create_default_context
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

import orjson

from patchwork_doodle.web.lti.urls import is_loopback

CALL_SECONDS = 10.0
MAX_ANSWER_BYTES = 4 * 1024 * 1024  # Open edX lists a whole course's results
USER_AGENT = f"patchwork-doodle/{version('patchwork-doodle')}"

BEARER_TOKEN = re.compile(r"[!-~]{1,16384}")

_CHUNK_BYTES = 64 * 1024


class PlatformError(Exception):
    """A call that failed. Its message is for the log, so it quotes no URL and no answer."""


class Callee(Protocol):
    """Knows the addresses that the operator has allowed."""

    def owns(self, url: str) -> bool: ...


class Answer(NamedTuple):
    status: int
    headers: Message
    body: bytes
    reason: str = ""
    """The status line's reason phrase, where Moodle says why it refuses."""

    @property
    def is_success(self) -> bool:
        return HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES

    def json(self) -> Any:
        try:
            return orjson.loads(self.body)
        except orjson.JSONDecodeError:
            raise PlatformError(f"an answer with status {self.status} is not JSON") from None


def call(
    platform: Callee, url: str, headers: Mapping[str, str], body: bytes | None = None
) -> Answer:
    """A GET, or with a body a POST. A redirect is an answer like any other, and is not followed."""
    if not platform.owns(url):
        raise PlatformError("a URL is outside the platform's origins")
    deadline = time.monotonic() + CALL_SECONDS
    request = urllib.request.Request(url, body, {"User-Agent": USER_AGENT, **headers})
    opener = _opener(is_direct=is_loopback(urlsplit(url).hostname or ""))
    try:
        with opener.open(request, timeout=CALL_SECONDS) as response:
            content = _read(response, deadline)
            return Answer(response.status, response.headers, content, response.reason)
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", None)
        raise PlatformError(type(cause if isinstance(cause, OSError) else error).__name__) from None


def _read(response: HTTPResponse, deadline: float) -> bytes:
    content = bytearray()
    while chunk := response.read1(_CHUNK_BYTES):
        content += chunk
        if len(content) > MAX_ANSWER_BYTES:
            raise PlatformError("an answer is too large")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(content)


@cache
def _opener(*, is_direct: bool) -> urllib.request.OpenerDirector:
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=create_default_context()))
    if not is_direct:
        opener.add_handler(urllib.request.ProxyHandler())
    return opener

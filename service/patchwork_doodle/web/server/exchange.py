"""Reading the current request, and writing its response."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

import gevent
import orjson
from flask import Response, after_this_request, request
from gevent.lock import BoundedSemaphore
from marshmallow import Schema
from werkzeug.datastructures import LanguageAccept
from werkzeug.exceptions import BadRequest, RequestTimeout, UnsupportedMediaType
from werkzeug.http import parse_accept_header

from patchwork_doodle.locales import LANGUAGES, Language, language_of
from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE, OversizedError, load, parse_json
from patchwork_doodle.web.server.lanes import busy
from patchwork_doodle.web.server.quick_flask import JsonResponse

KIB = 1024
MIB = 1024 * KIB
MAX_BODY_BYTES = 256 * KIB
BODY_SECONDS = 60
MAX_HELD_BYTES = 32 * MIB
CHUNK_BYTES = 16 * KIB
SILENCE_SECONDS = 20  # the wait for each chunk, so that a stalled upload frees its memory
SCAN_WAIT_SECONDS = 120

_KEPT_FOR_SMALL_BODIES = 8 * MIB  # an extra allowance, so that large uploads cannot block these
_LONGEST_LANGUAGE_HEADER = 200


class Document(NamedTuple):
    """An answer that is not JSON. The file name, if any, is ours and never a user's."""

    content: bytes
    media_type: str
    filename: str | None = None
    headers: Mapping[str, str] = MappingProxyType({})


@dataclass
class BodyAllowance:
    """How many bytes of one kind of request body a worker may hold at once, and holds now."""

    most_bytes: int
    extra_seconds: int = 0
    """How much longer than `BODY_SECONDS` such a body may take to arrive."""
    held: int = 0


_ORDINARY_BODIES = BodyAllowance(MAX_HELD_BYTES)
PHOTO_BODIES = BodyAllowance(32 * MIB, extra_seconds=240)
"""Photos have their own allowance, so that they never cause a class file to be refused."""

_LARGEST_PHOTO_BYTES = 6 * MIB
_SCAN_PLACES = BoundedSemaphore(2)


def read_photo_body(max_bytes: int, environ: dict[str, Any]) -> bytes:
    """Reads a photo or a scan.

    Only a few large scans are read at once, and the others wait. Each has an allowance of its own,
    so that scans never cause a single photo to be refused.
    """
    length = _declared_length(environ)
    if length is not None and not _LARGEST_PHOTO_BYTES < length <= max_bytes:
        return read_body(max_bytes, environ, PHOTO_BODIES)
    if not _SCAN_PLACES.acquire(timeout=SCAN_WAIT_SECONDS):
        raise busy()
    _once_answered(_SCAN_PLACES.release)
    return read_body(max_bytes, environ, BodyAllowance(max_bytes + 1, PHOTO_BODIES.extra_seconds))


def request_language(environ: dict[str, Any] | None = None) -> Language:
    header = (environ or request.environ).get("HTTP_ACCEPT_LANGUAGE", "")
    return _best_language(header[:_LONGEST_LANGUAGE_HEADER])


@lru_cache(maxsize=256)
def _best_language(header: str) -> Language:
    for tag, quality in parse_accept_header(header.lower(), LanguageAccept):
        if quality and (language := language_of(tag)):
            return language
    return LANGUAGES[0]


def read_body(
    max_bytes: int,
    environ: dict[str, Any] | None = None,
    allowance: BodyAllowance = _ORDINARY_BODIES,
) -> bytes:
    """The whole body, in memory: it may hold children's names, so it never goes to disk."""
    environ = environ or request.environ
    length = _declared_length(environ)
    if length is None and not environ.get("wsgi.input_terminated"):
        return b""
    if length is not None and length > max_bytes:
        raise _too_large(max_bytes)
    stream, seconds = environ["wsgi.input"], BODY_SECONDS + allowance.extra_seconds
    try:
        with gevent.Timeout(seconds, TimeoutError):
            if length is not None and length <= CHUNK_BYTES:
                content = _read(stream, length)
            else:
                content = _read_in_chunks(stream, length or max_bytes + 1, allowance)
    except TimeoutError:
        raise RequestTimeout("The body did not arrive in time.") from None
    if len(content) > max_bytes:
        raise _too_large(max_bytes)
    if length is not None and len(content) < length:
        raise BadRequest("The body is shorter than its Content-Length.")
    return content


def _declared_length(environ: dict[str, Any]) -> int | None:
    declared = environ.get("CONTENT_LENGTH", "")
    return int(declared) if declared.isdecimal() else None


def _once_answered(release: Callable[[], object]) -> None:
    @after_this_request
    def release_once_answered(response: Response) -> Response:
        if response.is_streamed:
            response.call_on_close(release)
        else:
            release()
        return response


def _read(stream: Any, size: int) -> bytes:
    try:
        content: bytes = stream.read(size)
    except TimeoutError:
        raise
    except Exception:  # WSGI names no error for a broken body, so each server raises its own
        raise BadRequest("The body is broken off, or its chunks are malformed.") from None
    return content


def _read_in_chunks(stream: Any, most: int, allowance: BodyAllowance) -> bytes:
    body = io.BytesIO()  # unlike joined chunks, it is never in memory twice
    size = 0

    def release() -> None:
        allowance.held -= size

    def next_chunk() -> bytes:
        with gevent.Timeout(SILENCE_SECONDS, TimeoutError):
            return _read(stream, min(CHUNK_BYTES, most - size))

    _once_answered(release)
    while chunk := next_chunk():
        size += body.write(chunk)
        allowance.held += len(chunk)
        if allowance.held > allowance.most_bytes + (
            0 if size > MAX_BODY_BYTES else _KEPT_FOR_SMALL_BODIES
        ):
            raise busy()
        gevent.sleep(0)  # a quick sender must not keep the other requests waiting
    return body.getvalue()


def _too_large(max_bytes: int) -> OversizedError:
    size = f"{max_bytes // MIB} MiB" if max_bytes % MIB == 0 else f"{max_bytes // KIB} KiB"
    return OversizedError(f"This route takes a body of at most {size}.")


def read_json_body(max_bytes: int, environ: dict[str, Any] | None = None) -> bytes:
    environ = environ or request.environ
    content_type = environ.get("CONTENT_TYPE", "")
    if content_type.partition(";")[0].strip().lower() != JSON_MEDIA_TYPE:
        raise UnsupportedMediaType(f"Send JSON, with the header Content-Type: {JSON_MEDIA_TYPE}.")
    return read_body(max_bytes, environ)


def read_json(schema: Schema, max_bytes: int = MAX_BODY_BYTES) -> Any:
    """The request's JSON as domain values. What does not fit becomes a problem document."""
    return load(schema, parse_json(read_json_body(max_bytes)))


def respond(answer: dict[str, Any] | Document) -> Response:
    if isinstance(answer, dict):
        return JsonResponse(orjson.dumps(answer, option=orjson.OPT_APPEND_NEWLINE))
    response = Response(answer.content, mimetype=answer.media_type)
    response.headers.update(answer.headers)
    if answer.filename:
        response.headers.set("Content-Disposition", "attachment", filename=answer.filename)
    return response

"""Who may call the API: optional keys, and the origins of browser apps."""

import hashlib
import hmac
from collections.abc import Sequence

from flask import Flask, Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from patchwork_doodle.reports.formats import NOTICES_HEADER
from patchwork_doodle.settings import Settings

API_KEY_HEADER = "X-API-Key"

_PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": f"Content-Type, {API_KEY_HEADER}, X-Request-ID",
    "Access-Control-Max-Age": "7200",
}


def needs_key(path: str) -> bool:
    return path.startswith("/v1/")


def install(app: Flask, settings: Settings) -> None:
    if settings.api_keys:
        digests = [_digest(key) for key in settings.api_keys]
        app.before_request(lambda: _require_key(digests))
    if settings.cors_origins:
        app.after_request(lambda response: _allow_origin(response, settings.cors_origins))


def _digest(key: str) -> bytes:
    """Digests have one length, so comparing them does not even tell how long a key is."""
    return hashlib.sha256(key.encode()).digest()


def _require_key(digests: Sequence[bytes]) -> None:
    # A browser sends no key with its preflight.
    if not needs_key(request.path) or request.method == "OPTIONS":
        return
    given = _digest(request.headers.get(API_KEY_HEADER, ""))
    if not sum(hmac.compare_digest(given, digest) for digest in digests):
        raise Unauthorized(
            f"Send a valid API key in the header {API_KEY_HEADER}.",
            www_authenticate=WWWAuthenticate("ApiKey", {"header": API_KEY_HEADER}),
        )


def _allow_origin(response: Response, origins: Sequence[str]) -> Response:
    if not needs_key(request.path) and request.path != "/openapi.yaml":
        return response
    response.vary.add("Origin")
    origin = request.headers.get("Origin")
    if origin and (origin in origins or "*" in origins):
        response.headers["Access-Control-Allow-Origin"] = origin if origin in origins else "*"
        response.headers["Access-Control-Expose-Headers"] = (
            f"Content-Disposition, {NOTICES_HEADER}, Retry-After, X-Request-ID"
        )
        if request.method == "OPTIONS":
            response.headers.update(_PREFLIGHT_HEADERS)
    return response

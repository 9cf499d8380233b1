"""What wraps every request: its id, log line and metrics, and the path prefix."""

import re
from collections.abc import Iterable
from random import getrandbits
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from patchwork_doodle.settings import Settings
from patchwork_doodle.web.server import metrics
from patchwork_doodle.web.server.logs import REQUEST_ID_KEY, log_request

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_METHODS = frozenset(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])


def install(app: Flask, settings: Settings) -> None:
    wrapped = _observed(app.wsgi_app, logged=settings.log_level in ("debug", "info"))
    if settings.path_prefix:
        wrapped = _under_prefix(wrapped, settings.path_prefix)
    if proxies := settings.proxy_count:
        wrapped = ProxyFix(wrapped, x_for=proxies, x_proto=proxies, x_host=proxies)
    app.wsgi_app = wrapped  # type: ignore[assignment]


def _observed(inner: WSGIApplication, *, logged: bool) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _REQUEST_ID.fullmatch(given) else f"{getrandbits(64):016x}"
        environ[REQUEST_ID_KEY] = request_id

        def observe(status_line: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            seconds = perf_counter() - started
            # The route's pattern, not the path, so that labels stay few and logs quote no user.
            rule = environ["werkzeug.request"].url_rule
            route = rule.rule if rule else "unmatched"
            method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
            status = int(status_line[:3])
            metrics.record(method, route, status, seconds)
            if logged:
                log_request(request_id, method, route, status, seconds)
            headers += [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status_line, headers, *error)

        return inner(environ, observe)

    return application


def _under_prefix(inner: WSGIApplication, prefix: str) -> WSGIApplication:
    """Puts the prefix in links. A request may lack it: proxies strip it, and probes omit it."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)
        environ["SCRIPT_NAME"] = prefix
        return inner(environ, start_response)

    return application

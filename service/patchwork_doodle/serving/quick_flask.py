"""Flask, less some work that it repeats for every request and that takes longer than a score."""

from collections.abc import Callable, Iterable
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.datastructures import Headers
from werkzeug.routing import MapAdapter

from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE

_ADDRESS_KEYS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO", "REQUEST_METHOD")
_MAX_ADDRESSES = 64


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class QuickFlask(Flask):
    """Binds its routes once for each address, since the same few come again and again."""

    def __init__(self, import_name: str) -> None:
        super().__init__(import_name, static_folder=None)
        self.session_interface = _NoSessions()
        self._adapters: dict[tuple[Any, ...], MapAdapter | None] = {}

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None or request.query_string or "HTTP_UPGRADE" in request.environ:
            return super().create_url_adapter(request)
        address = tuple(map(request.environ.get, _ADDRESS_KEYS))
        if (adapter := self._adapters.get(address)) is None:
            if len(self._adapters) >= _MAX_ADDRESSES:
                self._adapters.clear()
            adapter = self._adapters[address] = super().create_url_adapter(request)
        return adapter

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # no view is async, so none need be inspected


class JsonResponse(Response):
    """Bytes that are ready to send, without Werkzeug's preparations for streams and redirects."""

    def __init__(self, content: bytes) -> None:
        self.headers = Headers()
        self.headers.add("Content-Type", JSON_MEDIA_TYPE)
        self.headers.add("Content-Length", str(len(content)))
        self._status, self._status_code = "200 OK", 200
        self.response = [content]
        self.direct_passthrough = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return () if environ["REQUEST_METHOD"] == "HEAD" else cast(list[bytes], self.response)

"""Flask without some of its per-request work, which takes longer than scoring a grid."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE

_ADDRESS_KEYS = ("wsgi.url_scheme", "HTTP_HOST", "SCRIPT_NAME", "PATH_INFO", "REQUEST_METHOD")
_MAX_ADDRESSES = 64


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class QuickFlask(Flask):
    """Caches Flask's URL adapter for each address, since most requests are for the same few."""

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
    """JSON that is sent as it is, skipping Werkzeug's checks for streams and redirects.

    A response that was changed in any way after it was made is sent by Werkzeug as usual.
    """

    def __init__(self, content: bytes) -> None:
        self._body = (content,)
        super().__init__(self._body, content_type=JSON_MEDIA_TYPE)
        self.headers.add("Content-Length", str(len(content)))
        self._first_headers = self.headers.to_wsgi_list()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        headers = self.headers.to_wsgi_list()
        unchanged = (
            self.response is self._body
            and headers == self._first_headers
            and self.status_code == self.default_status
            and not self._on_close
        )
        if not unchanged or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        start_response(self.status, headers)
        return self._body

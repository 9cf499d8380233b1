"""An operation is declared once, and from that it is routed, validated and documented."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from flask import Response, request
from marshmallow import Schema

from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE, load, parse_json
from patchwork_doodle.web.server.exchange import (
    MAX_BODY_BYTES,
    Document,
    read_json_body,
    request_language,
    respond,
)
from patchwork_doodle.web.server.lanes import Lane

BYTES_MEDIA_TYPE = "application/octet-stream"

Handler = Callable[[Any, Language], Json | Document]
AnyHandler = TypeVar("AnyHandler", bound=Handler)


class Input(Protocol):
    """How an operation gets its request."""

    @property
    def refusals(self) -> tuple[int, ...]:
        """The statuses that a bad request can get."""

    def receive(self, environ: dict[str, Any]) -> Any:
        """Take what is needed from the request, doing as little with it as possible."""

    def load(self, received: Any) -> Any:
        """Turn that into the handler's argument. This runs in the operation's lane."""

    def load_example(self) -> Any:
        """The handler's argument for the example in the spec."""

    def describe(self) -> Json:
        """The OpenAPI `parameters` and `requestBody`."""


class NoInput:
    refusals = ()

    def receive(self, environ: dict[str, Any]) -> None:
        return None

    def load(self, received: None) -> None:
        return None

    def load_example(self) -> None:
        return None

    def describe(self) -> Json:
        return {}


@dataclass(frozen=True)
class JsonBody:
    schema: Schema
    example: Json
    max_bytes: int = MAX_BODY_BYTES
    refusals: tuple[int, ...] = (400, 413, 415, 422)

    def receive(self, environ: dict[str, Any]) -> bytes:
        return read_json_body(self.max_bytes, environ)

    def load(self, received: bytes) -> Any:
        return load(self.schema, parse_json(received))

    def load_example(self) -> Any:
        return load(self.schema, self.example)

    def describe(self) -> Json:
        content = {JSON_MEDIA_TYPE: {"schema": type(self.schema), "example": self.example}}
        return {"requestBody": {"required": True, "content": content}}


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: str
    path: str
    handler: Handler
    takes: Input
    lane: Lane | None
    tag: str = ""
    answer: type[Schema] | None = None
    documents: tuple[str, ...] = ()
    document_example: Any = None
    may_be_busy: bool = False
    best_play: bool = False

    @property
    def id(self) -> str:
        first, *rest = self.handler.__name__.split("_")
        return first + "".join(map(str.capitalize, rest))

    @property
    def media_types(self) -> tuple[str, ...]:
        """The media types of its documents.

        If it answers only with a binary file, that is also offered as plain bytes, which any
        generated client can read.
        """
        is_alone = self.documents and not self.answer and not self.documents[0].startswith("text/")
        return (*self.documents, BYTES_MEDIA_TYPE) if is_alone else self.documents

    def serve(self) -> Response:
        """The Flask view. It receives the request here, then parses and answers in its lane."""
        environ = request.environ
        received, language = self.takes.receive(environ), request_language(environ)
        if self.lane is None:
            response = self._answer(received, language)
        else:
            response = self.lane.run(self._answer, received, language)
        if self.documents and BYTES_MEDIA_TYPE in self.media_types:
            response.vary.add("Accept")
            if environ.get("HTTP_ACCEPT") == BYTES_MEDIA_TYPE:
                response.content_type = BYTES_MEDIA_TYPE
        return response

    def _answer(self, received: Any, language: Language) -> Response:
        return respond(self.handler(self.takes.load(received), language))


OPERATIONS: list[Operation] = []


def operation(
    route: str,
    *,
    tag: str,
    takes: Input | None = None,
    answer: type[Schema] | None = None,
    documents: tuple[str, ...] = (),
    document_example: Any = None,
    lane: Lane | None = None,
    may_be_busy: bool = False,
    best_play: bool = False,
) -> Callable[[AnyHandler], AnyHandler]:
    """Serve a handler at a route such as `"POST /v1/deals"`.

    Its name gives the operation's id, and its docstring the summary and description. `answer`
    describes its JSON, and `documents` lists the other media types that it may return.
    `document_example` is an argument for which the handler returns one that the spec can show.
    `may_be_busy` declares a 503 without a lane, and `best_play` puts it under that setting.
    """
    method, path = route.split()

    def register(handler: AnyHandler) -> AnyHandler:
        OPERATIONS.append(
            Operation(
                method=method,
                path=path,
                handler=handler,
                tag=tag,
                takes=takes or NoInput(),
                answer=answer,
                documents=documents,
                document_example=document_example,
                lane=lane,
                may_be_busy=may_be_busy,
                best_play=best_play,
            )
        )
        return handler

    return register

"""Requests whose options come as query parameters, and those that upload a class file."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple
from urllib.parse import parse_qsl

import orjson
from flask import current_app
from werkzeug.exceptions import BadRequest, Forbidden, NotFound, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import MAX_FILE_BYTES, JsonClassFileSchema, too_many_bytes
from patchwork_doodle.locales import LANGUAGES, Language
from patchwork_doodle.reports.spreadsheets import XLSX_MEDIA_TYPE
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import (
    JSON_MEDIA_TYPE,
    FieldError,
    InvalidDocumentError,
    OversizedError,
    load,
    pointer_to,
)
from patchwork_doodle.schemas.fields import StrictSchema
from patchwork_doodle.schemas.terms import from_texts
from patchwork_doodle.web.api.operations import BYTES_MEDIA_TYPE
from patchwork_doodle.web.server.exchange import KIB, read_body, request_language

FILE_FIELD = "file"
FORM_MEDIA_TYPE = "multipart/form-data"
BINARY = {"type": "string", "format": "binary"}

_MAX_FORM_PARTS = 50
_MAX_FORM_OVERHEAD = 64 * KIB
_ABOUT_BODY = (
    "The class file. `text/csv` and `multipart/form-data` are taken too. They are not listed, "
    "because no schema can say which texts hold a class. A generated client can send any file "
    "to `/v1/grades/upload`."
)

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Query:
    """Options in the query string.

    A query may be too long for the server (400), or name no assignment that exists (404).
    """

    schema: StrictSchema
    refusals: ClassVar[tuple[int, ...]] = (400, 404, 422)

    def receive(self, environ: dict[str, Any]) -> Pairs:
        query = environ.get("QUERY_STRING", "").encode("latin-1").decode(errors="replace")
        return parse_qsl(query, keep_blank_values=True)

    def load(self, received: Pairs) -> dict[str, Any]:
        _require_once(name for name, _ in received)
        options: dict[str, Any] = load(self.schema, from_texts(self.schema, dict(received)))
        return options

    def load_example(self) -> dict[str, Any]:
        return {}

    def describe(self) -> Json:
        return {"parameters": [{"in": "query", "schema": type(self.schema)}]}


def terms_in(options: dict[str, Any], language: Language) -> Terms:
    try:
        return Terms.loaded(options)
    except CodeError as error:
        raise NotFound(error.reason.say(language)) from None


class Upload(NamedTuple):
    content: bytes
    options: dict[str, Any]


class _Received(NamedTuple):
    body: bytes
    content_type: str
    query: Pairs
    may_search: bool


@dataclass(frozen=True)
class _FileUpload:
    """The file is the body, whatever its Content-Type, or else the `file` of a form."""

    query: Query
    refusals = (400, 403, 404, 413, 415, 422)

    def receive(self, environ: dict[str, Any]) -> _Received:
        try:
            body = read_body(MAX_FILE_BYTES + _MAX_FORM_OVERHEAD, environ)
        except OversizedError:
            asked = dict(self.query.receive(environ)).get("language")
            language = asked if asked in LANGUAGES else request_language(environ)
            raise OversizedError(too_many_bytes().reason.say(language)) from None
        content_type = environ.get("CONTENT_TYPE", "")
        may_search = current_app.config["SETTINGS"].best_play
        return _Received(body, content_type, self.query.receive(environ), may_search)

    def load(self, received: _Received) -> Upload:
        media_type, parameters = parse_options_header(received.content_type)
        content, fields = received.body, Pairs()
        if media_type.lower() == FORM_MEDIA_TYPE:
            content, fields = _read_form(received.body, parameters)
        # A field prevails over the query, so each is checked by itself.
        options = self.query.load(received.query) | self.query.load(fields)
        if options.get("best_play") and not received.may_search:
            raise Forbidden("Best play is turned off on this service. Ask without `best_play`.")
        return Upload(content, options)


@dataclass(frozen=True)
class BytesUpload(_FileUpload):
    """Described as plain bytes, the only kind of file that every generated client can send."""

    example: str

    def load_example(self) -> Upload:
        return Upload(self.example.encode(), {})

    def describe(self) -> Json:
        content = {BYTES_MEDIA_TYPE: {"schema": BINARY, "example": self.example}}
        body = {"description": "A CSV, xlsx or JSON file.", "required": True, "content": content}
        return self.query.describe() | {"requestBody": body}


@dataclass(frozen=True)
class ClassFileUpload(_FileUpload):
    example: Json

    def load_example(self) -> Upload:
        return Upload(orjson.dumps(self.example), {})

    def describe(self) -> Json:
        submissions = {"type": "array", "items": {}}
        content = {
            XLSX_MEDIA_TYPE: {"schema": BINARY},
            JSON_MEDIA_TYPE: {
                "schema": {"anyOf": [JsonClassFileSchema, submissions]},
                "example": self.example,
            },
        }
        body = {"description": _ABOUT_BODY, "required": True, "content": content}
        return self.query.describe() | {"requestBody": body}


def _read_form(body: bytes, parameters: dict[str, str]) -> tuple[bytes, Pairs]:
    parser = FormDataParser(
        stream_factory=lambda *_, **__: io.BytesIO(),  # never a temporary file
        silent=False,
        max_form_parts=_MAX_FORM_PARTS,
    )
    try:
        _, form, files = parser.parse(io.BytesIO(body), FORM_MEDIA_TYPE, len(body), parameters)
    except RequestEntityTooLarge:
        raise BadRequest(f"A form has at most {_MAX_FORM_PARTS} parts.") from None
    except ValueError:
        raise BadRequest("The form is broken off, or its boundary is wrong.") from None
    parts = [(name, text.encode()) for name, text in form.items(multi=True)]
    parts += [(name, file.read()) for name, file in files.items(multi=True)]
    _require_once(name for name, _ in parts)
    values = dict(parts)
    if (content := values.pop(FILE_FIELD, None)) is None:
        raise InvalidDocumentError([FieldError(f"/{FILE_FIELD}", "The form has no file.")])
    return content, [(name, value.decode(errors="replace")) for name, value in values.items()]


def _require_once(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise InvalidDocumentError(
                [FieldError(pointer_to(str(name)), "This is given more than once.")]
            )
        seen.add(name)

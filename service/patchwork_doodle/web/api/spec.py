"""The OpenAPI document, built from the operations. Each example's answer is the handler's own."""

import inspect
from importlib.metadata import version
from typing import Any, cast

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.reports.svg import SVG_MEDIA_TYPE
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE
from patchwork_doodle.schemas.fields import AnswerSchema
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.access import API_KEY_HEADER, needs_key
from patchwork_doodle.web.api.operations import BYTES_MEDIA_TYPE, Operation
from patchwork_doodle.web.api.routes import served_operations
from patchwork_doodle.web.server.exchange import Document
from patchwork_doodle.web.server.problems import PROBLEM_MEDIA_TYPE, ProblemSchema

_DESCRIPTION = """\
An unofficial referee, scorer and grader for Patchwork Doodle. It keeps nothing between requests.

**An illegal move is an answer, not an error.** Every body that fits its schema gets 200, with
`legal` and `violations` wherever a rule can be broken. A body that does not fit gets a problem
document, with a JSON Pointer for each bad field. Unknown and repeated fields are refused.

A cell is `[row, column]`, from 0, from the top left. Turns, rounds and players count from 1, and
so do rows and columns inside sentences, which follow `Accept-Language` (`en` or `it`).
"""
_FIRST_TAG = "Start here"
_FIRST_OPERATIONS = ["validatePlacement", "cutPatch", "shadeCell", "scoreRound"]
_TAGS = {
    _FIRST_TAG: "The referee's four questions. Each is also in its own group below.",
    "Scores": "What a grid is worth.",
    "Moves": "One placement or action at a time.",
    "Games": "Cards, deals and whole games.",
    "Assignments": "Links to the play page, and the codes that pupils hand in.",
    "Grading": "A class's work in; verdicts, feedback and grades out.",
    "Best play": "The best game for a deal, and hints. A setting turns these off.",
    "Operations": "Probes and metrics.",
}
_REFUSALS = {
    400: ("BadRequest", "The request cannot be read: for example, its body is not JSON."),
    401: ("Unauthorized", "The service has API keys, and the request has none of them."),
    403: ("Forbidden", "A setting has turned off what the request asks for."),
    404: ("NotFound", "The request names an assignment that does not exist."),
    409: ("Unusable", "What was asked for could not work, as a SCORM package for a laptop."),
    413: ("TooLarge", "The body is past the route's limit."),
    415: ("UnsupportedMediaType", "The route does not take this `Content-Type`."),
    422: ("Invalid", "The request does not fit the schema. `errors` names each bad field."),
    501: ("NotInstalled", "The service lacks an extra. `detail` says how to install it."),
    503: ("Unavailable", "The service is busy or stopping. Try again after `Retry-After`."),
}
_LANGUAGE_PARAMETER = {
    "description": "The language of sentences: English, unless Italian (`it`) is preferred.",
    "schema": {"type": "string"},
}


class _Converter(OpenAPIConverter):
    def field2property(self, field: fields.Field[Any]) -> Json:
        described: Json = super().field2property(field)
        # A `default` makes TypeScript generators require the field, so only descriptions state it.
        described.pop("default", None)
        own = getattr(field, "json_schema", None)
        if own is None:
            return described
        if name := getattr(field, "component", None):
            if name not in self.spec.components.schemas:
                self.spec.components.schema(name, own)
            own = {"$ref": f"#/components/schemas/{name}"}
        if not field.allow_none or isinstance(field, fields.List) or "null" in own.get("type", ""):
            return own | described
        described.pop("type", None)
        described.pop("anyOf", None)
        return {"anyOf": [own, {"type": "null"}]} | described

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if isinstance(schema, AnswerSchema):
            described.pop("additionalProperties", None)
        summary = {"description": " ".join((schema.__doc__ or "").split())}
        return summary | described | getattr(schema, "json_schema", {})


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


def spec_text(settings: Settings) -> str:
    # Through JSON, so that the YAML holds plain values and no anchors.
    plain = orjson.loads(orjson.dumps(_build(settings).to_dict()))
    plain = {"openapi": plain["openapi"]} | plain
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


def _build(settings: Settings) -> APISpec:
    operations = served_operations(settings)
    tags_in_use = {tag for entry in operations for tag in _tags(entry)}
    spec = APISpec(
        title="Patchwork Doodle referee",
        version=version("patchwork-doodle"),
        openapi_version="3.1.0",
        plugins=[_Plugin()],
        info={"description": _DESCRIPTION},
        servers=[{"url": settings.path_prefix or "/"}],
        tags=[{"name": tag, "description": _TAGS[tag]} for tag in _TAGS if tag in tags_in_use],
    )
    spec.components.security_scheme(
        "ApiKey",
        {
            "type": "apiKey",
            "in": "header",
            "name": API_KEY_HEADER,
            "description": "Needed only where the operator has set API keys.",
        },
    )
    spec.components.parameter("Accept-Language", "header", _LANGUAGE_PARAMETER)
    for status, (name, description) in _REFUSALS.items():
        content = {PROBLEM_MEDIA_TYPE: {"schema": ProblemSchema}}
        response: Json = {"description": description, "content": content}
        if status == 503:
            response["headers"] = {"Retry-After": {"schema": {"type": "integer"}}}
        spec.components.response(name, response)
    for entry in sorted(operations, key=_place):
        spec.path(entry.path, operations={entry.method.lower(): _describe(entry, settings)})
    return spec


def _tags(entry: Operation) -> list[str]:
    """Its own tag comes first, since generated clients name a module after that one."""
    return [entry.tag, _FIRST_TAG] if entry.id in _FIRST_OPERATIONS else [entry.tag]


def _place(entry: Operation) -> tuple[int, int]:
    if entry.id in _FIRST_OPERATIONS:
        return 0, _FIRST_OPERATIONS.index(entry.id)
    return list(_TAGS).index(entry.tag), 0


def _describe(entry: Operation, settings: Settings) -> Json:
    summary, _, description = (inspect.getdoc(entry.handler) or "").partition("\n\n")
    request = entry.takes.describe()
    refusals = {*entry.takes.refusals}
    security: list[Json] = []
    if entry.lane or entry.may_be_busy:
        refusals.add(503)
    if needs_key(entry.path):
        refusals.add(401)
        security = [{"ApiKey": []}] if settings.api_keys else [{}, {"ApiKey": []}]
        request["parameters"] = [*request.get("parameters", []), "Accept-Language"]
    responses = {status: _REFUSALS[status][0] for status in sorted(refusals)}
    return {
        "operationId": entry.id,
        "tags": _tags(entry),
        "summary": summary,
        "description": "\n\n".join(" ".join(part.split()) for part in description.split("\n\n")),
        "security": security,
        **request,
        "responses": {
            200: {"description": _about_answer(entry), "content": _answers(entry)},
            **responses,
        },
    }


def _about_answer(entry: Operation) -> str:
    if BYTES_MEDIA_TYPE not in entry.media_types:
        return "The answer."
    return f"The answer. The same bytes come as `{BYTES_MEDIA_TYPE}` if `Accept` is just that."


def _answers(entry: Operation) -> Json:
    content: Json = {}
    if entry.answer:
        example = entry.handler(entry.takes.load_example(), LANGUAGES[0])
        content[JSON_MEDIA_TYPE] = {"schema": entry.answer, "example": example}
    for media_type in entry.media_types:
        is_text = media_type.startswith("text/") or media_type.endswith("+xml")
        binary = {} if is_text else {"format": "binary"}
        content[media_type] = {"schema": {"type": "string", **binary}}
    # Only a short text makes an example: a picture or a gradebook, but no workbook or report.
    if entry.document_example or entry.documents == (SVG_MEDIA_TYPE,):
        argument = entry.document_example or entry.takes.load_example()
        document = cast(Document, entry.handler(argument, LANGUAGES[0]))
        for media_type in content.keys() & {document.media_type, BYTES_MEDIA_TYPE}:
            content[media_type]["example"] = document.content.decode()
    return content


class _Dumper(yaml.SafeDumper):
    """Cells and other short lists stay on one line, and paragraphs are written as blocks."""

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        is_short = "{" not in (text := str(data)) and len(text) < 80
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=is_short)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_representer(str, _Dumper.represent_str)

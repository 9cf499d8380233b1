from typing import Any

from werkzeug.exceptions import Conflict
from werkzeug.wsgi import get_current_url

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH
from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.locales import Language
from patchwork_doodle.reports import scorm
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import Described, Flag, StrictSchema, Text, about, optional
from patchwork_doodle.web.api.operations import operation
from patchwork_doodle.web.api.uploads import Pairs, Query
from patchwork_doodle.web.server.exchange import Document

_EXAMPLE = {"assignment": "A1124DJ3Y3TDP499WPMT3DXVHF", "address": "https://patchwork.example"}


class ScormOptionsSchema(StrictSchema):
    """What a SCORM package plays, and where."""

    assignment = Text(MAX_CODE_LENGTH, **about("An assignment's code, or its link."))
    address = Text(
        scorm.MAX_ADDRESS_LENGTH,
        **optional("Where pupils' browsers reach the service. Default: where this request did."),
    )
    local = Flag(**optional("Accept an address that is not public https, for an LMS beside it."))


class _QueryWithAddress(Query):
    refusals = (400, 404, 409, 422)

    def receive(self, environ: dict[str, Any]) -> Pairs:
        pairs = super().receive(environ)
        if "address" in dict(pairs):
            return pairs
        return [*pairs, ("address", get_current_url(environ, root_only=True))]

    def load_example(self) -> dict[str, Any]:
        return _EXAMPLE

    def describe(self) -> Json:
        """Each parameter is spelled out, since only then can it have an example."""
        parameters = [
            {"in": "query", "name": name, "required": field.required, "schema": field.json_schema}
            | dict(field.metadata)
            | ({"example": _EXAMPLE[name]} if name in _EXAMPLE else {})
            for name, field in self.schema.fields.items()
            if isinstance(field, Described)
        ]
        return {"parameters": parameters}


@operation(
    "GET /v1/assignments/scorm",
    tag="Assignments",
    takes=_QueryWithAddress(ScormOptionsSchema()),
    documents=(scorm.MEDIA_TYPE,),
)
def get_scorm_package(options: dict[str, Any], language: Language) -> Document:
    """Get an assignment as a SCORM 1.2 package

    Any teacher can upload it to an LMS. It frames this service, so an address that pupils could
    not reach from an LMS, such as a laptop's, is refused with a 409.
    """
    assignment = decode_assignment(options["assignment"])
    address, local = options.get("address", ""), options.get("local", False)
    try:
        package = scorm.scorm_package(assignment, address, local=local)
    except scorm.PackageError as error:
        raise Conflict(error.reason.say(language)) from None
    return Document(package, scorm.MEDIA_TYPE, scorm.FILENAME)

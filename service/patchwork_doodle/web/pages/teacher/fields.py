"""Fields that only the teacher's page sends: a file inside JSON, and JSON inside a query."""

import base64
from typing import Any

from marshmallow import ValidationError

from patchwork_doodle.schemas.documents import BrokenJsonError, parse_json
from patchwork_doodle.schemas.fields import Described, StrictSchema


class Base64Field(Described):
    def parse(self, value: Any) -> bytes:
        try:
            return base64.b64decode(value, validate=True)
        except (TypeError, ValueError):
            raise ValidationError("This must be a file's bytes, in base 64.") from None


class JsonField(Described):
    def __init__(self, schema: StrictSchema, **options: Any) -> None:
        super().__init__(**options)
        self._schema = schema

    def parse(self, value: Any) -> Any:
        try:
            return self._schema.load(parse_json(value.encode()))
        except BrokenJsonError as error:
            raise ValidationError(str(error)) from None

"""From bytes to JSON to domain values, with errors that name the place."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import orjson
from marshmallow import Schema, ValidationError
from marshmallow.exceptions import SCHEMA

from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.schemas.encodings import decode_text
from patchwork_doodle.schemas.repeated_names import first_repeated_name, may_repeat_a_name

JSON_MEDIA_TYPE = "application/json"
MAX_ERRORS = 100
# A limit on bytes does not bound memory: once parsed, `[],` takes twenty times its three bytes.
MAX_JSON_VALUES = 1_000_000


class BrokenJsonError(PatchworkError):
    """The bytes are not JSON."""


class OversizedError(PatchworkError):
    """The input is past one of the stated limits on size."""


class FieldError(NamedTuple):
    pointer: str
    detail: str


class InvalidDocumentError(PatchworkError):
    """The JSON does not fit its schema."""

    def __init__(self, errors: Sequence[FieldError]) -> None:
        super().__init__(" ".join(f"{at or 'The document'}: {detail}" for at, detail in errors))
        self.errors = errors


def parse_json(content: bytes) -> Any:
    if len(content) > MAX_JSON_VALUES and sum(map(content.count, b",[{")) > MAX_JSON_VALUES:
        raise OversizedError(f"A document holds at most {MAX_JSON_VALUES:,} values.")
    try:
        return _loads(content)
    except orjson.JSONDecodeError as error:
        raise BrokenJsonError(
            f"This is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, orjson.JSONEncodeError):
        raise BrokenJsonError("This is not JSON that we can read: it nests too deeply.") from None


def _loads(content: bytes) -> Any:
    try:
        document = orjson.loads(content)
    except orjson.JSONDecodeError:
        # Windows editors save JSON with a byte order mark, or as UTF-16.
        content = decode_text(content).encode()
        document = orjson.loads(content)
    if not may_repeat_a_name(document, content):
        return document
    del document  # the check parses it again, and a large document must not be held twice
    if path := first_repeated_name(content):
        pointer = "".join(map(pointer_to, path))
        raise InvalidDocumentError([FieldError(pointer, "This field is given twice.")])
    return orjson.loads(content)


def load(schema: Schema, document: Any) -> Any:
    try:
        return schema.load(document)
    except ValidationError as error:
        errors = islice(_field_errors(error.messages, ""), MAX_ERRORS)
        raise InvalidDocumentError(list(errors)) from None


def pointer_to(key: str | int) -> str:
    """One step of a JSON Pointer."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def count_errors(error: ValidationError) -> int:
    return sum(1 for _ in _field_errors(error.messages, ""))


def _field_errors(messages: Any, pointer: str) -> Iterator[FieldError]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _field_errors(inner, pointer if key == SCHEMA else pointer + pointer_to(key))
    elif isinstance(messages, list):
        for message in messages:
            yield from _field_errors(message, pointer)
    else:
        yield FieldError(pointer, messages)

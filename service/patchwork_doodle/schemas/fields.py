"""Fields that accept exactly what their JSON Schema says. marshmallow's own take "1" for 1.

A field's `json_schema` is what the spec shows for it, under the name `component` if it has one.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing, post_load
from marshmallow.decorators import POST_LOAD, PRE_LOAD, VALIDATES, VALIDATES_SCHEMA

from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.schemas.documents import MAX_ERRORS, count_errors

JsonSchema = dict[str, Any]


class StrictSchema(Schema):
    """Loads a request, and refuses unknown fields.

    `loads_as` is a type that takes the loaded fields as keywords. Without one, they stay a dict.
    `json_schema` holds any keywords for the spec that the fields cannot express.
    """

    loads_as: ClassVar[type[Any] | None] = None
    json_schema: ClassVar[JsonSchema] = {}
    error_messages = {"type": "This must be an object."}  # noqa: RUF012

    def load(self, data: Any, **options: Any) -> Any:
        """Of very many unknown fields, only as many are reported as an answer can show."""
        if type(data) is dict and len(data) > MAX_ERRORS:
            known = {field.data_key or name for name, field in self.fields.items()}
            unknown = islice((name for name in data if name not in known), MAX_ERRORS)
            data = {name: data[name] for name in (*known & data.keys(), *unknown)}
        return super().load(data, **options)

    def build(self, data: dict[str, Any]) -> Any:
        """Makes the result from the loaded fields. Override it where `loads_as` is not enough."""
        return self.loads_as(**data) if self.loads_as else data

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Any:
        return self.build(data)


class QuickSchema(StrictSchema):
    """For the busiest routes, where marshmallow's bookkeeping costs more than the answer.

    A valid object is parsed field by field and passed to `build`. An invalid one goes through
    marshmallow, which words the errors. Hooks, validators and renamed fields work, but they turn
    the shortcut off, so put any extra check in `build`.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._required = {name for name, field in self.fields.items() if field.required}
        defaults = {name: field.load_default for name, field in self.fields.items()}
        self._defaults = {name: value for name, value in defaults.items() if value is not missing}
        hooks = (PRE_LOAD, VALIDATES, VALIDATES_SCHEMA, POST_LOAD)
        self.is_quick = (
            [name for kind in hooks for name, *_ in self._hooks[kind]] == ["_build"]
            and not (self.many or self.partial)
            and all(map(_only_parses, self.fields.values()))
        )

    def load(self, data: Any, **options: Any) -> Any:
        known = self.fields
        if (
            self.is_quick
            and not (options and (options.get("many") or options.get("partial")))
            and type(data) is dict
            and self._required <= data.keys() <= known.keys()
            and None not in data.values()
        ):
            try:
                loaded = {name: known[name]._deserialize(data[name], name, data) for name in data}
                return self.build(self._defaults | loaded)
            except ValidationError:
                pass
        return super().load(data, **options)


def _only_parses(field: fields.Field[Any]) -> bool:
    """Whether the field has no validator, hook or other option that a shortcut would skip."""
    return type(field).deserialize is fields.Field.deserialize and not (
        field.validators
        or field.pre_load
        or field.post_load
        or field.data_key is not None
        or field.attribute
        or field.dump_only
        or callable(field.load_default)
    )


class AnswerSchema(Schema):
    """Describes an answer for the spec. It allows unknown fields, so a release can add one."""

    class Meta:
        unknown = EXCLUDE


def about(description: str) -> dict[str, Any]:
    """The options of a required field."""
    return {"required": True, "metadata": {"description": description}}


def optional(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


def nullable(description: str) -> dict[str, Any]:
    """The options of a required field that may be null."""
    return {"allow_none": True, **about(description)}


def as_whole(value: object) -> int | None:
    """JSON has one kind of number, so `1.0` is whole; `true` is not a number."""
    if type(value) is int:
        return value
    return int(value) if type(value) is float and value.is_integer() else None


def located(error: MalformedInputError) -> ValidationError:
    """The core's error as marshmallow's, nested so that it points at the same place."""
    messages: Any = [error.detail]
    for step in reversed(error.path):
        messages = {step: messages}
    return ValidationError(messages)


class Described(fields.Field[Any]):
    """A field that parses its own value, and gives the spec its own JSON Schema."""

    component: str | None = None
    json_schema: JsonSchema

    def parse(self, value: Any) -> Any:
        """Raises `ValidationError`, or the core's own `MalformedInputError`."""
        raise NotImplementedError

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return self.parse(value)
        except MalformedInputError as error:
            raise located(error) from None


class Whole(Described):
    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        super().__init__(**options)
        self.lowest, self.highest = lowest, highest
        self.json_schema = {"type": "integer", "minimum": lowest, "maximum": highest}

    def parse(self, value: Any) -> int:
        number = as_whole(value)
        if number is None or not self.lowest <= number <= self.highest:
            raise ValidationError(
                f"This must be a whole number from {self.lowest} to {self.highest}."
            )
        return number


class Flag(Described):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.json_schema = {"type": "boolean"}

    def parse(self, value: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError("This must be true or false.")
        return value


class Text(Described):
    def __init__(self, longest: int, *, shortest: int = 1, **options: Any) -> None:
        super().__init__(**options)
        self.shortest, self.longest = shortest, longest
        self.json_schema = {"type": "string", "minLength": shortest, "maxLength": longest}

    def parse(self, value: Any) -> str:
        if type(value) is not str or not self.shortest <= len(value) <= self.longest:
            raise ValidationError(
                f"This must be text of {self.shortest} to {self.longest} characters."
            )
        return value


class Choice(Described):
    """One of some strings or whole numbers. `component` names its type in generated clients."""

    def __init__(self, component: str, choices: Sequence[str | int], **options: Any) -> None:
        super().__init__(**options)
        self.component, self.choices = component, choices
        kind = "string" if isinstance(choices[0], str) else "integer"
        self.json_schema = {"type": kind, "enum": list(choices)}

    def parse(self, value: Any) -> Any:
        choice = value if type(value) is str else as_whole(value)
        if choice not in self.choices:
            raise ValidationError(f"This must be one of: {', '.join(map(str, self.choices))}.")
        return choice


class Items(fields.List[Any]):
    """A list, loaded as a tuple. Its length is checked before any item is."""

    def __init__(
        self,
        item: fields.Field[Any],
        most: int,
        *,
        fewest: int = 0,
        unique: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(item, **options)
        self.fewest, self.most, self.unique = fewest, most, unique
        self._items_only_parse = _only_parses(self.inner)
        self.json_schema: JsonSchema = {"maxItems": most}
        if fewest:
            self.json_schema["minItems"] = fewest
        if unique:
            self.json_schema["uniqueItems"] = True

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        require_list(value, self.most, self.fewest)
        items = self.quickly(value) if self._items_only_parse else None
        items = items or self._one_by_one(value, **kwargs)
        if self.unique and len(set(items)) < len(items):
            raise ValidationError("This list must not hold the same item twice.")
        return items

    def _one_by_one(self, values: list[Any], **kwargs: Any) -> tuple[Any, ...]:
        """Loads the items as marshmallow does, but stops at `MAX_ERRORS` errors."""
        items, errors, error_count = [], {}, 0
        for index, value in enumerate(values):
            try:
                items.append(self.inner.deserialize(value, **kwargs))
            except ValidationError as error:
                errors[index] = error.messages
                if (error_count := error_count + count_errors(error)) >= MAX_ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return tuple(items)

    def quickly(self, values: list[Any]) -> tuple[Any, ...] | None:
        """A shortcut for a list of valid items. None leaves the list to `_one_by_one`."""
        if not isinstance(self.inner, Described) or None in values:
            return None
        try:
            return tuple(map(self.inner.parse, values))
        except (ValidationError, MalformedInputError):
            return None


def require_list(value: object, most: int, fewest: int = 0) -> None:
    if type(value) is not list:
        raise ValidationError("This must be a list.")
    if not fewest <= len(value) <= most:
        limit = most if fewest == most else f"{fewest} to {most}" if fewest else f"at most {most}"
        raise ValidationError(f"This list must hold {limit} items, and it holds {len(value)}.")

"""The options that state a class's cards, rules and rubric."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.schemas.documents import InvalidDocumentError, load
from patchwork_doodle.schemas.terms import TermsSchema, from_texts

Command = Callable[..., None]

_SCHEMA = TermsSchema()
_NAMES = tuple(name for name in _SCHEMA.fields if name != "grader_version")
_unused_option = click.option("--grader-version", hidden=True, expose_value=False)


def terms_options(command: Command, names: Sequence[str] = _NAMES) -> Command:
    """Adds the API's options for those terms, with its help. The command gets them as `terms`."""

    @wraps(command)
    def with_terms(**options: Any) -> None:
        chosen = {name: options.pop(name) for name in names}
        given = {name: value for name, value in chosen.items() if value is not None}
        texts = {
            name: str(value).lower() if type(value) is bool else value
            for name, value in given.items()
        }
        try:
            loaded = load(_SCHEMA, from_texts(_SCHEMA, texts))
        except InvalidDocumentError as error:
            pointer, detail = error.errors[0]
            raise click.BadParameter(detail, param_hint=_flag(pointer[1:])) from None
        command(terms=Terms.loaded(loaded), **options)

    decorated: Command = _unused_option(with_terms)
    for name in reversed(names):
        decorated = _option(name, _SCHEMA.fields[name])(decorated)
    return decorated


def _option(name: str, field: Any) -> Callable[[Command], Command]:
    flag, schema = _flag(name), field.json_schema
    text = field.metadata["description"].replace("`", "")
    if schema["type"] == "boolean":
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=text)
    if "enum" in schema:
        return click.option(flag, type=click.Choice(list(map(str, schema["enum"]))), help=text)
    return click.option(flag, metavar="N" if schema["type"] == "integer" else "TEXT", help=text)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")

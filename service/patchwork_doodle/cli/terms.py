"""The options that state a class's cards, rules and rubric, and where a document goes."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.schemas.documents import InvalidDocumentError, load
from patchwork_doodle.schemas.terms import TermsSchema, from_texts

Command = Callable[..., None]

_SCHEMA = TermsSchema()
_FIELDS = {name: field for name, field in _SCHEMA.fields.items() if name != "grader_version"}
_unused_option = click.option("--grader-version", hidden=True, expose_value=False)


def terms_options(command: Command) -> Command:
    """Adds the API's options for terms, with its help. The command gets them as `terms`."""

    @wraps(command)
    def with_terms(**options: Any) -> None:
        chosen = {name: options.pop(name) for name in _FIELDS}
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
    for name, field in reversed(_FIELDS.items()):
        decorated = _option(name, field)(decorated)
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


output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write.  [default: standard output]",
)


def write_output(content: bytes, output: Path | None, *, is_binary: bool = False) -> None:
    if output is None or str(output) == "-":
        if is_binary and sys.stdout.isatty():
            raise click.UsageError("A workbook cannot be shown here. Name a file with --output.")
        click.echo(content, nl=False)
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        raise click.FileError(str(output), error.strerror) from None

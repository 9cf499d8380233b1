"""Where a command's output goes. It destroys no file, and no name in it can steer a terminal."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import orjson

from patchwork_doodle.locales import Language, say
from patchwork_doodle.locales.controls import CONTROLS, printable
from patchwork_doodle.rules.faults import PatchworkError

Command = Callable[..., None]

_REPORT_MARK = b'<meta name="generator" content="Patchwork Doodle">'
_REPORT_HEAD_BYTES = 256

overwrite_option = click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")


def output_options(command: Command) -> Command:
    """The command gets `output` and `overwrite`."""
    output = click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
        help="The file to write.  [default: standard output]",
    )
    return output(overwrite_option(command))


def check_output(output: Path | None, overwrite: bool, language: Language) -> None:
    """Call it before any long work. Only an empty file or our own report is replaced unasked.

    A gradebook or a workbook of ours is not, since a teacher may have written in it since. Nor is
    a report from the teacher's page, which has her lesson after its end.
    """
    if output is None or str(output) == "-":
        return
    if not output.parent.is_dir():
        raise click.BadParameter("Its folder does not exist.", param_hint="--output")
    if output.is_file() and not overwrite and not _is_disposable(output):
        name = click.format_filename(output)
        raise PatchworkError(say("class_files.terminal.exists", language, file=name))


def _is_disposable(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(_REPORT_HEAD_BYTES)
            return not head or (_REPORT_MARK in head and file.read().endswith(b"</html>"))
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def write_output(content: bytes, output: Path | None, format: str) -> None:
    if output is not None and str(output) != "-":
        try:
            output.write_bytes(content)
        except OSError as error:
            raise click.FileError(str(output), error.strerror) from None
    elif format in ("xlsx", "zip") and sys.stdout.isatty():
        raise click.UsageError("This format cannot be shown here. Name a file with --output.")
    else:
        click.echo(_escaped(content, format), nl=False)


def print_json(answer: dict[str, Any]) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_output(orjson.dumps(answer, option=options), None, "json")


def tell(text: str) -> None:
    """Print a line on standard error."""
    click.echo(printable(text), err=True)


def _escaped(content: bytes, format: str) -> bytes:
    """JSON and HTML keep a name's control characters, so here they become escapes."""
    escape = {"json": "\\u{:04x}", "html": "&#{};"}.get(format)
    if escape is None:
        return content
    lines = content.decode().split("\n")
    return "\n".join(
        CONTROLS.sub(lambda found: escape.format(ord(found[0])), line) for line in lines
    ).encode()

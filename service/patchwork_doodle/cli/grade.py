import shutil
import sys
from pathlib import Path
from typing import BinaryIO

import click

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import (
    MAX_FILE_BYTES,
    Class,
    ClassFileError,
    read_class_file,
)
from patchwork_doodle.cli.options import language_option
from patchwork_doodle.cli.table import class_table
from patchwork_doodle.cli.terms import output_option, terms_options, write_output
from patchwork_doodle.exports.outputs import FORMATS, write_class
from patchwork_doodle.grading.classes import grade_class, warn_about_cards
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language, say
from patchwork_doodle.rules.faults import PatchworkError

_TABLE = "table"


@click.command("grade")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--format",
    type=click.Choice([_TABLE, *FORMATS]),
    help="html is the report; moodle and canvas are CSV.  [default: by --output, or table]",
)
@output_option
@click.option("--best-play", is_flag=True, help="Add the best game and turning points to html.")
@language_option
@terms_options
def command(
    file: BinaryIO,
    format: str | None,
    output: Path | None,
    best_play: bool,
    language: Language,
    terms: Terms,
) -> None:
    """Grade a class from FILE: CSV, xlsx or JSON, or - for standard input.

    Options prevail over what the file states. The exit status is 0 whenever the file could be
    graded, even if some pupils' work is illegal or unreadable.
    """
    format = format or _format_of(output)
    if best_play and format != "html":
        raise click.UsageError("--best-play adds to the report, so it needs --format html.")
    if output and output.exists() and Path(file.name).exists() and output.samefile(file.name):
        raise click.UsageError("--output would overwrite the class file.")
    try:
        group = read_class_file(file.read(MAX_FILE_BYTES + 1)).settle(terms)
    except ClassFileError as error:
        raise PatchworkError(error.reason.say(language)) from None
    if warning := warn_about_cards(group.exercise, group.submissions):
        click.echo(say("class_files.terminal.give_cards", language, warning=warning), err=True)
    graded = _grade(group, language)
    if format != _TABLE:
        written = write_class(graded, format, language, best_play=best_play)
        write_output(written.content, output, is_binary=format == "xlsx")
    elif output:
        write_output(click.unstyle(class_table(graded, language)).encode(), output)
    else:
        table = class_table(graded, language, shutil.get_terminal_size((100, 24)).columns)
        encoding = sys.stdout.encoding or "utf-8"
        click.echo(table.encode(encoding, "replace").decode(encoding), nl=False)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    return suffix if suffix in FORMATS else _TABLE


def _grade(group: Class, language: Language) -> ClassResult:
    with click.progressbar(
        length=len(group.submissions),
        label=say("class_files.terminal.grading", language),
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        return grade_class(group.exercise, group.submissions, lambda: bar.update(1))

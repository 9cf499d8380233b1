import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

import click

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import (
    MAX_FILE_BYTES,
    ClassFileError,
    ClassToGrade,
    read_class_file,
)
from patchwork_doodle.cli.grades_table import class_table
from patchwork_doodle.cli.options import language_option
from patchwork_doodle.cli.output import check_output, output_options, tell, write_output
from patchwork_doodle.cli.terms import terms_options
from patchwork_doodle.grading.classes import OverBudgetError
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.formats import (
    FORMATS,
    MAX_COLUMN_MAXIMUM,
    MAX_TITLE_LENGTH,
    OutputOptions,
    write_class,
)
from patchwork_doodle.rules.faults import PatchworkError

_TABLE = "table"
_ABOUT_CARDS = ("no_cards", "faulty_cards", "few_cards")
_SHOW_NOTICES = (_TABLE, "json", "html")
_NOT_WRITTEN = ("pdf", "ods", "xls", "htm", "docx")  # a table of text would not open as one


@click.command("grade")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--format",
    type=click.Choice([_TABLE, *FORMATS]),
    help="html is the report; moodle and canvas are CSV.  [default: by --output, or table]",
)
@output_options
@click.option("--best-play", is_flag=True, help="Add the best game and turning points to html.")
@click.option("--show-grades", is_flag=True, help="Show the grade on each pupil's card in html.")
@click.option("--column-title", metavar="TEXT", help="The column's title, for moodle and canvas.")
@click.option(
    "--column-maximum",
    type=click.IntRange(1, MAX_COLUMN_MAXIMUM),
    metavar="N",
    help="What grades are out of, for moodle and canvas.  [default: 100]",
)
@language_option
@terms_options
def command(
    file: BinaryIO,
    format: str | None,
    output: Path | None,
    overwrite: bool,
    language: Language,
    terms: Terms,
    **chosen: Any,
) -> None:
    """Grade a class from FILE: CSV, text, xlsx, xls, ods, zip or JSON, or - for standard input.

    Options prevail over what the file states. The exit status is 0 whenever the file could be
    graded, even if some pupils' work is illegal or unreadable.
    """
    format = format or _format_of(output)
    options = OutputOptions.of(chosen)
    if not 0 < len(options.column_title) <= MAX_TITLE_LENGTH:
        raise click.UsageError(f"--column-title takes 1 to {MAX_TITLE_LENGTH} characters.")
    if options.best_play and format != "html":
        raise click.UsageError("--best-play adds to the report, so it needs --format html.")
    if output and output.exists() and Path(file.name).exists() and output.samefile(file.name):
        raise click.UsageError("--output would overwrite the class file.")
    check_output(output, overwrite, language)
    try:
        graded = _grade(read_class_file(file.read(MAX_FILE_BYTES + 1)).to_class(terms), language)
    except (ClassFileError, OverBudgetError) as error:
        raise PatchworkError(error.reason.say(language)) from None
    if format in _SHOW_NOTICES:
        _tell([each for each in graded.notices if each.code in _ABOUT_CARDS], language)
    if format != _TABLE:
        written = write_class(graded, format, language, options)
        _tell(written.notices, language)
        write_output(written.content, output, format)
    elif output:
        write_output(click.unstyle(class_table(graded, language)).encode(), output, format)
    else:
        table = class_table(graded, language, shutil.get_terminal_size((100, 24)).columns)
        encoding = sys.stdout.encoding or "utf-8"
        click.echo(table.encode(encoding, "replace").decode(encoding), nl=False)


def _tell(notices: Iterable[Notice], language: Language) -> None:
    for notice in notices:
        text = notice.message.say(language)
        if notice.code in _ABOUT_CARDS:
            text = say("class_files.terminal.give_cards", language, warning=text)
        tell(text)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    if suffix in _NOT_WRITTEN:
        raise click.UsageError(f"No format is .{suffix}. Name a .html, .xlsx, .csv or .json file.")
    return suffix if suffix in FORMATS else _TABLE


def _grade(group: ClassToGrade, language: Language) -> ClassResult:
    with click.progressbar(
        length=len(group.submissions),
        label=say("class_files.terminal.grading", language),
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as bar:
        return group.grade(lambda: bar.update(1))

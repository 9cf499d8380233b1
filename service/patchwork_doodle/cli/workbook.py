from pathlib import Path

import click

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.cli.options import language_option
from patchwork_doodle.cli.output import check_output, output_options, write_output
from patchwork_doodle.cli.terms import terms_options
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.blank_workbook import MAX_PUPIL_COUNT, USUAL_PUPIL_COUNT, new_workbook


@click.command("workbook")
@output_options
@click.option(
    "--pupil-count",
    type=click.IntRange(1, MAX_PUPIL_COUNT),
    default=USUAL_PUPIL_COUNT,
    show_default=True,
    help="How many tabs for pupils.",
)
@language_option
@terms_options
def command(
    output: Path | None, overwrite: bool, pupil_count: int, language: Language, terms: Terms
) -> None:
    """Write a blank workbook for a class.

    It has a tab for the cards, the rules and the rubric, and a tab a pupil. Once filled in, it
    grades with no options. Any that are given here are filled in already.
    """
    check_output(output, overwrite, language)
    content = new_workbook(terms, pupil_count, language)
    write_output(content, output, "xlsx")

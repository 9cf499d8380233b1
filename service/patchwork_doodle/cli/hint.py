from typing import BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, language_option, print_json, read_record
from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.hints import answer_hint


@click.command("hint")
@file_argument
@language_option
def command(file: BinaryIO, language: Language) -> None:
    """Suggest the next turn of a game record from FILE or standard input.

    Prints the API's answer. Its turn is null if the record is illegal, the game is over, or the
    next card is unknown.
    """
    print_json(answer_hint(read_record(file), language))

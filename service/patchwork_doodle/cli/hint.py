from typing import BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, language_option, read_record
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.records import replay
from patchwork_doodle.schemas.hints import dump_hint
from patchwork_doodle.search.hints import hint


@click.command("hint")
@file_argument
@language_option
def command(file: BinaryIO, language: Language) -> None:
    """Suggest the next turn of a game record from FILE or standard input.

    Prints the API's answer. Its turn is null if the record is illegal, the game is over, or the
    next card is unknown.
    """
    game, violations = replay(read_record(file))
    found = None if violations or game.offer is None else hint(game)
    print_json(dump_hint(found, violations, language))

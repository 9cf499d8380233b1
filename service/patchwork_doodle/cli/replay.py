from typing import BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, language_option, read_record
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.records import replay
from patchwork_doodle.schemas.replays import dump_replay


@click.command("replay")
@file_argument
@language_option
def command(file: BinaryIO, language: Language) -> None:
    """Judge a game record from FILE or standard input.

    Prints the API's answer. An illegal move is an answer too, so the exit status is 0.
    """
    record = read_record(file)
    print_json(dump_replay(replay(record), record.deal, language))

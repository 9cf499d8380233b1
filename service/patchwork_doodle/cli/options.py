"""The options and the input that the subcommands share."""

import re
from typing import Any, BinaryIO

import click

from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.rules.options import ROUND_COUNT, SCORINGS
from patchwork_doodle.rules.records import Record
from patchwork_doodle.schemas.documents import OversizedError, load, parse_json
from patchwork_doodle.schemas.encodings import decode_text
from patchwork_doodle.schemas.records import GameRecordSchema

MAX_INPUT_BYTES = 1024 * 1024

file_argument = click.argument("file", type=click.File("rb"), default="-")
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    default=LANGUAGES[0],
    show_default=True,
    help="The language of sentences.",
)
scoring_option = click.option(
    "--scoring", type=click.Choice(SCORINGS), help="How a round is scored.  [default: square]"
)


def read_input(file: BinaryIO) -> bytes:
    content = file.read(MAX_INPUT_BYTES + 1)
    if len(content) > MAX_INPUT_BYTES:
        raise OversizedError(f"The input is larger than {MAX_INPUT_BYTES:,} bytes.")
    return content


def read_record(file: BinaryIO) -> Record:
    record: Record = load(GameRecordSchema(), parse_json(read_input(file)))
    return record


def read_grids(file: BinaryIO) -> dict[str, Any]:
    """A request with a `grid` or three `grids`, from JSON or from rows as they are typed."""
    content = read_input(file)
    text = decode_text(content).strip()
    if text.startswith(("{", "[")):
        document = parse_json(content)
        if isinstance(document, dict):
            return document
        is_game = len(document) == ROUND_COUNT and all(type(each) is list for each in document)
        return {"grids" if is_game else "grid": document}
    lines = ("".join(line.split()) for line in re.split(r"[/\r\n]", text))
    rows = [line for line in lines if line]
    if len(rows) < 2 * SIDE:
        return {"grid": rows}
    return {"grids": [rows[first : first + SIDE] for first in range(0, len(rows), SIDE)]}

import re
from typing import Any, BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, print_json, read_input, scoring_option
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.schemas.documents import load, parse_json
from patchwork_doodle.schemas.encodings import decode_text
from patchwork_doodle.schemas.scores import RoundScoreRequestSchema, describe_round_score


@click.command("score")
@file_argument
@scoring_option
def command(file: BinaryIO, scoring: Scoring | None) -> None:
    """Score a grid from FILE or standard input.

    The grid is nine lines of # and ., or JSON: the rows, or a whole body for /v1/scores/round.
    """
    body = load(RoundScoreRequestSchema(), _request(read_input(file)))
    print_json(describe_round_score(body["grid"], scoring or body["scoring"]))


def _request(content: bytes) -> Any:
    text = decode_text(content).strip()
    if text.startswith("{"):
        return parse_json(content)
    if text.startswith("["):
        return {"grid": parse_json(content)}
    rows = ("".join(line.split()) for line in re.split(r"[/\r\n]", text))
    return {"grid": [row for row in rows if row]}

from typing import BinaryIO

import click

from patchwork_doodle.cli.options import file_argument, language_option, read_grids, scoring_option
from patchwork_doodle.cli.output import print_json
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.options import Scoring
from patchwork_doodle.schemas.documents import load
from patchwork_doodle.schemas.scores import (
    GameScoreRequestSchema,
    RoundScoreRequestSchema,
    describe_game_score,
    describe_round_score,
)


@click.command("score")
@file_argument
@scoring_option
@language_option
def command(file: BinaryIO, scoring: Scoring | None, language: Language) -> None:
    """Score a round, or a game, from FILE or standard input.

    A round is nine lines of # and ., and a game is three such grids, one for each round's end.
    JSON will do too: the rows, a list of three grids, or a body for /v1/scores/round or /game.
    """
    request = read_grids(file) | ({"scoring": scoring} if scoring else {})
    if "grids" in request:
        game = load(GameScoreRequestSchema(), request)
        print_json(describe_game_score(game["grids"], game["scoring"], language))
    else:
        body = load(RoundScoreRequestSchema(), request)
        print_json(describe_round_score(body["grid"], body["scoring"]))

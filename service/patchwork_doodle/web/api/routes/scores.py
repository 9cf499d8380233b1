from typing import Any

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.batch import score_row_bits
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.scores import (
    BatchScoreRequestSchema,
    BatchScoresSchema,
    GameScoreRequestSchema,
    GameScoreSchema,
    RoundScoreRequestSchema,
    RoundScoreSchema,
    describe_game_score,
    describe_round_score,
)
from patchwork_doodle.web.api.examples import THREE_BY_SIX, grid_example
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.exchange import MIB
from patchwork_doodle.web.server.lanes import BATCH

MAX_BATCH_BYTES = 8 * MIB

_ROUND_ENDS = [THREE_BY_SIX, grid_example(*["######"] * 6), grid_example(*["########"] * 8)]


@operation(
    "POST /v1/scores/round",
    tag="Scores",
    takes=JsonBody(RoundScoreRequestSchema(), {"grid": THREE_BY_SIX, "scoring": "rectangle"}),
    answer=RoundScoreSchema,
)
def score_round(body: dict[str, Any], language: Language) -> Json:
    """Score a round

    Gives the score, the area that earns it and the sum. Of areas that score alike it names the
    topmost, then the leftmost, then the wider.
    """
    return describe_round_score(body["grid"], body["scoring"])


@operation(
    "POST /v1/scores/game",
    tag="Scores",
    takes=JsonBody(GameScoreRequestSchema(), {"grids": _ROUND_ENDS}),
    answer=GameScoreSchema,
)
def score_game(body: dict[str, Any], language: Language) -> Json:
    """Score a game from its three round ends

    The only rule that grids alone can break is that nothing is erased.
    """
    return describe_game_score(body["grids"], body["scoring"], language)


@operation(
    "POST /v1/scores/batch",
    tag="Scores",
    takes=JsonBody(BatchScoreRequestSchema(), {"grids": _ROUND_ENDS[:2]}, MAX_BATCH_BYTES),
    answer=BatchScoresSchema,
    lane=BATCH,
)
def score_batch(body: dict[str, Any], language: Language) -> Json:
    """Score many grids

    Takes up to 10,000 grids, and is quickest when all their rows are strings. A refusal points
    at the first bad grid.
    """
    return score_row_bits(body["grids"], body["scoring"])._asdict()

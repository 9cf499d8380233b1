from patchwork_doodle.locales import Language
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.hints import HintSchema, dump_hint
from patchwork_doodle.schemas.records import GameRecordSchema
from patchwork_doodle.search.hints import hint
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.lanes import BRIEF

_EXAMPLE = {
    "deal": {"cards": ["P22", "P18"]},
    "turns": [{"cells": [[0, 0], [0, 1], [1, 0], [1, 1]]}],
}


@operation(
    "POST /v1/games/hint",
    tag="Best play",
    takes=JsonBody(GameRecordSchema(), _EXAMPLE),
    answer=HintSchema,
    lane=BRIEF,
    best_play=True,
)
def hint_turn(record: Record, language: Language) -> Json:
    """Suggest the next turn

    A good turn to append to the record, with a reason that a child can follow. It never looks at
    cards or rolls that the player has not yet seen, even if the deal lists them. A later release
    may suggest a better turn.
    """
    game, violations = replay(record)
    found = None if violations or game.offer is None else hint(game)
    return dump_hint(found, violations, language)

from patchwork_doodle.api.operations import JsonBody, operation
from patchwork_doodle.formats.answers import Json
from patchwork_doodle.formats.records import GameRecordSchema
from patchwork_doodle.formats.replays import ReplaySchema, dump_replay
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.records import Record, replay

_EXAMPLE = {
    "rules": {"scoring": "rectangle", "actions": ["shade", "cut", "repeat"]},
    "deal": {"cards": ["P22", "P14", "P1", "##/#."]},
    "turns": [
        {"cells": [[0, 0], [0, 1], [1, 0], [1, 1]]},
        {"cells": [[2, 0], [2, 1]], "actions": ["cut"], "shade": [[0, 2]]},
        {},
    ],
}


@operation(
    "POST /v1/games/replay",
    tag="Games",
    takes=JsonBody(GameRecordSchema(), _EXAMPLE),
    answer=ReplaySchema,
)
def replay_game(record: Record, language: Language) -> Json:
    """Replay a game

    Judges every turn of a record, and describes the game after the last legal one. To make a
    move, append a turn and post the record again: the service keeps nothing.
    """
    return dump_replay(replay(record), language)

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.records import GameRecordSchema
from patchwork_doodle.schemas.replays import ReplaySchema, dump_replay
from patchwork_doodle.schemas.turn_options import TurnOptionListSchema, dump_turn_options
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.lanes import BATCH

_LARGEST_QUICK_PATCH = 12

_EXAMPLE = {
    "rules": {"scoring": "rectangle", "actions": ["shade", "cut", "repeat"]},
    "deal": {"cards": ["P22", "P14", "P1", "##/#."]},
    "turns": [
        {"cells": [[0, 0], [0, 1], [1, 0], [1, 1]]},
        {"cells": [[2, 0], [2, 1]], "actions": ["cut"], "shade": [[0, 2]]},
        {},
    ],
}
# The first patch leaves three white cells, which keeps the answer short.
_CRAMPED_EXAMPLE = {
    "rules": {"actions": ["cut"]},
    "deal": {"cards": ["/".join(["#########"] * 8 + ["######"]), "P16"]},
    "turns": [{"cells": [list(divmod(index, 9)) for index in range(78)]}],
}


@operation(
    "POST /v1/games/replay",
    tag="Games",
    takes=JsonBody(GameRecordSchema(), _EXAMPLE),
    answer=ReplaySchema,
    may_be_busy=True,
)
def replay_game(record: Record, language: Language) -> Json:
    """Replay a game

    Judges every turn of a record, and describes the game after the last legal one. To make a
    move, append a turn and post the record again: the service keeps nothing.
    """
    result = BATCH.run(replay, record) if _is_costly(record) else replay(record)
    return dump_replay(result, record.deal, language)


@operation(
    "POST /v1/games/options",
    tag="Games",
    takes=JsonBody(GameRecordSchema(), _CRAMPED_EXAMPLE),
    answer=TurnOptionListSchema,
    may_be_busy=True,
)
def list_turn_options(record: Record, language: Language) -> Json:
    """List the next turn's options

    Together they hold every drawing that a replay would accept as the next turn, and no other:
    of each card on offer, for each seat yet to play, with each use of `cut` and `neighbour` that
    is left. Passing and shading are not listed. With no next card the list is empty.
    """

    def answer() -> Json:
        return dump_turn_options(replay(record), language)

    is_costly = "cut" in record.rules.actions and _has_large_patch(record)
    return BATCH.run(answer) if is_costly or _is_costly(record) else answer()


def _is_costly(record: Record) -> bool:
    """Working out a cut is instant for a card, but takes about 50 ms for a 9×9 comb shape."""
    return any(turn.actions for turn in record.turns) and _has_large_patch(record)


def _has_large_patch(record: Record) -> bool:
    return any(card.size > _LARGEST_QUICK_PATCH for card in cards_of(record.deal))

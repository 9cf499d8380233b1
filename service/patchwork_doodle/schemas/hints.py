"""The answer to a request for a hint."""

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.schemas.answers import Json, JudgedSchema, judged
from patchwork_doodle.schemas.fields import nullable
from patchwork_doodle.schemas.records import TurnSchema, dump_turn
from patchwork_doodle.search.hints import hint


class HintSchema(JudgedSchema):
    """A good next turn. The violations are those of the record that was sent."""

    turn = fields.Nested(
        TurnSchema,
        **nullable(
            "The turn to append; `{}` is a pass. Null when the record is illegal, the game is "
            "over, or its next card is unknown."
        ),
    )
    reason = fields.String(
        **nullable("Why, for a child, in the language asked for. Null when `turn` is.")
    )


def answer_hint(record: Record, language: Language) -> Json:
    game, violations = replay(record)
    answer = judged(violations, language)
    if violations or game.offer is None:
        return {**answer, "turn": None, "reason": None}
    found = hint(game)
    return {**answer, "turn": dump_turn(found.turn), "reason": found.explain(language)}

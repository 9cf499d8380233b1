"""The answer to a request for a hint."""

from collections.abc import Sequence

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.schemas.answers import Json, JudgedSchema, judged
from patchwork_doodle.schemas.fields import nullable
from patchwork_doodle.schemas.records import PlayedTurnSchema, dump_turn
from patchwork_doodle.search.hints import Hint


class HintSchema(JudgedSchema):
    """A good next turn. The violations are those of the record that was sent."""

    turn = fields.Nested(
        PlayedTurnSchema,
        **nullable(
            "The turn to append; `{}` is a pass. Null when the record is illegal, the game is "
            "over, or its next card is unknown."
        ),
    )
    reason = fields.String(
        **nullable("Why, for a child, in the language asked for. Null when `turn` is.")
    )


def dump_hint(hint: Hint | None, violations: Sequence[Violation], language: Language) -> Json:
    answer = judged(violations, language)
    if hint is None:
        return {**answer, "turn": None, "reason": None}
    return {**answer, "turn": dump_turn(hint.turn), "reason": hint.explain(language)}

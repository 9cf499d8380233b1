"""A request for the best game, and its answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.records import Record
from patchwork_doodle.schemas.answers import Json, JudgedSchema, judged
from patchwork_doodle.schemas.fields import Choice, about, nullable, optional
from patchwork_doodle.schemas.records import PlayedTurnSchema, RecordFields, dump_turn
from patchwork_doodle.search.solver import EFFORTS, Effort, Solution

EFFORT_HELP = "`thorough` may search several times as long as `quick`, the default."


class SolveRequest(NamedTuple):
    record: Record
    effort: Effort


class SolveRequestSchema(RecordFields):
    """A game record with its whole deal. `turns` may be empty, or stop at any point."""

    effort = Choice("Effort", EFFORTS, **optional(EFFORT_HELP))

    def build(self, data: dict[str, Any]) -> SolveRequest:
        effort = data.pop("effort", EFFORTS[0])
        return SolveRequest(Record(**data), effort)


class BestGameSchema(JudgedSchema):
    """The best game found. The violations are those of the record that was sent."""

    total = fields.Integer(**nullable("What `turns` reaches. Null when the record is illegal."))
    upper_bound = fields.Integer(
        **nullable("No way to finish the game totals more. Null when `total` is.")
    )
    optimal = fields.Boolean(**about("Whether it is proven that `total` cannot be beaten."))
    turns = fields.List(
        fields.Nested(PlayedTurnSchema),
        **about("The whole game, from the turns that were sent. Empty when the record is illegal."),
    )


def dump_unsolved(violations: Sequence[Violation], language: Language) -> Json:
    nothing: Json = {"total": None, "upper_bound": None, "optimal": False, "turns": []}
    return judged(violations, language) | nothing


def dump_best_game(best: Solution, language: Language) -> Json:
    return judged((), language) | {
        "total": best.total,
        "upper_bound": best.upper_bound,
        "optimal": best.optimal,
        "turns": [dump_turn(turn) for turn in best.turns],
    }

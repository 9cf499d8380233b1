"""Requests for scores, and their answers."""

from collections.abc import Sequence

from marshmallow import fields

from patchwork_doodle.locales import Language
from patchwork_doodle.rules.grid import Bitboard, count_empty
from patchwork_doodle.rules.options import BASE_RULES, ROUND_COUNT, Scoring
from patchwork_doodle.rules.scoring import score_game, score_round
from patchwork_doodle.schemas.answers import (
    Json,
    JudgedSchema,
    RoundSchema,
    dump_area,
    dump_round,
    judged,
)
from patchwork_doodle.schemas.fields import AnswerSchema, Items, QuickSchema, about, optional
from patchwork_doodle.schemas.game_fields import GridBatchField, GridField, ScoringField
from patchwork_doodle.schemas.records import SCORING_HELP


class _ScoringRequest(QuickSchema):
    scoring = ScoringField(load_default=BASE_RULES.scoring, **optional(SCORING_HELP))


class RoundScoreRequestSchema(_ScoringRequest):
    """A grid at the end of a round."""

    grid = GridField(required=True)


class GameScoreRequestSchema(_ScoringRequest):
    """A game, by its grids alone."""

    grids = Items(
        GridField(), ROUND_COUNT, fewest=ROUND_COUNT, **about("The grid at each round's end.")
    )


class BatchScoreRequestSchema(_ScoringRequest):
    """Grids that have nothing to do with each other."""

    grids = GridBatchField(required=True)


class RoundScoreSchema(RoundSchema):
    """A round's score, with its reason."""

    empty_cells = fields.Integer(**about("The number of white cells."))
    explanation = fields.String(**about("The sum, such as `3×3 + 3 = 12`."))


class GameScoreSchema(JudgedSchema):
    """The scores of the grids as they were given, legal or not."""

    rounds = fields.List(fields.Nested(RoundSchema), required=True)
    empty_cells = fields.Integer(**about("The white cells of the last grid."))
    total = fields.Integer(**about("The round scores, less the white cells."))


class BatchScoresSchema(AnswerSchema):
    """One number a grid in each list, in the order given."""

    scores = fields.List(fields.Integer(), required=True)
    empty_counts = fields.List(fields.Integer(), required=True)


def describe_round_score(grid: Bitboard, scoring: Scoring) -> Json:
    result = score_round(grid, scoring)
    return {
        "score": result.score,
        "area": dump_area(result.area),
        "empty_cells": count_empty(grid),
        "explanation": result.explanation,
    }


def describe_game_score(grids: Sequence[Bitboard], scoring: Scoring, language: Language) -> Json:
    result = score_game(grids, scoring)
    return {
        **judged(result.violations, language),
        "rounds": [dump_round(scored) for scored in result.rounds],
        "empty_cells": result.empty_cells,
        "total": result.total,
    }

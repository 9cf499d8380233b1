"""Terms as a teacher types them: in a query, on a command line or in a file."""

import re
from typing import Any

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH
from patchwork_doodle.grading.rubric import FULL_MARKS, Weights
from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.fields import Choice, Flag, StrictSchema, Text, Whole, optional
from patchwork_doodle.schemas.game_fields import (
    MAX_SEED_LENGTH,
    CutRuleField,
    ModeField,
    ScoringField,
)
from patchwork_doodle.schemas.grades import OWN_SUMS_HELP, unused_grader_field
from patchwork_doodle.schemas.records import CUT_HELP, SCORING_HELP
from patchwork_doodle.schemas.text_lists import TypedActions, TypedBands, TypedCards, TypedRolls


def _weight(part: str, usual: int) -> Whole:
    return Whole(0, FULL_MARKS, **optional(f"The weight of {part}. Default: {usual}."))


class TermsSchema(StrictSchema):
    """The terms as options, each a single text, number or flag."""

    cards = TypedCards(
        **optional(
            "The cards in the order drawn, such as `P7 P3 ##/#.`; `7` and `p7` mean `P7`. In table "
            "mode: each round's whole circle, one after another."
        )
    )
    rolls = TypedRolls(**optional("For table mode: the rolls of the die, such as `1 3 2`."))
    circle_size = Choice(
        "CircleSize", CIRCLE_SIZES, **optional("Default: 6, or 8 if there are over 18 `cards`.")
    )
    seed = Text(MAX_SEED_LENGTH, **optional("Deals the cards, unless `cards` lists them."))
    assignment = Text(
        MAX_CODE_LENGTH, **optional("An assignment's link or code: its rules, deal and rubric.")
    )
    mode = ModeField(**optional("Default: `classroom`, or `table` if there are `rolls`."))
    scoring = ScoringField(**optional(SCORING_HELP))
    actions = TypedActions(**optional("The special actions that are enabled, such as `shade,cut`."))
    cut = CutRuleField(**optional(CUT_HELP))
    start_patches = Flag(**optional("Whether plain grids may hold a start patch. Default: false."))
    rules_weight = _weight("following the rules", Weights().rules)
    sums_weight = _weight("the pupil's sums", Weights().sums)
    play_weight = _weight("the play", Weights().play)
    bands = TypedBands(**optional("Words for grades, each with its lowest: `Good=70,Not yet=0`."))
    grader_version = unused_grader_field()
    own_sums = Flag(**optional(OWN_SUMS_HELP))
    last_turn = Whole(1, TURN_COUNT, **optional("The whole class stopped after this turn."))


def language_field() -> Choice:
    return Choice("Language", LANGUAGES, **optional("It prevails over `Accept-Language`."))


def from_texts(schema: StrictSchema, texts: dict[str, str]) -> dict[str, Any]:
    """Turns the texts of a query or a command line into the numbers and flags of the schema."""
    values: dict[str, Any] = dict(texts)
    for name, text in texts.items():
        kind = getattr(schema.fields.get(name), "json_schema", {}).get("type")
        if kind == "integer" and re.fullmatch("-?[0-9]{1,9}", text):
            values[name] = int(text)
        elif kind == "boolean" and text in ("true", "false"):
            values[name] = text == "true"
    return values

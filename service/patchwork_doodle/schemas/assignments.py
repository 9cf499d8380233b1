"""An assignment in JSON: as its code, or field by field."""

from typing import Any

from marshmallow import ValidationError, fields

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import MAX_TEXT_LENGTH, Assignment, decode_assignment
from patchwork_doodle.grading.rubric import DEFAULT_BANDS, Rubric
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.deals import new_seed
from patchwork_doodle.schemas.fields import Choice, Described, Flag, StrictSchema, Text, optional
from patchwork_doodle.schemas.grades import RubricSchema, unused_grader_field
from patchwork_doodle.schemas.records import RulesSchema, dump_rules


class AssignmentField(Described):
    def parse(self, value: Any) -> Assignment:
        if type(value) is not str:
            raise ValidationError("This must be an assignment's code.")
        try:
            return decode_assignment(value)
        except CodeError as error:
            raise ValidationError(str(error)) from None


class AssignmentSchema(StrictSchema):
    """All that a teacher chooses for a game on the play page."""

    seed = Text(MAX_TEXT_LENGTH, **optional("Deals the cards. Default: a random one."))
    rules = fields.Nested(RulesSchema)
    own_deals = Flag(**optional("Whether each pupil gets a different deal. Default: false."))
    circle_size = Choice("CircleSize", CIRCLE_SIZES, **optional("For `table`. Default: 6."))
    start_patches = Flag(**optional("Whether a game opens with a start patch. Default: false."))
    rubric = fields.Nested(RubricSchema)
    hints = Flag(**optional("Whether pupils may ask for hints. Default: false."))
    own_sums = Flag(**optional("Whether pupils work out their own scores. Default: false."))
    grader_version = unused_grader_field()

    def build(self, data: dict[str, Any]) -> Assignment:
        data.pop("grader_version", None)
        return Assignment(**{"seed": new_seed(), **data})


def dump_rubric(rubric: Rubric) -> Json:
    weights = rubric.weights
    dumped: Json = {
        "weights": {"following_rules": weights.rules, "sums": weights.sums, "play": weights.play}
    }
    if rubric.bands != DEFAULT_BANDS:
        dumped["bands"] = [band._asdict() for band in rubric.bands]
    return dumped


def dump_assignment(assignment: Assignment) -> Json:
    return {
        "seed": assignment.seed,
        "rules": dump_rules(assignment.rules),
        "own_deals": assignment.own_deals,
        "circle_size": assignment.circle_size,
        "start_patches": assignment.start_patches,
        "rubric": dump_rubric(assignment.rubric),
        "hints": assignment.hints,
        "own_sums": assignment.own_sums,
        "grader_version": "2",
    }

"""An assignment in JSON: as its code, and field by field, as the teacher's form has it."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import MAX_TEXT_LENGTH, Assignment, decode_assignment
from patchwork_doodle.grading.marks import newest_grader
from patchwork_doodle.grading.rubric import DEFAULT_BANDS
from patchwork_doodle.rules.circles import CIRCLE_SIZES
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import Choice, Described, Flag, StrictSchema, Text
from patchwork_doodle.schemas.grades import RubricSchema, grader_field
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
    seed = Text(MAX_TEXT_LENGTH, required=True)
    rules = fields.Nested(RulesSchema)
    own_deals = Flag()
    circle_size = Choice("CircleSize", CIRCLE_SIZES)
    start_patches = Flag()
    rubric = fields.Nested(RubricSchema)
    hints = Flag()
    own_sums = Flag()
    grader_version = grader_field()

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Assignment:
        return Assignment(**{"grader_version": newest_grader(), **data})


def dump_assignment(assignment: Assignment) -> Json:
    weights, bands = assignment.rubric.weights, assignment.rubric.bands
    rubric: Json = {
        "weights": {"following_rules": weights.rules, "sums": weights.sums, "play": weights.play}
    }
    if bands != DEFAULT_BANDS:
        rubric["bands"] = [band._asdict() for band in bands]
    return {
        "seed": assignment.seed,
        "rules": dump_rules(assignment.rules),
        "own_deals": assignment.own_deals,
        "circle_size": assignment.circle_size,
        "start_patches": assignment.start_patches,
        "rubric": rubric,
        "hints": assignment.hints,
        "own_sums": assignment.own_sums,
        "grader_version": assignment.grader_version,
    }

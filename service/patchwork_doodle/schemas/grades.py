"""The parts of a request to grade a class, and the request to draw one pupil's work."""

from typing import Any, ClassVar, NamedTuple

from marshmallow import ValidationError, fields, validates_schema

from patchwork_doodle.assignments.links import MAX_BANDS
from patchwork_doodle.grading.rubric import FULL_MARKS, Band, Rubric, Weights
from patchwork_doodle.grading.submissions import (
    CLAIM_ITEMS,
    MAX_CLAIM,
    Absent,
    Claimed,
    Doubt,
    Exercise,
    LastGrid,
    Moves,
    RoundGrids,
    Submission,
    Work,
)
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE
from patchwork_doodle.rules.options import BASE_RULES, ROUND_COUNT
from patchwork_doodle.schemas.fields import (
    Choice,
    Described,
    Flag,
    Items,
    JsonSchema,
    StrictSchema,
    Text,
    Whole,
    optional,
)
from patchwork_doodle.schemas.game_fields import GridField
from patchwork_doodle.schemas.paint_logs import PaintLogField
from patchwork_doodle.schemas.records import DealSchema, RulesSchema, StartSchema, TurnsField
from patchwork_doodle.schemas.sheets import SheetField

MAX_BAND_NAME_LENGTH = 40
MAX_DOUBT_LENGTH = 1000

_WAYS = ("turns", "sheet", "grids", "grid", "paint_log", "absent")

OWN_SUMS_HELP = (
    "Whether the pupils were asked for their own sums, so that a blank counts. "
    "Default: true for the whole class once any pupil has one."
)


def unused_grader_field() -> Choice:
    """Stored requests and files may have a `grader_version`. It is accepted and ignored."""
    metadata = {"description": "It has no effect: there is one grader.", "deprecated": True}
    return Choice("GraderVersion", ("1", "2"), metadata=metadata)


def _claim_field(**options: Any) -> Whole:
    return Whole(-MAX_CLAIM, MAX_CLAIM, allow_none=True, **options)


class WeightsSchema(StrictSchema):
    """How much each part counts. Only the ratios matter, and 0 leaves a part out."""

    rules = Whole(0, FULL_MARKS, data_key="following_rules", **optional("Default: 50."))
    sums = Whole(0, FULL_MARKS, **optional("Default: 30."))
    play = Whole(0, FULL_MARKS, **optional("Default: 20."))

    loads_as = Weights


class BandSchema(StrictSchema):
    """A word for the grades from `minimum` up to the next band."""

    name = Text(MAX_BAND_NAME_LENGTH, required=True)
    minimum = Whole(0, FULL_MARKS, required=True)

    loads_as = Band


class RubricSchema(StrictSchema):
    """How to grade."""

    weights = fields.Nested(WeightsSchema)
    bands = Items(
        fields.Nested(BandSchema),
        MAX_BANDS,
        fewest=1,
        **optional("In any order. Default: the six judgements of an Italian school report."),
    )

    loads_as = Rubric


class ClaimedSchema(StrictSchema):
    """The pupil's own sums. Any may be missing or null."""

    round_scores = Items(_claim_field(), ROUND_COUNT, allow_none=True, **optional("From round 1."))
    empty_cells = _claim_field()
    total = _claim_field()

    def build(self, data: dict[str, Any]) -> Claimed:
        scores = data.pop("round_scores", None) or ()
        return Claimed((*scores, *[None] * (ROUND_COUNT - len(scores))), **data)


class DoubtSchema(StrictSchema):
    """Something that may have been misread. Until it is settled, it counts against nobody."""

    code = Text(MAX_DOUBT_LENGTH, required=True)
    message = Text(MAX_DOUBT_LENGTH, load_default="")
    cells = Items(
        Items(Whole(0, SIDE - 1), 2, fewest=2), CELL_COUNT, **optional("Each as `[row, column]`.")
    )
    item = Choice("ClaimItem", CLAIM_ITEMS, allow_none=True, **optional("The sum in doubt."))

    loads_as = Doubt


class _AbsentField(Described):
    json_schema = {"type": "boolean", "const": True}  # noqa: RUF012

    def parse(self, value: Any) -> Absent:
        if value is not True:
            raise ValidationError("This must be true, or left out.")
        return Absent()


def exactly_one_of(ways: tuple[str, ...]) -> JsonSchema:
    # Client generators drop the fields of a schema with `oneOf`, unless it is hidden in two `not`s.
    return {
        "not": {"not": {"oneOf": [{"properties": {way: {}}, "required": [way]} for way in ways]}},
        "dependentRequired": {"start": ["turns"]},
    }


class WorkFields(StrictSchema):
    """The fields that show a pupil's work. A request gives exactly one of the `ways`."""

    ways: ClassVar[tuple[str, ...]] = _WAYS
    json_schema: ClassVar[JsonSchema] = exactly_one_of(ways)

    turns = TurnsField(**optional("As in a game record."))
    start = fields.Nested(StartSchema)
    sheet = SheetField()
    grids = Items(
        GridField(),
        ROUND_COUNT,
        fewest=1,
        **optional("The round ends. Fewer than three earn a grade only in a short game."),
    )
    grid = GridField(**optional("The last grid alone."))
    paint_log = PaintLogField()
    absent = _AbsentField(**optional("The pupil did not play, and gets no grade."))

    @validates_schema
    def _one_way(self, data: dict[str, Any], **_: Any) -> None:
        given = [way for way in self.ways if way in data]
        if len(given) != 1:
            raise ValidationError(f"Give exactly one of: {', '.join(self.ways)}.")
        if "start" in data and given != ["turns"]:
            raise ValidationError("A start goes only with turns.", "start")


class PictureRequest(NamedTuple):
    exercise: Exercise
    submission: Submission
    show_answer: bool


class PictureRequestSchema(WorkFields):
    """Work to draw, shown in exactly one way, as in a submission. A `deal` shows more faults."""

    rules = fields.Nested(RulesSchema)
    deal = fields.Nested(DealSchema)
    show_answer = Flag(
        load_default=True,
        **optional("False leaves out the scoring area and the faults, for a quiz. Default: true."),
    )
    grader_version = unused_grader_field()

    def build(self, data: dict[str, Any]) -> PictureRequest:
        exercise = Exercise(data.get("rules", BASE_RULES), data.get("deal"))
        return PictureRequest(exercise, Submission("", work_of(data)), data["show_answer"])


def work_of(data: dict[str, Any]) -> Work:
    if "turns" in data:
        return Moves(data["turns"], data.get("start"))
    if "grids" in data:
        return RoundGrids(data["grids"])
    if "grid" in data:
        return LastGrid(data["grid"])
    work: Work = next(data[way] for way in _WAYS if way in data)
    return work

"""A lesson as the teacher's page sends it."""

import base64
from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import MAX_FILE_BYTES
from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.grading.submissions import (
    MAX_COMMENT_LENGTH,
    MAX_ID_LENGTH,
    MAX_PUPILS,
    Override,
)
from patchwork_doodle.reports.formats import FORMATS, OutputOptionsSchema
from patchwork_doodle.rules.circles import DIE_FACES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.assignments import AssignmentField, AssignmentSchema
from patchwork_doodle.schemas.documents import BrokenJsonError, parse_json
from patchwork_doodle.schemas.fields import (
    Choice,
    Described,
    Flag,
    Items,
    StrictSchema,
    Text,
    Whole,
)
from patchwork_doodle.schemas.game_fields import PatchField
from patchwork_doodle.schemas.grades import WrittenSubmissionSchema
from patchwork_doodle.schemas.terms import language_field
from patchwork_doodle.schemas.text_lists import MAX_CARDS
from patchwork_doodle.web.pages.teacher.class_list import ListedPupil, words_of
from patchwork_doodle.web.pages.teacher.lessons import CopiedSheet, KeptCode, KeptFile, Lesson

MAX_FILES = 40  # of one lesson: enough for a file a pupil. Together they hold MAX_FILE_BYTES.
_MAX_MATCHES = 10 * MAX_PUPILS  # a hand-in has two, and those of replaced files stay
_MAX_CODE_LENGTH = 1000


def _text(**options: Any) -> Text:
    return Text(MAX_ID_LENGTH, shortest=0, **options)


class Base64Field(Described):
    def parse(self, value: Any) -> bytes:
        try:
            return base64.b64decode(value, validate=True)
        except (TypeError, ValueError):
            raise ValidationError("This must be a file's bytes, in base 64.") from None


class _CardListSchema(StrictSchema):
    cards = Items(PatchField(), MAX_CARDS, load_default=())
    rolls = Items(Choice("Roll", sorted(set(DIE_FACES))), sum(ROLLS_PER_ROUND), load_default=())


class _CorrectionSchema(_CardListSchema):
    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Terms:
        return Terms(cards=data["cards"] or None, rolls=data["rolls"] or None)


class _PupilSchema(StrictSchema):
    id = _text(required=True)
    name = _text(required=True)
    email = _text()
    id_number = _text()

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> ListedPupil:
        return ListedPupil(words=words_of(data["name"]), **data)


class _SheetSchema(StrictSchema):
    id = _text(required=True)
    pupil = _text(load_default=None)
    submission = fields.Nested(WrittenSubmissionSchema, required=True)
    unnamed = Flag()

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> CopiedSheet:
        return CopiedSheet(**data)


class CodeSchema(StrictSchema):
    code = Text(_MAX_CODE_LENGTH, required=True)


class _KeptCodeSchema(CodeSchema):
    id = _text(required=True)
    name = _text(required=True)
    last_turn = Whole(1, TURN_COUNT, allow_none=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> KeptCode:
        return KeptCode(**data)


class _MatchSchema(StrictSchema):
    work = _text(required=True)
    pupils = Items(_text(), MAX_PUPILS, required=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> tuple[str, tuple[str, ...]]:
        return data["work"], data["pupils"]


class _OverrideSchema(StrictSchema):
    about = _text(required=True)
    grade = Whole(0, FULL_MARKS, allow_none=True)
    excused = Flag()
    comment = Text(MAX_COMMENT_LENGTH, shortest=0)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> tuple[str, Override]:
        return data.pop("about"), Override(**data)


class _LastTurnSchema(StrictSchema):
    fingerprint = _text(required=True)
    turn = Whole(1, TURN_COUNT, required=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> tuple[str, int]:
        return data["fingerprint"], data["turn"]


class _FileSchema(StrictSchema):
    id = _text(required=True)
    content = Base64Field(required=True)
    pasted = Flag()
    correction = fields.Nested(_CorrectionSchema, allow_none=True)
    last_turns = Items(fields.Nested(_LastTurnSchema), MAX_PUPILS)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> KeptFile:
        return KeptFile(**data)


class _GameSchema(_CardListSchema):
    source = Choice("Source", ("page", "picked", "unknown"), required=True)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Lesson:
        return Lesson(**data)


class _LinkedGameSchema(_GameSchema):
    assignment = AssignmentField(required=True)


class LessonSchema(_GameSchema):
    assignment = fields.Nested(AssignmentSchema, required=True)
    last_turn = Whole(1, TURN_COUNT, allow_none=True)
    own_sums = Flag(allow_none=True)
    prevails = Flag()
    pupils = Items(fields.Nested(_PupilSchema), MAX_PUPILS)
    sheets = Items(fields.Nested(_SheetSchema), MAX_PUPILS)
    files = Items(fields.Nested(_FileSchema), MAX_FILES)
    codes = Items(fields.Nested(_KeptCodeSchema), MAX_PUPILS)
    matches = Items(fields.Nested(_MatchSchema), _MAX_MATCHES)
    overrides = Items(fields.Nested(_OverrideSchema), _MAX_MATCHES)

    @validates_schema
    def _few_bytes(self, data: dict[str, Any], **_: Any) -> None:
        if sum(len(file.content) for file in data.get("files", ())) > MAX_FILE_BYTES:
            raise ValidationError(f"Together they hold at most {MAX_FILE_BYTES} bytes.", "files")


class _OptionsSchema(OutputOptionsSchema):
    """`owners` says whose each piece of work is. `rows` adds grades, and `page` the report."""

    format = Choice("Format", ("owners", "rows", "page", *FORMATS), required=True)
    caption = _text()
    saved_lesson = Base64Field()


class MarkingSchema(StrictSchema):
    lesson = fields.Nested(LessonSchema, required=True)
    options = fields.Nested(_OptionsSchema, required=True)


class JsonField(Described):
    """JSON, as one field of a query."""

    def __init__(self, schema: StrictSchema, **options: Any) -> None:
        super().__init__(**options)
        self._schema = schema

    def parse(self, value: Any) -> Any:
        try:
            return self._schema.load(parse_json(value.encode()))
        except BrokenJsonError as error:
            raise ValidationError(str(error)) from None


class WorkbookSchema(StrictSchema):
    desk = JsonField(_LinkedGameSchema(), required=True)
    language = language_field()

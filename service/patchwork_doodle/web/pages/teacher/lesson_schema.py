"""A lesson as the teacher's page sends it.

Its assignment, submissions and codes are read by the schemas of `/v1`. The rest has no counterpart
there: the class list, the matches of work to pupils, and the overrides.
"""

from dataclasses import replace
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms, changed_terms
from patchwork_doodle.class_files import MAX_FILE_BYTES
from patchwork_doodle.class_files.json_files import SubmissionSchema
from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.grading.submissions import (
    MAX_COMMENT_LENGTH,
    MAX_ID_LENGTH,
    MAX_PUPILS,
    Override,
)
from patchwork_doodle.rules.circles import DIE_FACES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.schemas.assignments import AssignmentField, AssignmentSchema
from patchwork_doodle.schemas.codes import CodeRequestSchema
from patchwork_doodle.schemas.fields import Choice, Flag, Items, StrictSchema, Text, Whole
from patchwork_doodle.schemas.game_fields import PatchField
from patchwork_doodle.schemas.text_lists import MAX_CARDS
from patchwork_doodle.web.pages.teacher.class_list import ListedPupil, words_of
from patchwork_doodle.web.pages.teacher.fields import Base64Field
from patchwork_doodle.web.pages.teacher.lessons import (
    CopiedSheet,
    KeptCode,
    KeptFile,
    KeptOverride,
    Lesson,
)
from patchwork_doodle.web.server.exchange import MIB

MAX_FILES = 40  # in one lesson: enough for each pupil to hand in a file
MAX_LESSON_BYTES = 6 * MIB  # room for its files in base 64, and a full class of sheets
# A piece of work is matched under up to two keys, and the matches of a replaced file are kept.
_MAX_MATCHES = 10 * MAX_PUPILS


def _text(**options: Any) -> Text:
    return Text(MAX_ID_LENGTH, shortest=0, **options)


class _CardFields(StrictSchema):
    cards = Items(PatchField(), MAX_CARDS, load_default=())
    rolls = Items(Choice("Roll", sorted(set(DIE_FACES))), sum(ROLLS_PER_ROUND), load_default=())


class _CorrectedCardsSchema(_CardFields):
    def build(self, data: dict[str, Any]) -> Terms:
        return Terms(cards=data["cards"] or None, rolls=data["rolls"] or None)


class _PupilSchema(StrictSchema):
    id = _text(required=True)
    name = _text(required=True)
    email = _text()
    id_number = _text()

    def build(self, data: dict[str, Any]) -> ListedPupil:
        return ListedPupil(words=words_of(data["name"]), **data)


class _SheetSchema(StrictSchema):
    id = _text(required=True)
    pupil = _text(load_default=None)
    submission = fields.Nested(SubmissionSchema, exclude=["code"], required=True)
    unnamed = Flag()

    loads_as = CopiedSheet


class _KeptCodeSchema(CodeRequestSchema):
    id = _text(required=True)
    name = _text(required=True)
    last_turn = Whole(1, TURN_COUNT, allow_none=True)

    loads_as = KeptCode


class _MatchSchema(StrictSchema):
    work = _text(required=True)
    pupils = Items(_text(), MAX_PUPILS, required=True)

    def build(self, data: dict[str, Any]) -> tuple[str, tuple[str, ...]]:
        return data["work"], data["pupils"]


class _OverrideSchema(StrictSchema):
    about = _text(required=True)
    grade = Whole(0, FULL_MARKS, allow_none=True)
    excused = Flag()
    comment = Text(MAX_COMMENT_LENGTH, shortest=0)
    name = _text(load_default="")

    def build(self, data: dict[str, Any]) -> KeptOverride:
        about, name = data.pop("about"), data.pop("name")
        return KeptOverride(about, Override(**data), name)


class _LastTurnSchema(StrictSchema):
    fingerprint = _text(required=True)
    turn = Whole(1, TURN_COUNT, required=True)

    def build(self, data: dict[str, Any]) -> tuple[str, int]:
        return data["fingerprint"], data["turn"]


class _FileSchema(StrictSchema):
    id = _text(required=True)
    content = Base64Field(required=True)
    pasted = Flag()
    correction = fields.Nested(_CorrectedCardsSchema, allow_none=True)
    last_turns = Items(fields.Nested(_LastTurnSchema), MAX_PUPILS)

    loads_as = KeptFile


class _PlayedFields(_CardFields):
    """`source` says which cards were played: the `page`'s, those `picked`, or `unknown` ones."""

    source = Choice("Source", ("page", "picked", "unknown"), required=True)


def _lesson_terms(
    assignment: Assignment, source: str, cards: tuple[Patch, ...], rolls: tuple[int, ...]
) -> Terms:
    if source == "page":
        # The seed gives the projector's cards, even if pupils online had deals of their own.
        seed, circle_size = assignment.seed, assignment.circle_size
        return Terms(assignment=assignment, seed=seed, circle_size=circle_size)
    terms = changed_terms(assignment)
    if source == "unknown":
        return terms
    return replace(
        terms,
        cards=cards or None,
        rolls=rolls or None,
        mode=assignment.rules.mode,
        circle_size=assignment.circle_size,
    )


class LessonTermsSchema(_PlayedFields):
    """A lesson's terms alone, with the assignment as its code, so that they fit in a link."""

    assignment = AssignmentField(required=True)

    def build(self, data: dict[str, Any]) -> Terms:
        return _lesson_terms(**data)


class LessonSchema(_PlayedFields):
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

    def build(self, data: dict[str, Any]) -> Lesson:
        source = data.pop("source")
        terms = _lesson_terms(data["assignment"], source, data.pop("cards"), data.pop("rolls"))
        options = Terms(own_sums=data.pop("own_sums", None), last_turn=data.pop("last_turn", None))
        return Lesson(terms=terms, options=options, knows_cards=source != "unknown", **data)

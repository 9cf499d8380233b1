"""The teacher's page marks a class file, and offers a blank workbook, by what is on its desk."""

from dataclasses import replace
from typing import Any

from marshmallow import ValidationError, post_load

from patchwork_doodle.api.operations import Operation
from patchwork_doodle.api.routes.class_files import grade_upload, workbook_for
from patchwork_doodle.api.uploads import ClassFileUpload, Query, Upload
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms, changed_terms
from patchwork_doodle.exports.outputs import FORMATS
from patchwork_doodle.exports.workbook import USUAL_PUPIL_COUNT
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.circles import DIE_FACES
from patchwork_doodle.rules.deals import ROLLS_PER_ROUND
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.assignments import AssignmentField
from patchwork_doodle.schemas.documents import BrokenJsonError, parse_json
from patchwork_doodle.schemas.fields import Choice, Described, Flag, Items, StrictSchema
from patchwork_doodle.schemas.game_fields import PatchField
from patchwork_doodle.schemas.terms import language_field
from patchwork_doodle.schemas.typed_lists import MAX_CARDS
from patchwork_doodle.serving.exchange import Document


class _DeskSchema(StrictSchema):
    """`source` says which cards were played: the page's own, those picked, or nobody knows."""

    assignment = AssignmentField(required=True)
    source = Choice("Source", ("page", "picked", "unknown"), required=True)
    cards = Items(PatchField(), MAX_CARDS, load_default=())
    rolls = Items(Choice("Roll", sorted(set(DIE_FACES))), sum(ROLLS_PER_ROUND), load_default=())

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Terms:
        assignment: Assignment = data["assignment"]
        if data["source"] == "page":
            # The seed gives the projector's cards, even if pupils online had deals of their own.
            seed, circle_size = assignment.seed, assignment.circle_size
            return Terms(assignment=assignment, seed=seed, circle_size=circle_size)
        terms = changed_terms(assignment)
        if data["source"] == "unknown":
            return terms
        cards, rolls = data["cards"] or None, data["rolls"] or None
        return replace(terms, cards=cards, rolls=rolls, mode=assignment.rules.mode)


class _DeskField(Described):
    """JSON, as one field of a form or of a query."""

    def parse(self, value: Any) -> Any:
        try:
            return _DeskSchema().load(parse_json(value.encode()))
        except BrokenJsonError as error:
            raise ValidationError(str(error)) from None


class _OptionsSchema(StrictSchema):
    desk = _DeskField()
    format = Choice("Format", FORMATS)
    best_play = Flag()
    language = language_field()


def _mark_file(upload: Upload, language: Language) -> Json | Document:
    options = upload.options
    return grade_upload(upload, options.get("desk", Terms()), options.get("language", language))


def _get_workbook(options: dict[str, Any], language: Language) -> Document:
    terms = options.get("desk", Terms())
    return workbook_for(terms, USUAL_PUPIL_COUNT, options.get("language", language))


def for_the_page(operation: Operation) -> Operation | None:
    """The page's version of one of the API's operations, which takes a desk for its terms."""
    query = Query(_OptionsSchema())
    if operation.id == "gradeClassFile":
        upload = ClassFileUpload(query, {})
        return replace(operation, path="/pages/file", takes=upload, handler=_mark_file)
    if operation.id == "getBlankWorkbook":
        return replace(operation, path="/pages/workbook", takes=query, handler=_get_workbook)
    return None

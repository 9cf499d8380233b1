"""The routes that grade a lesson, and that make a blank workbook for one."""

from functools import partial
from typing import Any

from flask import Blueprint
from marshmallow import fields
from werkzeug.exceptions import Forbidden

from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.blank_workbook import USUAL_PUPIL_COUNT
from patchwork_doodle.reports.formats import (
    FORMATS,
    OutputOptions,
    OutputOptionsSchema,
    write_class,
)
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import Choice, StrictSchema, Text
from patchwork_doodle.schemas.notices import dump_notices
from patchwork_doodle.schemas.terms import language_field
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.operations import Operation
from patchwork_doodle.web.api.routes.class_files import grades_in_format, workbook_for
from patchwork_doodle.web.api.uploads import Query
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.teacher.class_list import person_of
from patchwork_doodle.web.pages.teacher.fields import Base64Field, JsonField
from patchwork_doodle.web.pages.teacher.lesson_schema import (
    MAX_LESSON_BYTES,
    LessonSchema,
    LessonTermsSchema,
)
from patchwork_doodle.web.pages.teacher.lessons import GatheredLesson, gather
from patchwork_doodle.web.server.exchange import Document
from patchwork_doodle.web.server.lanes import GRADING


class _OptionsSchema(OutputOptionsSchema):
    """The options of `/v1/grades/file`, with three more formats, which are all JSON.

    `owners` says whose each piece of work is, and grades nothing. `rows` adds the grades to that,
    and `page` adds the report as well.
    """

    format = Choice("Format", ("owners", "rows", "page", *FORMATS), required=True)
    caption = Text(MAX_ID_LENGTH, shortest=0)
    saved_lesson = Base64Field()


class _GradingSchema(StrictSchema):
    lesson = fields.Nested(LessonSchema, required=True)
    options = fields.Nested(_OptionsSchema, required=True)


class _WorkbookSchema(StrictSchema):
    desk = JsonField(LessonTermsSchema(), required=True)
    language = language_field()


def install(blueprint: Blueprint, settings: Settings) -> None:
    grade = partial(_grade_lesson, settings)
    add_private_route(blueprint, "lesson", _GradingSchema(), grade, GRADING, MAX_LESSON_BYTES)
    workbook = Operation(
        method="GET",
        path="/pages/workbook",
        handler=_get_workbook,
        takes=Query(_WorkbookSchema()),
        lane=GRADING,
    )
    blueprint.add_url_rule(workbook.path, "workbook", workbook.serve)


def _grade_lesson(settings: Settings, body: dict[str, Any], language: Language) -> Json | Document:
    lesson, options = body["lesson"], body["options"]
    if options.get("best_play") and not settings.best_play:
        raise Forbidden("Best play is turned off on this service.")
    gathered = gather(lesson)
    if options["format"] == "owners":
        return {"rows": [row._asdict() for row in gathered.rows]}
    graded = gathered.group.grade()
    owners = {row.pupil for row in gathered.rows}
    options["without_work"] = tuple(each.name for each in lesson.pupils if each.id not in owners)
    if options["format"] == "rows":
        return _dump_rows(gathered, graded, language)
    if options["format"] == "page":
        report = write_class(graded, "html", language, OutputOptions.of(options))
        return _dump_rows(gathered, graded, language) | {"report": report.content.decode()}
    return grades_in_format(graded, options, language)


def _dump_rows(gathered: GatheredLesson, graded: ClassResult, language: Language) -> Json:
    rows = [
        {
            **row._asdict(),
            "name": result.submission.id,
            "person": person_of(result.submission),
            "verdict": result.finding.verdict,
            "total": result.total,
            "grade": result.grade,
            "computed_grade": result.computed_grade,
            "override": result.submission.override._asdict(),
            "is_team": result.exercise.rules.mode == "team",
            "parts": list(result.parts),
            "unfinished": result.finding.is_unfinished and result.needs_review,
            "turn_count": result.finding.turn_count,
        }
        for row, result in zip(gathered.rows, graded.results, strict=True)
    ]
    return {
        "rows": rows,
        "problems": {file: reason.say(language) for file, reason in gathered.problems.items()},
        "cards_from": gathered.cards_from,
        "own_sums": graded.own_sums,
        **dump_notices(graded, language),
    }


def _get_workbook(options: dict[str, Any], language: Language) -> Document:
    return workbook_for(options["desk"], USUAL_PUPIL_COUNT, options.get("language", language))

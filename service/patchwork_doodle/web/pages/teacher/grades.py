"""The teacher's page has a lesson marked, and offers a blank workbook for one."""

from dataclasses import replace
from functools import partial
from typing import Any

from werkzeug.exceptions import Forbidden

from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.blank_workbook import USUAL_PUPIL_COUNT
from patchwork_doodle.reports.formats import OutputOptions, write_class
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.notices import dump_notices
from patchwork_doodle.settings import Settings
from patchwork_doodle.web.api.operations import JsonBody, Operation
from patchwork_doodle.web.api.routes.class_files import grades_in_format, workbook_for
from patchwork_doodle.web.api.uploads import Query
from patchwork_doodle.web.pages.teacher.class_list import person_of
from patchwork_doodle.web.pages.teacher.lesson_schema import MarkingSchema, WorkbookSchema
from patchwork_doodle.web.pages.teacher.lessons import Gathered, gather
from patchwork_doodle.web.server.exchange import MIB, Document

MAX_LESSON_BYTES = 6 * MIB  # its files in base 64, and a full class of sheets


def for_the_page(operation: Operation, settings: Settings) -> Operation | None:
    """The page's version of one of the API's operations, which takes a lesson for its terms."""
    if operation.id == "gradeClassFile":
        body = JsonBody(MarkingSchema(), {}, MAX_LESSON_BYTES)
        mark = partial(_mark_lesson, settings)
        return replace(operation, path="/pages/lesson", takes=body, handler=mark)
    if operation.id == "getBlankWorkbook":
        query = Query(WorkbookSchema())
        return replace(operation, path="/pages/workbook", takes=query, handler=_get_workbook)
    return None


def _mark_lesson(settings: Settings, body: dict[str, Any], language: Language) -> Json | Document:
    lesson, options = body["lesson"], body["options"]
    if options.get("best_play") and not settings.best_play:
        raise Forbidden("Best play is turned off on this service.")
    gathered = gather(lesson)
    if options["format"] == "owners":
        return {"rows": [entry._asdict() for entry in gathered.entries]}
    graded = gathered.group.grade()
    owners = {entry.pupil for entry in gathered.entries}
    options["without_work"] = tuple(each.name for each in lesson.pupils if each.id not in owners)
    if options["format"] == "rows":
        return _dump_marked(gathered, graded, language)
    if options["format"] == "page":
        report = write_class(graded, "html", language, OutputOptions.of(options))
        return _dump_marked(gathered, graded, language) | {"report": report.content.decode()}
    return grades_in_format(graded, options, language)


def _dump_marked(gathered: Gathered, graded: ClassResult, language: Language) -> Json:
    rows = [
        {
            **entry._asdict(),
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
        for entry, result in zip(gathered.entries, graded.results, strict=True)
    ]
    return {
        "rows": rows,
        "problems": {file: reason.say(language) for file, reason in gathered.problems.items()},
        "cards_from": gathered.cards_from,
        "own_sums": graded.own_sums,
        **dump_notices(graded, language),
    }


def _get_workbook(options: dict[str, Any], language: Language) -> Document:
    return workbook_for(options["desk"].terms, USUAL_PUPIL_COUNT, options.get("language", language))

"""The routes that read a pasted class list, and find the saved lesson in one of our gradebooks."""

from typing import Any

from flask import Blueprint
from werkzeug.exceptions import UnprocessableEntity

from patchwork_doodle.class_files import ClassFileError, Quota
from patchwork_doodle.class_files.class_lists import read_class_list
from patchwork_doodle.class_files.readers.xlsx import is_xlsx, read_xlsx
from patchwork_doodle.class_files.readers.xml_parts import Package, refusing_damage
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.gradebooks import SAVED_LESSON_TAB
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.teacher.fields import Base64Field
from patchwork_doodle.web.pages.teacher.lesson_schema import MAX_LESSON_BYTES
from patchwork_doodle.web.server.lanes import GRADING

MAX_LIST_LENGTH = 50_000


class _ClassListSchema(StrictSchema):
    text = Text(MAX_LIST_LENGTH, required=True)


class _GradebookSchema(StrictSchema):
    content = Base64Field(required=True)


def install(blueprint: Blueprint) -> None:
    add_private_route(blueprint, "class-list", _ClassListSchema(), list_pupils, GRADING)
    add_private_route(
        blueprint, "saved-lesson", _GradebookSchema(), find_saved_lesson, GRADING, MAX_LESSON_BYTES
    )


def list_pupils(body: dict[str, Any], language: Language) -> Json:
    try:
        return {"lines": [line._asdict() for line in read_class_list(body["text"])]}
    except ClassFileError as error:
        raise UnprocessableEntity(error.reason.say(language)) from None


def find_saved_lesson(body: dict[str, Any], language: Language) -> Json:
    """The saved lesson in base 64, or null if the file is not one of our gradebooks."""
    quota = Quota()
    try:
        with refusing_damage():
            package = Package(body["content"], quota)
            tabs = read_xlsx(package, quota) if is_xlsx(package) else []
    except ClassFileError:
        tabs = []  # reading it as a class's work will say what is wrong
    saved = (tab.texts for tab in tabs if tab.title == SAVED_LESSON_TAB)
    return {"saved": "".join(text for texts in saved for _, text in sorted(texts.items())) or None}

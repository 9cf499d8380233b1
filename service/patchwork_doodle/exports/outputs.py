"""The forms that a graded class can be downloaded in, and the options that ask for one."""

from typing import NamedTuple

import orjson

from patchwork_doodle.exports import gradebooks
from patchwork_doodle.exports.spreadsheets import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language
from patchwork_doodle.render.report import render_report
from patchwork_doodle.schemas.fields import Choice, Flag, optional
from patchwork_doodle.schemas.results import dump_grades
from patchwork_doodle.schemas.terms import TermsSchema, language_field

HTML_MEDIA_TYPE = "text/html"

_GRADEBOOKS = {
    "csv": (gradebooks.teacher_csv, CSV_MEDIA_TYPE, "grades.csv"),
    "xlsx": (gradebooks.teacher_xlsx, XLSX_MEDIA_TYPE, "grades.xlsx"),
    "moodle": (gradebooks.moodle_csv, CSV_MEDIA_TYPE, "grades-moodle.csv"),
    "canvas": (gradebooks.canvas_csv, CSV_MEDIA_TYPE, "grades-canvas.csv"),
}
FORMATS = ("json", "html", *_GRADEBOOKS)


class Output(NamedTuple):
    content: bytes
    media_type: str
    filename: str | None = None


class GradingOptionsSchema(TermsSchema):
    """Each prevails over what the file itself states."""

    format = Choice(
        "GradesFormat",
        FORMATS,
        **optional("`html` is the report; `moodle` and `canvas` are CSV. Default: `json`."),
    )
    best_play = Flag(
        **optional("For `html`: add the best game and each pupil's turning point. Default: false.")
    )
    language = language_field()


def write_class(
    graded: ClassResult, format: str, language: Language, *, best_play: bool = False
) -> Output:
    if format == "json":
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        return Output(
            orjson.dumps(dump_grades(graded, language), option=options), "application/json"
        )
    if format == "html":
        return Output(
            render_report(graded, language, best_play=best_play).encode(), HTML_MEDIA_TYPE
        )
    write, media_type, filename = _GRADEBOOKS[format]
    return Output(write(graded, language), media_type, f"patchwork-doodle-{filename}")

"""The formats that a graded class can be downloaded in, and the options that ask for one."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import orjson

from patchwork_doodle.grading.lms_rows import lms_rows
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.locales import Language, Phrase
from patchwork_doodle.locales.controls import printable
from patchwork_doodle.reports import gradebooks
from patchwork_doodle.reports.gradebooks import TITLE, GradeColumn
from patchwork_doodle.reports.report import render_report
from patchwork_doodle.reports.spreadsheets import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from patchwork_doodle.schemas.fields import Choice, Flag, StrictSchema, Text, Whole, optional
from patchwork_doodle.schemas.results import dump_grades
from patchwork_doodle.schemas.terms import TermsSchema, language_field

HTML_MEDIA_TYPE = "text/html"
NOTICES_HEADER = "Gradebook-Notices"
MAX_TITLE_LENGTH = 100
MAX_COLUMN_MAXIMUM = 1000

_FOR_AN_LMS = {"moodle": gradebooks.moodle_csv, "canvas": gradebooks.canvas_csv}
FORMATS = ("json", "html", "csv", "xlsx", *_FOR_AN_LMS)


@dataclass(frozen=True, slots=True)
class Output:
    content: bytes
    media_type: str
    filename: str | None = None
    notices: tuple[Notice, ...] = ()
    """What the teacher should know before using the file, which has no room to say it."""

    @property
    def headers(self) -> dict[str, str]:
        """Each notice's code and number of pupils. Names are left out, as proxies log headers."""
        counts = [
            f"{notice.code}={len(notice.pupils)}" if notice.pupils else notice.code
            for notice in self.notices
        ]
        return {NOTICES_HEADER: ", ".join(dict.fromkeys(counts))} if counts else {}


class OutputOptionsSchema(StrictSchema):
    format = Choice(
        "GradesFormat",
        FORMATS,
        **optional("`html` is the report; `moodle` and `canvas` are CSV. Default: `json`."),
    )
    best_play = Flag(
        **optional("For `html`: add the best game and each pupil's turning point. Default: false.")
    )
    show_grades = Flag(
        **optional("For `html`: show the grade and band on each pupil's card. Default: false.")
    )
    column_title = Text(
        MAX_TITLE_LENGTH,
        **optional(f"For `moodle` and `canvas`: the column's title. Default: `{TITLE}`."),
    )
    column_maximum = Whole(
        1,
        MAX_COLUMN_MAXIMUM,
        **optional(f"For `moodle` and `canvas`: what grades are out of. Default: {FULL_MARKS}."),
    )
    language = language_field()


class GradingOptionsSchema(TermsSchema, OutputOptionsSchema):
    """Each prevails over what the file itself states."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OutputOptions:
    best_play: bool = False
    show_grades: bool = False
    column_title: str = TITLE
    column_maximum: int = FULL_MARKS
    # Only the teacher's page knows these.
    caption: str = ""
    without_work: tuple[str, ...] = ()
    saved_lesson: bytes = b""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """From what an `OutputOptionsSchema` has loaded. A value of None takes the default."""
        names = (field.name for field in fields(cls))
        return cls(**{name: options[name] for name in names if options.get(name) is not None})


_USUAL = OutputOptions()


def write_class(
    graded: ClassResult, format: str, language: Language, options: OutputOptions = _USUAL
) -> Output:
    if format == "json":
        layout = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        return Output(
            orjson.dumps(dump_grades(graded, language), option=layout), "application/json"
        )
    if format == "html":
        report = render_report(
            graded,
            language,
            best_play=options.best_play,
            show_grades=options.show_grades,
            caption=options.caption,
            without_work=options.without_work,
        )
        return Output(report.encode(), HTML_MEDIA_TYPE)
    if format in _FOR_AN_LMS:
        return _for_an_lms(graded, format, language, options)
    filename = f"patchwork-doodle-grades.{format}"
    if format == "csv":
        table = gradebooks.teacher_csv(graded, language)
        return Output(table, CSV_MEDIA_TYPE, filename, graded.notices)
    workbook = gradebooks.teacher_xlsx(graded, language, options.saved_lesson)
    return Output(workbook, XLSX_MEDIA_TYPE, filename, graded.notices)


def _for_an_lms(
    graded: ClassResult, format: str, language: Language, options: OutputOptions
) -> Output:
    column = GradeColumn(printable(options.column_title).strip() or TITLE, options.column_maximum)
    about_rows = lms_rows(graded.results).notices
    notices = (*(each for each in graded.notices if each not in about_rows), *about_rows)
    if format == "canvas" and column.title == TITLE:
        notices += (Notice("usual_title", Phrase("notices.usual_title", {"title": TITLE})),)
    content = _FOR_AN_LMS[format](graded, language, column)
    return Output(content, CSV_MEDIA_TYPE, f"patchwork-doodle-grades-{format}.csv", notices)

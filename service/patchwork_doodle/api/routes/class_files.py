from typing import Any

from marshmallow import fields

from patchwork_doodle.api.exchange import Document
from patchwork_doodle.api.lanes import GRADING
from patchwork_doodle.api.operations import operation
from patchwork_doodle.api.uploads import ClassFileUpload, Query, Upload
from patchwork_doodle.formats.answers import Json, open_code
from patchwork_doodle.formats.class_files import ClassFileError, read_class_file
from patchwork_doodle.formats.codes import CodeError
from patchwork_doodle.formats.documents import OversizedError
from patchwork_doodle.formats.fields import AnswerSchema, about, optional
from patchwork_doodle.formats.outputs import HTML_MEDIA_TYPE, GradingOptionsSchema, write_class
from patchwork_doodle.formats.results import GradesSchema, dump_grades
from patchwork_doodle.formats.spreadsheets import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from patchwork_doodle.formats.terms import Terms
from patchwork_doodle.formats.workbook import (
    USUAL_PUPIL_COUNT,
    WorkbookOptionsSchema,
    blank_workbook,
)
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.submissions import Exercise
from patchwork_doodle.locales import Language, Phrase

_REFUSAL_CODES = {
    "unsupported": "it is not CSV, xlsx or JSON",
    "damaged": "it is broken as CSV, xlsx or JSON",
    "no_pupils": "no pupil's work was found in it",
    "bad_terms": "the cards, rules, rubric or assignment cannot be understood",
}
_EXAMPLE_CARDS = "P6 P14 P9 P15 P16 P2 P1 P21 P7 P6 P24 P12 P21 P12 P16 P4 P16 P21"
_EXAMPLE_FILE = (
    "Name,Grid,White cells\n"
    "Pupil One,##....###/.#######./...#####./.####.##./######.#./########./#####.##./..####.##/"
    "....#.##.,27\n"
)


class RefusalSchema(AnswerSchema):
    """Why a file could not be graded at all."""

    code = fields.String(**about(open_code(_REFUSAL_CODES)))
    message = fields.String(**about("The cause and what to do, for the teacher."))


class FileGradesSchema(GradesSchema):
    """A graded class file."""

    refusal = fields.Nested(
        RefusalSchema, **optional("Only there if nothing was graded. `results` is then empty.")
    )


@operation(
    "POST /v1/grades/file",
    tag="Grading",
    takes=ClassFileUpload(Query(GradingOptionsSchema(), {"cards": _EXAMPLE_CARDS}), _EXAMPLE_FILE),
    answer=FileGradesSchema,
    documents=(HTML_MEDIA_TYPE, CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE),
    lane=GRADING,
)
def grade_class_file(upload: Upload, language: Language) -> Json | Document:
    """Grade a class file

    The file is CSV, xlsx or JSON, of at most 4 MiB and 300 pupils. It is the body, with any
    `Content-Type`, or the `file` of a form. It is never stored. Options are query parameters or
    form fields, and prevail over what the file states.

    Any bytes fit the schema, so a file that cannot be read is an answer too: JSON with a
    `refusal`, whatever the `format`. One pupil who cannot be read has the verdict `unreadable`.
    """
    options = upload.options
    language = options.get("language", language)
    try:
        group = read_class_file(upload.content).settle(Terms.loaded(options))
    except CodeError as error:
        return _refused("bad_terms", error.reason, language)
    except ClassFileError as error:
        if error.code == "too_large":
            raise OversizedError(error.reason.say(language)) from None
        return _refused(error.code, error.reason, language)
    graded = grade_class(group.exercise, group.submissions)
    if (format := options.get("format", "json")) == "json":
        return dump_grades(graded, language)
    best_play = options.get("best_play", False)
    return Document(
        *write_class(graded, format, language, contacts=group.contacts, best_play=best_play)
    )


def _refused(code: str, reason: Phrase, language: Language) -> Json:
    nobody = dump_grades(grade_class(Exercise(), ()), language)
    return {"refusal": {"code": code, "message": reason.say(language)}} | nobody


@operation(
    "GET /v1/grades/workbook",
    tag="Grading",
    takes=Query(WorkbookOptionsSchema(), {"cards": _EXAMPLE_CARDS}),
    documents=(XLSX_MEDIA_TYPE,),
    lane=GRADING,
)
def get_blank_workbook(options: dict[str, Any], language: Language) -> Document:
    """Get a blank workbook

    It has a tab for the cards, the rules and the rubric, and a tab a pupil. Once filled in, it
    grades with no options. Any that are given here are filled in already.
    """
    content = blank_workbook(
        Terms.loaded(options).exercise(),
        options.get("pupil_count", USUAL_PUPIL_COUNT),
        options.get("language", language),
    )
    return Document(content, XLSX_MEDIA_TYPE, "patchwork-doodle-class.xlsx")

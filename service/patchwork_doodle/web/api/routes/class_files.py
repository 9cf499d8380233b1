from typing import Any

import orjson
from werkzeug.exceptions import (
    BadRequest,
    NotFound,
    RequestEntityTooLarge,
    UnprocessableEntity,
    UnsupportedMediaType,
)

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import ClassFileError, read_class_file
from patchwork_doodle.grading.classes import OverBudgetError
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.blank_workbook import (
    USUAL_PUPIL_COUNT,
    WorkbookOptionsSchema,
    new_workbook,
)
from patchwork_doodle.reports.formats import (
    HTML_MEDIA_TYPE,
    GradingOptionsSchema,
    OutputOptions,
    write_class,
)
from patchwork_doodle.reports.spreadsheets import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.results import GradesSchema, dump_grades
from patchwork_doodle.web.api.operations import operation
from patchwork_doodle.web.api.uploads import ClassFileUpload, Query, Upload, terms_in
from patchwork_doodle.web.server.exchange import Document
from patchwork_doodle.web.server.lanes import GRADING

_REFUSALS = {
    "damaged": BadRequest,
    "no_assignment": NotFound,
    "too_large": RequestEntityTooLarge,
    "unsupported": UnsupportedMediaType,
    "no_pupils": UnprocessableEntity,
    "bad_terms": UnprocessableEntity,
}
_EXAMPLE = {
    "deal": {"cards": ["P22", "P14"]},
    "submissions": [{"id": "Pupil One", "paint_log": "11R+12R+21R+22R+31G+32G+33G+34G+"}],
}


@operation(
    "POST /v1/grades/file",
    tag="Grading",
    takes=ClassFileUpload(Query(GradingOptionsSchema()), _EXAMPLE),
    answer=GradesSchema,
    documents=(HTML_MEDIA_TYPE, CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE),
    document_example=Upload(orjson.dumps(_EXAMPLE), {"format": "csv"}),
    lane=GRADING,
)
def grade_class_file(upload: Upload, language: Language) -> Json | Document:
    """Grade a class file

    The file is CSV, a list of names and codes, xlsx, xls, ods, JSON, or a form's or Moodle's zip.
    It has at most 4 MiB and 300 pupils, and is never stored. Its kind
    is told from its bytes, so any `Content-Type` will do. It may also come as the part `file` of a
    `multipart/form-data` form, whose other fields are options. Options prevail over what the file
    states.

    A pupil who cannot be read has the verdict `unreadable`, and the rest are graded. A file that
    cannot be read at all is refused, with a `detail` for the teacher: 415 if it is of another
    kind, 400 if it is damaged, and 422 if it holds no pupils or its cards or rules make no sense.
    """
    language = upload.options.get("language", language)
    options, terms = upload.options, terms_in(upload.options, language)
    try:
        graded = read_class_file(upload.content).to_class(terms).grade()
    except ClassFileError as error:
        raise _REFUSALS[error.code](error.reason.say(language)) from None
    except OverBudgetError as error:
        raise RequestEntityTooLarge(error.reason.say(language)) from None
    return grades_in_format(graded, options, language)


def grades_in_format(
    graded: ClassResult, options: dict[str, Any], language: Language
) -> Json | Document:
    if (format := options.get("format", "json")) == "json":
        return dump_grades(graded, language)
    output = write_class(graded, format, language, OutputOptions.of(options))
    return Document(output.content, output.media_type, output.filename, output.headers)


@operation(
    "GET /v1/grades/workbook",
    tag="Grading",
    takes=Query(WorkbookOptionsSchema()),
    documents=(XLSX_MEDIA_TYPE,),
    lane=GRADING,
)
def get_blank_workbook(options: dict[str, Any], language: Language) -> Document:
    """Get a blank workbook

    It has a tab for the cards, the rules and the rubric, and a tab a pupil. Once filled in, it
    grades with no options. Any that are given here are filled in already.
    """
    language = options.get("language", language)
    pupil_count = options.get("pupil_count", USUAL_PUPIL_COUNT)
    return workbook_for(terms_in(options, language), pupil_count, language)


def workbook_for(terms: Terms, pupil_count: int, language: Language) -> Document:
    content = new_workbook(terms, pupil_count, language)
    return Document(content, XLSX_MEDIA_TYPE, "patchwork-doodle-class.xlsx")

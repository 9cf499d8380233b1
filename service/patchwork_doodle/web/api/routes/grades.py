from patchwork_doodle.class_files import ClassFile, GradeRequestSchema
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.quilts import draw_work
from patchwork_doodle.reports.svg import SVG_MEDIA_TYPE
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.grades import PictureRequest, PictureRequestSchema
from patchwork_doodle.schemas.results import GradesSchema, dump_grades
from patchwork_doodle.web.api.operations import JsonBody, operation
from patchwork_doodle.web.server.exchange import MIB, Document
from patchwork_doodle.web.server.lanes import GRADING

MAX_CLASS_BYTES = 4 * MIB

_DEAL = {"cards": ["P22", "P14", "P22", "P3", "P2", "P8"]}
_SHEET = [
    [1, 1, 2, 2, 0, 0, 0, 0, 0],
    [1, 1, 2, 2, 0, 0, 0, 0, 0],
    [3, 3, 3, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0, 0],
    *[[0] * 9] * 5,
]
_CLASS = {
    "deal": _DEAL,
    "submissions": [{"id": "Pupil One", "sheet": _SHEET, "claimed": {"round_scores": [3]}}],
}


@operation(
    "POST /v1/grades",
    tag="Grading",
    takes=JsonBody(GradeRequestSchema(), _CLASS, MAX_CLASS_BYTES, (404, *JsonBody.refusals)),
    answer=GradesSchema,
    lane=GRADING,
)
def grade_class(request: ClassFile, language: Language) -> Json:
    """Grade a class

    Gives each pupil a verdict, scores, a check of their own sums, a grade and feedback, and sums
    up the class. What the work cannot show stays null. A sheet is read by the shapes of its
    patches, which may be told apart by colours, numbers or any other labels. A class that takes too
    much search is refused with a 413.
    """
    # The body is loaded as a `ClassFile`, so that a request and an upload grade alike.
    return dump_grades(request.to_class().grade(), language)


@operation(
    "POST /v1/pictures",
    tag="Grading",
    takes=JsonBody(PictureRequestSchema(), {"deal": _DEAL, "sheet": _SHEET}),
    documents=(SVG_MEDIA_TYPE,),
    lane=GRADING,
)
def draw_picture(request: PictureRequest, language: Language) -> Document:
    """Draw a grid

    An SVG picture with the scoring area outlined and faults crossed, unless `show_answer` is
    false. A sheet keeps its own colours or labels, and turns show their numbers.
    """
    result = grade_submission(request.exercise, request.submission)
    picture = draw_work(result, language, show_answer=request.show_answer)
    return Document(picture.encode(), SVG_MEDIA_TYPE)

from patchwork_doodle.grading import classes
from patchwork_doodle.grading.submissions import Exercise, Submission
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.quilts import draw_work
from patchwork_doodle.reports.svg import SVG_MEDIA_TYPE
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.grades import (
    GradeRequest,
    GradeRequestSchema,
    PictureRequestSchema,
)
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
    takes=JsonBody(GradeRequestSchema(), _CLASS, MAX_CLASS_BYTES),
    answer=GradesSchema,
    lane=GRADING,
)
def grade_class(request: GradeRequest, language: Language) -> Json:
    """Grade a class

    Gives each pupil a verdict, scores, a check of their own sums, a grade and feedback, and sums
    up the class. What the work cannot show stays null. A sheet is read by the shapes of its
    patches, which may be told apart by colours, numbers or any other labels. A class that takes too
    much search is refused with a 413.
    """
    return dump_grades(classes.grade_class(*request), language)


@operation(
    "POST /v1/pictures",
    tag="Grading",
    takes=JsonBody(PictureRequestSchema(), {"deal": _DEAL, "sheet": _SHEET}),
    documents=(SVG_MEDIA_TYPE,),
    lane=GRADING,
)
def draw_picture(request: tuple[Exercise, Submission], language: Language) -> Document:
    """Draw a grid

    An SVG picture with the scoring area outlined and faults crossed. Where the work has turn
    numbers, it shows them, with patches in colours that colour-blind readers can tell apart.
    """
    result = classes.grade_submission(*request)
    picture = draw_work(result, language)
    return Document(picture.encode(), SVG_MEDIA_TYPE)

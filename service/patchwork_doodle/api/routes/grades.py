from patchwork_doodle.api.exchange import MIB
from patchwork_doodle.api.lanes import GRADING
from patchwork_doodle.api.operations import JsonBody, operation
from patchwork_doodle.formats.answers import Json
from patchwork_doodle.formats.grades import GradeRequest, GradeRequestSchema
from patchwork_doodle.formats.results import GradesSchema, dump_grades
from patchwork_doodle.grading import classes
from patchwork_doodle.locales import Language

MAX_CLASS_BYTES = 2 * MIB

_EXAMPLE = {
    "deal": {"cards": ["P22", "P10", "P3"]},
    "submissions": [
        {
            "id": "Pupil One",
            "sheet": [
                [1, 1, 2, 2, 0, 0, 0, 0, 0],
                [1, 1, 2, 2, 0, 0, 0, 0, 0],
                [3, 3, 3, 0, 0, 0, 0, 0, 0],
                [3, 0, 0, 0, 0, 0, 0, 0, 0],
                *[[0] * 9] * 5,
            ],
            "claimed": {"round_scores": [3, 9, 9]},
        }
    ],
}


@operation(
    "POST /v1/grades",
    tag="Grading",
    takes=JsonBody(GradeRequestSchema(), _EXAMPLE, MAX_CLASS_BYTES),
    answer=GradesSchema,
    lane=GRADING,
)
def grade_class(request: GradeRequest, language: Language) -> Json:
    """Grade a class

    Gives each pupil a verdict, scores, a check of their own sums, a grade and feedback, and sums
    up the class. What the work cannot show stays null.
    """
    return dump_grades(classes.grade_class(*request), language)

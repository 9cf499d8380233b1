from typing import Any

from patchwork_doodle.assignments.attempts import record_of, submission_of
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json, judged
from patchwork_doodle.schemas.assignments import AssignmentSchema, dump_assignment
from patchwork_doodle.schemas.codes import (
    AssignmentLinkSchema,
    AssignmentReadingSchema,
    CodeRequestSchema,
    HandInReadingSchema,
    dump_bad_code,
    dump_claimed,
)
from patchwork_doodle.schemas.records import dump_record
from patchwork_doodle.web.api.operations import JsonBody, operation

_CHOICES = {"seed": "3B Monday", "rules": {"actions": ["shade", "cut"]}, "own_sums": True}
_LINK = "https://school.example/play?a=A1124DJ3Y3TDP499WPMT3DXVHF"
_HANDIN = "PD1-HJCQ4-HEEP8-GZFEM-M24DJ-3Y3TD-P499W-PMT3D-4R94"


@operation(
    "POST /v1/assignments",
    tag="Assignments",
    takes=JsonBody(AssignmentSchema(), _CHOICES),
    answer=AssignmentLinkSchema,
)
def create_assignment(assignment: Assignment, language: Language) -> Json:
    """Make an assignment's link

    Nothing is stored: the code holds every choice, and opens the same game in every release. It
    is neither secret nor signed.
    """
    code = encode_assignment(assignment)
    return {
        "code": code,
        "play_path": f"/play?a={code}",
        "assignment": dump_assignment(decode_assignment(code)),  # as whoever reads it will find it
    }


@operation(
    "POST /v1/assignments/read",
    tag="Assignments",
    takes=JsonBody(CodeRequestSchema(), {"code": _LINK}),
    answer=AssignmentReadingSchema,
)
def read_assignment(body: dict[str, Any], language: Language) -> Json:
    """Read an assignment's code or link

    One that is mistyped, of another kind or from a later release is the violation `bad_code`.
    """
    try:
        assignment = decode_assignment(body["code"])
    except CodeError as error:
        return dump_bad_code(error, language) | {"assignment": None}
    return judged((), language) | {"assignment": dump_assignment(assignment)}


@operation(
    "POST /v1/handins/read",
    tag="Assignments",
    takes=JsonBody(CodeRequestSchema(), {"code": _HANDIN}),
    answer=HandInReadingSchema,
)
def read_handin(body: dict[str, Any], language: Language) -> Json:
    """Read a hand-in code

    The play page gives a pupil this code. It holds a legal game, finished or not, and no name. One
    that is mistyped, of another kind or from a later release is the violation `bad_code`.
    """
    try:
        handin = decode_handin(body["code"])
    except CodeError as error:
        return dump_bad_code(error, language) | dict.fromkeys(("assignment", "record", "claimed"))
    claimed = submission_of(*handin, pupil="").claimed
    return judged((), language) | {
        "assignment": dump_assignment(handin.assignment),
        "record": dump_record(record_of(*handin)),
        "claimed": dump_claimed(claimed) if handin.assignment.own_sums else None,
    }

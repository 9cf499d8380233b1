"""A class as JSON: the body of `POST /v1/grades`, or just its list of submissions."""

from typing import Any

from marshmallow import fields

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.classes import ClassFile
from patchwork_doodle.class_files.errors import UnreadableWorkError, phrase, refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import Pupil
from patchwork_doodle.class_files.text_cleanup import one_line, tidy
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH, MAX_PUPILS, Exercise
from patchwork_doodle.schemas.documents import (
    MAX_JSON_VALUES,
    BrokenJsonError,
    InvalidDocumentError,
    OversizedError,
    load,
    parse_json,
)
from patchwork_doodle.schemas.fields import Items, about
from patchwork_doodle.schemas.grades import GradeRequestSchema, SubmissionSchema


class JsonClassFileSchema(GradeRequestSchema):
    """As a `GradeRequest`, but a submission that does not fit is `unreadable`, and is no error."""

    submissions = Items(
        fields.Raw(allow_none=True), MAX_PUPILS, **about("Each is meant to be a `Submission`.")
    )


_PLAIN_TERMS = ("deal", "start_patches", "own_sums")
_FILE, _SUBMISSION = JsonClassFileSchema(), SubmissionSchema()


def read_json_file(text: str, quota: Quota) -> ClassFile:
    try:
        document = parse_json(text.encode(errors="replace"))
        request = document if isinstance(document, dict) else {"submissions": document}
        if isinstance(request.get("submissions"), list):
            quota.spend("pupils", len(request["submissions"]))
        exercise, entries = load(_FILE, request)
    except OversizedError:
        raise refusal("too_large.values", most=MAX_JSON_VALUES) from None
    except BrokenJsonError as error:
        raise refusal("damaged.json", detail=str(error)) from None
    except InvalidDocumentError as error:
        raise refusal("no_pupils.json", detail=_first(error)) from None
    pupils = tuple(_pupil(number, entry) for number, entry in enumerate(entries, 1))
    return ClassFile(pupils, _stated(request, exercise), exercise)


def _stated(request: dict[str, Any], exercise: Exercise) -> Terms:
    """The terms that the request spells out, and not those that it leaves to the defaults."""
    rubric = request.get("rubric", {})
    stated = {name: getattr(exercise.rules, name) for name in request.get("rules", ())}
    stated |= {name: getattr(exercise, name) for name in _PLAIN_TERMS if name in request}
    if "weights" in rubric:
        stated |= {f"{part}_weight": n for part, n in exercise.rubric.weights._asdict().items()}
    return Terms(**stated, bands=exercise.rubric.bands if "bands" in rubric else None)


def _pupil(number: int, entry: Any) -> Pupil:
    try:
        submission = load(_SUBMISSION, entry)
    except InvalidDocumentError as error:
        name = entry.get("id") if isinstance(entry, dict) else None
        shown = one_line(tidy(str(name))) if isinstance(name, str | int) else ""
        place = phrase("place.submission", number=number)
        failure = UnreadableWorkError(place, "bad_json", detail=_first(error))
        return Pupil(shown or f"#{number}", failure.work)
    return Pupil(
        submission.id,
        submission.work,
        submission.claimed,
        last_turn=submission.last_turn,
        doubts=submission.doubts,
    )


def _first(error: InvalidDocumentError) -> str:
    pointer, detail = error.errors[0]
    return f"{pointer[:MAX_ID_LENGTH]}: {detail}" if pointer else detail

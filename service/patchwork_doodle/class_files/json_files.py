"""A class as JSON. The body of `POST /v1/grades` is read as a class file, so both grade alike."""

from dataclasses import replace
from typing import Any, ClassVar

from marshmallow import fields, post_load

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH, CodeError
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.classes import ClassFile
from patchwork_doodle.class_files.errors import UnreadableWorkError, phrase, refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.class_files.text_cleanup import one_line, tidy
from patchwork_doodle.grading.submissions import MAX_DOUBTS, MAX_ID_LENGTH, MAX_PUPILS, Claimed
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.documents import (
    MAX_JSON_VALUES,
    BrokenJsonError,
    InvalidDocumentError,
    OversizedError,
    load,
    parse_json,
)
from patchwork_doodle.schemas.fields import (
    Flag,
    Items,
    JsonSchema,
    StrictSchema,
    Text,
    Whole,
    about,
    optional,
)
from patchwork_doodle.schemas.grades import (
    OWN_SUMS_HELP,
    ClaimedSchema,
    DoubtSchema,
    RubricSchema,
    WorkFields,
    exactly_one_of,
    unused_grader_field,
    work_of,
)
from patchwork_doodle.schemas.records import DealSchema, RulesSchema

_CODE_FIELD = phrase("place.code_field")


class SubmissionSchema(WorkFields):
    """One pupil's work, shown in exactly one way: `turns`, `sheet`, `grids`, `grid`,
    `paint_log`, `absent` or `code`."""

    ways = (*WorkFields.ways, "code")
    json_schema: ClassVar[JsonSchema] = exactly_one_of(ways)

    id = Text(MAX_ID_LENGTH, **about("Any label. It comes back in the result, and may repeat."))
    claimed = fields.Nested(ClaimedSchema, allow_none=True)
    last_turn = Whole(1, TURN_COUNT, allow_none=True, **optional("The pupil left after this turn."))
    doubts = Items(
        fields.Nested(DoubtSchema), MAX_DOUBTS, **optional("As a photo's reading gives.")
    )
    code = Text(
        MAX_CODE_LENGTH,
        shortest=0,
        **optional(
            "A hand-in code, which brings its own rules, cards and sums. One that is mistyped, or "
            "from another game than `assignment` (or else than most codes), is `unreadable`."
        ),
    )

    def build(self, data: dict[str, Any]) -> PupilEntry:
        return PupilEntry(
            data["id"],
            HandInCode(data["code"], _CODE_FIELD) if "code" in data else work_of(data),
            data.get("claimed") or Claimed(),
            last_turn=data.get("last_turn"),
            doubts=data.get("doubts", ()),
        )


class GradeRequestSchema(StrictSchema):
    """A class's work. Without a `deal`, an `assignment` or codes it is scored, but its patches
    cannot be judged."""

    assignment = Text(
        MAX_CODE_LENGTH,
        **optional(
            "An assignment's link or code, in place of `rules`, `deal` and `rubric`. What is given "
            "beside it prevails."
        ),
    )
    rules = fields.Nested(RulesSchema)
    deal = fields.Nested(DealSchema)
    rubric = fields.Nested(RubricSchema)
    start_patches = Flag(
        **optional("Whether plain grids may hold one of the ten start patches. Default: false.")
    )
    grader_version = unused_grader_field()
    own_sums = Flag(**optional(OWN_SUMS_HELP))
    last_turn = Whole(1, TURN_COUNT, **optional("The whole class stopped after this turn."))
    submissions = Items(fields.Nested(SubmissionSchema), MAX_PUPILS, required=True)

    @post_load(pass_original=True)
    def _build(self, data: dict[str, Any], request: dict[str, Any], **_: Any) -> ClassFile:
        """The terms are only those that the request spells out. Raises `CodeError`."""
        stated = {name: getattr(data["rules"], name) for name in request.get("rules", ())}
        rubric = request.get("rubric", {})
        for name in rubric.get("weights", ()):
            part = name.removeprefix("following_")
            stated[f"{part}_weight"] = getattr(data["rubric"].weights, part)
        if "bands" in rubric:
            stated["bands"] = data["rubric"].bands
        return ClassFile(data["submissions"], Terms.loaded(data | stated))


class JsonClassFileSchema(GradeRequestSchema):
    """As a `GradeRequest`, but a submission that does not fit is `unreadable`, and is no error."""

    # Too many pupils get a file's 413, whatever its kind, so the schema does not count them.
    submissions = fields.List(  # type: ignore[assignment]
        fields.Raw(allow_none=True), **about("Each is meant to be a `Submission`.")
    )


_FILE, _SUBMISSION = JsonClassFileSchema(), SubmissionSchema()


def read_json_file(text: str, quota: Quota) -> ClassFile:
    """The file is a request, or just its list of submissions."""
    try:
        document = parse_json(text.encode(errors="replace"))
        request = document if isinstance(document, dict) else {"submissions": document}
        if isinstance(request.get("submissions"), list):
            quota.spend("pupils", len(request["submissions"]))
        file: ClassFile = load(_FILE, request)
    except OversizedError:
        raise refusal("too_large.values", most=MAX_JSON_VALUES) from None
    except BrokenJsonError as error:
        raise refusal("damaged.json", detail=str(error)) from None
    except InvalidDocumentError as error:
        raise refusal("no_pupils.json", detail=_first(error)) from None
    except CodeError as error:
        raise refusal("no_assignment.plain", reason=error.reason) from None
    entries = enumerate(request["submissions"], 1)
    return replace(file, pupils=tuple(_pupil(number, entry) for number, entry in entries))


def _pupil(number: int, entry: Any) -> PupilEntry:
    try:
        pupil: PupilEntry = load(_SUBMISSION, entry)
    except InvalidDocumentError as error:
        name = entry.get("id") if isinstance(entry, dict) else None
        shown = one_line(tidy(str(name))) if isinstance(name, str | int) else ""
        place = phrase("place.submission", number=number)
        failure = UnreadableWorkError(place, "bad_json", detail=_first(error))
        return PupilEntry(shown or f"#{number}", failure.work)
    return pupil


def _first(error: InvalidDocumentError) -> str:
    pointer, detail = error.errors[0]
    return f"{pointer[:MAX_ID_LENGTH]}: {detail}" if pointer else detail

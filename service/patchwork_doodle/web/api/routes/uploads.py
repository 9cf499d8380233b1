from marshmallow import fields
from werkzeug.exceptions import BadRequest, UnprocessableEntity, UnsupportedMediaType

from patchwork_doodle.locales import Language
from patchwork_doodle.reports.formats import GradingOptionsSchema, OutputOptionsSchema
from patchwork_doodle.schemas.answers import Json, JudgedSchema, judged, refused
from patchwork_doodle.schemas.fields import nullable
from patchwork_doodle.schemas.results import GradesSchema
from patchwork_doodle.web.api.operations import operation
from patchwork_doodle.web.api.routes.class_files import grade_class_file
from patchwork_doodle.web.api.uploads import BytesUpload, Query, Upload
from patchwork_doodle.web.server.lanes import GRADING

_EXAMPLE = "Name,Grid\nPupil One,11R+12R+21R+22R+\n"


class UploadOptionsSchema(GradingOptionsSchema):
    class Meta:
        exclude = tuple(OutputOptionsSchema().fields.keys() - {"language"})


class UploadVerdictSchema(JudgedSchema):
    """Whether the file could be read. The pupils' own faults are inside `graded`."""

    graded = fields.Nested(GradesSchema, **nullable("Null if the file cannot be read."))


@operation(
    "POST /v1/grades/upload",
    tag="Grading",
    takes=BytesUpload(Query(UploadOptionsSchema()), _EXAMPLE),
    answer=UploadVerdictSchema,
    lane=GRADING,
)
def upload_class_file(upload: Upload, language: Language) -> Json:
    """Grade a class file from a generated client

    As `/v1/grades/file`, with one type in and one out: any bytes, and always JSON. A file that
    cannot be read is the violation `unreadable`, whose message is for the teacher.
    """
    try:
        graded = grade_class_file(upload, language)
    except (BadRequest, UnsupportedMediaType, UnprocessableEntity) as refusal:
        return refused("unreadable", str(refusal.description)) | {"graded": None}
    return judged((), language) | {"graded": graded}

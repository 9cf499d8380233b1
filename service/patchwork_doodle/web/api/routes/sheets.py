from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.photos import ReadingOptionsSchema, ReadingSchema, dump_pages
from patchwork_doodle.web.api.operations import operation
from patchwork_doodle.web.api.photo_uploads import Pages, PhotoUpload
from patchwork_doodle.web.api.uploads import Query


@operation(
    "POST /v1/sheets/read",
    tag="Grading",
    takes=PhotoUpload(Query(ReadingOptionsSchema())),
    answer=ReadingSchema,
    may_be_busy=True,
)
def read_sheets(upload: Pages, _: Language) -> Json:
    """Read photographed sheets

    A trial: the reader has not met a real child's sheet. It reports what is on the paper, mends
    nothing and reads no names. Show each doubt to the teacher, and post any that she leaves to
    `/v1/grades` with the sheet, where they count against nobody.

    The body is one JPEG, PNG, TIFF or PDF, of at most 40 MiB, 55 million pixels and 60 pages, and
    is never stored. Its kind is told from its bytes, so any `Content-Type` will do but a
    multipart form's. A file or a page that cannot be read is one of the answer's `problems`.

    The options say what was played, and prevail over a sheet's QR code. With no cards known, each
    cell is read on its own, which is far less sure.
    """
    return dump_pages(*upload)

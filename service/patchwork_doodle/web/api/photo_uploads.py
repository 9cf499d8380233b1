"""Requests whose body is a photo or a PDF."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from werkzeug import exceptions

from patchwork_doodle.locales import Language
from patchwork_doodle.photos.file_limits import MAX_FILE_BYTES, PhotoFileError
from patchwork_doodle.photos.files import Page, has_extra, read_file
from patchwork_doodle.photos.results import MissingExtraError
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import OversizedError
from patchwork_doodle.web.api.operations import BYTES_MEDIA_TYPE
from patchwork_doodle.web.api.photo_example import EXAMPLE_PAGE, EXAMPLE_PDF
from patchwork_doodle.web.api.uploads import BINARY, FORM_MEDIA_TYPE, Query, terms_in
from patchwork_doodle.web.server.exchange import read_photo_body, request_language
from patchwork_doodle.web.server.lanes import PHOTOS

_NOT_A_FORM = (
    "Send the file itself as the body, not a form, and the options in the query. "
    "With curl that is --data-binary @FILE."
)


class Pages(NamedTuple):
    pages: Iterable[Page]
    """Each is read when it is asked for."""
    language: Language


def receive_photos(environ: dict[str, Any], language: Language) -> bytes:
    """The body, whatever its Content-Type. A service that could not read it does not take it."""
    if not has_extra():
        raise exceptions.NotImplemented(MissingExtraError.reason.say(language))
    try:
        return read_photo_body(MAX_FILE_BYTES, environ)
    except OversizedError:
        raise OversizedError(PhotoFileError("too_many_bytes").message.say(language)) from None


def _in_turns(pages: Iterator[Page]) -> Iterator[Page]:
    """Each page takes its own turn in the lane, so a long scan does not hold up another's photo."""
    while page := PHOTOS.run(lambda: next(pages, None)):
        page = page._replace(picture=None)  # many requests may be waiting, so none holds pixels
        yield page


@dataclass(frozen=True)
class PhotoUpload:
    query: Query
    refusals = (400, 404, 413, 415, 422, 501)

    def receive(self, environ: dict[str, Any]) -> Pages:
        # A PDF can be found inside a form, whose other fields would then go unread.
        if environ.get("CONTENT_TYPE", "").lower().startswith(FORM_MEDIA_TYPE):
            raise exceptions.UnsupportedMediaType(_NOT_A_FORM)
        options = self.query.load(self.query.receive(environ))
        language = options.get("language", request_language(environ))
        terms = terms_in(options, language)
        content = receive_photos(environ, language)
        return Pages(_in_turns(read_file(content, terms, options.get("corners"))), language)

    def load(self, received: Pages) -> Pages:
        return received

    def load_example(self) -> Pages:
        return Pages([EXAMPLE_PAGE], "en")

    def describe(self) -> Json:
        content = {BYTES_MEDIA_TYPE: {"schema": BINARY, "example": EXAMPLE_PDF}}
        body = {"description": "A JPEG, PNG, TIFF or PDF.", "required": True, "content": content}
        return self.query.describe() | {"requestBody": body}

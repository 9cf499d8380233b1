"""The routes that read photos of sheets, list their doubts, and find one photographed twice."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

import orjson
from flask import Blueprint, Response, request
from marshmallow import fields
from werkzeug.exceptions import ServiceUnavailable, UnprocessableEntity

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.classes import anyone_has_sums
from patchwork_doodle.grading.submissions import MAX_PUPILS
from patchwork_doodle.locales import Language
from patchwork_doodle.photos.doubts import doubts_against
from patchwork_doodle.photos.duplicates import is_of_another_lesson, look_alike
from patchwork_doodle.photos.file_limits import (
    ENOUGH_PIXELS,
    MAX_FILE_BYTES,
    MAX_PAGES,
    PhotoFileError,
)
from patchwork_doodle.photos.files import Page, encode_jpeg, has_extra, open_file, read_pages
from patchwork_doodle.photos.results import Picture, SheetReading
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.fields import Items, StrictSchema, Whole
from patchwork_doodle.schemas.photos import CornersField, dump_doubts, dump_problems, dump_reading
from patchwork_doodle.schemas.sheets import SheetField
from patchwork_doodle.web.api.photo_uploads import receive_photos
from patchwork_doodle.web.api.uploads import Query
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.teacher.fields import JsonField
from patchwork_doodle.web.pages.teacher.lesson_schema import MAX_LESSON_BYTES, LessonSchema
from patchwork_doodle.web.pages.teacher.lessons import Lesson, gather
from patchwork_doodle.web.pages.teacher.unread_sheets import unread_pupil_key
from patchwork_doodle.web.server.exchange import request_language
from patchwork_doodle.web.server.lanes import GRADING, PHOTOS

_TO_SHOW, _TO_READ_AGAIN = 80, 90  # JPEG qualities
_SAMPLE_CODE = "A11S1KZKV1PGPDG01PWRE"  # the lesson of static/made-up-sheet.jpg


class _PhotosSchema(StrictSchema):
    lesson = JsonField(LessonSchema(), required=True)
    first = Whole(1, MAX_PAGES, load_default=1)
    corners = CornersField(load_default=None)


class _DoubtsSchema(StrictSchema):
    lesson = fields.Nested(LessonSchema, required=True)
    count = Whole(0, MAX_PUPILS, load_default=None)


class _TwinSchema(StrictSchema):
    sheet = SheetField(required=True)
    among = Items(SheetField(), MAX_PUPILS, required=True)


_QUERY = Query(_PhotosSchema())


def install(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/pages/photos", view_func=read_photos, methods=["POST"])
    add_private_route(
        blueprint, "photo-doubts", _DoubtsSchema(), find_doubts, GRADING, MAX_LESSON_BYTES
    )
    add_private_route(blueprint, "photo-twin", _TwinSchema(), find_twin, GRADING)


def photo_facts() -> Json:
    return {
        "can_read": has_extra(),
        "max_bytes": MAX_FILE_BYTES,
        "longer_side": ENOUGH_PIXELS,
        "sample_code": _SAMPLE_CODE,
    }


def read_photos() -> Response:
    """Streams lines of JSON: the page count, each page as soon as it is read, and then `done`.

    Each page takes its own turn in the lane, so a long scan does not hold up another teacher's
    photo. If the stream ends early, the browser asks for the remaining pages with `first`.
    """
    options, language = _QUERY.load(_QUERY.receive(request.environ)), request_language()
    content = receive_photos(request.environ, language)
    try:
        file = PHOTOS.run(open_file, content)
    except PhotoFileError as error:
        raise UnprocessableEntity(error.message.say(language)) from None
    lesson = options["lesson"]
    pages = read_pages(file, _terms_of(lesson), options["corners"], options["first"])
    dumped = (_dump_page(page, lesson, language) for page in pages)

    def lines() -> Iterator[bytes]:
        yield _line({"page_count": file.page_count})
        with suppress(ServiceUnavailable):
            while page := PHOTOS.run(lambda: next(dumped, None)):
                yield _line(page)
            yield _line({"done": True})

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(lines(), headers=headers, mimetype="application/x-ndjson")


def find_doubts(body: dict[str, Any], language: Language) -> Json:
    """For each of the first `count` sheets, what would cost marks, for the teacher to confirm.

    The lesson's other work is needed too: if anyone wrote a sum, a blank sum costs marks.
    """
    lesson = body["lesson"]
    group = gather(lesson).group
    has_sums = anyone_has_sums(group.submissions)
    return {
        "doubts": [
            dump_doubts(doubts_against(submission, group.exercise, has_sums), language)
            for submission in group.submissions[: len(lesson.sheets[: body["count"]])]
        ]
    }


def find_twin(body: dict[str, Any], language: Language) -> Json:
    """The index of the first of `among` that may be another photo of the same sheet."""
    places = (at for at, other in enumerate(body["among"]) if look_alike(body["sheet"], other))
    return {"place": next(places, None)}


def _terms_of(lesson: Lesson) -> Terms:
    """The lesson's terms, made so that a sheet's QR code cannot supply the cards.

    That code has the cards that the page dealt, but the class may have played from a paper deck.
    The reader ignores it if the terms have an assignment, and one with `own_deals` adds no cards.
    """
    no_cards = Terms(assignment=replace(lesson.assignment, own_deals=True))
    return lesson.options.over(lesson.terms).over(no_cards)


def _dump_page(page: Page, lesson: Lesson, language: Language) -> Json:
    sheets = [_dump_sheet(reading, lesson, language) for reading in page.sheets]
    may_come_again = page.problems or any(sheet["is_stray"] for sheet in sheets)
    return {
        "page": page.number,
        "sheets": sheets,
        "problems": dump_problems(page, language),
        "unread_pupil_key": unread_pupil_key(page, lesson.assignment),
        "picture": _in_base64(page.picture, _TO_READ_AGAIN) if may_come_again else None,
    }


def _dump_sheet(reading: SheetReading, lesson: Lesson, language: Language) -> Json:
    return dump_reading(reading, language) | {
        "pupil_key": reading.pupil_key,
        "is_stray": is_of_another_lesson(reading, lesson.assignment),
        "fingerprint": sha256(reading.grid_picture.tobytes()).hexdigest()[:16],
        "pictures": {
            "grid": _in_base64(reading.grid_picture),
            "sums": _in_base64(reading.sums_picture),
            "name": _in_base64(reading.name_picture),
        },
    }


def _in_base64(picture: Picture | None, quality: int = _TO_SHOW) -> str | None:
    return None if picture is None else b64encode(encode_jpeg(picture, quality)).decode()


def _line(value: Json) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)

"""Routes for collecting hand-ins: checking a form's link, and reading QR codes from a camera."""

from typing import Any

from flask import Blueprint

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH, CodeError
from patchwork_doodle.assignments.forms import read_form
from patchwork_doodle.locales import Language
from patchwork_doodle.photos.files import has_extra
from patchwork_doodle.photos.qr_codes import read_qr_codes
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.documents import FieldError, InvalidDocumentError
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.pages.teacher.fields import Base64Field
from patchwork_doodle.web.server.lanes import BRIEF


class _FormSchema(StrictSchema):
    link = Text(MAX_CODE_LENGTH, required=True)


class _FrameSchema(StrictSchema):
    frame = Base64Field(required=True)


def install(blueprint: Blueprint) -> None:
    add_private_route(blueprint, "form", _FormSchema(), check_form)
    if has_extra():
        add_private_route(blueprint, "frame", _FrameSchema(), read_frame, BRIEF)


def check_form(body: dict[str, Any], language: Language) -> Json:
    try:
        read_form(body["link"])
    except CodeError as error:
        return {"problem": error.reason.say(language)}
    return {"problem": None}


def read_frame(body: dict[str, Any], language: Language) -> Json:
    try:
        return {"texts": read_qr_codes(body["frame"])}
    except ValueError as error:
        raise InvalidDocumentError([FieldError("/frame", str(error))]) from None

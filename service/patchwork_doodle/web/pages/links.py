"""The assignment in a page's link, and the error page for a link that cannot be read."""

from collections.abc import Sequence
from http import HTTPStatus

from flask import Response, request

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page


def linked_assignment() -> Assignment | None:
    return decode_assignment(request.args["a"]) if "a" in request.args else None


def bad_link(error: CodeError, frame_ancestors: Sequence[str] = ()) -> Response:
    language = page_language()
    return render_page(
        "bad_link.html",
        language,
        page_headers(frame_ancestors=frame_ancestors),
        status=HTTPStatus.BAD_REQUEST,
        reason=error.reason.say(language),
    )

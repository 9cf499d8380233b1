"""The pages that a teacher prints: the pupils' sheets, and the deck."""

from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest

from patchwork_doodle.assignments.links import BASE_ASSIGNMENT, Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Rubric
from patchwork_doodle.grading.submissions import MAX_PUPILS
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.sheet_codes import PUPIL_KEY, write_sheet_code
from patchwork_doodle.reports.qr import modules_path, qr_modules
from patchwork_doodle.web.pages.links import linked_assignment
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page
from patchwork_doodle.web.pages.teacher.facts import describe_game
from patchwork_doodle.web.server.exchange import MAX_BODY_BYTES, read_body

MAX_CAPTION_LENGTH = 80
_MAX_NAME_LENGTH = 200
_LONGEST_QR_TEXT = 61  # a longer one makes the QR code too fine for a photo
_SHEETS_A_PAGE = 2


class _PrintedSheet(NamedTuple):
    name: str = ""
    code: str | None = None
    qr: list[list[bool]] | None = None


def install(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/teacher/deck", view_func=deck)
    blueprint.add_url_rule("/teacher/sheets", view_func=sheets, methods=["GET", "POST"])


def deck() -> Response:
    return _printout("deck", linked_assignment())


def sheets() -> Response:
    """One page of unnamed sheets, or a sheet for each pupil in a posted form.

    The form has a field `KEY=name` for each pupil. Names come in the body so that no log has them.
    """
    assignment = linked_assignment()
    pupils = _posted_pupils() if request.method == "POST" else []
    spare_count = -len(pupils) % _SHEETS_A_PAGE if pupils else _SHEETS_A_PAGE
    printed = [_sheet(assignment, key, name) for key, name in pupils + [("", "")] * spare_count]
    return _printout(
        "sheets",
        assignment,
        sheets=printed,
        sheets_a_page=_SHEETS_A_PAGE,
        help="sheets.help_named" if pupils else "sheets.help",
        layout=PRINTED,
        modules_path=modules_path,
        caption=request.args.get("lesson", "")[:MAX_CAPTION_LENGTH],
    )


def _printout(name: str, assignment: Assignment | None, **context: Any) -> Response:
    return render_page(
        f"{name}.html",
        page_language(),
        page_headers(),
        topics=["pages_choice", "pages_print"],
        name=name,
        game=describe_game(),
        assignment=assignment or BASE_ASSIGNMENT,
        **context,
    )


def _posted_pupils() -> list[tuple[str, str]]:
    form = read_body(MAX_BODY_BYTES).decode(errors="replace")
    pupils = parse_qsl(form, keep_blank_values=True)
    if len(pupils) > MAX_PUPILS:
        raise BadRequest(f"Sheets are printed for at most {MAX_PUPILS} pupils at a time.")
    for place, (key, name) in enumerate(pupils, start=1):
        if not PUPIL_KEY.fullmatch(key) or len(name) > _MAX_NAME_LENGTH:
            raise BadRequest(
                f"Field {place} must be a key of 1 to 7 digits or capitals, "
                f"with a name of at most {_MAX_NAME_LENGTH} characters."
            )
    return pupils


def _sheet(assignment: Assignment | None, key: str, name: str) -> _PrintedSheet:
    """The assignment's bands are left out of the QR code if they would make it too long."""
    if not assignment:
        return _PrintedSheet(name)
    code = encode_assignment(assignment)
    if len(write_sheet_code(code, key)) > _LONGEST_QR_TEXT:
        code = encode_assignment(replace(assignment, rubric=Rubric(assignment.rubric.weights)))
    return _PrintedSheet(name, code, qr_modules(write_sheet_code(code, key)))

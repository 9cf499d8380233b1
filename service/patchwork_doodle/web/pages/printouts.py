"""The pages that a teacher prints: blank sheets, and the deck."""

from dataclasses import replace

from flask import Blueprint, Response, request

from patchwork_doodle.assignments.links import BASE_ASSIGNMENT, Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Rubric
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.reports.qr import modules_path, qr_modules
from patchwork_doodle.web.pages.links import linked_assignment
from patchwork_doodle.web.pages.responses import page_headers, page_language, render_page
from patchwork_doodle.web.pages.teaching import describe_game

MAX_CAPTION_LENGTH = 80
_LONGEST_CODE = 61  # a longer one makes the QR code too fine for a photo


def install(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/teacher/<any(deck, sheets):name>", view_func=printout)


def printout(name: str) -> Response:
    assignment = linked_assignment()
    code = _printed_code(assignment) if assignment else None
    return render_page(
        f"{name}.html",
        page_language(),
        page_headers(),
        topics=["pages_choice", "pages_print"],
        name=name,
        game=describe_game(),
        assignment=assignment or BASE_ASSIGNMENT,
        layout=PRINTED,
        code=code,
        qr=code and qr_modules(code),
        modules_path=modules_path,
        caption=request.args.get("lesson", "")[:MAX_CAPTION_LENGTH],
    )


def _printed_code(assignment: Assignment) -> str:
    """The teacher's own words for the grades are left out if there is no room for them."""
    code = encode_assignment(assignment)
    if len(code) <= _LONGEST_CODE:
        return code
    return encode_assignment(replace(assignment, rubric=Rubric(assignment.rubric.weights)))

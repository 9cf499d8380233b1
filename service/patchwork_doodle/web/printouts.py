"""The pages that a teacher prints: blank sheets, and the deck."""

from flask import Blueprint, Response

from patchwork_doodle.assignments.links import BASE_ASSIGNMENT
from patchwork_doodle.web.links import linked_assignment
from patchwork_doodle.web.responses import page_headers, page_language, render_page
from patchwork_doodle.web.teaching import describe_game


def install(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/teacher/<any(deck, sheets):name>", view_func=printout)


def printout(name: str) -> Response:
    return render_page(
        f"{name}.html",
        page_language(),
        page_headers(),
        topics=["pages_choice", "pages_print"],
        name=name,
        game=describe_game(),
        assignment=linked_assignment() or BASE_ASSIGNMENT,
    )

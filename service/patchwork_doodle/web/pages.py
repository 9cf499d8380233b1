"""The pages themselves. An LMS launch answers with two of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple

from flask import Response, current_app, request

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import (
    BASE_ASSIGNMENT,
    Assignment,
    decode_assignment,
    encode_assignment,
)
from patchwork_doodle.locales import Language
from patchwork_doodle.render.report import STYLE_HASH
from patchwork_doodle.rules.options import ACTIONS, Rules
from patchwork_doodle.schemas.assignments import dump_assignment
from patchwork_doodle.web.responses import page_headers, page_language, render_page
from patchwork_doodle.web.teaching import describe_game

_FREE_PLAY = replace(BASE_ASSIGNMENT, hints=True)
_OTHER_GAMES = {
    "team": Rules(mode="team"),
    "table": Rules(mode="table", scoring="rectangle", actions=ACTIONS),
}


class Delivery(NamedTuple):
    """Where the page posts `{ticket, game}` when the game ends. The URL is one of ours."""

    url: str
    ticket: str


def play_page(
    assignment: Assignment,
    player: str | None,
    language: Language,
    *,
    frame_ancestors: Sequence[str] = (),
    delivery: Delivery | None = None,
    hand_in: bool = False,
    scripts: Sequence[str] = (),
) -> Response:
    """`player` is opaque and lasting. Without one, each game is a new player's."""
    setup = {
        "assignment": encode_assignment(assignment),
        "player": player,
        "delivery": delivery and delivery._asdict(),
        "hand_in": hand_in,
        "hints": assignment.hints and current_app.config["SETTINGS"].best_play,
    }
    headers = page_headers(frame_ancestors=frame_ancestors)
    return render_page(
        "play.html", language, headers, topics=["pages_play"], setup=setup, scripts=scripts
    )


def choice_page(
    action_url: str,
    hidden_fields: Mapping[str, str],
    language: Language,
    *,
    frame_ancestors: Sequence[str] = (),
    form_action: Sequence[str] = (),
) -> Response:
    """The teacher's choice of rules, as a form that posts `assignment` and `title`."""
    return render_page(
        "choice.html",
        language,
        page_headers(frame_ancestors=frame_ancestors, form_action=form_action),
        topics=["pages_choice"],
        game=describe_game(),
        action_url=action_url,
        hidden_fields=hidden_fields,
    )


def home() -> Response:
    return render_page("home.html", page_language(), page_headers(), topics=["pages_home"])


def play() -> Response:
    if assignment := _linked_assignment():
        return play_page(assignment, None, page_language(), hand_in=True)
    rules = _OTHER_GAMES.get(request.args.get("mode", ""), _FREE_PLAY.rules)
    return play_page(replace(_FREE_PLAY, rules=rules), None, page_language())


def teacher() -> Response:
    assignment = _linked_assignment()
    return render_page(
        "teacher.html",
        page_language(),
        page_headers(style_hashes=[STYLE_HASH]),  # a report shown in the page keeps its policy
        topics=["pages_choice", "pages_teacher"],
        game=describe_game(),
        linked=assignment and dump_assignment(assignment),
    )


def printout(name: str) -> Response:
    return render_page(
        f"{name}.html",
        page_language(),
        page_headers(),
        topics=["pages_choice", "pages_print"],
        name=name,
        game=describe_game(),
        assignment=_linked_assignment() or BASE_ASSIGNMENT,
    )


def bad_link(error: CodeError) -> Response:
    language = page_language()
    return render_page(
        "bad_link.html",
        language,
        page_headers(),
        status=HTTPStatus.BAD_REQUEST,
        reason=error.reason.say(language),
    )


def _linked_assignment() -> Assignment | None:
    return decode_assignment(request.args["a"]) if "a" in request.args else None

"""The pupil's pages, and their routes. An LMS launch answers with the play page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, Response, current_app, request

from patchwork_doodle.assignments.links import (
    BASE_ASSIGNMENT,
    Assignment,
    encode_assignment,
)
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.options import ACTIONS, Rules
from patchwork_doodle.serving.lanes import BRIEF
from patchwork_doodle.settings import Settings
from patchwork_doodle.web import playing
from patchwork_doodle.web.links import linked_assignment
from patchwork_doodle.web.private_routes import add_private_route
from patchwork_doodle.web.responses import page_headers, page_language, render_page

_FREE_PLAY = replace(BASE_ASSIGNMENT, hints=True)
_OTHER_GAMES = {
    "team": Rules(mode="team"),
    "table": Rules(mode="table", scoring="rectangle", actions=ACTIONS),
}


class Delivery(NamedTuple):
    """Where the page posts `{ticket, game}` when the game ends. The URL is one of ours."""

    url: str
    ticket: str


def install(blueprint: Blueprint, settings: Settings) -> None:
    blueprint.add_url_rule("/", view_func=home)
    blueprint.add_url_rule("/play", view_func=play)
    add_private_route(blueprint, "game", playing.PlaySchema(), playing.show_game)
    add_private_route(blueprint, "cuts", playing.CuttingSchema(), playing.show_cuts)
    add_private_route(blueprint, "result", playing.PlaySchema(), playing.show_result, BRIEF)
    if settings.best_play:
        add_private_route(blueprint, "hint", playing.PlaySchema(), playing.show_hint, BRIEF)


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


def home() -> Response:
    return render_page("home.html", page_language(), page_headers(), topics=["pages_home"])


def play() -> Response:
    if assignment := linked_assignment():
        return play_page(assignment, None, page_language(), hand_in=True)
    rules = _OTHER_GAMES.get(request.args.get("mode", ""), _FREE_PLAY.rules)
    return play_page(replace(_FREE_PLAY, rules=rules), None, page_language())

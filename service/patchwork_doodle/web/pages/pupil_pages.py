"""The home page, and the play page: from a link, in another site's frame, or from an LMS."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple

from flask import Blueprint, Response, current_app, request, url_for

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.forms import read_form
from patchwork_doodle.assignments.links import (
    BASE_ASSIGNMENT,
    Assignment,
    decode_assignment,
    encode_assignment,
    game_of,
)
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.options import ACTIONS, Rules
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.web.pages.links import bad_link, linked_assignment
from patchwork_doodle.web.pages.responses import ANY_SITE, page_headers, page_language, render_page

_FREE_PLAY = replace(BASE_ASSIGNMENT, hints=True)
_OTHER_GAMES = {
    "team": Rules(mode="team"),
    "table": Rules(mode="table", scoring="rectangle", actions=ACTIONS),
}
# Browsers keep games in progress under these names, so they never change.
_FREE_PLAY_KEYS = {
    "classroom": "A1T2MBAF80NJ18",
    "team": "A1T2MBAF84NJ0W",
    "table": "A1T2MBAFSGNGCR",
}


class Delivery(NamedTuple):
    """Where the page posts `{ticket, game}` when the game ends. The URL is one of ours."""

    url: str
    ticket: str


def install(blueprint: Blueprint) -> None:
    blueprint.add_url_rule("/", view_func=home)
    blueprint.add_url_rule("/play", view_func=play)
    blueprint.add_url_rule("/embed", view_func=embed)


def play_page(
    assignment: Assignment,
    player: str | None,
    language: Language,
    *,
    frame_ancestors: Sequence[str] = (),
    delivery: Delivery | None = None,
    scripts: Sequence[str] = (),
) -> Response:
    """The play page for an LMS launch. `player` is an opaque id, the same at every launch."""
    setup = {"player": player, "delivery": delivery and delivery._asdict()}
    return _page(assignment, language, frame_ancestors, setup, scripts)


def home() -> Response:
    """Also checks a code typed on this page, so that a wrong one can be corrected in its box."""
    typed, trouble = request.args.get("a"), None
    if typed is not None:
        try:
            code = encode_assignment(decode_assignment(typed))
            link = url_for("web.play", a=code, lang=request.args.get("lang"))
            return Response(status=HTTPStatus.SEE_OTHER, headers={"Location": link})
        except CodeError as error:
            trouble = "code.newer" if error.reason.key.endswith(".newer") else "code.mistyped"
    return render_page(
        "home.html",
        page_language(),
        page_headers(),
        status=HTTPStatus.BAD_REQUEST if trouble else HTTPStatus.OK,
        topics=["pages_home"],
        typed=typed or "",
        trouble=trouble,
    )


def play() -> Response:
    """Free play, or the assignment in the link. For an assignment, the page asks for a name."""
    parents = current_app.config["SETTINGS"].frame_ancestors
    try:
        assignment = linked_assignment()
        form = read_form(request.args["form"])._asdict() if "form" in request.args else None
    except CodeError as error:
        return bad_link(error, parents)
    setup: Json = {"parents": parents}
    if assignment:
        # The game is saved under a key without the weights, which the teacher may change mid-game.
        setup |= {"kept_as": game_of(assignment), "link_code": request.args["a"].upper()}
        setup |= {"hand_in": True, "form": form}
    else:
        assignment = _free_play()
        setup["kept_as"] = _FREE_PLAY_KEYS[assignment.rules.mode]
    return _page(assignment, page_language(), parents, setup)


def embed() -> Response:
    """Any site may frame this page, since it keeps nothing in the browser and knows no name."""
    try:
        assignment = linked_assignment() or _free_play()
    except CodeError as error:
        return bad_link(error, ANY_SITE)
    return _page(assignment, page_language(), ANY_SITE, {"is_embedded": True})


def _free_play() -> Assignment:
    return replace(
        _FREE_PLAY, rules=_OTHER_GAMES.get(request.args.get("mode", ""), _FREE_PLAY.rules)
    )


def _page(
    assignment: Assignment,
    language: Language,
    frame_ancestors: Sequence[str],
    setup: Json,
    scripts: Sequence[str] = (),
) -> Response:
    code = encode_assignment(assignment)
    hints = assignment.hints and current_app.config["SETTINGS"].best_play
    return render_page(
        "play.html",
        language,
        page_headers(frame_ancestors=frame_ancestors),
        topics=["pages_play"],
        setup={"assignment": code, "kept_as": code, "hints": hints, **setup},
        scripts=scripts,
    )

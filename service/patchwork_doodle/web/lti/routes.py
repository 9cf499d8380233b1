"""The routes under /lti. Platforms know `login`, `launch`, `jwks` and `register`.

The rest serve our own pages.
"""

import logging
import re
from urllib.parse import parse_qsl

from flask import Blueprint, current_app, g, redirect, request
from werkzeug import Response

from patchwork_doodle.schemas.assignments import dump_assignment
from patchwork_doodle.schemas.documents import OversizedError
from patchwork_doodle.web.lti import id_tokens, login, screens
from patchwork_doodle.web.lti.deep_linking import (
    OldLinkSchema,
    link_message,
    read_old_link,
    with_old_deal,
)
from patchwork_doodle.web.lti.deliveries import (
    DeliverySchema,
    TicketSchema,
    best_game,
    deliver,
    receipt,
)
from patchwork_doodle.web.lti.launches import Review, launch_language, read_assignment, read_launch
from patchwork_doodle.web.lti.platforms import MAX_ID_LENGTH
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.registration import register
from patchwork_doodle.web.lti.tickets import ClassTicket, LinkTicket, LoginState, PlayTicket
from patchwork_doodle.web.lti.tool import JWKS_PATH, LAUNCH_PATH, LOGIN_PATH, REGISTER_PATH, Tool
from patchwork_doodle.web.lti.work_pages import class_page, review_page
from patchwork_doodle.web.server.exchange import (
    KIB,
    read_body,
    read_json,
    request_language,
    respond,
)
from patchwork_doodle.web.server.static_files import serve_static_files

MAX_FORM_BYTES = 64 * KIB
KEY_SET_MAX_AGE = 300

_FORM_MEDIA_TYPE = "application/x-www-form-urlencoded"
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")

_log = logging.getLogger(__name__)

blueprint = Blueprint("lti", __name__, template_folder="templates")
serve_static_files(blueprint, "/lti/static")


@blueprint.get(JWKS_PATH)
def key_set() -> Response:
    response = respond({"keys": [key.jwk for key in _tool().keys]})
    response.cache_control.max_age = KEY_SET_MAX_AGE
    return response


@blueprint.route(LOGIN_PATH, methods=["GET", "POST"])
def log_in() -> Response:
    tool = _tool()
    _turn_away_registration(tool)
    state, secret = login.begin(tool, request.args.to_dict() | _form())
    next_url = login.check_url if login.may_be_framed() else login.authentication_url
    response = _redirect(next_url(tool, state))
    login.set_cookie(response, state, secret)
    return response


@blueprint.get(login.CHECK_PATH)
def check_cookie() -> Response:
    """Checks that the cookie was kept before going on: Moodle and Canvas accept a login once."""
    tool = _tool()
    state = tool.sealer.open(LoginState, request.args.get("state", ""))
    if not login.has_cookie(state):
        return _offer_new_window(state)
    return _redirect(login.authentication_url(tool, state))


@blueprint.route(LAUNCH_PATH, methods=["GET", "POST"])
def launch() -> Response:
    tool, form = _tool(), _form()
    _turn_away_registration(tool)
    if error := form.get("error"):
        raise RefusalError("platform_error", error=error if _ERROR_CODE.fullmatch(error) else "?")
    for name in ("id_token", "state"):
        if not form.get(name):
            raise RefusalError("missing_parameter", name=name)
    state = tool.sealer.open(LoginState, form["state"])
    if not login.has_cookie(state):
        return _offer_new_window(state)
    connection = tool.connection_for(state)
    claims = id_tokens.verify(form["id_token"], connection, state.nonce)
    g.language = launch_language(claims) or request_language()
    asked = read_launch(claims, connection.platform, g.language, state.target_link_uri)
    response = screens.launched(tool, asked)
    login.delete_cookie(response, state)
    return response


@blueprint.route("/lti/play", methods=["GET", "POST"])
def play() -> Response:
    """Reopens the game after a reload, since a launch cannot be repeated.

    The GET gives a page whose script finds the ticket in the browser's history, and posts it here.
    """
    if request.method != "POST":
        return screens.reopening(request_language())
    tool, sealed = _tool(), _form().get("ticket", "")
    return screens.playing(tool, tool.sealer.open(PlayTicket, sealed), sealed)


@blueprint.route("/lti/class", methods=["GET", "POST"])
def see_class() -> Response:
    """The teacher's pages and downloads. A reload works as it does in `play`."""
    if request.method != "POST":
        return screens.reopening(request_language())
    tool, form = _tool(), _form()
    sealed = form.get("ticket", "")
    ticket = tool.sealer.open(ClassTicket, sealed)
    g.language = ticket.language
    if pupil := form.get("pupil"):
        return review_page(tool, Review(ticket, pupil[:MAX_ID_LENGTH]), sealed)
    return class_page(tool, ticket, sealed, form)


@blueprint.post("/lti/deep-link")
def deep_link() -> Response:
    tool, form = _tool(), _form()
    ticket = tool.sealer.open(LinkTicket, form.get("ticket", ""))
    g.language = ticket.language
    assignment = read_assignment(form.get("assignment", ""))
    if old_link := form.get("old_link", "").strip():
        assignment = with_old_deal(assignment, read_old_link(old_link))
    message = link_message(tool, ticket, assignment, form.get("title", ""))
    return screens.returning(tool, ticket, message)


@blueprint.post("/lti/old-link")
def old_link() -> Response:
    """What a pasted link holds, for the form of rules to show."""
    try:
        return respond(
            {"choice": dump_assignment(read_old_link(read_json(OldLinkSchema())["link"]))}
        )
    except RefusalError as refusal:
        return respond({"trouble": refusal.reason.say(request_language())})


@blueprint.get(REGISTER_PATH)
def register_tool() -> Response:
    return screens.registered(register(_tool(), request.args.to_dict()), request_language())


@blueprint.post("/lti/best-game")
def find_best_game() -> Response | tuple[Response, int]:
    tool, body = _tool(), read_json(TicketSchema())
    try:
        return best_game(tool, tool.sealer.open(PlayTicket, body["ticket"]))
    except RefusalError as refusal:
        return respond({"game": None}), refusal.status


@blueprint.post("/lti/grade")
def grade() -> Response | tuple[Response, int]:
    tool, body, language = _tool(), read_json(DeliverySchema()), request_language()
    try:
        ticket = tool.sealer.open(PlayTicket, body["ticket"])
        return deliver(tool, ticket, body["game"], language)
    except RefusalError as refusal:
        _log.warning("A grade was refused: %s", refusal.code)
        return receipt(refusal.reason.say(language)), refusal.status


@blueprint.errorhandler(RefusalError)
def _refuse(refusal: RefusalError, restart_url: str | None = None) -> Response:
    _log.warning("An LTI request was refused: %s", refusal.code)
    language = g.get("language") or request_language()
    is_registration = request.path == REGISTER_PATH or refusal.code == "register_elsewhere"
    return screens.refused(refusal, language, restart_url, is_registration=is_registration)


def _turn_away_registration(tool: Tool) -> None:
    """Gives the right address to an administrator who tries to register at another of ours."""
    if "openid_configuration" in request.args:
        raise RefusalError("register_elsewhere", url=tool.public_url + REGISTER_PATH)


def _offer_new_window(state: LoginState) -> Response:
    return _refuse(RefusalError("no_cookie"), login.restart_url(_tool(), state))


def _tool() -> Tool:
    tool: Tool = current_app.extensions["lti"]
    return tool


def _form() -> dict[str, str]:
    if request.method != "POST" or request.mimetype != _FORM_MEDIA_TYPE:
        return {}
    try:
        body = read_body(MAX_FORM_BYTES)
    except OversizedError:
        raise RefusalError("too_large") from None
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def _redirect(url: str) -> Response:
    response = redirect(url)
    response.cache_control.no_store = True
    return response

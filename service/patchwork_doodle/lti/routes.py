"""The routes under /lti. Platforms know `login`, `launch` and `jwks`; the rest serve our pages."""

import logging
import re
from urllib.parse import parse_qsl

from flask import Blueprint, current_app, g, redirect, request
from werkzeug import Response

from patchwork_doodle.lti import id_tokens, login, screens
from patchwork_doodle.lti.deep_linking import link_message
from patchwork_doodle.lti.deliveries import DeliverySchema, deliver, receipt
from patchwork_doodle.lti.launches import launch_language, read_assignment, read_launch
from patchwork_doodle.lti.refusals import RefusalError
from patchwork_doodle.lti.tickets import LinkTicket, LoginState, PlayTicket
from patchwork_doodle.lti.tool import JWKS_PATH, LAUNCH_PATH, LOGIN_PATH, Tool
from patchwork_doodle.schemas.documents import OversizedError
from patchwork_doodle.serving.exchange import KIB, read_body, read_json, request_language, respond

MAX_FORM_BYTES = 64 * KIB
KEY_SET_MAX_AGE = 300

_FORM_MEDIA_TYPE = "application/x-www-form-urlencoded"
_ERROR_CODE = re.compile(r"[a-z_]{1,40}")

_log = logging.getLogger(__name__)

blueprint = Blueprint(
    "lti",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/lti/static",
)


@blueprint.get(JWKS_PATH)
def key_set() -> Response:
    response = respond({"keys": [key.jwk for key in _tool().keys]})
    response.cache_control.max_age = KEY_SET_MAX_AGE
    return response


@blueprint.route(LOGIN_PATH, methods=["GET", "POST"])
def log_in() -> Response:
    tool = _tool()
    state, secret = login.begin(tool, request.args.to_dict() | _form())
    next_url = login.check_url if login.may_be_framed() else login.authentication_url
    response = _redirect(next_url(tool, state))
    login.set_cookie(response, state, secret)
    return response


@blueprint.get(login.CHECK_PATH)
def check_cookie() -> Response:
    """Moodle and Canvas honour a login's hints once, so a lost cookie must be noticed first."""
    tool = _tool()
    state = tool.sealer.open(LoginState, request.args.get("state", ""))
    if not login.has_cookie(state):
        return _offer_new_window(state)
    return _redirect(login.authentication_url(tool, state))


@blueprint.route(LAUNCH_PATH, methods=["GET", "POST"])
def launch() -> Response:
    tool, form = _tool(), _form()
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
    ticket = read_launch(claims, connection.platform, g.language)
    response = screens.launched(tool, ticket, tool.sealer.seal(ticket))
    login.delete_cookie(response, state)
    return response


@blueprint.route("/lti/play", methods=["GET", "POST"])
def play() -> Response:
    """A launch cannot be repeated, so a reload comes here, finds its ticket and posts it."""
    if request.method != "POST":
        return screens.reopening(request_language())
    tool, sealed = _tool(), _form().get("ticket", "")
    return screens.launched(tool, tool.sealer.open(PlayTicket, sealed), sealed)


@blueprint.post("/lti/deep-link")
def deep_link() -> Response:
    tool, form = _tool(), _form()
    ticket = tool.sealer.open(LinkTicket, form.get("ticket", ""))
    g.language = ticket.language
    assignment = read_assignment(form.get("assignment", ""))
    message = link_message(tool, ticket, assignment, form.get("title", ""))
    return screens.returning(tool, ticket, message)


@blueprint.post("/lti/grade")
def grade() -> Response | tuple[Response, int]:
    tool, body, language = _tool(), read_json(DeliverySchema()), request_language()
    try:
        ticket = tool.sealer.open(PlayTicket, body["ticket"])
        return deliver(tool.connection_for(ticket), ticket, body["game"], language)
    except RefusalError as refusal:
        _log.warning("A grade was refused: %s", refusal.code)
        return receipt(refusal.reason.say(language)), refusal.status


@blueprint.errorhandler(RefusalError)
def _refuse(refusal: RefusalError, restart_url: str | None = None) -> Response:
    _log.warning("An LTI request was refused: %s", refusal.code)
    return screens.refused(refusal, g.get("language") or request_language(), restart_url)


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

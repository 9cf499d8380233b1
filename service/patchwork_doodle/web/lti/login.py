"""The login that precedes a launch, and the cookie that ties both to one browser."""

import hashlib
import hmac
import secrets
from collections.abc import Mapping
from typing import Any

from flask import request
from werkzeug import Response

from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.tickets import LoginState
from patchwork_doodle.web.lti.tool import LOGIN_PATH, Tool
from patchwork_doodle.web.lti.urls import with_query

CHECK_PATH = "/lti/cookie-check"
MAX_HINT_BYTES = 4096

# Where third-party cookies are blocked, only a partitioned one reaches a frame.
COOKIE_FLAGS: dict[str, Any] = {
    "secure": True,
    "httponly": True,
    "samesite": "None",
    "partitioned": True,
}


def begin(tool: Tool, parameters: Mapping[str, str]) -> tuple[LoginState, str]:
    """A new login, and the secret for its cookie."""
    for name in ("iss", "login_hint"):
        if not parameters.get(name):
            raise RefusalError("missing_parameter", name=name)
    hints = {
        name: parameters[name] for name in ("login_hint", "lti_message_hint") if name in parameters
    }
    target = parameters.get("target_link_uri") or None
    if len("".join([*hints.values(), target or ""]).encode()) > MAX_HINT_BYTES:
        raise RefusalError("too_large")
    platform = tool.find(parameters["iss"], parameters.get("client_id")).platform
    secret = secrets.token_urlsafe(32)
    state = LoginState(
        issuer=platform.issuer,
        client_id=platform.client_id,
        nonce=secrets.token_hex(16),
        cookie_hash=_hash(secret),
        hints=hints,
        target_link_uri=target,
    )
    return state, secret


def authentication_url(tool: Tool, state: LoginState) -> str:
    parameters = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": state.client_id,
        "redirect_uri": tool.launch_url,
        "state": tool.sealer.seal(state),
        "nonce": state.nonce,
    }
    return with_query(tool.connection_for(state).platform.auth_url, parameters | state.hints)


def check_url(tool: Tool, state: LoginState) -> str:
    return with_query(tool.public_url + CHECK_PATH, {"state": tool.sealer.seal(state)})


def restart_url(tool: Tool, state: LoginState) -> str:
    registration = {"iss": state.issuer, "client_id": state.client_id}
    target = {"target_link_uri": state.target_link_uri} if state.target_link_uri else {}
    return with_query(tool.public_url + LOGIN_PATH, registration | target | state.hints)


def may_be_framed() -> bool:
    """Whether we may be in a frame, where Safari drops cookies. Before 16.4 it does not say."""
    if destination := request.headers.get("Sec-Fetch-Dest"):
        return destination in ("iframe", "frame")
    return "AppleWebKit" in request.user_agent.string


def set_cookie(response: Response, state: LoginState, secret: str) -> None:
    response.set_cookie(_cookie_name(state), secret, max_age=state.lifetime, **COOKIE_FLAGS)


def has_cookie(state: LoginState) -> bool:
    secret = request.cookies.get(_cookie_name(state), "")
    return hmac.compare_digest(_hash(secret), state.cookie_hash)


def delete_cookie(response: Response, state: LoginState) -> None:
    response.delete_cookie(_cookie_name(state), **COOKIE_FLAGS)


def _cookie_name(state: LoginState) -> str:
    """A name for each launch, so that two tabs both work. `__Host-` keeps sibling domains out."""
    return f"__Host-lti-{state.nonce}"


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

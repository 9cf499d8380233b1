"""Dynamic registration: the tool describes itself to a platform, and is given its ids.

Nothing is kept, and nothing becomes trusted: the outcome is an entry for the platforms file.
"""

import logging
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.schemas.documents import JSON_MEDIA_TYPE, InvalidDocumentError
from patchwork_doodle.web.lti import REGISTRATION_ORIGINS
from patchwork_doodle.web.lti.gradebook import RESULTS_SCOPE, SCORE_SCOPE
from patchwork_doodle.web.lti.groups import GROUP_PARAMETERS
from patchwork_doodle.web.lti.members import MEMBERS_SCOPE
from patchwork_doodle.web.lti.platforms import parse_platforms
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.tool import DESCRIPTION, JWKS_PATH, LOGIN_PATH, TITLE, Tool
from patchwork_doodle.web.lti.transport import BEARER_TOKEN, PlatformError, call
from patchwork_doodle.web.lti.urls import secure_origin
from patchwork_doodle.web.server.lanes import PLATFORM

TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"
UNKNOWN_DEPLOYMENT = "DEPLOYMENT-ID"

_CANVAS = "https://canvas.instructure.com/lti/"
_CANVAS_PLACEMENTS = [_CANVAS + "assignment_selection", _CANVAS + "link_selection"]

_log = logging.getLogger(__name__)


class Registered(NamedTuple):
    entry: str
    """As JSON."""
    lacks_deployment: bool
    framed_by: list[str]


@dataclass(frozen=True, slots=True)
class _Named:
    """The origins that the operator lets register. No other is called."""

    origins: frozenset[str]

    def owns(self, url: object) -> bool:
        return secure_origin(url) in self.origins

    def require(self, url: object) -> str:
        if not self.owns(url):
            origin = secure_origin(url) or "?"
            raise RefusalError("origin_not_named", origin=origin, setting=REGISTRATION_ORIGINS)
        return str(url)


def register(tool: Tool, parameters: dict[str, str]) -> Registered:
    if not tool.registration_origins:
        raise RefusalError("registration_off", setting=REGISTRATION_ORIGINS)
    if not parameters.get("openid_configuration"):
        raise RefusalError("not_a_registration")
    named = _Named(tool.registration_origins)
    url = named.require(parameters["openid_configuration"])
    token = parameters.get("registration_token")
    if token and not BEARER_TOKEN.fullmatch(token):
        raise RefusalError("not_a_registration")
    headers = {"Accept": JSON_MEDIA_TYPE} | ({"Authorization": f"Bearer {token}"} if token else {})

    platform = _exchange(named, url, headers)
    named.require(platform.get("issuer"))  # or one platform could pose as another
    endpoint = named.require(platform.get("registration_endpoint"))
    # A dry run, so that nothing is registered with a platform whose entry we would then refuse.
    _registered(url, platform, {"client_id": "-"})
    described = _description(tool, platform, with_names=parameters.get("names") == "yes")
    headers["Content-Type"] = JSON_MEDIA_TYPE
    return _registered(url, platform, _exchange(named, endpoint, headers, orjson.dumps(described)))


def _exchange(
    named: _Named, url: str, headers: dict[str, str], body: bytes | None = None
) -> dict[str, Any]:
    try:
        answer = PLATFORM.run(call, named, url, headers, body)
        if not answer.is_success:
            raise PlatformError(f"an answer has status {answer.status}")
        if not isinstance(document := answer.json(), dict):
            raise PlatformError("an answer is not an object")
    except ServiceUnavailable:
        raise RefusalError("busy") from None
    except PlatformError as error:
        _log.warning("No registration with %s: %s", secure_origin(url), error)
        raise RefusalError("registration_failed", cause=str(error)) from None
    return document


def _description(tool: Tool, platform: dict[str, Any], *, with_names: bool) -> dict[str, Any]:
    choosing: dict[str, Any] = {"type": "LtiDeepLinkingRequest", "target_link_uri": tool.launch_url}
    configuration: dict[str, Any] = {
        "domain": urlsplit(tool.public_url).netloc,
        "target_link_uri": tool.launch_url,
        "description": DESCRIPTION,
        "claims": ["iss", "sub", "name"] if with_names else ["iss", "sub"],
        "messages": [choosing],
    }
    family = str(_field(platform, PLATFORM_CONFIGURATION, "product_family_code"))
    if family in GROUP_PARAMETERS:
        configuration["custom_parameters"] = GROUP_PARAMETERS[family]
    if family == "canvas":
        choosing["placements"] = _CANVAS_PLACEMENTS
        configuration[_CANVAS + "privacy_level"] = "name_only" if with_names else "anonymous"
    scopes = [SCORE_SCOPE, RESULTS_SCOPE]
    # Moodle's list of members says who may see every group, so it is needed even without names.
    if with_names or family == "moodle":
        scopes.append(MEMBERS_SCOPE)
    return {
        "application_type": "web",
        "client_name": TITLE,
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": tool.public_url + LOGIN_PATH,
        "redirect_uris": [tool.launch_url],
        "jwks_uri": tool.public_url + JWKS_PATH,
        "scope": " ".join(scopes),
        TOOL_CONFIGURATION: configuration,
    }


def _registered(url: str, platform: dict[str, Any], granted: dict[str, Any]) -> Registered:
    deployment = _field(granted, TOOL_CONFIGURATION, "deployment_id") or granted.get(
        "deployment_id"
    )
    entry = {
        "issuer": platform.get("issuer"),
        "client_id": granted.get("client_id"),
        "deployment_ids": [str(deployment or UNKNOWN_DEPLOYMENT)],
        "auth_url": platform.get("authorization_endpoint"),
        "token_url": platform.get("token_endpoint"),
        "jwks_url": platform.get("jwks_uri"),
    }
    try:
        (parsed,) = parse_platforms(orjson.dumps([entry]))
    except InvalidDocumentError as error:
        raise RefusalError("registration_failed", cause=str(error)) from None
    if not parsed.owns(url):
        entry["origins"] = [secure_origin(url)]  # a Canvas school's own domain
    text = orjson.dumps(entry, option=orjson.OPT_INDENT_2).decode()
    return Registered(text, not deployment, parsed.framed_by(url))


def _field(document: dict[str, Any], part: str, name: str) -> object:
    found = document.get(part)
    return found.get(name) if isinstance(found, dict) else None

"""From a launch's verified claims to a ticket: to play, or to set an assignment."""

from typing import Any

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.locales import Language, language_of
from patchwork_doodle.lti.gradebook import RESULTS_SCOPE, SCORE_SCOPE
from patchwork_doodle.lti.id_tokens import Claims
from patchwork_doodle.lti.platforms import MAX_ID_LENGTH, Platform
from patchwork_doodle.lti.refusals import RefusalError
from patchwork_doodle.lti.roles import Standing, standing
from patchwork_doodle.lti.tickets import LinkTicket, PlayTicket, lasting_id
from patchwork_doodle.lti.urls import MAX_URL_LENGTH, secure_origin

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADE_SERVICES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
VERSION = "1.3.0"
LINK_TYPE = "ltiResourceLink"
ASSIGNMENT_PARAMETER = "assignment"  # in lower case, which is how Moodle sends it back


def launch_language(claims: Claims) -> Language | None:
    locale = _part(claims, LTI + "launch_presentation").get("locale") or claims.get("locale")
    return language_of(str(locale))


def read_launch(claims: Claims, platform: Platform, language: Language) -> PlayTicket | LinkTicket:
    message_type = claims.get(LTI + "message_type")
    if message_type not in ("LtiResourceLinkRequest", "LtiDeepLinkingRequest"):
        raise RefusalError("wrong_message_type")
    if claims.get(LTI + "version") != VERSION:
        raise RefusalError("wrong_version")
    deployment_id = _identifier(claims.get(LTI + "deployment_id"), "deployment_id")
    if deployment_id not in platform.deployment_ids:
        raise RefusalError("unknown_deployment", deployment_id=deployment_id)
    common = {
        "issuer": platform.issuer,
        "client_id": platform.client_id,
        "deployment_id": deployment_id,
        "language": language,
    }
    sub = _identifier(claims.get("sub"), "sub")
    if message_type == "LtiDeepLinkingRequest":
        return _link_ticket(claims, common)
    return _play_ticket(claims, common | {"sub": sub})


def read_assignment(code: str) -> Assignment:
    try:
        return decode_assignment(code)
    except CodeError as error:
        raise RefusalError("bad_assignment", reason=error.reason) from None


def _play_ticket(claims: Claims, common: dict[str, Any]) -> PlayTicket:
    link_id = _identifier(_part(claims, LTI + "resource_link").get("id"), "resource_link.id")
    link = lasting_id(common["issuer"], common["client_id"], common["deployment_id"], link_id)
    return_url = _part(claims, LTI + "launch_presentation").get("return_url")
    services = _part(claims, GRADE_SERVICES)
    scopes = _texts(services.get("scope") or [], "scope")
    line_item = _optional_text(services.get("lineitem"), "lineitem")
    if line_item and len(line_item) > MAX_URL_LENGTH:
        raise RefusalError("bad_claim", name="lineitem")
    return PlayTicket(
        **common,
        return_url=secure_origin(return_url),
        resource_link_id=link_id,
        assignment=encode_assignment(_assignment(claims, link)),
        is_preview=_standing(claims).is_preview,
        line_item=line_item if SCORE_SCOPE in scopes else None,
        has_results=RESULTS_SCOPE in scopes,
    )


def _assignment(claims: Claims, link: str) -> Assignment:
    """Without one, the link's class plays the base game on a deal of that link's own."""
    given = _part(claims, LTI + "custom").get(ASSIGNMENT_PARAMETER)
    code = _optional_text(given, f"custom.{ASSIGNMENT_PARAMETER}")
    return read_assignment(code) if code and code.strip() else Assignment(seed=link)


def _link_ticket(claims: Claims, common: dict[str, Any]) -> LinkTicket:
    if not _standing(claims).may_assign:
        raise RefusalError("not_a_teacher")
    settings = _part(claims, DEEP_LINKING + "deep_linking_settings")
    return_url = settings.get("deep_link_return_url")
    if not secure_origin(return_url):
        raise RefusalError("bad_claim", name="deep_link_return_url")
    if LINK_TYPE not in _texts(settings.get("accept_types"), "accept_types"):
        raise RefusalError("links_not_accepted")
    data = _optional_text(settings.get("data"), "data")
    return LinkTicket(**common, return_url=return_url, data=data)


def _standing(claims: Claims) -> Standing:
    return standing(_texts(claims.get(LTI + "roles"), "roles"))


def _part(claims: Claims, name: str) -> Claims:
    """PHP writes an empty object as `[]`."""
    part = claims.get(name) or {}
    if not isinstance(part, dict):
        raise RefusalError("bad_claim", name=name.rpartition("/")[2])
    return part


def _identifier(value: object, name: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_ID_LENGTH:
        raise RefusalError("bad_claim", name=name)
    return value


def _optional_text(value: object, name: str) -> str | None:
    if not isinstance(value, str | None):
        raise RefusalError("bad_claim", name=name)
    return value


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise RefusalError("bad_claim", name=name)
    return value

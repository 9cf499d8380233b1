"""What a verified launch asks: to play, to see work, or to set an assignment."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.locales import Language, language_of
from patchwork_doodle.web.lti.gradebook import RESULTS_SCOPE, SCORE_SCOPE
from patchwork_doodle.web.lti.groups import read_confined, read_groups
from patchwork_doodle.web.lti.id_tokens import Claims
from patchwork_doodle.web.lti.members import name_in
from patchwork_doodle.web.lti.platforms import MAX_ID_LENGTH, Platform
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.roles import Rights, rights_of
from patchwork_doodle.web.lti.tickets import ClassTicket, LinkTicket, PlayTicket, lasting_id
from patchwork_doodle.web.lti.urls import MAX_URL_LENGTH, secure_origin

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADE_SERVICES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
MEMBER_SERVICES = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
VERSION = "1.3.0"
LINK_TYPE = "ltiResourceLink"
ASSIGNMENT_PARAMETER = "assignment"  # in lower case, which is how Moodle sends it back

_PLAY, _LINK, _REVIEW = (
    "LtiResourceLinkRequest",
    "LtiDeepLinkingRequest",
    "LtiSubmissionReviewRequest",
)


class Choosing(NamedTuple):
    """A Deep Linking request, with what the activity already has."""

    ticket: LinkTicket
    title: str
    old_link: str


class Review(NamedTuple):
    """A request for one pupil's work. With a `PlayTicket`, that pupil is always its holder."""

    ticket: PlayTicket | ClassTicket
    user_id: str
    name: str = ""
    handed_in: str = ""
    """From Canvas: the stamp and code of the submission that SpeedGrader is showing."""


Launch = PlayTicket | ClassTicket | Choosing | Review


def launch_language(claims: Claims) -> Language | None:
    locale = _part(claims, LTI + "launch_presentation").get("locale") or claims.get("locale")
    return language_of(str(locale))


def read_launch(
    claims: Claims, platform: Platform, language: Language, target: str | None
) -> Launch:
    """`target` is the `target_link_uri` that the login named."""
    message_type = claims.get(LTI + "message_type")
    if message_type not in (_PLAY, _LINK, _REVIEW):
        raise RefusalError("wrong_message_type")
    if claims.get(LTI + "version") != VERSION:
        raise RefusalError("wrong_version")
    deployment_id = _identifier(claims.get(LTI + "deployment_id"), "deployment_id")
    if deployment_id not in platform.deployment_ids:
        raise RefusalError("unknown_deployment", deployment_id=deployment_id)
    signed_target = _optional_text(claims.get(LTI + "target_link_uri"), "target_link_uri")
    if target and signed_target and target != signed_target:
        raise RefusalError("wrong_target")
    common = {
        "issuer": platform.issuer,
        "client_id": platform.client_id,
        "deployment_id": deployment_id,
        "language": language,
        "family": str(_part(claims, LTI + "tool_platform").get("product_family_code", "")),
    }
    sub = _identifier(claims.get("sub"), "sub")
    if message_type == _LINK:
        return _choosing(claims, common)
    ticket = _activity_ticket(claims, common | {"sub": sub})
    query = dict(parse_qsl((signed_target or "").partition("?")[2]))
    if message_type == _REVIEW or "for_user" in query:
        return _review(ticket, _part(claims, LTI + "for_user"), query)
    return ticket


def read_assignment(code: str) -> Assignment:
    try:
        return decode_assignment(code)
    except CodeError as error:
        raise RefusalError("bad_assignment", reason=error.reason) from None


def _review(ticket: PlayTicket | ClassTicket, for_user: Claims, query: dict[str, str]) -> Launch:
    """A pupil's `for_user` is ignored, since a platform may let her put anyone's id there."""
    handed_in = query.get("game", "")
    if isinstance(ticket, PlayTicket):
        return Review(ticket, ticket.sub, handed_in=handed_in)
    user_id = for_user.get("user_id") or query.get("for_user")
    if not user_id:
        return ticket  # the review of a whole column
    user_id = _identifier(str(user_id) if type(user_id) is int else user_id, "for_user.user_id")
    return Review(ticket, user_id, name_in(for_user), handed_in)


def _activity_ticket(claims: Claims, common: dict[str, Any]) -> PlayTicket | ClassTicket:
    link_id = _identifier(_part(claims, LTI + "resource_link").get("id"), "resource_link.id")
    link = lasting_id(common["issuer"], common["client_id"], common["deployment_id"], link_id)
    return_url = _part(claims, LTI + "launch_presentation").get("return_url")
    services = _part(claims, GRADE_SERVICES)
    scopes = _texts(services.get("scope") or [], "scope")
    line_item = _optional_url(services.get("lineitem"), "lineitem")
    custom = _part(claims, LTI + "custom")
    activity: dict[str, Any] = common | {
        "return_url": secure_origin(return_url),
        "resource_link_id": link_id,
        "assignment": encode_assignment(_assignment(claims, link)),
        "line_item": line_item if SCORE_SCOPE in scopes else None,
        "has_results": RESULTS_SCOPE in scopes,
        "groups": read_groups(custom),
    }
    rights = _rights(claims)
    if not rights.may_see_class:
        return PlayTicket(**activity, is_preview=rights.is_preview)
    members_url = _part(claims, MEMBER_SERVICES).get("context_memberships_url")
    return ClassTicket(
        **activity,
        members_url=_optional_url(members_url, "context_memberships_url"),
        is_confined=False if rights.is_site_administrator else read_confined(custom),
    )


def _assignment(claims: Claims, link: str) -> Assignment:
    """The link's assignment. If it has none, the base game, with the link's id as its seed."""
    code = _assignment_code(claims)
    return read_assignment(code) if code else Assignment(seed=link, edition=1)


def _assignment_code(claims: Claims) -> str:
    given = _part(claims, LTI + "custom").get(ASSIGNMENT_PARAMETER)
    return (_optional_text(given, f"custom.{ASSIGNMENT_PARAMETER}") or "").strip()


def _choosing(claims: Claims, common: dict[str, Any]) -> Choosing:
    if not _rights(claims).may_assign:
        raise RefusalError("not_a_teacher")
    settings = _part(claims, DEEP_LINKING + "deep_linking_settings")
    return_url = settings.get("deep_link_return_url")
    if not secure_origin(return_url):
        raise RefusalError("bad_claim", name="deep_link_return_url")
    if LINK_TYPE not in _texts(settings.get("accept_types"), "accept_types"):
        raise RefusalError("links_not_accepted")
    ticket = LinkTicket(
        **common,
        return_url=return_url,
        data=_optional_text(settings.get("data"), "data"),
        text=_optional_text(settings.get("text"), "text"),
        takes_line_item=settings.get("accept_lineitem") not in (False, "false"),
    )
    title = _optional_text(settings.get("title"), "title") or ""
    return Choosing(ticket, title, _assignment_code(claims))


def _rights(claims: Claims) -> Rights:
    return rights_of(_texts(claims.get(LTI + "roles"), "roles"))


def _part(claims: Claims, name: str) -> Claims:
    """A claim that is an object. PHP writes an empty one as `[]`."""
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


def _optional_url(value: object, name: str) -> str | None:
    url = _optional_text(value, name)
    if url and len(url) > MAX_URL_LENGTH:
        raise RefusalError("bad_claim", name=name)
    return url


def _texts(value: object, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise RefusalError("bad_claim", name=name)
    return value

"""Who is in the course (Names and Role Provisioning). It is held for one request."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from patchwork_doodle.grading.submissions import Contact
from patchwork_doodle.web.lti.connections import Connection
from patchwork_doodle.web.lti.roles import rights_of
from patchwork_doodle.web.lti.transport import PlatformError
from patchwork_doodle.web.server.lanes import PLATFORM

MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MEMBERS_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"

MAX_MEMBERS = 20_000
MAX_NAME_LENGTH = 100


class Member(NamedTuple):
    name: str = ""
    contact: Contact = Contact()
    is_pupil: bool = False
    is_staff: bool = False


def read_members(connection: Connection, url: str) -> dict[str, Member]:
    """By user id. Raises `PlatformError`, or the platform lane's 503."""
    if not connection.platform.owns(url):
        raise PlatformError("the members are outside the platform's origins")
    return PLATFORM.run(_read_members, connection, url)


def name_in(person: Mapping[str, Any]) -> str:
    parts = (_line(person, "given_name"), _line(person, "family_name"))
    return _line(person, "name") or " ".join(filter(None, parts))


def _read_members(connection: Connection, url: str) -> dict[str, Member]:
    members = {}
    for page in connection.pages((MEMBERS_SCOPE,), url, MEMBERS_MEDIA_TYPE):
        if not isinstance(page, dict) or not isinstance(page.get("members"), list):
            raise PlatformError("the members are not a list")
        for person in page["members"]:
            if isinstance(person, dict) and person.get("user_id"):
                members[str(person["user_id"])] = _member(person)
        if len(members) > MAX_MEMBERS:
            raise PlatformError("there are too many members")
    return members


def _member(person: dict[str, Any]) -> Member:
    contact = Contact(
        email=_line(person, "email"),
        username=_line(person, "ext_user_username"),
        id_number=_line(person, "lis_person_sourcedid"),
    )
    roles = person.get("roles")
    is_staff = isinstance(roles, list) and rights_of([str(role) for role in roles]).is_preview
    is_active = person.get("status", "Active") == "Active"
    return Member(name_in(person), contact, is_pupil=is_active and not is_staff, is_staff=is_staff)


def _line(person: Mapping[str, Any], field: str) -> str:
    value = person.get(field)
    return " ".join(value.split())[:MAX_NAME_LENGTH] if isinstance(value, str) else ""

"""Which pupils a teacher may see, in a course that has groups or sections.

LTI gives a tool the whole gradebook, and a list of members with no groups in it. A launch can name
the groups of whoever launches. So a pupil's groups are stamped on her game when it is saved, and a
teacher who is confined to her groups sees only the games that carry one of their stamps.
"""

from collections.abc import Mapping
from typing import Any

from patchwork_doodle.web.lti.members import Member
from patchwork_doodle.web.lti.tickets import ClassTicket

MAX_GROUPS = 20
GROUP_PARAMETERS = {
    "moodle": {"groups": "$Moodle.Person.userGroupIds"},
    "canvas": {
        "groups": "$Canvas.course.sectionIds",
        "confined": "$Canvas.course.sectionRestricted",
    },
}
"""The custom parameters that each platform fills in at a launch."""

# Open edX shows its staff the whole course. Its launches may name no product.
_PLATFORMS_WITHOUT_LIMITS = ("openedx", "")


def read_groups(custom: Mapping[str, Any]) -> list[str]:
    """The user's group ids. A variable that the platform did not fill in still starts with `$`."""
    ids = (each.strip() for each in str(custom.get("groups") or "").split(","))
    return sorted({each for each in ids if each and not each.startswith("$")})[:MAX_GROUPS]


def read_confined(custom: Mapping[str, Any]) -> bool | None:
    return {"true": True, "false": False}.get(str(custom.get("confined")).strip().lower())


def reason_to_confine(ticket: ClassTicket, members: Mapping[str, Member] | None) -> str | None:
    """None if she may see everyone. Otherwise it names a sentence under `confined` in the locale.

    Moodle does not say who is confined. By default that is a non-editing teacher, whom only its
    list of members tells apart. An editing teacher may be confined too, if she is in a group.
    """
    if ticket.is_confined is not None:
        return "stated" if ticket.is_confined else None
    if not ticket.is_moodle:
        return None if ticket.family in _PLATFORMS_WITHOUT_LIMITS else "unknown"
    if ticket.groups:
        return "in_group"
    if not members:
        return "no_members"
    return None if members.get(ticket.sub, Member()).is_staff else "not_editing"

"""Who launched, from roles that may be URIs, short names, unknown or absent."""

from collections.abc import Sequence
from typing import NamedTuple

_COURSE_VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
_SITE_ADMINISTRATOR = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
_PUPILS = {"Learner", "Student"}
_STAFF = {
    "Administrator",
    "ContentDeveloper",
    "Faculty",
    "Instructor",
    "Manager",
    "Mentor",
    "Staff",
    "SysAdmin",
    "TeachingAssistant",
}
# A mentor is a parent or an observer, and Canvas shows its content developers no grades.
_TEACHERS = {"Administrator", "Instructor", "Manager", "TeachingAssistant"}


class Rights(NamedTuple):
    """What a user may do. With no known role she may play and assign: the platform checks those."""

    is_preview: bool
    may_assign: bool
    may_see_class: bool
    """No platform checks this for us, so it requires a teacher's role in this course itself."""
    is_site_administrator: bool


def rights_of(roles: Sequence[str]) -> Rights:
    # A pupil of this course may be an instructor elsewhere in the school, and Canvas says so.
    in_course = [role for role in roles if role.startswith(_COURSE_VOCABULARY) or ":" not in role]
    names = set(map(_principal_name, in_course or roles))
    is_pupil, is_staff = bool(names & _PUPILS), bool(names & _STAFF)
    is_test = _TEST_USER in roles
    return Rights(
        is_preview=is_test or (is_staff and not is_pupil),
        may_assign=is_staff or not is_pupil,
        may_see_class=bool(in_course and names & _TEACHERS) and not (is_pupil or is_test),
        is_site_administrator=_SITE_ADMINISTRATOR in roles,
    )


def _principal_name(role: str) -> str:
    """`membership/Learner#Instructor`, or `Learner/Instructor` for short, is a kind of learner."""
    if role.startswith(f"{_COURSE_VOCABULARY}/"):
        return role.removeprefix(f"{_COURSE_VOCABULARY}/").partition("#")[0]
    names = role.replace("#", "/").split("/")
    return names[-1] if ":" in role else names[0]

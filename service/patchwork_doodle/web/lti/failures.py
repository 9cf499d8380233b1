"""Why a call to the gradebook failed, as far as the platform's answer tells."""

import re
from http import HTTPStatus

from patchwork_doodle.web.lti.connections import DeclinedError, NoAccessError
from patchwork_doodle.web.lti.transport import PlatformError

# These failures have no status of their own, so they are recognised by the answer's text.
_WORDS: tuple[tuple[str, re.Pattern[bytes]], ...] = (
    ("not_a_pupil", re.compile(rb"not a student|incorrect score received", re.I)),
    ("stale", re.compile(rb"timestamp.{0,80}(before|later|already)|earlier timestamp", re.I)),
    ("course_ended", re.compile(rb"concluded|course has ended", re.I)),
    ("no_attempts", re.compile(rb"attempts", re.I)),
)
_WORDS_READ = 4096
_STATUSES: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "no_access",
    HTTPStatus.NOT_FOUND: "gone",
    HTTPStatus.REQUEST_TIMEOUT: "unreachable",
    HTTPStatus.CONFLICT: "stale",
    HTTPStatus.GONE: "gone",
    HTTPStatus.TOO_MANY_REQUESTS: "unreachable",
}


class LockedError(PlatformError):
    """Moodle's answer to a score for a locked grade is a bare 500."""


def failure_code(error: Exception) -> str:
    """Names a sentence under `delivery` in `lti.toml`."""
    if isinstance(error, LockedError):
        return "locked"
    if isinstance(error, NoAccessError):
        return "no_access"
    if not isinstance(error, DeclinedError):
        return "unreachable"
    status, _, body, reason = error.answer
    if not HTTPStatus.BAD_REQUEST <= status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return "unreachable"
    words = (reason.encode() + body)[:_WORDS_READ]
    worded = (code for code, pattern in _WORDS if pattern.search(words))
    return _STATUSES.get(status) or next(worded, "refused")

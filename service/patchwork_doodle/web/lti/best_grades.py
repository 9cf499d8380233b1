"""A cookie with the best grade sent from a browser, for when the gradebook does not show it.

It needs no signature: a pupil who edits it can only hold back, or lower, a grade of their own.
"""

import re

from flask import request
from werkzeug import Response

from patchwork_doodle.web.lti.login import COOKIE_FLAGS

MAX_REMEMBERED = 100
REMEMBERED_SECONDS = 365 * 24 * 3600

_COOKIE = "__Secure-lti-best"
_PLAYER_DIGITS = 12
_ENTRY = re.compile(rf"([0-9a-f]{{{_PLAYER_DIGITS}}})-([0-9]{{1,3}})")


def recall(player: str) -> int | None:
    return _remembered().get(player[:_PLAYER_DIGITS])


def remember(response: Response, player: str, grade: int) -> None:
    grades = _remembered()
    grades.pop(player[:_PLAYER_DIGITS], None)
    latest = [*grades.items(), (player[:_PLAYER_DIGITS], grade)][-MAX_REMEMBERED:]
    response.set_cookie(
        _COOKIE,
        ".".join(f"{who}-{best}" for who, best in latest),
        max_age=REMEMBERED_SECONDS,
        path=request.script_root + request.path,
        **COOKIE_FLAGS,
    )


def _remembered() -> dict[str, int]:
    return {who: int(best) for who, best in _ENTRY.findall(request.cookies.get(_COOKIE, ""))}

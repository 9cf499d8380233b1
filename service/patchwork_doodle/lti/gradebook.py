"""A pupil's cell in the platform's gradebook (Assignment and Grade Services).

Everything here blocks, so it runs in the platform lane.
"""

import logging
import math
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, NamedTuple

import orjson

from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.lti.connections import Connection, NoAccessError
from patchwork_doodle.lti.transport import Answer, PlatformError, call
from patchwork_doodle.lti.urls import below, with_query

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULTS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORE_MEDIA_TYPE = "application/vnd.ims.lis.v1.score+json"
RESULTS_MEDIA_TYPE = "application/vnd.ims.lis.v2.resultcontainer+json"

MAX_RESULT_PAGES = 20
STALE_PAUSE_SECONDS = 1.0  # Moodle compares timestamps in whole seconds

# Platforms tell these apart only in words.
_WORDS: tuple[tuple[str, re.Pattern[bytes]], ...] = (
    ("stale", re.compile(rb"timestamp.{0,80}(before|later|already)|earlier timestamp", re.I)),
    ("course_ended", re.compile(rb"concluded|course has ended", re.I)),
    ("no_attempts", re.compile(rb"attempts", re.I)),
    ("not_a_pupil", re.compile(rb"not a student", re.I)),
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
_NEXT_PAGE = re.compile(r'<([^<>]+)>\s*;\s*rel="?next\b', re.I)

_log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    code: str
    """Names a sentence in `lti.toml`."""
    best: float | None = None
    """The grade that the gradebook now holds, if all went well."""
    is_blind: bool = False
    """Whether the platform keeps its grades from the tool."""


class _DeclinedError(PlatformError):
    def __init__(self, step: str, answer: Answer) -> None:
        super().__init__(f"{step} has status {answer.status}")
        self.code = _reason(answer)


class GradebookCell:
    def __init__(
        self, connection: Connection, line_item: str, user_id: str, *, has_results: bool
    ) -> None:
        self._connection, self._line_item, self._user_id = connection, line_item, user_id
        self._scopes = (SCORE_SCOPE, RESULTS_SCOPE) if has_results else (SCORE_SCOPE,)

    def raise_to(self, grade: int, comment: str, remembered: int | None) -> Outcome:
        """Save a grade unless it is no better. `remembered` stands in for unreadable results."""
        outcome = self._attempt(grade, comment, remembered)
        if outcome.code == "stale":  # it may be only the clock: retry with a later timestamp
            time.sleep(STALE_PAUSE_SECONDS)
            outcome = self._attempt(grade, comment, remembered)
        return outcome

    def _attempt(self, grade: int, comment: str, remembered: int | None) -> Outcome:
        try:
            granted = self._connection.access_token(self._scopes).scopes
            is_blind = RESULTS_SCOPE not in self._scopes or RESULTS_SCOPE not in granted
            best = remembered if is_blind else self._read()
            if best is not None and best >= grade:
                return Outcome("kept", best, is_blind)
            self._write(grade, comment)
        except PlatformError as error:
            _log.warning("A grade did not reach %s: %s", self._connection.platform.issuer, error)
            if isinstance(error, _DeclinedError):
                return Outcome(error.code)
            return Outcome("no_access" if isinstance(error, NoAccessError) else "unreachable")
        return Outcome("saved", grade, is_blind)

    def _read(self) -> float | None:
        """Open edX ignores `user_id` and lists everyone, so the pupil is picked out here."""
        url = with_query(below(self._line_item, "results"), {"user_id": self._user_id})
        for _ in range(MAX_RESULT_PAGES):
            answer = self._call(url, {"Accept": RESULTS_MEDIA_TYPE})
            if not answer.is_success:
                raise _DeclinedError("the results request", answer)
            if grades := _grades(answer.json(), self._user_id):
                return max(grades)
            next_page = _NEXT_PAGE.search(",".join(answer.headers.get_all("Link", [])))
            if not next_page:
                return None
            url = next_page[1]
        raise PlatformError("the results have too many pages")

    def _write(self, grade: int, comment: str) -> None:
        score = {
            "userId": self._user_id,
            "scoreGiven": grade,
            "scoreMaximum": FULL_MARKS,
            "comment": comment,
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",
            "timestamp": datetime.now(UTC).isoformat(timespec="microseconds"),
        }
        url = below(self._line_item, "scores")
        answer = self._call(url, {"Content-Type": SCORE_MEDIA_TYPE}, orjson.dumps(score))
        if not answer.is_success:
            raise _DeclinedError("the score", answer)

    def _call(self, url: str, headers: dict[str, str], body: bytes | None = None) -> Answer:
        """A platform may forget a token early, so a second one is tried."""
        token = None
        for _ in range(2):
            token = self._connection.access_token(self._scopes, spent=token)
            authorised = headers | {"Authorization": f"Bearer {token.text}"}
            answer = call(self._connection.platform, url, authorised, body)
            if answer.status != HTTPStatus.UNAUTHORIZED:
                break
        return answer


def _grades(results: Any, user_id: str) -> list[float]:
    """The pupil's results, out of 100. A teacher may have given the column another maximum."""
    if not isinstance(results, list) or not all(isinstance(entry, dict) for entry in results):
        raise PlatformError("the results are not a list")
    return [
        _percent(score, entry.get("resultMaximum") or 1)
        for entry in results
        if str(entry.get("userId")) == user_id
        and (score := entry.get("resultScore")) not in (None, "")
    ]


def _percent(score: Any, maximum: Any) -> float:
    with suppress(TypeError, ValueError, ZeroDivisionError):
        if math.isfinite(percent := FULL_MARKS * float(score) / float(maximum)):
            return round(percent, 2)
    raise PlatformError("a result is not a number")


def _reason(answer: Answer) -> str:
    if not HTTPStatus.BAD_REQUEST <= answer.status < HTTPStatus.INTERNAL_SERVER_ERROR:
        return "unreachable"
    if answer.status in _STATUSES:
        return _STATUSES[answer.status]
    words = answer.body[:_WORDS_READ]
    return next((code for code, pattern in _WORDS if pattern.search(words)), "refused")

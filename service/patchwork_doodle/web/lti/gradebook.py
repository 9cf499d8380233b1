"""A link's column in the platform's gradebook (Assignment and Grade Services).

Each call waits in the platform lane, and may raise `PlatformError` or that lane's 503.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any, NamedTuple

import gevent
import orjson

from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.web.lti.connections import Connection, DeclinedError
from patchwork_doodle.web.lti.failures import LockedError
from patchwork_doodle.web.lti.tickets import ActivityTicket
from patchwork_doodle.web.lti.transport import PlatformError
from patchwork_doodle.web.lti.urls import below, with_query
from patchwork_doodle.web.server.lanes import PLATFORM

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
RESULTS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORE_MEDIA_TYPE = "application/vnd.ims.lis.v1.score+json"
RESULTS_MEDIA_TYPE = "application/vnd.ims.lis.v2.resultcontainer+json"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"

STALE_PAUSE_SECONDS = 1.0  # Moodle compares timestamps in whole seconds
MAX_RESULTS = 20_000

_CANVAS_PAGE = {"limit": "100"}  # asked for a limit, Moodle garbles its links to further pages
_ROUNDING = 0.01


class Entry(NamedTuple):
    """A pupil's cell in the gradebook. The teacher may have typed its score, or hidden it."""

    score: float | None = None
    maximum: float = FULL_MARKS
    comment: str = ""

    @property
    def percent(self) -> float | None:
        """None for no grade, and in a column that is worth no points."""
        if self.score is None or self.maximum <= 0:
            return None
        return round(FULL_MARKS * self.score / self.maximum, 2)

    def is_exactly(self, grade: int) -> bool:
        return self.score is not None and (
            self.maximum <= 0 or abs(self.score - self._scaled(grade)) <= _ROUNDING
        )

    def shows(self, grade: int) -> bool:
        """Whether the score is that grade, or its step on a scale, whose lowest step is 1."""
        step = max(1, math.floor(self._scaled(grade) + 0.5))
        return self.is_exactly(grade) or (self.score == step and self.maximum < FULL_MARKS)

    def _scaled(self, grade: int) -> float:
        return grade / FULL_MARKS * self.maximum


class Column:
    def __init__(self, connection: Connection, ticket: ActivityTicket) -> None:
        self._connection, self._line_item = connection, ticket.line_item or ""
        self._scopes = (SCORE_SCOPE, RESULTS_SCOPE) if ticket.has_results else (SCORE_SCOPE,)
        self._is_canvas, self._is_moodle = ticket.is_canvas, ticket.is_moodle

    def obstacle(self) -> str | None:
        """The code of the reason why this column cannot be used, if any. It calls no platform."""
        if not self._line_item:
            return "no_line_item"
        return None if self._connection.platform.owns(self._line_item) else "foreign_line_item"

    def is_readable(self) -> bool:
        """Whether we may read grades. A token may lack that scope though the launch offered it."""
        return (
            RESULTS_SCOPE in self._scopes
            and RESULTS_SCOPE in PLATFORM.run(self._connection.access_token, self._scopes).scopes
        )

    def entry(self, user_id: str) -> Entry:
        return PLATFORM.run(self._entry, user_id)

    def entries(self) -> dict[str, Entry]:
        return PLATFORM.run(self._entries)

    def post(self, user_id: str, grade: float, comment: str, review_url: str) -> None:
        score: dict[str, object] = {
            "userId": user_id,
            "scoreGiven": grade,
            "scoreMaximum": FULL_MARKS,
            "comment": comment,
            "activityProgress": "Submitted",  # not `Completed`: the pupil may play again
            "gradingProgress": "FullyGraded",
        }
        if self._is_canvas:
            # No `prioritize_non_tool_grade`: with it Canvas keeps any earlier score, even ours.
            score[CANVAS_SUBMISSION] = {
                "new_submission": True,
                "submission_type": "basic_lti_launch",
                "submission_data": review_url,
            }
        PLATFORM.run(self._post, score)

    def _entry(self, user_id: str) -> Entry:
        """Open edX ignores `user_id` and lists everyone, so the pupil is picked out here."""
        for page in self._pages({"user_id": user_id}):
            if found := [_read(result) for result in page if str(result.get("userId")) == user_id]:
                return max(found, key=lambda entry: entry.percent or 0)
        return Entry()

    def _entries(self) -> dict[str, Entry]:
        entries = {}
        for page in self._pages(_CANVAS_PAGE if self._is_canvas else {}):
            for result in page:
                with suppress(PlatformError):  # one garbled result must not hide the class
                    entries[str(result.get("userId"))] = _read(result)
            if len(entries) > MAX_RESULTS:
                raise PlatformError("there are too many results")
        return entries

    def _pages(self, query: dict[str, str]) -> Iterator[list[dict[str, Any]]]:
        url = with_query(below(self._line_item, "results"), query)
        for page in self._connection.pages(self._scopes, url, RESULTS_MEDIA_TYPE):
            if not isinstance(page, list) or not all(isinstance(entry, dict) for entry in page):
                raise PlatformError("the results are not a list")
            yield page

    def _post(self, score: dict[str, object]) -> None:
        body = score | {"timestamp": datetime.now(UTC).isoformat(timespec="microseconds")}
        url, headers = below(self._line_item, "scores"), {"Content-Type": SCORE_MEDIA_TYPE}
        answer = self._connection.request(self._scopes, url, headers, orjson.dumps(body))
        if self._is_moodle and answer.status == HTTPStatus.INTERNAL_SERVER_ERROR:
            raise LockedError("the score has status 500")
        if not answer.is_success:
            raise DeclinedError("the score", answer)


def wait_for_a_later_timestamp() -> None:
    gevent.sleep(STALE_PAUSE_SECONDS)


def _read(result: dict[str, Any]) -> Entry:
    comment = result.get("comment")
    return Entry(
        _number(result.get("resultScore")),
        1 if (maximum := _number(result.get("resultMaximum"))) is None else maximum,
        comment if isinstance(comment, str) else "",
    )


def _number(value: Any) -> float | None:
    if value in (None, ""):
        return None
    with suppress(TypeError, ValueError):
        if math.isfinite(number := float(value)):
            return number
    raise PlatformError("a result is not a number")

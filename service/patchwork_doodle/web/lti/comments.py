"""The platform keeps each pupil's game for us, as a hand-in code at the end of her grade's comment.

Others can edit a comment, so a code counts only if something vouches for it: our stamp, which ties
it to the pupil, or else the grade beside it. The second outlasts a change of the service's keys.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.attempts import AttemptError, FinishedAttempt, finish
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import HandIn, decode_handin, handin_code
from patchwork_doodle.assignments.links import Assignment, same_game
from patchwork_doodle.grading.results import Result
from patchwork_doodle.locales import say
from patchwork_doodle.web.lti.gradebook import Entry
from patchwork_doodle.web.lti.tickets import ActivityTicket
from patchwork_doodle.web.lti.tool import Tool
from patchwork_doodle.web.lti.urls import with_query

MAX_CODES_TRIED = 3
MAX_COMMENT_READ = 16_384

_CODE = re.compile(r"PD[0-9](?:-[0-9A-Z]{1,5})+")


class Work(NamedTuple):
    """A finished game, graded under the link's rubric of today."""

    finished: FinishedAttempt
    code: str
    result: Result
    sent_grade: int | None
    """Its grade under the rubric it was played with. An older release may have sent another."""

    @classmethod
    def of(cls, finished: FinishedAttempt) -> "Work":
        result = finished.grade()
        return cls(finished, handin_code(finished), result, result.grade)

    @property
    def grade(self) -> int:
        return self.result.grade or 0

    def explains(self, entry: Entry) -> bool:
        """Whether the gradebook's score is this game's, and not one that a teacher set."""
        return self.sent_grade is not None and entry.shows(self.sent_grade)


@dataclass(frozen=True, slots=True)
class Comments:
    """Writes and reads the comments of one link. Reading one grades a game, so it needs a lane."""

    tool: Tool
    ticket: ActivityTicket
    assignment: Assignment

    def write(self, user_id: str, work: Work) -> str:
        language, stamp = self.ticket.language, self._stamps(user_id, work.code)[0]
        label = say("lti.comment.code", language, stamp=stamp)
        return f"{work.result.feedback_text(language)}\n\n{label} {work.code}"

    def review_url(self, user_id: str, work: Work) -> str:
        """Canvas keeps this with the submission, and launches it in SpeedGrader."""
        game = f"{self._stamps(user_id, work.code)[0]}.{work.code}"
        return with_query(self.tool.launch_url, {"for_user": user_id, "game": game})

    def read(self, user_id: str, entry: Entry) -> Work | None:
        """The pupil's game of this assignment, if her comment holds one that can be believed."""
        lot = self.assignment.lot_of(self.ticket.player_of(user_id))
        for code, handin, is_stamped in self._handins(user_id, entry.comment):
            is_hers = handin.lot == lot and same_game(handin.assignment, self.assignment)
            work = self._regrade(code, handin) if is_hers else None
            if work and (is_stamped or work.explains(entry)):
                return work
        return None

    def read_submission(self, user_id: str, handed_in: str) -> Work | None:
        """The game in a `review_url`. SpeedGrader's launch may not say which link it is for."""
        for code, handin, is_stamped in self._handins(user_id, handed_in):
            if is_stamped:
                return self._regrade(code, handin)
        return None

    def _handins(self, user_id: str, text: str) -> Iterator[tuple[str, HandIn, bool]]:
        text = text[-MAX_COMMENT_READ:]
        for code in reversed(_CODE.findall(text)[-MAX_CODES_TRIED:]):
            try:
                handin = decode_handin(code)
            except CodeError:
                continue
            yield code, handin, any(stamp in text for stamp in self._stamps(user_id, code))

    def _regrade(self, code: str, handin: HandIn) -> Work | None:
        try:
            as_played = finish(*handin)
        except AttemptError:
            return None
        played, sent = handin.assignment, as_played.grade()
        if played.rubric == self.assignment.rubric or not same_game(played, self.assignment):
            return Work(as_played, code, sent, sent.grade)
        today = as_played._replace(assignment=replace(played, rubric=self.assignment.rubric))
        return Work(today, code, today.grade(), sent.grade)

    def _stamps(self, user_id: str, code: str) -> list[str]:
        """The link's id is left out, since restoring a course changes it."""
        return self.tool.sealer.stamps(self.ticket.issuer, self.ticket.client_id, user_id, code)

"""A pupil's game is stored in the LMS, as a hand-in code at the end of her grade's comment.

A teacher can edit a comment, so a code is trusted in only two cases: it has our stamp (a short
signature that ties it to the pupil), or the grade beside it is that game's grade. The second case
still works after the service's keys change.

The comment also has a stamp for each of the pupil's groups. See `groups.py`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from patchwork_doodle.assignments.attempts import AttemptError, FinishedAttempt, finish
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import HandIn, decode_handin, handin_code
from patchwork_doodle.assignments.links import Assignment, same_game
from patchwork_doodle.grading.results import Result
from patchwork_doodle.locales import say
from patchwork_doodle.web.lti.gradebook import Entry
from patchwork_doodle.web.lti.tickets import STAMP_LENGTH, ActivityTicket
from patchwork_doodle.web.lti.tool import Tool
from patchwork_doodle.web.lti.urls import with_query

MAX_CODES_TRIED = 3
MAX_COMMENT_READ = 16_384

_CODE = re.compile(r"PD[0-9](?:-[0-9A-Z]{1,5})+")
_STAMPED_CODE = re.compile(rf"\((?:[0-9a-f]{{{STAMP_LENGTH}}} ?)+\): {_CODE.pattern}")


class Work(NamedTuple):
    """A finished game, graded under the activity's current rubric."""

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

    def write(self, work: Work) -> str:
        """The comment for a game of the ticket's holder."""
        feedback = work.result.feedback_text(self.ticket.language)
        return f"{feedback}\n\n{self._label} {self.stamped_code(work)}"

    def stamped_code(self, work: Work) -> str:
        sub = self.ticket.sub
        groups = (self._stamps(sub, "group", group)[0] for group in self.ticket.groups)
        return f"({' '.join([self._stamps(sub, work.code)[0], *groups])}): {work.code}"

    def last_line(self, entry: Entry, work: Work) -> str:
        """The line that holds a pupil's game, for a file that may replace her comment."""
        found = _STAMPED_CODE.findall(entry.comment[-MAX_COMMENT_READ:])
        stamped = next((each for each in found if each.endswith(work.code)), work.code)
        return f"{self._label} {stamped}"

    def shares_a_group(self, user_id: str, entry: Entry) -> bool:
        """Whether a pupil was in a group of the ticket's holder when her game was last saved."""
        stamps = (self._stamps(user_id, "group", group) for group in self.ticket.groups)
        return any(stamp in entry.comment for stamp in chain.from_iterable(stamps))

    def review_url(self, user_id: str, work: Work) -> str:
        """Canvas keeps this with the submission, and launches it in SpeedGrader."""
        game = f"{self._stamps(user_id, work.code)[0]}.{work.code}"
        return with_query(self.tool.launch_url, {"for_user": user_id, "game": game})

    def read(self, user_id: str, entry: Entry) -> Work | None:
        """The best trusted game of this assignment in the pupil's comment.

        It need not have the deal that she would get now: that deal comes from the link's id,
        which changes when a course is restored.
        """
        believed = []
        for code, handin, is_stamped in self._handins(user_id, entry.comment):
            is_this_game = same_game(handin.assignment, self.assignment)
            work = self._regrade(code, handin) if is_this_game else None
            if work and (is_stamped or work.explains(entry)):
                believed.append(work)
        return max(believed, key=lambda work: work.grade, default=None)

    def read_any_game(self, user_id: str, text: str) -> Work | None:
        """A game with her stamp on it, even one of another assignment."""
        for code, handin, is_stamped in self._handins(user_id, text):
            if is_stamped:
                return self._regrade(code, handin)
        return None

    @property
    def _label(self) -> str:
        return say("lti.comment.code", self.ticket.language)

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

    def _stamps(self, user_id: str, *facts: str) -> list[str]:
        """A stamp for each secret key. None covers the link's id, which a restore changes."""
        return self.tool.sealer.stamps(self.ticket.issuer, self.ticket.client_id, user_id, *facts)


def is_as_sent(comment: str) -> bool:
    """Whether a comment still looks as `write` made it, so that no teacher has added to it."""
    feedback, _, last_line = comment.rpartition("\n\n")
    return bool(feedback and _CODE.fullmatch(last_line.rpartition(" ")[2]))

"""Sends a pupil's game to the gradebook if it is her best, and reads back what became of it."""

import logging
from typing import NamedTuple

from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.web.lti.comments import Comments, Work, is_as_sent
from patchwork_doodle.web.lti.failures import failure_code
from patchwork_doodle.web.lti.gradebook import Column, Entry, wait_for_a_later_timestamp
from patchwork_doodle.web.lti.transport import PlatformError
from patchwork_doodle.web.server.lanes import BRIEF

_log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    code: str
    """Names a sentence under `delivery` in `lti.toml`."""
    best: int | None = None
    """Her best game's grade. Never the gradebook's number, which the teacher may be hiding."""
    unseen: int | None = None
    """A grade that was sent but that the gradebook does not show. A cookie must remember it."""
    is_as_good: bool = False
    """Whether the gradebook already has at least this grade, perhaps from an earlier game."""
    unsaved_code: str = ""
    """The stamped code of a game that is her best, and is not in the gradebook."""


class GradeSync:
    """Sends one pupil's game. `remembered` is the grade in her browser's cookie, if any.

    `played` is the game that she has just finished, `kept` the one in her grade's comment, and
    `best` the better of the two. `before` and `after` are her cell, either side of the sending.
    """

    def __init__(self, column: Column, comments: Comments, remembered: int | None) -> None:
        self._column, self._comments, self._remembered = column, comments, remembered
        self._ticket = comments.ticket

    def send(self, played: Work) -> Outcome:
        outcome = self._attempt(played)
        if outcome.code in ("stale", "locked"):  # it may be only the clock, or a passing fault
            wait_for_a_later_timestamp()
            outcome = self._attempt(played)
        return outcome

    def _attempt(self, played: Work) -> Outcome:
        try:
            if self._column.is_readable():
                return self._send_if_best(played)
            return self._send_without_reading(played)
        except (PlatformError, ServiceUnavailable) as error:
            _log.warning("A grade did not reach %s: %s", self._ticket.issuer, error)
            return Outcome(failure_code(error))

    def _send_without_reading(self, played: Work) -> Outcome:
        if self._remembered is None or self._remembered < played.grade:
            self._post(played)
            return Outcome("sent", unseen=played.grade)
        code = "sent" if self._remembered == played.grade else "better_sent"
        return Outcome(code, self._remembered, unseen=self._remembered)

    def _send_if_best(self, played: Work) -> Outcome:
        before = self._column.entry(self._ticket.sub)
        kept = BRIEF.run(self._comments.read, self._ticket.sub, before)
        best = _better(kept, played, before)
        held = None if before.score is None else self._reason_to_hold(before, kept, best, played)
        outcome = held or self._replace(before, kept, best, played)
        if outcome.code == "stands" and self._ticket.is_moodle and best is played:
            # Moodle takes no comment for an overridden grade, but the teacher can paste one in.
            return outcome._replace(unsaved_code=self._comments.stamped_code(played))
        return outcome

    def _replace(self, before: Entry, kept: Work | None, best: Work, played: Work) -> Outcome:
        self._post(best)
        after = self._read_back()
        if kept and not kept.explains(before) and _may_have_lowered(before, after, best):
            # The cell had a higher grade that no override is known to protect. Put it back.
            wait_for_a_later_timestamp()
            self._post(best, before.percent)
            return Outcome("stands")
        if after is None:
            return Outcome("unconfirmed", unseen=best.grade)
        # An overridden cell in Moodle reads the same after a score, even one that it matches.
        is_overridden = self._ticket.is_moodle and after == before
        unseen = max(best.grade, self._remembered or 0) if is_overridden else best.grade
        if unseen > best.grade:  # this score has replaced a higher one beneath the override
            wait_for_a_later_timestamp()
            self._post(best, unseen)
        if after.score is None:
            return Outcome("withheld", unseen=unseen)
        if (is_overridden and best.code not in after.comment) or not after.shows(best.grade):
            return Outcome("stands", unseen=unseen)
        return _saved(after, best, played)

    def _read_back(self) -> Entry | None:
        try:
            return self._column.entry(self._ticket.sub)
        except (PlatformError, ServiceUnavailable):
            return None

    def _reason_to_hold(
        self, before: Entry, kept: Work | None, best: Work, played: Work
    ) -> Outcome | None:
        """For a cell that has a score: the outcome if nothing should be sent, or else None."""
        if kept and kept.explains(before):
            if best is not kept:
                return None
            if kept.sent_grade != kept.result.grade:  # the weights have changed since
                return Outcome("stands", is_as_good=True)
            return None if self._needs_mending(before, kept) else _saved(before, kept, played)
        # The score is not the kept game's, so a teacher may have overridden it. Moodle then stores
        # our score out of sight, and drops our comment.
        lowers_unseen = (self._remembered or 0) > best.grade
        percent = -1 if before.percent is None else before.percent
        if kept:
            # On Canvas a score replaces the teacher's, and spends an attempt.
            lowers_canvas = self._ticket.is_canvas and percent > played.grade
            return Outcome("stands") if best is kept or lowers_unseen or lowers_canvas else None
        # The comment has lost its game. A game that earns at least the grade is sent to replace it.
        if percent > played.grade:
            is_typed = self._ticket.is_moodle and not before.comment
            return Outcome("stands", is_as_good=not is_typed)
        return Outcome("stands") if lowers_unseen else None

    def _needs_mending(self, entry: Entry, kept: Work) -> bool:
        """Whether Moodle's comment was emptied, or has the stamps of groups that she has left.

        The game is then sent again, unless that would erase a teacher's words. This is only for
        Moodle: on Canvas each score uses up one of the pupil's attempts.
        """
        is_ours = not entry.comment or is_as_sent(entry.comment)
        is_current = self._comments.stamped_code(kept) in entry.comment
        return self._ticket.is_moodle and is_ours and not is_current

    def _post(self, work: Work, grade: float | None = None) -> None:
        sub = self._ticket.sub
        comment, url = self._comments.write(work), self._comments.review_url(sub, work)
        self._column.post(sub, work.grade if grade is None else grade, comment, url)


def _better(kept: Work | None, played: Work, entry: Entry) -> Work:
    """The game that the gradebook should hold. If it returns `kept` itself, nothing need be sent.

    The kept game may earn more now than the gradebook shows, if the marking has changed. A new game
    that ties with it is then sent. One that only beats the gradebook causes the kept game to be
    sent again, at its new grade.
    """
    if kept is None or kept.grade < played.grade:
        return played
    if kept.finished.attempt == played.finished.attempt or entry.shows(kept.grade):
        return kept
    if kept.grade == played.grade:
        return played
    return Work.of(kept.finished) if played.grade > (entry.percent or 0) else kept


def _may_have_lowered(before: Entry, after: Entry | None, sent: Work) -> bool:
    """`after` is None if the cell could not be read back."""
    earlier = before.percent or 0
    return earlier > sent.grade and (after is None or earlier > (after.percent or 0))


def _saved(entry: Entry, best: Work, played: Work) -> Outcome:
    if best.grade > played.grade:
        return Outcome("kept", best.grade)
    return Outcome("saved" if entry.is_exactly(best.grade) else "saved_on_scale")

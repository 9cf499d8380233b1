"""One activity in an LMS, for one request: its assignment, and the games in its gradebook."""

import logging
from collections.abc import Callable
from typing import TypeVar

from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.web.lti.comments import Comments, Work
from patchwork_doodle.web.lti.failures import failure_code
from patchwork_doodle.web.lti.gradebook import Column, Entry
from patchwork_doodle.web.lti.launches import read_assignment
from patchwork_doodle.web.lti.members import Member, read_members
from patchwork_doodle.web.lti.tickets import ActivityTicket, ClassTicket, PlayTicket
from patchwork_doodle.web.lti.tool import Tool
from patchwork_doodle.web.lti.transport import PlatformError
from patchwork_doodle.web.server.lanes import BRIEF

Read = TypeVar("Read")

_log = logging.getLogger(__name__)


class UnavailableError(Exception):
    """The gradebook cannot be read. `code` names a sentence under `trouble` in `lti_work.toml`."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class Activity:
    def __init__(self, tool: Tool, ticket: ActivityTicket) -> None:
        self.ticket = ticket
        self.connection = tool.connection_for(ticket)
        self.assignment = read_assignment(ticket.assignment)
        self.column = Column(self.connection, ticket)
        self.comments = Comments(tool, ticket, self.assignment)

    def own_work(self) -> Work | None:
        """The saved game of the pupil who holds the ticket, if the gradebook will give it."""
        if not isinstance(self.ticket, PlayTicket) or self.ticket.is_preview:
            return None
        try:
            entry = self.entry(self.ticket.sub)
            return self._read(lambda: BRIEF.run(self.comments.read, self.ticket.sub, entry))
        except UnavailableError:
            return None

    def entry(self, user_id: str) -> Entry:
        """Raises `UnavailableError`."""
        return self._read(lambda: self.column.entry(user_id))

    def entries(self) -> dict[str, Entry]:
        """Raises `UnavailableError`."""
        return self._read(self.column.entries)

    def members(self) -> dict[str, Member] | None:
        """The course's members. Empty if this user is offered no list, and None if it fails."""
        if not isinstance(self.ticket, ClassTicket) or not self.ticket.members_url:
            return {}
        try:
            return read_members(self.connection, self.ticket.members_url)
        except (PlatformError, ServiceUnavailable) as error:
            _log.warning("No names from %s: %s", self.ticket.issuer, error)
            return None

    def _read(self, read: Callable[[], Read]) -> Read:
        if obstacle := self.column.obstacle():
            raise UnavailableError(obstacle)
        try:
            if not self.column.is_readable():
                raise UnavailableError("no_results")
            return read()
        except (PlatformError, ServiceUnavailable) as error:
            _log.warning("No results from %s: %s", self.ticket.issuer, error)
            is_passing = failure_code(error) == "unreachable"
            raise UnavailableError("unreachable" if is_passing else "refused") from None

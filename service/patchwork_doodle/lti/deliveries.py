"""From a finished game to the gradebook, and what the pupil is told about it."""

import logging
from math import floor

from marshmallow import fields
from werkzeug import Response
from werkzeug.exceptions import ServiceUnavailable

from patchwork_doodle.assignments.attempts import Attempt, grade_attempt
from patchwork_doodle.grading.results import Result
from patchwork_doodle.locales import Language, say
from patchwork_doodle.lti import best_grades
from patchwork_doodle.lti.connections import Connection
from patchwork_doodle.lti.gradebook import GradebookCell, Outcome
from patchwork_doodle.lti.launches import read_assignment
from patchwork_doodle.lti.tickets import MAX_TICKET_LENGTH, PlayTicket
from patchwork_doodle.schemas.attempts import AttemptSchema, blaming_game_field
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.serving.exchange import respond
from patchwork_doodle.serving.lanes import BRIEF, PLATFORM

_SAVED = ("saved", "kept")
_WORTH_RETRYING = ("unreachable", "stale", "no_access")

_log = logging.getLogger(__name__)


class DeliverySchema(StrictSchema):
    ticket = Text(MAX_TICKET_LENGTH, required=True)
    game = fields.Nested(AttemptSchema, required=True)


def deliver(
    connection: Connection, ticket: PlayTicket, attempt: Attempt, language: Language
) -> Response:
    """Only the moves come from the pupil. The rest comes from the ticket."""
    assignment = read_assignment(ticket.assignment)
    with blaming_game_field():
        result = BRIEF.run(grade_attempt, assignment, ticket.player, attempt)
    outcome = _send(connection, ticket, result)
    best = floor(outcome.best or 0)
    response = receipt(
        say(f"lti.delivery.{outcome.code}", language, grade=result.grade, best=best),
        saved=outcome.code in _SAVED,
        can_retry=outcome.code in _WORTH_RETRYING,
    )
    if outcome.is_blind:
        best_grades.remember(response, ticket.player, best)
    return response


def receipt(message: str, *, saved: bool = False, can_retry: bool = False) -> Response:
    return respond({"saved": saved, "can_retry": can_retry, "message": message})


def _send(connection: Connection, ticket: PlayTicket, result: Result) -> Outcome:
    if result.grade is None:
        return Outcome("no_grade")
    # This comes first so that a teacher who tries the game hears of it before the class does.
    if ticket.line_item and not connection.platform.owns(ticket.line_item):
        _log.warning("A line item is outside the origins of %s", ticket.issuer)
        return Outcome("foreign_line_item")
    if ticket.is_preview:
        return Outcome("preview")
    if not ticket.line_item:
        return Outcome("no_line_item")
    cell = GradebookCell(connection, ticket.line_item, ticket.sub, has_results=ticket.has_results)
    comment = result.feedback_text(ticket.language)
    try:
        return PLATFORM.run(cell.raise_to, result.grade, comment, best_grades.recall(ticket.player))
    except ServiceUnavailable:
        return Outcome("unreachable")

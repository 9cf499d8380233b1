"""The play page's two requests: send a finished game to the gradebook, and get the best one."""

import logging

from marshmallow import fields
from werkzeug import Response

from patchwork_doodle.assignments.attempts import Attempt, finish
from patchwork_doodle.locales import Language, say
from patchwork_doodle.schemas.attempts import AttemptSchema, blaming_game_field, dump_attempt
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.web.lti import best_grades
from patchwork_doodle.web.lti.activities import Activity
from patchwork_doodle.web.lti.comments import Work
from patchwork_doodle.web.lti.grade_sync import GradeSync, Outcome
from patchwork_doodle.web.lti.tickets import MAX_TICKET_LENGTH, PlayTicket
from patchwork_doodle.web.lti.tool import Tool
from patchwork_doodle.web.server.exchange import respond
from patchwork_doodle.web.server.lanes import BRIEF

_SAVED = ("saved", "saved_on_scale", "kept", "sent", "better_sent")
_WORTH_RETRYING = ("unreachable", "stale", "no_access", "unconfirmed")

_log = logging.getLogger(__name__)


class TicketSchema(StrictSchema):
    ticket = Text(MAX_TICKET_LENGTH, required=True)


class DeliverySchema(TicketSchema):
    game = fields.Nested(AttemptSchema, required=True)


def deliver(tool: Tool, ticket: PlayTicket, attempt: Attempt, language: Language) -> Response:
    """Grades a game and sends it. The pupil gives only the moves: the ticket says all the rest."""
    activity = Activity(tool, ticket)
    assignment = activity.assignment
    with blaming_game_field():
        work = BRIEF.run(
            lambda: Work.of(finish(assignment, assignment.lot_of(ticket.dealt_player), attempt))
        )
    outcome = _send(activity, ticket, work)
    message = say(f"lti.delivery.{outcome.code}", language, grade=work.grade, best=outcome.best)
    if outcome.unsaved_code:
        message += " " + say("lti.delivery.by_hand", language, code=outcome.unsaved_code)
    response = receipt(
        message,
        saved=outcome.code in _SAVED or outcome.is_as_good,
        can_retry=outcome.code in _WORTH_RETRYING,
        is_neutral=outcome.code == "stands",
    )
    if outcome.unseen is not None:
        best_grades.remember(response, ticket.player, outcome.unseen)
    return response


def best_game(tool: Tool, ticket: PlayTicket) -> Response:
    """The game that the gradebook keeps for the ticket's holder, in the play page's format."""
    work = Activity(tool, ticket).own_work()
    if not work:
        return respond({"game": None})
    return respond({"game": dump_attempt(work.finished.attempt)})


def receipt(
    message: str, *, saved: bool = False, can_retry: bool = False, is_neutral: bool = False
) -> Response:
    """What the pupil is told about her grade.

    With `is_neutral` the page does not colour it as a success, since that would tell her how her
    game compares with a grade that the teacher may be hiding.
    """
    answer = {"saved": saved, "can_retry": can_retry, "message": message}
    return respond(answer | {"is_neutral": True} if is_neutral else answer)


def _send(activity: Activity, ticket: PlayTicket, work: Work) -> Outcome:
    if work.result.grade is None:
        return Outcome("no_grade")
    obstacle = activity.column.obstacle()
    # This comes first so that a teacher who tries the game hears of it before the class does.
    if obstacle == "foreign_line_item":
        _log.warning("A line item is outside the origins of %s", ticket.issuer)
        return Outcome(obstacle)
    if ticket.is_preview:
        return Outcome("preview")
    if obstacle:
        return Outcome(obstacle)
    remembered = best_grades.recall(ticket.player)
    return GradeSync(activity.column, activity.comments, remembered).send(work)

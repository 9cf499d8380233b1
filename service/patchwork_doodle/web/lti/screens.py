"""The pages that LTI answers with."""

from typing import Any

from flask import url_for
from werkzeug import Response

from patchwork_doodle.locales import Language, catalogue
from patchwork_doodle.web.lti.deep_linking import MAX_TITLE_LENGTH
from patchwork_doodle.web.lti.launches import Choosing, Launch, Review, read_assignment
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.registration import Registered
from patchwork_doodle.web.lti.restored_lots import remember_lot, with_her_lot
from patchwork_doodle.web.lti.tickets import ClassTicket, LaunchTicket, LinkTicket, PlayTicket
from patchwork_doodle.web.lti.tool import TITLE, Tool
from patchwork_doodle.web.lti.work_pages import class_page, review_page
from patchwork_doodle.web.pages.pupil_pages import Delivery, play_page
from patchwork_doodle.web.pages.responses import page_headers, render_page
from patchwork_doodle.web.pages.teacher.facts import describe_game

# Any site may frame a notice. It has nothing worth hijacking, and must show in an unknown LMS too.
_ANY_SITE = ("*",)


def launched(tool: Tool, launch: Launch) -> Response:
    match launch:
        case Choosing():
            return _choosing(tool, launch)
        case Review():
            return review_page(tool, launch, tool.sealer.seal(launch.ticket))
        case ClassTicket():
            return class_page(tool, launch, tool.sealer.seal(launch), {})
        case PlayTicket():
            ticket = with_her_lot(tool, launch)
            response = playing(tool, ticket, tool.sealer.seal(ticket))
            remember_lot(response, tool, ticket)
            return response


def playing(tool: Tool, ticket: PlayTicket, sealed: str) -> Response:
    return play_page(
        read_assignment(ticket.assignment),
        ticket.dealt_player,
        ticket.language,
        frame_ancestors=_origins(tool, ticket),
        delivery=Delivery(url_for("lti.grade"), sealed),
        scripts=[url_for("lti.static", filename="keep-ticket.js")],
    )


def returning(tool: Tool, ticket: LinkTicket, message: str) -> Response:
    """Posts the new link to the platform."""
    # Chromium applies `form-action` to the redirects after a form too.
    origins = _origins(tool, ticket)
    headers = page_headers(frame_ancestors=origins, form_action=origins)
    return _page("return", ticket.language, headers, url=ticket.return_url, message=message)


def registered(outcome: Registered, language: Language) -> Response:
    headers = page_headers(frame_ancestors=outcome.framed_by)
    return _page("registered", language, headers, outcome=outcome)


def reopening(language: Language) -> Response:
    return _page("reopen", language, page_headers(frame_ancestors=_ANY_SITE))


def refused(
    refusal: RefusalError,
    language: Language,
    restart_url: str | None = None,
    *,
    is_registration: bool = False,
) -> Response:
    return _page(
        "refusal",
        language,
        page_headers(frame_ancestors=_ANY_SITE),
        status=refusal.status,
        reason=refusal.reason.say(language),
        code=refusal.code,
        restart_url=restart_url,
        is_registration=is_registration,
    )


def _choosing(tool: Tool, choosing: Choosing) -> Response:
    ticket = choosing.ticket
    return render_page(
        "choice.html",
        ticket.language,
        page_headers(frame_ancestors=_origins(tool, ticket)),
        topics=["pages_choice", "lti_choice"],
        game=describe_game(),
        ticket=tool.sealer.seal(ticket),
        title=choosing.title.strip() or TITLE,
        longest_title=MAX_TITLE_LENGTH,
        old_link=choosing.old_link,
    )


def _origins(tool: Tool, ticket: LaunchTicket) -> list[str]:
    return tool.connection_for(ticket).platform.framed_by(ticket.return_url)


def _page(
    name: str, language: Language, headers: dict[str, str], status: int = 200, **context: Any
) -> Response:
    texts = catalogue("lti", language)
    return render_page(f"lti/{name}.html", language, headers, status=status, lti=texts, **context)

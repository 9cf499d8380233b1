"""The pages that LTI answers with."""

from typing import Any

from flask import Response, url_for

from patchwork_doodle.locales import Language, catalogue
from patchwork_doodle.lti.launches import read_assignment
from patchwork_doodle.lti.refusals import RefusalError
from patchwork_doodle.lti.tickets import LinkTicket, PlayTicket
from patchwork_doodle.lti.tool import Tool
from patchwork_doodle.web.pupil_pages import Delivery, play_page
from patchwork_doodle.web.responses import page_headers, render_page
from patchwork_doodle.web.teacher_pages import choice_page

# A notice has nothing to trick a visitor into, and must show even in a frame that we do not know.
_ANY_SITE = ("*",)


def launched(tool: Tool, ticket: PlayTicket | LinkTicket, sealed: str) -> Response:
    ancestors = tool.connection_for(ticket).platform.framed_by(ticket.return_url)
    if isinstance(ticket, LinkTicket):
        return choice_page(
            url_for("lti.deep_link"), {"ticket": sealed}, ticket.language, frame_ancestors=ancestors
        )
    return play_page(
        read_assignment(ticket.assignment),
        ticket.player,
        ticket.language,
        frame_ancestors=ancestors,
        delivery=Delivery(url_for("lti.grade"), sealed),
        scripts=[url_for("lti.static", filename="keep-ticket.js")],
    )


def returning(tool: Tool, ticket: LinkTicket, message: str) -> Response:
    """Posts the new link to the platform."""
    platform = tool.connection_for(ticket).platform
    # Chromium holds the redirects that follow a form to `form-action` too.
    origins = platform.framed_by(ticket.return_url)
    headers = page_headers(frame_ancestors=origins, form_action=origins)
    return _page("return", ticket.language, headers, url=ticket.return_url, message=message)


def reopening(language: Language) -> Response:
    return _page("reopen", language, page_headers(frame_ancestors=_ANY_SITE))


def refused(refusal: RefusalError, language: Language, restart_url: str | None = None) -> Response:
    return _page(
        "refusal",
        language,
        page_headers(frame_ancestors=_ANY_SITE),
        status=refusal.status,
        reason=refusal.reason.say(language),
        code=refusal.code,
        restart_url=restart_url,
    )


def _page(
    name: str, language: Language, headers: dict[str, str], status: int = 200, **context: Any
) -> Response:
    texts = catalogue("lti", language)
    return render_page(f"lti/{name}.html", language, headers, status=status, lti=texts, **context)

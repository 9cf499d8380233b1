"""Keeps a pupil's own deal when her course is restored from a backup.

Her lot, the number that picks her deal and start patch, comes from the link's id. A restore changes
that id, so she is given the lot of her saved game instead. A signed cookie remembers the lot too,
so that her browser can still send the game again if its comment is emptied.
"""

from dataclasses import replace

from flask import request
from werkzeug import Response

from patchwork_doodle.web.lti.activities import Activity
from patchwork_doodle.web.lti.login import COOKIE_FLAGS
from patchwork_doodle.web.lti.tickets import PlayTicket
from patchwork_doodle.web.lti.tool import Tool

REMEMBERED_SECONDS = 30 * 24 * 3600  # as long as the browser keeps the game


def with_her_lot(tool: Tool, ticket: PlayTicket) -> PlayTicket:
    activity = Activity(tool, ticket)
    if len(activity.assignment.lots) == 1:
        return ticket
    work = activity.own_work()
    lot = work.finished.lot if work else _recall(tool, ticket)
    return ticket if lot == activity.assignment.lot_of(ticket.player) else replace(ticket, lot=lot)


def remember_lot(response: Response, tool: Tool, ticket: PlayTicket) -> None:
    if ticket.lot is not None:
        response.set_cookie(
            _cookie_name(ticket),
            f"{ticket.lot}.{_stamps(tool, ticket, str(ticket.lot))[0]}",
            max_age=REMEMBERED_SECONDS,
            path=request.script_root + request.path,
            **COOKIE_FLAGS,
        )


def _recall(tool: Tool, ticket: PlayTicket) -> int | None:
    lot, _, stamp = request.cookies.get(_cookie_name(ticket), "").partition(".")
    return int(lot) if stamp in _stamps(tool, ticket, lot) else None


def _stamps(tool: Tool, ticket: PlayTicket, lot: str) -> list[str]:
    return tool.sealer.stamps("lot", ticket.player, ticket.assignment, lot)


def _cookie_name(ticket: PlayTicket) -> str:
    return f"__Secure-lti-lot-{ticket.player[:12]}"

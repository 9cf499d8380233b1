"""The answer to a Deep Linking request: one link, which carries the teacher's assignment."""

import secrets
from dataclasses import replace

from patchwork_doodle.assignments.codes import MAX_CODE_LENGTH, CodeError
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.web.lti.groups import GROUP_PARAMETERS
from patchwork_doodle.web.lti.launches import (
    ASSIGNMENT_PARAMETER,
    DEEP_LINKING,
    LINK_TYPE,
    LTI,
    VERSION,
)
from patchwork_doodle.web.lti.refusals import RefusalError
from patchwork_doodle.web.lti.tickets import LinkTicket
from patchwork_doodle.web.lti.tool import TITLE, Tool

MAX_TITLE_LENGTH = 255  # the most that Moodle and Open edX keep


class OldLinkSchema(StrictSchema):
    link = Text(2 * MAX_CODE_LENGTH, required=True)


def read_old_link(text: str) -> Assignment:
    """A link, its code, or the line that Moodle shows among the activity's custom parameters."""
    try:
        return decode_assignment(text.strip().removeprefix(f"{ASSIGNMENT_PARAMETER}="))
    except CodeError as error:
        raise RefusalError("bad_old_link", reason=error.reason) from None


def with_old_deal(chosen: Assignment, old: Assignment) -> Assignment:
    """The old link's cards, under the rules and rubric now chosen."""
    return replace(chosen, seed=old.seed, edition=old.edition)


def link_message(tool: Tool, ticket: LinkTicket, assignment: Assignment, title: str) -> str:
    title = " ".join(title.split()) or TITLE
    if len(title) > MAX_TITLE_LENGTH:
        raise RefusalError("long_title", most=MAX_TITLE_LENGTH)
    link: dict[str, object] = {
        "type": LINK_TYPE,
        "title": title,
        "url": tool.launch_url,
        "custom": {
            ASSIGNMENT_PARAMETER: encode_assignment(assignment),
            **GROUP_PARAMETERS.get(ticket.family, {}),
        },
    }
    if ticket.text:
        link["text"] = ticket.text
    if ticket.takes_line_item:
        link["lineItem"] = {"scoreMaximum": FULL_MARKS, "label": title}  # or Moodle makes no column
    claims: dict[str, object] = {
        "iss": ticket.client_id,
        "aud": ticket.issuer,
        "nonce": secrets.token_hex(16),
        LTI + "message_type": "LtiDeepLinkingResponse",
        LTI + "version": VERSION,
        LTI + "deployment_id": ticket.deployment_id,
        DEEP_LINKING + "content_items": [link],
    }
    if ticket.data is not None:
        claims[DEEP_LINKING + "data"] = ticket.data
    return tool.keys[0].sign(claims)

"""The routes that make or open an assignment, and give it out as a QR code or a SCORM package."""

from typing import Any

from flask import Blueprint
from marshmallow import ValidationError, validates
from werkzeug.exceptions import UnprocessableEntity

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.locales import Language
from patchwork_doodle.reports.qr import draw_qr
from patchwork_doodle.rules.deals import Deal
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.answers import Json
from patchwork_doodle.schemas.assignments import AssignmentField, AssignmentSchema, dump_assignment
from patchwork_doodle.schemas.codes import CodeRequestSchema
from patchwork_doodle.schemas.fields import StrictSchema, Text
from patchwork_doodle.schemas.records import dump_deal
from patchwork_doodle.web.api.routes.scorm import ScormOptionsSchema, get_scorm_package
from patchwork_doodle.web.pages.cards import dump_table
from patchwork_doodle.web.pages.private_routes import add_private_route
from patchwork_doodle.web.server.lanes import GRADING

_MAX_LINK_LENGTH = 2000  # a QR code holds 2,331 bytes


class _LinkSchema(StrictSchema):
    code = AssignmentField(required=True)


class _QrSchema(StrictSchema):
    link = Text(_MAX_LINK_LENGTH, required=True)

    @validates("link")
    def _fits(self, value: str, **_: Any) -> None:
        if not value.isascii():
            raise ValidationError("A link holds only ASCII.")


def install(blueprint: Blueprint) -> None:
    add_private_route(blueprint, "assignment", AssignmentSchema(), make_assignment)
    add_private_route(blueprint, "link", _LinkSchema(), open_link)
    add_private_route(blueprint, "game-of-code", CodeRequestSchema(), find_game)
    add_private_route(blueprint, "qr", _QrSchema(), make_qr_code, GRADING)
    add_private_route(blueprint, "scorm", ScormOptionsSchema(), get_scorm_package)


def dump_code_and_choice(assignment: Assignment) -> Json:
    return {"code": encode_assignment(assignment), "choice": dump_assignment(assignment)}


def make_assignment(assignment: Assignment, language: Language) -> Json:
    """Also gives the deal for a class on paper, and what the projector shows before each turn."""
    mode = assignment.rules.mode
    deal = Deal.from_seed(assignment.seed, mode=mode, circle_size=assignment.circle_size)
    return dump_code_and_choice(assignment) | {
        "deal": dump_deal(deal),
        "tables": [dump_table(deal, mode, played) for played in range(TURN_COUNT)],
    }


def open_link(body: dict[str, Any], language: Language) -> Json:
    return make_assignment(body["code"], language)


def find_game(body: dict[str, Any], language: Language) -> Json:
    """The assignment that a hand-in code was played in."""
    try:
        return dump_code_and_choice(decode_handin(body["code"]).assignment)
    except CodeError as error:
        raise UnprocessableEntity(error.reason.say(language)) from None


def make_qr_code(body: dict[str, Any], language: Language) -> Json:
    return {"picture": draw_qr(body["link"])}

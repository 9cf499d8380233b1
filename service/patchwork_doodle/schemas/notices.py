"""The part of a graded class that is for the teacher alone."""

from collections.abc import Iterable

from marshmallow import fields

from patchwork_doodle.grading.lms_rows import lms_rows
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.locales import Language
from patchwork_doodle.rules.deals import Deal, cards_of
from patchwork_doodle.schemas.answers import Json, open_code
from patchwork_doodle.schemas.fields import AnswerSchema, about, nullable

_CODES = {
    "no_cards": "without a deal, the patches cannot be checked",
    "faulty_cards": "the deal makes no sense",
    "few_cards": "the deal covers fewer than 18 turns",
    "card_suspect": "most of the class drew something else than a listed card",
    "cards_swapped": "most of the class drew two cards in the other order",
    "card_missing": "most of the class drew a card that the list skips",
    "card_extra": "the list has a card, perhaps twice, that most of the class never drew",
    "roll_suspect": "most of the class played as if the die had shown another number",
    "handed_in_twice": "several submissions seem to be one pupil's",
    "sums_counted": "these pupils wrote no sums, which count because others did",
    "no_grade": "these pupils are left out of the gradebook",
    "no_identifier": "an LMS cannot match these pupils",
    "shared_identifier": "different pupils have one identifier, which the gradebook leaves out",
}


class CorrectionSchema(AnswerSchema):
    """The whole deal, corrected, as the options `cards` and `rolls` take it."""

    cards = fields.List(fields.String(), **about("In table mode, one whole circle after another."))
    rolls = fields.List(fields.Integer(), **about("Empty, except in table mode."))


class NoticeSchema(AnswerSchema):
    """Something for the teacher to know. It changes no grade."""

    code = fields.String(**about(open_code(_CODES)))
    message = fields.String(required=True)
    pupils = fields.List(fields.Integer(), **about("Whom it concerns, by place in `results`."))
    turns = fields.List(fields.Integer(), **about("The turns that it concerns, from 1."))
    correction = fields.Nested(CorrectionSchema, **nullable("The deal that would fit the work."))


class NoticesSchema(AnswerSchema):
    notices = fields.List(fields.Nested(NoticeSchema), **about("For the teacher."))
    gradebook_notices = fields.List(
        fields.Nested(NoticeSchema), **about("What to know before importing into Moodle or Canvas.")
    )


def dump_notices(graded: ClassResult, language: Language) -> Json:
    return {
        "notices": _dump(graded.notices, language),
        "gradebook_notices": _dump(lms_rows(graded.results).notices, language),
    }


def _dump(notices: Iterable[Notice], language: Language) -> list[Json]:
    return [
        {
            "code": notice.code,
            "message": notice.message.say(language),
            "pupils": list(notice.pupils),
            "turns": list(notice.turns),
            "correction": _dump_correction(notice.correction) if notice.correction else None,
        }
        for notice in notices
    ]


def _dump_correction(deal: Deal) -> Json:
    return {
        "cards": [card.name for card in cards_of(deal)],
        "rolls": [roll for circle in deal.circles for roll in circle.rolls],
    }

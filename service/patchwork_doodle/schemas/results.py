"""The answer to a request for grades."""

from marshmallow import fields

from patchwork_doodle.grading.judging.sums import DIAGNOSES
from patchwork_doodle.grading.results import (
    NOTE_CODES,
    REVIEW_CODES,
    CheckedClaim,
    ClassResult,
    Note,
    Result,
    Spread,
)
from patchwork_doodle.locales import Language
from patchwork_doodle.schemas.answers import (
    CellListField,
    Json,
    ViolationSchema,
    dump_violations,
    open_code,
)
from patchwork_doodle.schemas.fields import AnswerSchema, about, nullable
from patchwork_doodle.schemas.notices import NoticesSchema, dump_notices
from patchwork_doodle.schemas.records import PlayedTurnSchema, StartSchema, dump_start, dump_turn

_VERDICTS = {
    "legal": "no rule is broken; for a last grid alone, only that the cards could have built it",
    "illegal": "see the violations",
    "undecided": "there is no sound deal, or the search ran out; or else see `review`",
    "unreadable": "in a class file: this pupil's work could not be read",
    "absent": "the pupil did not play",
}
_INDEX_HELP = "The pupil's place in `results`, from 0, since ids may repeat."


class UnverifiedCheckSchema(AnswerSchema):
    """A total checked against the pupil's own round scores, which nothing can confirm."""

    expected = fields.Integer(required=True)
    is_correct = fields.Boolean(required=True)


class ClaimSchema(AnswerSchema):
    """One number that the pupil wrote."""

    item = fields.String(**about("`round_1`, `round_2`, `round_3`, `empty_cells` or `total`."))
    claimed = fields.Integer(required=True)
    expected = fields.Integer(**nullable("Null where the truth cannot be known."))
    is_correct = fields.Boolean(**nullable("Null where the truth cannot be known."))
    diagnosis = fields.String(**nullable(f"The likely slip, if any. {open_code(DIAGNOSES)}"))
    unverified = fields.Nested(
        UnverifiedCheckSchema, **nullable("Only for a total that cannot be known.")
    )


class PartsSchema(AnswerSchema):
    """The parts of a grade, each from 0 to 100. One that is null drops out."""

    following_rules = fields.Integer(**nullable("For drawing the patches correctly."))
    sums = fields.Integer(**nullable("For the pupil's own sums."))
    play = fields.Integer(**nullable("For the total, against par."))


class NoteSchema(AnswerSchema):
    """A slip of writing that breaks no rule of the game, and how it was read."""

    code = fields.String(**about(open_code(NOTE_CODES)))
    message = fields.String(**about("For the pupil, in the language asked for."))
    turn_number = fields.Integer(**nullable("The first turn concerned, as read."))
    cells = CellListField(**about("The cells concerned, each as `[row, column]`."))


class ReviewSchema(AnswerSchema):
    """A reason for the teacher to look at a pupil's work herself."""

    code = fields.String(**about(open_code(REVIEW_CODES)))
    message = fields.String(**about("For the teacher, in the language asked for."))


class ResultSchema(AnswerSchema):
    """One pupil's result. Scores describe the grid as the pupil drew it."""

    id = fields.String(required=True)
    verdict = fields.String(**about(open_code(_VERDICTS)))
    violations = fields.List(fields.Nested(ViolationSchema), **about("Of every faulty turn."))
    notes = fields.List(fields.Nested(NoteSchema), **about("Empty for tidy work."))
    needs_review = fields.Boolean(**about("Whether the teacher should look at this work herself."))
    review = fields.List(fields.Nested(ReviewSchema), **about("Why she should."))
    round_scores = fields.List(
        fields.Integer(allow_none=True), **about("Three; null if unknown or unplayed.")
    )
    empty_cells = fields.Integer(**nullable("Null if it cannot be known."))
    total = fields.Integer(**nullable("Null if a round that was played is unknown."))
    claims = fields.List(fields.Nested(ClaimSchema), **about("One for each number claimed."))
    grade = fields.Integer(
        **nullable(
            "From 0 to 100. Null if the patches were not checked, or the game is unfinished."
        )
    )
    band = fields.String(**nullable("The grade as a word."))
    parts = fields.Nested(PartsSchema, required=True)
    par = fields.Integer(**nullable("A simple player's total. Null without a sound deal."))
    rank = fields.Integer(
        **nullable(
            "By total. Null if illegal, without a total, or for a pupil who left before the others."
        )
    )
    feedback = fields.String(**about("Two or three sentences for the pupil."))
    turns = fields.List(
        fields.Nested(PlayedTurnSchema),
        **nullable(
            "For legal work, a game that explains it: with a sheet's actions worked out, or one "
            "way to build plain grids."
        ),
    )
    start = fields.Nested(StartSchema, **nullable("That game's start patch, if it has one."))


class SpreadSchema(AnswerSchema):
    """How some numbers are spread."""

    lowest = fields.Integer(required=True)
    median = fields.Float(required=True)
    mean = fields.Float(required=True)
    highest = fields.Integer(required=True)


class VerdictCountSchema(AnswerSchema):
    """How many pupils got a verdict."""

    verdict = fields.String(required=True)
    count = fields.Integer(required=True)


class RankingEntrySchema(AnswerSchema):
    """A ranked pupil. Equal totals share a rank: 1, 2, 2, 4."""

    index = fields.Integer(**about(_INDEX_HELP))
    id = fields.String(required=True)
    rank = fields.Integer(required=True)
    total = fields.Integer(required=True)


class SlipSchema(AnswerSchema):
    """A mistake, and how many pupils made it."""

    code = fields.String(**about("A violation's code, or a diagnosis."))
    count = fields.Integer(required=True)


class SummarySchema(AnswerSchema):
    """The class as a whole."""

    count = fields.Integer(**about("The number of submissions."))
    verdicts = fields.List(fields.Nested(VerdictCountSchema), required=True)
    ranking = fields.List(fields.Nested(RankingEntrySchema), **about("Best first."))
    totals = fields.Nested(
        SpreadSchema,
        **nullable("Of all who have one, faults or not, but for those who left early."),
    )
    grades = fields.Nested(SpreadSchema, **nullable("Of the graded pupils."))
    slips = fields.List(fields.Nested(SlipSchema), **about("Commonest first."))
    identical = fields.List(
        fields.List(fields.Integer()), **about("Groups of identical games, by place in `results`.")
    )


class GradesSchema(NoticesSchema):
    """A graded class."""

    grader_version = fields.String(
        required=True,
        metadata={"description": "Always `2`: there is one grader.", "deprecated": True},
    )
    own_sums = fields.Boolean(
        **about("Whether sums counted. Unless the request says, they do once any pupil has one.")
    )
    results = fields.List(fields.Nested(ResultSchema), **about("In the order given."))
    summary = fields.Nested(SummarySchema, required=True)


def dump_grades(graded: ClassResult, language: Language) -> Json:
    results, summary = graded.results, graded.summary
    ranked = [(index, results[index]) for index in summary.ranking]
    return {
        "grader_version": "2",
        "own_sums": graded.own_sums,
        "results": [dump_result(result, language) for result in results],
        "summary": {
            "count": len(results),
            "verdicts": [
                {"verdict": name, "count": count}
                for name, count in summary.verdicts.items()
                if count or name != "absent"
            ],
            "ranking": [
                {"index": index, "id": each.submission.id, "rank": each.rank, "total": each.total}
                for index, each in ranked
            ],
            "totals": _dump_spread(summary.totals),
            "grades": _dump_spread(summary.grades),
            "slips": [{"code": code, "count": count} for code, count in summary.slips],
            "identical": summary.identical,
        },
        **dump_notices(graded, language),
    }


def dump_result(result: Result, language: Language) -> Json:
    record, parts = result.finding.record, result.parts
    return {
        "id": result.submission.id,
        "verdict": result.finding.verdict,
        "violations": dump_violations(result.finding.violations, language),
        "notes": [_dump_note(note, language) for note in result.finding.notes],
        "needs_review": result.needs_review,
        "review": [
            {"code": reason.code, "message": reason.message.say(language)}
            for reason in result.finding.review
        ],
        "round_scores": result.round_scores,
        "empty_cells": result.empty_cells,
        "total": result.total,
        "claims": [_dump_claim(claim) for claim in result.claims],
        "grade": result.grade,
        "band": result.band_text(language),
        "parts": {"following_rules": parts.rules, "sums": parts.sums, "play": parts.play},
        "par": result.par,
        "rank": result.rank,
        "feedback": result.feedback_text(language),
        "turns": [dump_turn(turn) for turn in record.turns] if record else None,
        "start": dump_start(record.start) if record and record.start else None,
    }


def _dump_note(note: Note, language: Language) -> Json:
    return note._asdict() | {"message": note.message.say(language)}


def _dump_claim(claim: CheckedClaim) -> Json:
    check = {"expected": claim.unverified, "is_correct": claim.claimed == claim.unverified}
    return claim._asdict() | {"unverified": None if claim.unverified is None else check}


def _dump_spread(spread: Spread | None) -> Json | None:
    return spread._asdict() if spread else None

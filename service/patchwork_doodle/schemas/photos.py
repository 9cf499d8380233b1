"""The options for reading photographed sheets, and the answer."""

import re
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError, fields

from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.grading.submissions import Doubt, Exercise, Sheet
from patchwork_doodle.locales import Language
from patchwork_doodle.photos.files import Page
from patchwork_doodle.photos.layout import Point
from patchwork_doodle.photos.results import SheetReading
from patchwork_doodle.rules.grid import SIDE, cells_of
from patchwork_doodle.schemas.answers import Json, open_code
from patchwork_doodle.schemas.assignments import AssignmentSchema, dump_assignment, dump_rubric
from patchwork_doodle.schemas.codes import dump_claimed
from patchwork_doodle.schemas.fields import AnswerSchema, Described, about, nullable, optional
from patchwork_doodle.schemas.game_fields import exactly
from patchwork_doodle.schemas.grades import ClaimedSchema, DoubtSchema
from patchwork_doodle.schemas.records import dump_deal, dump_rules
from patchwork_doodle.schemas.sheets import SheetField
from patchwork_doodle.schemas.terms import TermsSchema, language_field

PROBLEM_CODES = {
    "no_sheet": "neither corner markers nor a 9×9 grid were found",
    "no_grid": "there is no 9×9 grid between the markers, or the `corners`",
    "clipped": "part of a sheet is covered, or outside the picture",
    "too_blurred": "the picture is out of focus",
    "too_small": "the grid has too few pixels",
    "blank_sheet": "a page is blank, or a sheet has nothing on its grid",
    "black_and_white": "a scan in pure black and white has blacked out the colouring",
    "too_many_sheets": "one picture has more sheets than the limit",
    "empty_file": "the body is empty",
    "unsupported": "it is not a JPEG, PNG, TIFF or PDF",
    "heic": "it is HEIC, which the phone can convert",
    "damaged": "it is broken, or cut short",
    "locked": "the PDF needs a password",
    "too_many_pixels": "a picture is past the limit",
    "too_many_pages": "the PDF or TIFF is past the limit",
    "too_costly": "opening it takes too much time or memory; later pages are not read",
}

_NUMBER = r"-?[0-9]{1,6}(\.[0-9]{1,20})?"
_CORNERS = f"{_NUMBER}(,{_NUMBER}){{7}}"
_PIXELS = (
    "in the pixels of the file as a viewer shows it: at full size, and turned as a JPEG's EXIF "
    "says. A PDF's pixel is a point, 1/72 inch, from the page's top left."
)
_ABOUT_GRADES = ("rules_weight", "sums_weight", "play_weight", "bands", "grader_version")


class CornersField(Described):
    json_schema = {"type": "string", "pattern": f"^{_CORNERS}$"}  # noqa: RUF012

    def parse(self, value: Any) -> list[Point]:
        if type(value) is not str or not re.fullmatch(_CORNERS, value):
            raise ValidationError("This must be eight numbers, as in 10,10,900,10,900,900,10,900.")
        numbers = [float(text) for text in value.split(",")]
        return list(zip(numbers[::2], numbers[1::2], strict=True))


class ReadingOptionsSchema(TermsSchema):
    class Meta:
        exclude = _ABOUT_GRADES

    corners = CornersField(
        **optional(
            "For a sheet without markers: `x,y` of each corner of its grid, clockwise from the "
            f"grid's own top left. They hold for every page, and are {_PIXELS}"
        )
    )
    language = language_field()


class _PointsField(Described):
    json_schema = exactly(4, exactly(2, {"type": "integer"}))


class SheetReadingSchema(AnswerSchema):
    """What is on one sheet, right or wrong. With an `id`, its `sheet`, `claimed` and `doubts` are
    a submission for `/v1/grades`. Each patch has one label: its number, or else a letter."""

    page = fields.Integer(**about("From 1. A photo is page 1."))
    corners = _PointsField(
        **about(f"The grid's, as `[x, y]`, clockwise from its top left, {_PIXELS}")
    )
    code = fields.String(**nullable("What its QR code holds: the `assignment` option for it."))
    assignment = fields.Nested(AssignmentSchema, **nullable("What it was printed for, if known."))
    sheet = SheetField(required=True)
    claimed = fields.Nested(ClaimedSchema, **about("The five boxes. An empty one is null."))
    doubts = fields.List(
        fields.Nested(DoubtSchema),
        **about("What may be misread, or would count against the child, if it matters."),
    )


class ReadingProblemSchema(AnswerSchema):
    """Why something was not read."""

    page = fields.Integer(**nullable("From 1. Null if the file has no pages that can be counted."))
    code = fields.String(**about(open_code(PROBLEM_CODES)))
    message = fields.String(**about("For the teacher: it says how to take a better picture."))


class ReadingSchema(AnswerSchema):
    """Every page has a sheet or a problem, and may have both."""

    sheets = fields.List(fields.Nested(SheetReadingSchema), **about("By page, from the top down."))
    problems = fields.List(fields.Nested(ReadingProblemSchema), required=True)


def dump_pages(pages: Iterable[Page], language: Language) -> Json:
    """Takes the pages one at a time, so that a long scan is never in memory all at once."""
    sheets, problems = [], []
    for page in pages:
        sheets += [{"page": page.number, **dump_reading(each, language)} for each in page.sheets]
        problems += dump_problems(page, language)
    return {"sheets": sheets, "problems": problems}


def dump_problems(page: Page, language: Language) -> list[Json]:
    return [
        {"page": page.number, "code": problem.code, "message": problem.message.say(language)}
        for problem in page.problems
    ]


def dump_class_terms(exercise: Exercise) -> Json:
    """The fields of a JSON class file, except `submissions`."""
    terms = {
        "rules": dump_rules(exercise.rules),
        "deal": exercise.deal and dump_deal(exercise.deal),
        "rubric": dump_rubric(exercise.rubric),
        "start_patches": exercise.start_patches,
        "own_sums": exercise.own_sums,
    }
    return {name: value for name, value in terms.items() if value is not None}


def dump_work(reading: SheetReading, language: Language) -> Json:
    """The fields of a submission, except `id`."""
    return {
        "sheet": dump_sheet(reading.sheet),
        "claimed": dump_claimed(reading.claimed),
        "doubts": dump_doubts(reading.doubts, language),
    }


def dump_sheet(sheet: Sheet) -> list[list[str]]:
    symbols = {cell: label for label, board in sheet.labels for cell in cells_of(board)}
    return [[symbols.get((row, column), "") for column in range(SIDE)] for row in range(SIDE)]


def dump_doubts(doubts: Iterable[Doubt], language: Language) -> list[Json]:
    return [
        {
            "code": code,
            "message": message if isinstance(message, str) else message.say(language),
            "cells": cells,
            "item": item,
        }
        for code, message, cells, item in doubts
    ]


def dump_reading(reading: SheetReading, language: Language) -> Json:
    code = reading.assignment
    return {
        "corners": reading.corners,
        "code": code,
        "assignment": dump_assignment(decode_assignment(code)) if code else None,
        **dump_work(reading, language),
    }

"""A graded class as a table: for the teacher, and as Moodle and Canvas import it."""

import codecs
import re
from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from patchwork_doodle.grading.lms_rows import LmsRow, lms_rows
from patchwork_doodle.grading.results import ClassResult, Result
from patchwork_doodle.grading.rubric import FULL_MARKS
from patchwork_doodle.locales import Language, explain, say
from patchwork_doodle.reports.spreadsheets import Value, put, write_csv, write_xlsx

if TYPE_CHECKING:
    from xlsxwriter import Workbook

TITLE = "Patchwork Doodle"
SAVED_LESSON_TAB = "patchwork-doodle-class"
_CELL_LENGTH = 2000  # spreadsheets cut a much longer text short

# The teacher's columns, with their widths in a workbook.
_COLUMNS = {
    "name": 26,
    "email": 26,
    "id_number": 14,
    "verdict": 16,
    "round_1": 9,
    "round_2": 9,
    "round_3": 9,
    "empty_cells": 9,
    "total": 9,
    "rank": 10,
    "rules_part": 9,
    "sums_part": 9,
    "play_part": 9,
    "grade": 9,
    "band": 16,
    "override": 32,
    "to_check": 60,
    "feedback": 80,
}
_OPTIONAL = ("email", "id_number", "override")  # left out when empty
_CSV_SEPARATORS = {"en": ",", "it": ";"}  # what Excel expects where each is spoken
# Canvas takes a title that holds one of these pairs for a total of its own, and drops the column.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade)")


class GradeColumn(NamedTuple):
    """The column of an LMS's gradebook that the grades go into."""

    title: str = TITLE
    maximum: int = FULL_MARKS

    def points(self, grade: int | None) -> str:
        """The grade out of the maximum, which two decimals hold exactly. `EX` is excused."""
        if grade is None:
            return "EX"
        return f"{grade * self.maximum / FULL_MARKS:.2f}".rstrip("0").rstrip(".")


def heading(column: str, language: Language) -> str:
    return say(f"gradebooks.column.{column}", language)


def describe(result: Result, language: Language) -> dict[str, Value]:
    """A pupil's row, by column."""
    first, second, third = result.round_scores
    contact = result.submission.contact
    return {
        "name": result.submission.id,
        "email": contact.email,
        "id_number": contact.id_number or contact.lms_id,
        "verdict": say(f"gradebooks.verdict.{result.finding.verdict}", language),
        "round_1": first,
        "round_2": second,
        "round_3": third,
        "empty_cells": result.empty_cells,
        "total": result.total,
        "rank": result.rank,
        "rules_part": result.parts.rules,
        "sums_part": result.parts.sums,
        "play_part": result.parts.play,
        "grade": result.grade,
        "band": result.band_text(language),
        "override": override_note(result, language),
        "to_check": " ".join(points_to_check(result, language)),
        "feedback": result.feedback_text(language),
    }


def override_note(result: Result, language: Language) -> str:
    """Tells the teacher that the grade is her own, and what it replaces."""
    override, computed = result.submission.override, result.computed_grade
    if not override.decides:
        return ""
    key = "excused" if override.excused else "given" if computed is None else "changed"
    return say(f"gradebooks.override.{key}", language, computed=computed)


def points_to_check(result: Result, language: Language) -> list[str]:
    """Each reason to look, broken rule, slip of numbering and wrong sum, in a sentence."""
    points = [
        reason.message.say(language) for reason in result.finding.review if result.needs_review
    ]
    for fault in result.finding.violations:
        cause, turn = explain(fault, language), fault.turn_number
        points.append(
            say("gradebooks.check.turn", language, turn=turn, cause=cause) if turn else cause
        )
    points += (note.message.say(language) for note in result.finding.notes)
    for claim in result.claims:
        expected = claim.expected if claim.unverified is None else claim.unverified
        if expected not in (None, claim.claimed):
            key = "gradebooks.check.sum" if claim.unverified is None else "gradebooks.check.own_sum"
            item = heading(claim.item, language)
            points.append(say(key, language, item=item, claimed=claim.claimed, expected=expected))
    return list(dict.fromkeys(points))


def teacher_csv(graded: ClassResult, language: Language) -> bytes:
    """The byte order mark tells Excel that this is UTF-8."""
    columns, rows = _teacher_table(graded, language)
    headings = [heading(column, language) for column in columns]
    return codecs.BOM_UTF8 + write_csv([headings, *rows], _CSV_SEPARATORS[language]).encode()


def teacher_xlsx(graded: ClassResult, language: Language, saved_lesson: bytes = b"") -> bytes:
    """The `saved_lesson` goes in a hidden tab, from which the teacher's page can open it again."""

    def fill(workbook: "Workbook") -> None:
        _write_grades(graded, language, workbook)
        if text := b64encode(saved_lesson).decode():
            sheet = workbook.add_worksheet(SAVED_LESSON_TAB)
            sheet.hide()
            for row, first in enumerate(range(0, len(text), _CELL_LENGTH)):
                sheet.write_string(row, 0, text[first : first + _CELL_LENGTH])

    return write_xlsx(fill)


def _write_grades(graded: ClassResult, language: Language, workbook: "Workbook") -> None:
    columns, rows = _teacher_table(graded, language)
    sheet = workbook.add_worksheet(say("gradebooks.tab", language))
    wrapped = {"valign": "top", "text_wrap": True}
    plain, bold = workbook.add_format(wrapped), workbook.add_format(wrapped | {"bold": True})
    for index, column in enumerate(columns):
        sheet.set_column(index, index, _COLUMNS[column])
        put(sheet, 0, index, heading(column, language), bold)
        for number, row in enumerate(rows, 1):
            put(sheet, number, index, row[index], plain)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)


def _teacher_table(graded: ClassResult, language: Language) -> tuple[list[str], list[list[Value]]]:
    rows = [describe(result, language) for result in graded.results]
    unused = {column for column in _OPTIONAL if not any(row[column] for row in rows)}
    columns = [column for column in _COLUMNS if column not in unused]
    return columns, [[row[column] for column in columns] for row in rows]


def moodle_identifier(rows: Sequence[LmsRow]) -> str | None:
    """The identifier that the most rows have, which is the one to map in Moodle's import."""
    counts = {
        kind: sum(bool(getattr(row.contact, kind)) for row in rows)
        for kind in ("email", "username", "id_number")
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def moodle_csv(graded: ClassResult, language: Language, column: GradeColumn) -> bytes:
    """Moodle matches by whichever of the three identifiers the teacher picks.

    The feedback ends in the hand-in code, since it may replace the comment that keeps the game.
    """
    rows: list[Sequence[Value]] = [
        ("Name", "Email address", "Username", "ID number", column.title, "Feedback")
    ]
    for place, grade, contact in lms_rows(graded.results).rows:
        if grade is None:  # Moodle's import has no way to excuse a pupil
            continue
        result = graded.results[place]
        identifiers = (contact.email, contact.username, contact.id_number or contact.lms_id)
        feedback = f"{result.feedback_text(language)} {result.submission.handin}".strip()
        rows.append((result.submission.id, *identifiers, column.points(grade), feedback))
    return write_csv(rows).encode()


def canvas_csv(graded: ClassResult, language: Language, column: GradeColumn) -> bytes:
    """Canvas wants exactly these headers, in any language. Schools mostly log in by email."""
    title = _CANVAS_TOTAL.sub("\\1\N{NO-BREAK SPACE}", column.title)
    rows: list[Sequence[Value]] = [
        ("Student", "ID", "SIS User ID", "SIS Login ID", "Section", title),
        ("Points Possible", None, None, None, None, column.maximum),
    ]
    for place, grade, contact in lms_rows(graded.results).rows:
        name = graded.results[place].submission.id
        identifiers = (contact.lms_id, contact.id_number, contact.username or contact.email)
        rows.append((name, *identifiers, contact.section, column.points(grade)))
    return write_csv(rows).encode()

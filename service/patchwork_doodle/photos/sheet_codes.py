"""The text in a printed sheet's QR code: the lesson's code, then `.KEY` on a named sheet.

The teacher's browser makes the key from the pupil's id on her list. It tells nobody else anything.
"""

import re
from typing import NamedTuple

from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.links import Assignment, decode_assignment

PUPIL_KEY = re.compile("[0-9A-Z]{1,7}")


class SheetCode(NamedTuple):
    assignment: Assignment | None = None
    pupil_key: str | None = None


def write_sheet_code(lesson_code: str, pupil_key: str | None) -> str:
    return f"{lesson_code}.{pupil_key}" if pupil_key else lesson_code


def read_sheet_code(text: str | None) -> SheetCode:
    """A QR code that is missing, or is not ours, says nothing."""
    if not text:
        return SheetCode()
    code, _, key = text.rpartition(".")
    is_named = code and PUPIL_KEY.fullmatch(key)
    try:
        return SheetCode(decode_assignment(code if is_named else text), key if is_named else None)
    except CodeError:
        return SheetCode()

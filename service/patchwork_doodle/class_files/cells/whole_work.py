"""A pupil's whole work in one cell: a grid, a sheet, a paint log or a hand-in code."""

import re
from functools import partial

from patchwork_doodle.assignments.handins import looks_like_handin
from patchwork_doodle.class_files.cells.codes import find_code, has_another_code, has_code
from patchwork_doodle.class_files.cells.grids import read_grid
from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.cells.patch_labels import is_usual_label, looks_like_quilt
from patchwork_doodle.class_files.cells.symbols import SQUARES, read_symbol
from patchwork_doodle.class_files.errors import UnreadableWorkError, phrase
from patchwork_doodle.class_files.pupils import HandInCode
from patchwork_doodle.class_files.text_cleanup import quote, without_joiners
from patchwork_doodle.grading.submissions import LastGrid, Sheet
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE, Cell
from patchwork_doodle.schemas.paint_logs import read_paint_log

_LONGEST_GRID = 4000
_SHORTEST_GRID = 5 * SIDE  # one with rows missing is still meant as a grid
_LOG_TOKEN = r"([0-9]{2}[A-Z]|CLEAR)"
_LOG_START = re.compile(rf"{_LOG_TOKEN}(\+|\s+{_LOG_TOKEN}\b)", re.IGNORECASE)
_GRID_LETTERS = re.compile(r"""[\s#.…0-9*xXsS/|,;\[\]"'_■□⬛⬜-]+""")
_GAPS = re.compile(r"""[\s/|,;\[\]"'_-]+""")
_ROW_BREAKS = (r"\]\s*,\s*\[", "/", r"[\r\n]+", r"\|", ";", r"\s+", ",")
_PLAIN_ROW = re.compile(rf"[.#xX01]{{{SIDE}}}")


def looks_like_work(text: str) -> bool:
    text = without_markup(text)
    if _LOG_START.match(text) or looks_like_handin(text):
        return True
    if not _SHORTEST_GRID <= len(text) <= _LONGEST_GRID:
        return False
    if not _GRID_LETTERS.fullmatch(text):
        return _is_labelled_sheet(_split_rows(text))
    has_rows = max(text.count("/"), text.count("\n")) == SIDE - 1
    return has_rows or (len(_GAPS.sub("", text)) >= _SHORTEST_GRID and len(set(text)) > 1)


def _is_labelled_sheet(rows: list[list[str]]) -> bool:
    """Not if a name comes first on the same line, which makes a row or a square too many."""
    return len(rows) <= SIDE and len(rows[0]) == SIDE and looks_like_quilt(rows)


def _is_square(text: str) -> bool:
    return read_symbol(text) is not None or is_usual_label(text)


def read_work(text: str, place: Phrase) -> Sheet | LastGrid | HandInCode:
    text = without_joiners(without_markup(text))
    if has_code(text) and (found := find_code(text)):
        if has_another_code(found):
            raise UnreadableWorkError(place, "two_codes")
        return HandInCode(found.code, place)
    if re.match(_LOG_TOKEN + r"(\+|\s|$)", text, re.IGNORECASE):
        return _read_log(text, place)
    rows = _split_rows(text) if len(text) <= _LONGEST_GRID else []
    if len(rows) < 2 or (
        len(rows) != SIDE and not (_GRID_LETTERS.fullmatch(text) or looks_like_quilt(rows))
    ):
        raise UnreadableWorkError(place, "not_work", text=quote(text))
    if len(rows) != SIDE:
        raise UnreadableWorkError(place, "row_count", count=len(rows))
    for number, row in enumerate(rows, 1):
        if len(row) != SIDE:
            raise UnreadableWorkError(place, "row_length", row=number, count=len(row))
    squares = {(row, column): rows[row][column] for row, column in SQUARES}
    return read_grid(squares, {}, partial(_square_place, place))


def _square_place(place: Phrase, square: Cell) -> Phrase:
    return phrase("place.square", place=place, row=square[0] + 1, column=square[1] + 1)


def squares_in_line(text: str) -> list[str] | None:
    """The squares of a text that is one row of a grid."""
    squares = list(text) if _PLAIN_ROW.fullmatch(text) else text.split()
    is_row = len(squares) == SIDE and (
        _GRID_LETTERS.fullmatch(text) or all(map(_is_square, squares))
    )
    return squares if is_row else None


def _read_log(text: str, place: Phrase) -> LastGrid:
    tokens = re.findall(r"[^\s+]+", text)
    try:
        return read_paint_log("".join(f"{token.upper()}+" for token in tokens))
    except MalformedInputError as error:
        if not error.path:
            raise UnreadableWorkError(place, "long_log") from None
        index = error.path[0]
        raise UnreadableWorkError(
            place, "bad_log", number=index + 1, text=quote(tokens[index])
        ) from None


def _split_rows(text: str) -> list[list[str]]:
    """Split at the first separator that gives nine rows. Failing that, at the first one found."""
    text = re.sub("[\"']", "", text).replace("…", "...").strip("[]/| \r\n")
    splits = [rows for gap in _ROW_BREAKS if len(rows := re.split(gap, text)) > 1]
    if whole := [rows for rows in splits if len(rows) == SIDE]:
        return [_split_squares(row) for row in whole[0]]
    if len(squares := _split_squares(text)) == CELL_COUNT and "/" not in text:
        return [squares[first : first + SIDE] for first in range(0, CELL_COUNT, SIDE)]
    return [_split_squares(row) for row in splits[0]] if splits else [squares]


def _split_squares(row: str) -> list[str]:
    row = row.strip("[] \t\r\n")
    if len(parts := re.split("[,;\t|]", row)) > 2:
        return [part.strip() for part in parts]
    row = row.strip(",;")
    return words if len(words := row.split()) > 1 else list(row)

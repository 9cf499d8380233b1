"""A table of cells, whether it came from a workbook's tab or from a text file."""

import re
import unicodedata
from dataclasses import dataclass, field
from string import ascii_uppercase

from patchwork_doodle.class_files.pupils import phrase
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Cell

_LONGEST_QUOTE = 30
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


@dataclass(slots=True)
class Tab:
    """Cells count from 0. An edge goes by the cell below it, or by the cell to its right."""

    title: str = ""
    texts: dict[Cell, str] = field(default_factory=dict)
    filled: set[Cell] = field(default_factory=set)
    top_edges: set[Cell] = field(default_factory=set)
    left_edges: set[Cell] = field(default_factory=set)
    merges: dict[Cell, Cell] = field(default_factory=dict)
    """The last cell of each merged range, by its first."""
    row_numbers: list[int] = field(default_factory=list)
    """What a spreadsheet would call each row, if empty lines were left out."""

    def rows(self) -> dict[int, dict[int, str]]:
        """The texts by row and column, in reading order."""
        rows: dict[int, dict[int, str]] = {}
        for (row, column), text in sorted(self.texts.items()):
            rows.setdefault(row, {})[column] = text
        return rows

    def row_number(self, row: int) -> int:
        return self.row_numbers[row] if row < len(self.row_numbers) else row + 1

    def reference(self, cell: Cell) -> str:
        """Such as B4."""
        letters, number = "", cell[1] + 1
        while number:
            number, index = divmod(number - 1, len(ascii_uppercase))
            letters = ascii_uppercase[index] + letters
        return f"{letters}{self.row_number(cell[0])}"

    def place(self, cell: Cell) -> Phrase:
        key = "place.cell_of_tab" if self.title else "place.cell"
        return phrase(key, tab=self.title, cell=self.reference(cell))

    def row_place(self, row: int) -> Phrase:
        key = "place.row_of_tab" if self.title else "place.row"
        return phrase(key, tab=self.title, row=self.row_number(row))


def tidy(text: str) -> str:
    """Without what cannot be seen, and with accents composed. Line breaks stay."""
    text = _INVISIBLE.sub("", text).strip()
    # Composing takes quadratic time on a long run of accents, and only names need it.
    return unicodedata.normalize("NFC", text) if len(text) <= 2 * MAX_ID_LENGTH else text


def one_line(text: str) -> str:
    return " ".join(text.split())[:MAX_ID_LENGTH]


def quote(text: str) -> str:
    """Enough of a text to find it again."""
    line = one_line(text)
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"

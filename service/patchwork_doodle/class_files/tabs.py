"""A table of cells, whether it came from a workbook's tab or from a text file."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from patchwork_doodle.class_files.errors import phrase
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Cell


@dataclass(frozen=True, slots=True)
class Tab:
    """A reader fills it in, and nothing changes it afterwards. Cells count from 0.

    A border is kept as the top or left edge of a cell, so a bottom border is the top edge of the
    cell below.
    """

    title: str = ""
    texts: dict[Cell, str] = field(default_factory=dict)
    fills: dict[Cell, str] = field(default_factory=dict)
    """The colour of each cell that is filled with any but white, such as `#ff0000`."""
    words: dict[Cell, str] = field(default_factory=dict)
    """The words that were found to label a grid's squares. `texts` has a plain mark for each."""
    top_edges: set[Cell] = field(default_factory=set)
    left_edges: set[Cell] = field(default_factory=set)
    merges: dict[Cell, Cell] = field(default_factory=dict)
    """The last cell of each merged range, by its first."""
    row_numbers: list[int] = field(default_factory=list)
    """Each row's number in a spreadsheet, for a text file whose empty lines were skipped."""
    padded: dict[Cell, str] = field(default_factory=dict)
    """Whole numbers as they are shown, where that is with zeros first."""
    is_hidden: bool = False
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    separator: str = ""
    """What stands between the cells of a text file."""
    is_pasted: bool = False
    """Pasted text has lines, and no cells that the teacher could look up."""

    def rows(self) -> dict[int, dict[int, str]]:
        """The texts by row and column, in reading order."""
        rows: dict[int, dict[int, str]] = {}
        for (row, column), text in sorted(self.texts.items()):
            rows.setdefault(row, {})[column] = text
        return rows

    def shown(self, cell: Cell) -> str:
        return self.padded.get(cell) or self.texts[cell]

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
        if self.is_pasted:
            return self.row_place(cell[0])
        key = "place.cell_of_tab" if self.title else "place.cell"
        return phrase(key, tab=self.title, cell=self.reference(cell))

    def row_place(self, row: int) -> Phrase:
        if self.is_pasted:
            return phrase("place.line", line=self.row_number(row))
        key = "place.row_of_tab" if self.title else "place.row"
        return phrase(key, tab=self.title, row=self.row_number(row))

"""Labels with their values: `Total | 12` in two cells, or `Total: 12` in one."""

import re
from collections.abc import Iterator, Set
from itertools import count, islice, takewhile
from typing import NamedTuple

from patchwork_doodle.class_files.cells.field_labels import (
    LIST_KINDS,
    TERM_KINDS,
    Label,
    fold,
    read_label,
)
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.schemas.text_lists import MAX_CARDS

_LABEL_AND_VALUE = re.compile(r"([^:=\n]{1,60})[:=]\s*(\S.*)", re.DOTALL)
_ALSO_VALUES = {"mode": ("team", "squadra", "class", "classe"), "actions": ("cut", "taglio")}
_MERGED_WIDTH = 4  # a label may be merged over so many columns, or spill over them


class Caption(NamedTuple):
    label: Label
    cell: Cell
    values: dict[Cell, str]
    """The text of each cell that holds a value. For `Total: 12`, the label's own cell and "12"."""


def read_captions(tab: Tab, skipped: Set[Cell]) -> list[Caption]:
    """The captions outside the `skipped` cells, in reading order."""
    texts = {cell: text for cell, text in sorted(tab.texts.items()) if cell not in skipped}
    labels: dict[Cell, Label] = {}
    joined: dict[Cell, str] = {}  # the values that share a cell with their label
    for cell, text in texts.items():
        if _are_bands(cell, text, labels) and (cell[0], cell[1] - 1) not in joined:
            continue
        both = _LABEL_AND_VALUE.fullmatch(text)
        if both and (label := read_label(both[1])):
            labels[cell], joined[cell] = label, both[2]
        elif (label := read_label(text)) and not _is_a_rules_value(cell, text, labels):
            labels[cell] = label
    finder = _ValueFinder(texts, labels, skipped)
    captions = []
    taken: set[Cell] = set()
    for cell, label in labels.items():
        if cell not in taken:
            cells = (cell, *finder.more(cell)) if cell in joined else finder.values(cell)
            values = {at: joined.get(at, texts[at]) for at in cells}
            captions.append(Caption(label, cell, values))
            taken.update(values)
    return captions


def _are_bands(cell: Cell, text: str, labels_before: dict[Cell, Label]) -> bool:
    """`Total=12` is a label with its value, but in `Bands | Total=12` it is a band."""
    return "=" in text and labels_before.get((cell[0], cell[1] - 1)) == Label("bands")


def _is_a_rules_value(cell: Cell, text: str, labels_before: dict[Cell, Label]) -> bool:
    """`Team` is a label, but not in `Mode | team`."""
    last = next(reversed(labels_before), None)
    if last is None or last[0] != cell[0]:
        return False
    return fold(text) in _ALSO_VALUES.get(labels_before[last].kind, ())


class _ValueFinder(NamedTuple):
    texts: dict[Cell, str]
    labels: dict[Cell, Label]
    skipped: Set[Cell]

    def values(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells with the label's value: to its right, or else below it."""
        kind, (row, column) = self.labels[cell].kind, cell
        if kind in LIST_KINDS:
            return self.more(cell) or tuple(self._run((row + 1, column), (1, 0), MAX_CARDS + 1))
        for at in islice(self._rightwards(cell), _MERGED_WIDTH):
            if at in self.texts and (at[1] == column + 1 or self._may_be_apart(kind, at)):
                if kind == "name" and not self._is_symbol(at):
                    return (at, *self._words_after(at))
                return (at,)
        below = (row + 1, column)
        is_in_row_of_labels = (row, column - 1) in self.labels or (row, column + 1) in self.labels
        if self._is_value(below) and (
            self._is_in_row_of_values(below) if is_in_row_of_labels else self._is_word(below)
        ):
            return (below,) if is_in_row_of_labels or kind == "name" or kind in TERM_KINDS else ()
        return ()

    def more(self, cell: Cell) -> tuple[Cell, ...]:
        """The items of a list that go on to the right."""
        if self.labels[cell].kind not in LIST_KINDS:
            return ()
        nearby = islice(self._rightwards(cell), _MERGED_WIDTH + 2 * MAX_CARDS)
        return tuple(at for at in nearby if at in self.texts)

    def _rightwards(self, cell: Cell) -> Iterator[Cell]:
        cells = ((cell[0], column) for column in count(cell[1] + 1))
        return takewhile(lambda at: at not in self.labels and at not in self.skipped, cells)

    def _run(self, first: Cell, step: Cell, most: int) -> Iterator[Cell]:
        cells = ((first[0] + step[0] * index, first[1] + step[1] * index) for index in range(most))
        return takewhile(self._is_value, cells)

    def _words_after(self, cell: Cell) -> Iterator[Cell]:
        """A surname and a first name may have a cell each."""
        return takewhile(self._is_word, self._run((cell[0], cell[1] + 1), (0, 1), 1))

    def _may_be_apart(self, kind: str, cell: Cell) -> bool:
        """Whether a value may follow a gap. Without frames, a number there may be a grid's."""
        return self._is_word(cell) or (kind != "name" and bool(self.skipped))

    def _is_in_row_of_values(self, cell: Cell) -> bool:
        """Whether every text near it in its row has a label above. A grid's row would not."""
        row, column = cell
        nearby = ((row, at) for at in range(column - 8, column + 9))
        return all((row - 1, at[1]) in self.labels for at in nearby if at in self.texts)

    def _is_value(self, cell: Cell) -> bool:
        return cell in self.texts and cell not in self.labels

    def _is_symbol(self, cell: Cell) -> bool:
        return read_symbol(self.texts[cell]) is not None

    def _is_word(self, cell: Cell) -> bool:
        return not self._is_symbol(cell)

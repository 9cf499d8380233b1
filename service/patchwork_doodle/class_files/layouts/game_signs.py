"""Tells a game, even a mistyped one, from a table of marks or of any other numbers."""

import re

from patchwork_doodle.class_files.cells.symbols import WHITE, read_symbol
from patchwork_doodle.class_files.layouts.blocks import Block
from patchwork_doodle.class_files.layouts.tables import PupilTable
from patchwork_doodle.rules.grid import SIDE

_MARK = re.compile(r"-|[0-9.,/% +-]{1,8}")
_FEWEST_PATCH_CELLS = 4


def has_attempted_work(table: PupilTable) -> bool:
    """Whether a column headed as work holds anything but marks."""
    cells = (cell for row in table.body for _, cell in table.cells(row, "work"))
    return not all(_MARK.fullmatch(table.tab.texts[cell]) for cell in cells)


def looks_like_a_grid(block: Block) -> bool:
    """Whether it is framed, spans nine rows and columns, or is mostly made of patches."""
    if block.frames:
        return True
    rows, columns = ({cell[axis] for cell in block.symbols} for axis in (0, 1))
    if len(rows) == len(columns) == SIDE:
        return True
    tab = block.tab
    labels = {
        cell: tab.fills.get(cell) or tab.words.get(cell) or tab.texts[cell]
        for cell in block.symbols
        if cell in tab.fills or read_symbol(tab.texts[cell]) != WHITE
    }
    in_patches = {
        cell
        for (row, column), label in labels.items()
        for beside in ((row + 1, column), (row, column + 1))
        if labels.get(beside) == label
        for cell in ((row, column), beside)
    }
    is_flat = len(rows) < 2 or len(columns) < 2
    return not is_flat and len(in_patches) >= max(_FEWEST_PATCH_CELLS, len(labels) * 3 // 4)

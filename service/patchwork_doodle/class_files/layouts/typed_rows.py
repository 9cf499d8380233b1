"""Grids that are typed as nine lines of text, with a whole row in one cell."""

from dataclasses import replace

from patchwork_doodle.class_files.cells.patch_labels import count_matches, looks_like_quilt
from patchwork_doodle.class_files.cells.whole_work import squares_in_line
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import SIDE, Cell


def with_lines_spread(tab: Tab) -> Tab:
    """Each such row becomes nine cells."""
    lines = {
        (row, column): text
        for row, texts in tab.rows().items()
        for column, text in texts.items()
        if len(texts) == 1
    }
    rows = {cell: squares for cell, text in lines.items() if (squares := squares_in_line(text))}
    spread = {
        (row, column + step): square
        for (row, column), squares in (_rows_of_quilts(lines) | rows).items()
        for step, square in enumerate(squares)
    }
    return replace(tab, texts=tab.texts | spread)


def _rows_of_quilts(lines: dict[Cell, str]) -> dict[Cell, list[str]]:
    """The runs of nine lines, such as `rrb..ggyy`, that make patches.

    A name such as `Annabella` has nine letters too. Of ten lines, the nine that match best win.
    """
    split = {cell: text.split() if " " in text else text for cell, text in lines.items()}
    rows = {cell: list(squares) for cell, squares in split.items() if len(squares) == SIDE}
    runs = ([(row + step, column) for step in range(SIDE)] for row, column in rows)
    quilts = [run for run in runs if all(cell in rows for cell in run)]
    quilts.sort(key=lambda run: -count_matches([rows[cell] for cell in run]))
    found: dict[Cell, list[str]] = {}
    for run in quilts:
        if found.keys().isdisjoint(run) and looks_like_quilt([rows[cell] for cell in run]):
            found |= {cell: rows[cell] for cell in run}
    return found

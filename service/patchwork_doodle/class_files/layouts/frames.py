"""Grids whose position is drawn: by borders, or by numbers or letters along the top."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from string import ascii_uppercase

from patchwork_doodle.class_files.cells.field_labels import read_label
from patchwork_doodle.class_files.cells.symbols import SQUARES, read_symbol
from patchwork_doodle.class_files.layouts.word_squares import with_words_as_squares
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import SIDE, Cell

_AXES = ([str(number + 1) for number in range(SIDE)], list(ascii_uppercase[:SIDE]))
_MAX_OUTLINES = 10_000  # with more, the whole tab is ruled, and borders locate no grid


def cells_in(corner: Cell) -> list[Cell]:
    return [(corner[0] + row, corner[1] + column) for row, column in SQUARES]


def find_frames(tab: Tab) -> tuple[list[Cell], Tab]:
    """The top left cell of each frame, and the tab with only squares in and round its grids.

    The numbers along the grids' sides are removed, and the words in squares become plain marks.
    """
    starts, tab = _find_axes(tab)
    tab = with_words_as_squares(tab)
    numbered = {(row + 1, column) for row, column in starts}
    numbered -= {corner for corner in numbered if _has_names_beside(corner, tab)}
    return sorted(numbered | _bordered(tab)), tab


def _bordered(tab: Tab) -> set[Cell]:
    outlines = set(islice(_outlines(tab), _MAX_OUTLINES + 1))
    if len(outlines) > _MAX_OUTLINES:
        return set()
    # A ruled table that is larger than a grid has outlines that overlap. One of them counts if it
    # alone has no words inside.
    crowded = {corner for corner in outlines if _has_neighbour(corner, outlines)}
    words = (
        {cell for cell, text in tab.texts.items() if read_symbol(text) is None} if crowded else ()
    )
    free = {corner for corner in crowded if not any(cell in words for cell in cells_in(corner))}
    only = {corner for corner in free if not _has_neighbour(corner, free)}
    return (outlines - crowded) | {corner for corner in only if not _has_names_beside(corner, tab)}


def _has_names_beside(corner: Cell, tab: Tab) -> bool:
    """Whether most of its rows follow a name of their own, as in a table of marks."""
    beside = {tab.texts.get((corner[0] + step, corner[1] - 1), "") for step in range(SIDE)}
    return 2 * sum(text[-1:].isalpha() and len(text) > 1 for text in beside) > SIDE


def _find_axes(tab: Tab) -> tuple[list[Cell], Tab]:
    """Where each axis that runs across begins, and a copy of the tab without any axis."""
    texts, fills = dict(tab.texts), dict(tab.fills)
    across = []
    starts = [cell for cell, text in tab.texts.items() if text in ("1", "A", "a")]
    for row, column in starts:
        for down, right in ((0, 1), (1, 0)):
            line = [(row + down * step, column + right * step) for step in range(SIDE)]
            if line[1] in texts and _is_axis(texts, line, (row - down, column - right)):
                for cell in line:
                    del texts[cell]
                    fills.pop(cell, None)
                across += [line[0]] * right
    return across, replace(tab, texts=texts, fills=fills)


def _is_axis(texts: dict[Cell, str], line: list[Cell], before: Cell) -> bool:
    label = read_label(texts.get(before, ""))
    is_cards = label is not None and label.kind == "cards"
    return not is_cards and [texts.get(cell, "").upper() for cell in line] in _AXES


def _outlines(tab: Tab) -> Iterator[Cell]:
    across, down = tab.top_edges, tab.left_edges
    for row, column in across & down:
        if all(
            (row + SIDE, column + step) in across
            and (row + step, column + SIDE) in down
            and (row, column + step) in across
            and (row + step, column) in down
            for step in range(SIDE)
        ):
            yield row, column


def _has_neighbour(corner: Cell, corners: set[Cell]) -> bool:
    row, column = corner
    beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    return not corners.isdisjoint(beside)

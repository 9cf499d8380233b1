"""Finds where the grid lies in each block, and reads the block as a pupil."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from patchwork_doodle.class_files.cells.field_labels import SUM_KINDS
from patchwork_doodle.class_files.cells.grids import read_grid
from patchwork_doodle.class_files.cells.sums import is_no_answer, read_sums
from patchwork_doodle.class_files.cells.symbols import SQUARES
from patchwork_doodle.class_files.cells.terms import read_term
from patchwork_doodle.class_files.errors import UnreadableWorkError
from patchwork_doodle.class_files.layouts.blocks import Block, is_named
from patchwork_doodle.class_files.layouts.frames import cells_in
from patchwork_doodle.class_files.layouts.identities import identify
from patchwork_doodle.class_files.pupils import PupilEntry
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.grading.submissions import LastGrid, RoundGrids, Sheet, Work
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import SIDE, Cell
from patchwork_doodle.rules.options import ROUND_COUNT


def read_blocks(blocks: Sequence[Block]) -> Iterator[PupilEntry]:
    """The pupils of the blocks.

    A grid with a white edge and no frame could lie in several places.
    A teacher lays every grid out in the same way, so those that span all nine rows or columns show
    how far from its name a grid starts. `usual_offsets` holds those distances, down and across.
    """
    named = [block for block in blocks if block.anchor and block.symbols and not block.frames]
    usual_offsets = tuple(
        {
            span[0] - _origin(block)[axis]
            for block in named
            if len(span := _span(block, axis)) == SIDE
        }
        for axis in (0, 1)
    )
    for block in blocks:
        yield from _read_block(block, usual_offsets)


def _read_block(block: Block, usual_offsets: Sequence[set[int]]) -> Iterator[PupilEntry]:
    tab = block.tab
    facts = [
        (label.kind, " ".join(tab.padded.get(cell, text) for cell, text in values.items()))
        for label, _, values in block.captions
    ]
    name, contact = identify([*facts, ("name", block.name or tab.title * is_named(tab))])
    boxes = [
        (caption.label, text, tab.place(cell))
        for caption in block.captions
        if caption.label.kind in SUM_KINDS
        for cell, text in caption.values.items()
    ]
    first = min(block.frames or block.symbols, default=block.anchor or (0, 0))
    shown = name or f"{tab.title}!{tab.reference(first)}".lstrip("!")
    try:
        works = _read_grids(block, usual_offsets)
        claimed, last_turn = read_sums(boxes), _last_turn(block)
        if not works and (name or boxes):  # an unused tab of the blank workbook is nobody's
            raise UnreadableWorkError(tab.place(first), "blank")
    except UnreadableWorkError as error:
        yield PupilEntry(shown, error.work, contact=contact)
    else:
        for work in works:
            yield PupilEntry(shown, work, claimed, contact, last_turn=last_turn)


def _last_turn(block: Block) -> int | None:
    for label, _, values in block.captions:
        if label.kind == "last_turn" and not all(map(is_no_answer, values.values())):
            last_turn: int = read_term(label.kind, values, block.tab.place)
            return last_turn
    return None


def _read_grids(block: Block, usual_offsets: Sequence[set[int]]) -> list[Work]:
    """Three unnumbered grids are the round ends, and so are two, if one grows out of the other.

    Otherwise each is handed in by itself.
    """
    _check_margins(block)
    windows = [cells_in(corner) for corner in block.frames] or _windows(block, usual_offsets)
    tab = block.tab
    used = [cells for cells in windows if any(at in tab.texts or at in tab.fills for at in cells)]
    works = [_read_window(tab, cells) for cells in used]
    grids = tuple(work.grid for work in works if _is_unnumbered(work))
    is_growing = len(grids) == len(works) == 2 and not grids[0] & ~grids[1]
    if is_growing or len(grids) == len(works) == ROUND_COUNT:
        return [RoundGrids(grids)]
    if len(windows) == 2 and not block.frames:
        # Without borders, the second could be the grid of a pupil whose name was left out.
        raise _too_large(block, 0)
    return list(works)


def _is_unnumbered(work: Sheet | LastGrid) -> bool:
    if isinstance(work, LastGrid):
        return True
    return bool(work.labels) and not any(label.isdigit() for label, _ in work.labels)


def _square_place(tab: Tab, cells: list[Cell], square: Cell) -> Phrase:
    return tab.place(cells[SQUARES.index(square)])


def _check_margins(block: Block) -> None:
    """Reports a few marks just outside a frame. Nine or more are taken for decoration."""
    symbols = set(block.symbols)
    for top, left in block.frames:
        ring = product(range(top - 1, top + SIDE + 1), range(left - 1, left + SIDE + 1))
        if 0 < len(slipped := symbols.intersection(ring)) < SIDE:
            raise UnreadableWorkError(block.tab.place(min(slipped)), "outside_frame")


def _windows(block: Block, usual_offsets: Sequence[set[int]]) -> list[list[Cell]]:
    if not block.symbols:
        return []
    rows = sorted({row for row, _ in block.symbols})
    if len(rows) not in range(SIDE, ROUND_COUNT * SIDE + 1, SIDE):  # else gaps are only spacing
        top = _first_line(block, 0, usual_offsets[0])
        rows = list(range(top, top + SIDE))
    left = _first_line(block, 1, usual_offsets[1])
    return [
        list(product(rows[first : first + SIDE], range(left, left + SIDE)))
        for first in range(0, len(rows), SIDE)
    ]


def _first_line(block: Block, axis: int, usual_offsets: set[int]) -> int:
    """The grid's top row (axis 0) or left column (axis 1)."""
    span, (place, last) = _span(block, axis), _extent(block)
    if len(span) > SIDE:
        raise _too_large(block, axis)
    lowest = max(span[-1] - SIDE + 1, 0 if axis else min(block.first_row, span[0]))
    highest = span[0] if axis or block.end_row is None else min(span[0], block.end_row - SIDE)
    possible = set(range(lowest, highest + 1))
    if not possible:
        raise UnreadableWorkError(place, "too_short", last=last)
    if len(possible) > 1 and block.anchor:
        origin = _origin(block)[axis]
        possible = possible & {origin + offset for offset in usual_offsets} or possible & {origin}
    if len(possible) != 1:
        raise UnreadableWorkError(place, "adrift", last=last)
    return possible.pop()


def _extent(block: Block) -> tuple[Phrase, str]:
    """Where the block's symbols begin and end."""
    first, last = ((_span(block, 0)[end], _span(block, 1)[end]) for end in (0, -1))
    return block.tab.place(first), block.tab.reference(last)


def _too_large(block: Block, axis: int) -> UnreadableWorkError:
    place, last = _extent(block)
    cause = "too_wide" if axis else "too_tall"
    return UnreadableWorkError(place, cause, last=last, count=len(_span(block, axis)))


def _origin(block: Block) -> Cell:
    """Right under the name, or right after it if the grid starts in the name's own row."""
    row, column = block.anchor or (0, 0)
    if block.first_row > row:
        return block.first_row, column
    values = [
        cell for caption in block.captions if caption.cell[0] == row for cell in caption.values
    ]
    return row, max([column, *(at for _, at in values[:1])]) + 1


def _span(block: Block, axis: int) -> range:
    lines = [cell[axis] for cell in block.symbols]
    return range(min(lines), max(lines) + 1)


def _read_window(tab: Tab, cells: list[Cell]) -> Sheet | LastGrid:
    shown = {cell: cell for cell in cells}
    for first in cells:
        if last := tab.merges.get(first):  # merged cells all show the first one's content
            merged = product(range(first[0], last[0] + 1), range(first[1], last[1] + 1))
            shown |= dict.fromkeys(merged, first)
    sources = {square: shown[cell] for square, cell in zip(SQUARES, cells, strict=True)}
    return read_grid(
        {square: tab.words.get(at) or tab.texts.get(at, "") for square, at in sources.items()},
        {square: tab.fills[at] for square, at in sources.items() if at in tab.fills},
        partial(_square_place, tab, cells),
    )

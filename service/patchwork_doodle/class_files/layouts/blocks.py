"""Splits a tab that has a cell for each square of a grid into a block for each pupil."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from patchwork_doodle.class_files.cells.field_labels import fold, is_footer
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.cells.titles import sounds_like_a_title
from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.layouts.captions import Caption, read_captions
from patchwork_doodle.class_files.layouts.frames import cells_in, find_frames
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.layouts.stated_terms import StatedTerms
from patchwork_doodle.class_files.layouts.typed_rows import with_lines_spread
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import CELL_COUNT, SIDE, Cell

_UNNAMED_TAB = re.compile(r"((sheet|foglio|tabella|table|pupil|alunno) ?)?[0-9 ]*")
_NOTES_TAB = re.compile(
    r"notes?|info|read ?me|leggimi|instructions|istruzioni|legenda?|summary|riepilogo|rules|regole"
    r"|cards|carte|game|partita|setup|settings|impostazioni"
)
_GRID_TITLE = re.compile(r"\b(round|manche) ?[123]|(st|nd|rd|o|°) (round|manche)\b", re.IGNORECASE)
_LONGEST_NAME = 5  # in words; a longer text is a remark


@dataclass
class Block:
    """One pupil's part of a tab. `anchor` is the cell of the name, if that is above or beside."""

    tab: Tab
    anchor: Cell | None = None
    name: str = ""
    captions: list[Caption] = field(default_factory=list)
    frames: list[Cell] = field(default_factory=list)
    symbols: list[Cell] = field(default_factory=list)
    """The cells outside every frame that look like squares of a grid."""
    first_row: int = 0
    """The first row that a grid could take, below the name and any other headings."""
    end_row: int | None = None
    """The row of the next name."""

    @property
    def has_grid(self) -> bool:
        return bool(self.frames or self.symbols)


def is_named(tab: Tab) -> bool:
    return not _UNNAMED_TAB.fullmatch(tab.title.casefold())


def is_for_notes(tab: Tab) -> bool:
    return bool(_NOTES_TAB.fullmatch(fold(tab.title)))


def find_blocks(
    tab: Tab, stated_terms: StatedTerms, quota: Quota, leftovers: Leftovers
) -> list[Block]:
    frames, tab = find_frames(_without_footer(with_lines_spread(tab)))
    quota.spend("grids", len(frames))
    framed = {cell for corner in frames for cell in cells_in(corner)}
    captions = read_captions(tab, framed)
    blocks = _blocks(tab, frames, framed, captions, leftovers)
    # Under a pupil's name, a last turn is that pupil's. Any other term is the class's.
    owned = {caption.cell for block in blocks for caption in block.captions}
    stated_terms.add(
        tab, [each for each in captions if each.label.kind != "last_turn" or each.cell not in owned]
    )
    return blocks


def _blocks(
    tab: Tab, frames: list[Cell], framed: set[Cell], captions: list[Caption], leftovers: Leftovers
) -> list[Block]:
    labelled = {cell for caption in captions for cell in (caption.cell, *caption.values)}
    loose = {cell: tab.texts[cell] for cell in sorted(tab.texts.keys() - framed - labelled)}
    words = {cell: text for cell, text in loose.items() if read_symbol(text) is None}
    symbols = _symbols(tab, loose.keys() - words.keys(), {*words, *labelled}, framed)
    names = [caption for caption in captions if caption.label.kind == "name"]
    fewest_symbols = CELL_COUNT // 3 if is_for_notes(tab) else SIDE
    is_framed = frames and (tab.top_edges or not is_for_notes(tab))
    if not (is_framed or names or len(symbols) >= fewest_symbols):
        return []
    if not frames and _is_table_of_marks(words, symbols):
        return []
    named = {caption.cell: "" for caption in names}
    bare = _bare_names(words, symbols)
    if named:
        bare = _unlabelled_names(_split_by_names(tab, named | bare, frames, symbols, []), named)
    blocks = _split_by_names(tab, named | bare, frames, symbols, captions)
    _require_names_above(blocks)
    _find_first_rows(blocks, {row for row, _ in (*words, *labelled)}, symbols)
    return blocks if names else _named_by_tab_or_text(tab, blocks, leftovers)


def _is_table_of_marks(words: dict[Cell, str], symbols: list[Cell]) -> bool:
    """Whether most rows of symbols have their own name. A grid's nine rows share one name."""
    last_columns = dict(symbols)
    names: dict[int, str] = {}
    for (row, column), text in words.items():
        if column < last_columns.get(row, 0):
            names[row] = names.get(row, "") + text
    return 2 * len(set(names.values())) > max(len(last_columns), 2)


def _require_names_above(blocks: list[Block]) -> None:
    """Refuses names below their grids, which would give each pupil the next one's work."""
    if len(blocks) > 2 and not blocks[0].anchor and blocks[1].has_grid and not blocks[-1].has_grid:
        first = blocks[0]
        place = first.tab.place(min(first.frames or first.symbols))
        raise refusal("no_pupils.names_below", place=place)


def _find_first_rows(blocks: list[Block], rows_with_words: set[int], symbols: list[Cell]) -> None:
    """Set each `first_row`. If one name is beside its grid and not above, all are taken to be."""
    symbol_rows = {row for row, _ in symbols}
    margin = min((column for _, column in symbols), default=0)
    anchors = [block.anchor for block in blocks if block.anchor]
    are_beside = any(row in symbol_rows and column < margin for row, column in anchors)
    headings = set() if are_beside else rows_with_words - symbol_rows
    below: dict[int, int] = {}
    for row in sorted(headings, reverse=True):
        below[row] = below.get(row + 1, row + 1)
    for block in blocks:
        row = block.anchor[0] if block.anchor else 0
        block.first_row = below.get(row, row)


def _without_footer(tab: Tab) -> Tab:
    """Drops a last row that adds up the columns, which would pass for a pupil's total."""
    for row, texts in list(tab.rows().items())[-1:]:
        first, *rest = texts.values()
        if is_footer(first) and len(rest) > 2 and all(text[-1].isdigit() for text in rest):
            return replace(tab, texts={at: text for at, text in tab.texts.items() if at[0] != row})
    return tab


def _symbols(tab: Tab, written: set[Cell], words: set[Cell], framed: set[Cell]) -> list[Cell]:
    """The cells that look like squares: not a coloured heading, nor the 3 of `Year | 3`."""
    per_row = Counter(row for row, _ in written)
    lone = {(row, at) for row, at in written if per_row[row] == 1 and (row, at - 1) in words}
    return sorted((written - lone) | _painted(tab, words, framed))


def _painted(tab: Tab, words: set[Cell], framed: set[Cell]) -> set[Cell]:
    """The cells with only a fill, except those that colour a heading's row.

    A filled name or label may also be in a row of a grid. Then its patches go on above or below.
    """
    fills = tab.fills
    headings = {(row, fills[row, column]) for row, column in words & fills.keys()}
    blank = fills.keys() - framed - tab.texts.keys()
    painted = {(row, column) for row, column in blank if (row, fills[row, column]) not in headings}
    grid_rows = {
        row
        for row, column in painted
        if fills[row, column] in (fills.get((row - 1, column)), fills.get((row + 1, column)))
    }
    heading_rows = {row for row, _ in headings} - grid_rows
    return {cell for cell in painted if cell[0] not in heading_rows}


def _bare_names(words: dict[Cell, str], symbols: list[Cell]) -> dict[Cell, str]:
    """The names that have no label: those on a row without squares, or left of every grid."""
    symbol_rows = {row for row, _ in symbols}
    margin = min((column for _, column in symbols), default=0)
    names: dict[Cell, str] = {}
    for (row, column), text in words.items():
        is_repeat = words.get((row - 1, column)) == text
        if (row in symbol_rows and column >= margin) or is_repeat or _GRID_TITLE.search(text):
            continue
        last = next(reversed(names), None)
        if not last or last[0] != row or column - last[1] >= SIDE:
            names[row, column] = text
        elif column == last[1] + 1:
            names[last] += f" {text}"
    return names


def _unlabelled_names(trial: list[Block], named: dict[Cell, str]) -> dict[Cell, str]:
    """On a tab with `Name` labels, the other texts that are names too.

    A text is one if a grid follows it, and the pupil before it still keeps a whole grid.
    """
    return {
        block.anchor: block.name
        for before, block in pairwise(trial)
        if block.anchor and block.anchor not in named and block.has_grid and _has_whole_grid(before)
    }


def _has_whole_grid(block: Block) -> bool:
    return block.has_grid and (block.end_row or 0) - (block.anchor or (0, 0))[0] >= SIDE


def _split_by_names(
    tab: Tab,
    names: dict[Cell, str],
    frames: list[Cell],
    symbols: list[Cell],
    captions: list[Caption],
) -> list[Block]:
    """Gives each frame, square and caption to the nearest name above it and to its left."""
    blocks = [Block(tab, cell, name) for cell, name in sorted(names.items())]
    by_row: dict[int, dict[int, Block]] = {}
    for block in blocks:
        if block.anchor:
            by_row.setdefault(block.anchor[0], {})[block.anchor[1]] = block
    rows = sorted(by_row)
    columns = {row: sorted(by_row[row]) for row in rows}
    nameless = Block(tab, end_row=rows[0] if rows else None)
    for row, next_row in pairwise(rows):
        for block in by_row[row].values():
            block.end_row = next_row

    def owner(row: int, column: int) -> Block:
        if not (above := bisect_right(rows, row)):
            return blocks[0] if len(blocks) == 1 and len(frames) == 1 else nameless
        name_row = rows[above - 1]
        index = max(bisect_right(columns[name_row], column) - 1, 0)
        return by_row[name_row][columns[name_row][index]]

    for row, column in frames:
        owner(row, column + SIDE - 1).frames.append((row, column))
    for cell in symbols:
        owner(*cell).symbols.append(cell)
    for caption in captions:
        owner(*caption.cell).captions.append(caption)
    return [nameless, *blocks] if nameless.has_grid else blocks


def _named_by_tab_or_text(tab: Tab, blocks: list[Block], leftovers: Leftovers) -> list[Block]:
    """Picks the pupils' blocks on a tab that has no `Name` labels.

    A lone grid may take its tab's name. Otherwise a text is a name only if a grid, or room for one,
    follows it. One that reads like a name and has neither is reported.
    """
    with_grids = [block for block in blocks if block.has_grid]
    if len(with_grids) == 1 and (is_named(tab) or not with_grids[0].anchor):
        only = with_grids[0]
        only.captions = [caption for block in blocks for caption in block.captions] or only.captions
        only.end_row = None
        if not fold(only.name).startswith(fold(tab.title)):
            only.anchor, only.name = None, ""
        return with_grids
    pupils = []
    for block in blocks:
        if block.has_grid or _is_absent(block):
            pupils.append(block)
        elif (
            block.anchor and _reads_like_a_name(block.name) and not sounds_like_a_title(block.name)
        ):
            leftovers.rows[block.anchor[0]] = {block.anchor[1]: block.name}
    return pupils


def _is_absent(block: Block) -> bool:
    if block.end_row is not None:
        return block.end_row - block.first_row >= SIDE
    return _reads_like_a_name(block.name)


def _reads_like_a_name(text: str) -> bool:
    return len(text.split()) <= _LONGEST_NAME and not re.search("[0-9:#]", text)

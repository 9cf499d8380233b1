"""The cells of a tab that each hold a pupil's whole work."""

from collections import Counter

from patchwork_doodle.class_files.cells.codes import find_code, has_code
from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.cells.titles import sounds_like_a_header
from patchwork_doodle.class_files.cells.whole_work import looks_like_work
from patchwork_doodle.class_files.layouts.headers import Row, opening_kind
from patchwork_doodle.class_files.layouts.word_squares import find_word_squares
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import SIDE, Cell

_MOST_NUMBERS = 6  # five sums and a place in the register
_SHORTEST_WORK = len("11R+")


def find_works(tab: Tab, rows: dict[int, Row]) -> tuple[set[Cell], set[Cell]]:
    """The cells that hold work, and those that seem to hold a code.

    Other things can pass for a code that is mistyped or among words, so those count only in the
    columns of the plainer work or, if there is none, in the column that has most of them.
    """
    # Shapes can look like a grid.
    cards = {row for row, texts in rows.items() if opening_kind(texts) == "cards"}
    texts = {
        cell: without_markup(text)
        for cell, text in tab.texts.items()
        if len(text) >= _SHORTEST_WORK and cell[0] not in cards
    }
    works = {cell for cell, text in texts.items() if looks_like_work(text)}
    codes = {cell for cell, text in texts.items() if has_code(text)}
    if codes and (first := min(codes)) not in works and _is_example(rows[first[0]], first[1]):
        codes.remove(first)
    if works or not codes:
        columns = {column for _, column in works}
    elif has_squares(tab, rows) and not any(_is_whole(texts[at]) for at in sorted(codes)[:SIDE]):
        columns = set()
    else:
        columns = {Counter(column for _, column in sorted(codes)).most_common(1)[0][0]}
    return works | {cell for cell in codes if cell[1] in columns}, codes


def _is_whole(text: str) -> bool:
    found = find_code(text)
    return found is not None and found.is_whole


def _is_example(texts: Row, column: int) -> bool:
    """Whether the cell is a form's question that shows what a code looks like."""
    others = (text for at, text in texts.items() if at != column)
    return any(map(sounds_like_a_header, others)) and not _is_whole(without_markup(texts[column]))


def has_squares(tab: Tab, rows: dict[int, Row]) -> bool:
    """Whether a row has more symbols than a pupil has sums, or fills or words make patches."""
    counts = (sum(bool(read_symbol(text)) for text in texts.values()) for texts in rows.values())
    has_colours = len(tab.fills.keys() - tab.texts.keys()) > SIDE
    return max(counts) > _MOST_NUMBERS or has_colours or bool(find_word_squares(tab))

"""A list in which only a space separates each name from its grid, sheet or paint log."""

import re
from dataclasses import replace
from itertools import dropwhile, islice

from patchwork_doodle.class_files.cells.codes import has_code
from patchwork_doodle.class_files.cells.field_labels import TERM_KINDS
from patchwork_doodle.class_files.cells.senders import sender
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.cells.whole_work import looks_like_work, squares_in_line
from patchwork_doodle.class_files.layouts.headers import Row, opening_kind
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.grading.submissions import MAX_ID_LENGTH
from patchwork_doodle.rules.grid import SIDE, Cell

_MOST_WORDS = 10  # before the work
_GRID_WORD = re.compile(r"\b(grid|sheet|griglia|scheda)\b", re.IGNORECASE)
_CLASS_OR_STROKE = re.compile(r"[0-9]{2}[A-Za-z]\s")  # 11B may end a name, or begin a paint log
_WORD = re.compile(r"\S+")
_UNSPACED_ROW = re.compile(rf"[.#xX01…■□⬛⬜]{{{SIDE}}}")


def with_names_apart(tab: Tab) -> Tab:
    """Each such line as two cells, if the text is only a list and every line of it is clear."""
    rows = tab.rows() if tab.separator else {}
    if not all(map(_belongs_in_a_list, rows.values())):
        return tab
    parted: dict[Cell, str] = {}
    for row, texts in rows.items():
        if texts.keys() != {0} or not (start := _start_of_work(line := texts[0])):
            continue
        before, work = line[:start], line[start:]
        if opening_kind({0: before}) in TERM_KINDS:  # shapes can look like a grid
            continue
        name = next(filter(None, sender(before)), "")
        if not name or _GRID_WORD.search(name) or _CLASS_OR_STROKE.match(work):
            return tab
        parted |= {(row, 0): name, (row, 1): work}
    return replace(tab, texts=tab.texts | parted, is_pasted=True) if parted else tab


def _belongs_in_a_list(texts: Row) -> bool:
    first = texts.get(0, "")
    is_work = squares_in_line(first) or looks_like_work(first) or has_code(first)
    return max(texts) < 2 and not is_work


def _start_of_work(line: str) -> int | None:
    """Where the name ends and the work begins.

    A word that could be a square goes to the work, unless the work has no spaces in its rows. So
    a row with a square too many is reported, and never made to fit by lengthening the name.
    """
    after_markup = max(line.rfind("<"), line.rfind("&")) + 1  # it is costly to strip for each word
    words = _WORD.finditer(line, after_markup, MAX_ID_LENGTH)
    starts = [word.start() for word in islice(words, 1, _MOST_WORDS)]
    starts = list(dropwhile(lambda at: not looks_like_work(line[at:]), starts))
    for at in starts:
        if _UNSPACED_ROW.match(line, at):
            return at
        if read_symbol(line[at:].split(maxsplit=1)[0].rstrip(".")) is None:
            break
    return starts[0] if starts else None

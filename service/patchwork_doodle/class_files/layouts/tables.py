"""Whether a tab has a row a pupil, and what each of its columns holds."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from patchwork_doodle.class_files.cells.labels import (
    SUM_KINDS,
    TERM_KINDS,
    Label,
    fold,
    read_header,
    read_label,
)
from patchwork_doodle.class_files.cells.one_cell import looks_like_work
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.errors import refusal
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import SIDE, Cell

Row = dict[int, str]

_MOST_NUMBERS = 6  # five sums and a place in the register
_MAX_TITLE_ROWS = 50
_MAX_COLUMNS = 200  # those further right are ignored, like any unknown column
_RESPONSE_TIMES = ("start time", "ora di inizio")  # Microsoft Forms, whose ID counts responses


@dataclass(frozen=True)
class Table:
    tab: Tab
    header: int
    columns: dict[int, Label]
    body: dict[int, Row]

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {column: rank for rank, column in enumerate(self.columns)}

    def cells(self, row: int, *kinds: str) -> list[tuple[Label, Cell]]:
        """A row's cells of those kinds, in the order of `columns`."""
        used = [
            at for at in self.body[row] if at in self.columns and self.columns[at].kind in kinds
        ]
        return [(self.columns[at], (row, at)) for at in sorted(used, key=self._ranks.__getitem__)]


def find_table(tab: Tab) -> Table | None:
    """None unless some cell holds a whole piece of work, or a header announces such cells."""
    rows = tab.rows()
    works = {
        (row, column)
        for row, texts in rows.items()
        for column, text in texts.items()
        if looks_like_work(text) and opening_kind(texts) != "cards"  # shapes can look like a grid
    }
    first_work = min(works)[0] if works else max(rows, default=0) + 1
    above = [row for row in rows if row < first_work][:_MAX_TITLE_ROWS]
    used = set(rows.get(first_work, ()))
    headers = {row: _read_headers(rows[row]) for row in above if _may_head(rows[row], used)}
    if not works:
        headers = {row: found for row, found in headers.items() if _heads_pupils(found, rows, row)}
        if not headers or _has_squares(tab, rows):
            return None
    header = max(
        headers, key=lambda row: (_count_about_pupils(headers[row]), len(rows[row])), default=-1
    )
    body = {row: texts for row, texts in rows.items() if row > header}
    if header < 0:
        body = {
            row: texts for row, texts in body.items() if row >= first_work or not _is_title(texts)
        }
    columns = headers.get(header, {})
    columns |= _work_columns(body, works, columns, rows.get(header, {}))
    return Table(tab, header, columns | _name_column(tab, body, columns, header), body)


def _read_headers(row: Row) -> dict[int, Label]:
    """Exact labels come first, so that they prevail over questions that merely hold a keyword."""
    texts = dict(list(row.items())[:_MAX_COLUMNS])
    found = {column: label for column, text in texts.items() if (label := read_label(text))}
    if any(fold(text) in _RESPONSE_TIMES for text in texts.values()):
        found = {column: label for column, label in found.items() if label.kind != "lms_id"}
    return found | {
        column: label
        for column, text in texts.items()
        if not read_label(text) and (label := read_header(text))
    }


def _count_about_pupils(headers: dict[int, Label]) -> int:
    return sum(label.kind not in (*TERM_KINDS, "other") for label in headers.values())


def _heads_pupils(headers: dict[int, Label], rows: dict[int, Row], header: int) -> bool:
    """Whether the row heads a list of pupils: it has names, and either work or sums below it."""
    columns = {label.kind: column for column, label in headers.items()}
    if "name" not in columns:
        return False
    names = [rows.get(header + step, {}).get(columns["name"], "") for step in (1, 2)]
    is_register = all(read_symbol(name) is None and not read_label(name) for name in names)
    return "work" in columns or (is_register and not columns.keys().isdisjoint(SUM_KINDS))


def _has_squares(tab: Tab, rows: dict[int, Row]) -> bool:
    """Whether there are more symbols in a row than a pupil has sums, or colours without text."""
    counts = (sum(bool(read_symbol(text)) for text in texts.values()) for texts in rows.values())
    return max(counts) > _MOST_NUMBERS or len(tab.filled - tab.texts.keys()) > SIDE


def _is_title(texts: Row) -> bool:
    """For a row above a list with no header. A lone text with no digit may be an absent pupil."""
    has_figure = any(map(str.isdigit, next(iter(texts.values()))))
    return (len(texts) == 1 and has_figure) or opening_kind(texts) in TERM_KINDS


def _may_head(texts: Row, columns: set[int]) -> bool:
    """Whether the row could be the header, and is no title, stated term or unreadable pupil.

    `columns` are those that the first pupil's row uses.
    """
    if not columns:
        return True
    if len(texts) == 1:
        return columns == texts.keys() and opening_kind(texts) is None
    headers = _read_headers(texts)
    return _count_about_pupils(headers) > 1 or (
        bool(headers) and opening_kind(texts) not in TERM_KINDS
    )


def _work_columns(
    body: dict[int, Row], works: set[Cell], columns: dict[int, Label], header: Row
) -> dict[int, Label]:
    """What a column holds tells more than its header: `Round 1` may head grids or scores."""
    counts = Counter(column for texts in body.values() for column in texts)
    found = {}
    for column, count in sorted(Counter(column for _, column in works).items())[:_MAX_COLUMNS]:
        label = columns.get(column)
        if label is None or (label.kind not in TERM_KINDS and 2 * count >= counts[column]):
            numbered = label or read_header(f"grid {header.get(column, '')}")
            found[column] = Label("work", numbered.round_number if numbered else None)
    return found


def _name_column(
    tab: Tab, body: dict[int, Row], columns: dict[int, Label], header: int
) -> dict[int, Label]:
    """Without a header for names, they can only be in the one column that is left."""
    others = sorted({column for texts in body.values() for column in texts} - set(columns))
    if header < 0 and len(others) > 1:
        raise refusal("no_pupils.no_header", place=tab.row_place(min(body)))
    is_named = any(label.kind in ("name", "surname") for label in columns.values())
    return {others[0]: Label("name")} if len(others) == 1 and not is_named else {}


def opening_kind(texts: Row) -> str | None:
    label = read_label(next(iter(texts.values())).partition(":")[0])
    return label.kind if label else None

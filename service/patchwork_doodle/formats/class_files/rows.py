"""The layout with a row a pupil, as a form exports it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from patchwork_doodle.formats.class_files.captions import Caption, read_captions
from patchwork_doodle.formats.class_files.contents import (
    HandInCode,
    Pupil,
    UnreadableWorkError,
    refusal,
)
from patchwork_doodle.formats.class_files.labels import (
    SUM_KINDS,
    TERM_KINDS,
    Label,
    fold,
    is_footer,
    read_header,
    read_label,
)
from patchwork_doodle.formats.class_files.marks import read_mark, read_sums
from patchwork_doodle.formats.class_files.one_cell import looks_like_work, read_work
from patchwork_doodle.formats.class_files.people import identify
from patchwork_doodle.formats.class_files.statements import Statements, read_term
from patchwork_doodle.formats.class_files.tabs import Tab
from patchwork_doodle.formats.terms import Terms
from patchwork_doodle.grading.submissions import LastGrid, RoundGrids, Sheet, Work
from patchwork_doodle.rules.grid import SIDE, Cell
from patchwork_doodle.rules.options import ROUND_COUNT

Row = dict[int, str]

_ROUNDS = range(1, ROUND_COUNT + 1)
_MOST_NUMBERS = 6  # five sums and a place in the register
_MAX_TITLE_ROWS = 50
_MAX_COLUMNS = 200  # that are read; what is further right is ignored like any unknown column
_RESPONSE_TIMES = ("start time", "ora di inizio")  # Microsoft Forms, whose ID counts responses


@dataclass(frozen=True)
class Table:
    tab: Tab
    header: int
    columns: dict[int, Label]
    body: dict[int, Row]

    def cells(self, row: int, *kinds: str) -> list[tuple[Label, Cell]]:
        return [
            (label, (row, column))
            for column, label in self.columns.items()
            if label.kind in kinds and column in self.body[row]
        ]


def find_table(tab: Tab) -> Table | None:
    """None unless some cell holds a whole piece of work, or a header announces such cells."""
    rows = tab.rows()
    works = {
        (row, column)
        for row, texts in rows.items()
        for column, text in texts.items()
        if looks_like_work(text) and _opening_kind(texts) != "cards"  # which may be shapes
    }
    first_work = min(works)[0] if works else None
    above = [row for row in rows if first_work is None or row < first_work][:_MAX_TITLE_ROWS]
    used = set(rows[min(works)[0]]) if works else set()
    headers = {row: _read_headers(rows[row]) for row in above if _may_head(rows[row], used)}
    if not works:
        headers = {row: found for row, found in headers.items() if _heads_pupils(found, rows, row)}
        if not headers or _has_squares(tab, rows):
            return None
    header = max(headers, key=lambda row: (_telling(headers[row]), len(rows[row])), default=-1)
    body = {row: texts for row, texts in rows.items() if row > header}
    if header < 0:
        body = {
            row: texts
            for row, texts in body.items()
            if row >= (first_work or 0) or not _is_title(texts)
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


def _telling(headers: dict[int, Label]) -> int:
    """How many of the labels are about a pupil."""
    return sum(label.kind not in (*TERM_KINDS, "other") for label in headers.values())


def _heads_pupils(headers: dict[int, Label], rows: dict[int, Row], header: int) -> bool:
    """It names a column for work, or else the next two rows are each a pupil's sums."""
    columns = {label.kind: column for column, label in headers.items()}
    if "name" not in columns:
        return False
    names = [rows.get(header + step, {}).get(columns["name"], "") for step in (1, 2)]
    is_register = all(read_mark(name) is None and not read_label(name) for name in names)
    return "work" in columns or (is_register and not columns.keys().isdisjoint(SUM_KINDS))


def _has_squares(tab: Tab, rows: dict[int, Row]) -> bool:
    """Whether there are more marks in a row than a pupil has sums, or colours without text."""
    counts = (sum(bool(read_mark(text)) for text in texts.values()) for texts in rows.values())
    return max(counts) > _MOST_NUMBERS or len(tab.filled - tab.texts.keys()) > SIDE


def _is_title(texts: Row) -> bool:
    return len(texts) == 1 or _opening_kind(texts) in TERM_KINDS


def _may_head(texts: Row, columns: set[int]) -> bool:
    """Not a title over a wider table, nor a statement. `columns` are the first pupil's."""
    if not columns:
        return True
    if len(texts) == 1:
        return columns == texts.keys() and _opening_kind(texts) is None
    return not _is_title(texts) or _telling(_read_headers(texts)) > 1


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


def read_table(table: Table, statements: Statements) -> Iterator[Pupil]:
    tab = table.tab
    with_work = {row for row in table.body if table.cells(row, "work")}
    notes = {row for row, texts in table.body.items() if _is_note(texts, row in with_work)}
    in_table = {cell for cell in tab.texts if cell[0] in table.body and cell[0] not in notes}
    in_table |= {cell for cell in tab.texts if cell[0] == table.header}
    header = [tab.texts.get((table.header, column)) for column in table.columns]
    rows = [
        row
        for row, texts in table.body.items()
        if row not in notes and [texts.get(column) for column in table.columns] != header
    ]
    statements.add(tab, read_captions(tab, in_table))
    own_kinds = _state_shared_terms(table, rows, statements)
    for row in rows:
        name, contact = identify(
            (label.kind, table.body[row].get(column, "")) for column, label in table.columns.items()
        )
        if row in with_work or (fold(name) and not is_footer(name)):
            pupil = Pupil(name or f"#{tab.row_number(row)}", Sheet(), contact=contact)
            yield _with_work(pupil, table, row, own_kinds)


def _opening_kind(texts: Row) -> str | None:
    label = read_label(next(iter(texts.values())).partition(":")[0])
    return label.kind if label else None


def _is_note(texts: Row, has_work: bool) -> bool:
    """A row that states a term, or a remark that is marked as one."""
    if (kind := _opening_kind(texts)) in TERM_KINDS:
        return kind == "cards" or not any(map(looks_like_work, texts.values()))
    return not has_work and next(iter(texts.values())).startswith("# ")


def _state_shared_terms(table: Table, rows: list[int], statements: Statements) -> list[str]:
    """A column with one value, or with a card a row, is the class's. Returns the other kinds."""
    own = []
    for column, label in table.columns.items():
        if label.kind not in TERM_KINDS:
            continue
        cells = tuple((row, column) for row in rows if column in table.body[row])
        texts = [table.tab.texts[cell] for cell in cells]
        if len(set(texts)) == 1:
            statements.add(table.tab, [Caption(label, cells[0], cells[:1])])
        elif label.kind in ("cards", "rolls") and all(map(str.isalnum, texts)):
            statements.add(table.tab, [Caption(label, (table.header, column), cells)])
        else:
            own.append(label.kind)
    return own


def _with_work(pupil: Pupil, table: Table, row: int, own_kinds: list[str]) -> Pupil:
    stated: dict[str, list[Cell]] = {}
    for label, cell in table.cells(row, *own_kinds):
        stated.setdefault(label.kind, []).append(cell)
    try:
        work = _read_row_work(table, row)
        claimed = read_sums(table.tab, table.cells(row, *SUM_KINDS))
        own = {kind: read_term(kind, table.tab, cells) for kind, cells in stated.items()}
    except UnreadableWorkError as error:
        return replace(pupil, work=error.work)
    return replace(pupil, work=work, claimed=claimed, terms=Terms(**own) if own else None)


def _read_row_work(table: Table, row: int) -> Work | HandInCode:
    tab, given = table.tab, table.cells(row, "work")
    if not given:
        raise UnreadableWorkError(tab.row_place(row), "no_work")
    works = [read_work(tab.texts[cell], tab.place(cell)) for _, cell in given[: ROUND_COUNT + 1]]
    numbers = [label.round_number or ROUND_COUNT for label, _ in given]
    if len(works) == 1 and (numbers == [ROUND_COUNT] or not isinstance(works[0], LastGrid)):
        return works[0]
    grids = {
        number: work.grid if isinstance(work, LastGrid) else work.grid_after()
        for number, work in zip(numbers if table.header >= 0 else _ROUNDS, works, strict=False)
        if not isinstance(work, HandInCode)
    }
    if len(grids) < len(given):
        raise UnreadableWorkError(tab.place(given[-1][1]), "two_works")
    if missing := set(_ROUNDS) - set(grids):
        raise UnreadableWorkError(tab.row_place(row), "missing_round", round=min(missing))
    return RoundGrids(tuple(grids[number] for number in _ROUNDS))

"""Whether a tab has a row a pupil, and what each of its columns holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from patchwork_doodle.class_files.cells.codes import find_code, has_code
from patchwork_doodle.class_files.cells.labels import (
    SUM_KINDS,
    TERM_KINDS,
    Label,
    read_header,
    read_label,
)
from patchwork_doodle.class_files.cells.markup import without_markup
from patchwork_doodle.class_files.cells.one_cell import looks_like_work
from patchwork_doodle.class_files.cells.phrases import is_excuse, is_heading, is_question
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.errors import notice, refusal
from patchwork_doodle.class_files.layouts.columns import name_columns, with_work_columns
from patchwork_doodle.class_files.layouts.headers import (
    TOOLS_OWN,
    Row,
    questions_asked,
    quiz_scores,
    read_headers,
)
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.texts import quote
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.rules.grid import SIDE, Cell

_MOST_NUMBERS = 6  # five sums and a place in the register
_MAX_TITLE_ROWS = 50
_SHORTEST_WORK = len("11R+")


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


class CodeList:
    """Stands for a tab that has hand-in codes and no header."""


def find_table(tab: Tab, notices: list[Notice]) -> Table | CodeList | None:
    """None unless some cell holds a whole piece of work, or a header announces such cells."""
    rows = tab.rows()
    works, codes = _find_works(tab, rows)
    first_work = min(works)[0] if works else max(rows, default=0) + 1
    header = _find_header(tab, rows, works, first_work)
    if not works and header < 0:
        return None
    if works and works <= codes and _is_list(rows.get(header, {}), codes, rows):
        return CodeList()
    body = {row: texts for row, texts in rows.items() if row > header}
    if header < 0:
        body = _without_titles(tab, body, first_work, notices)
    texts = rows.get(header, {})
    columns = read_headers(texts)
    asked = questions_asked(texts, rows.get(first_work, {}))
    columns |= read_headers(asked)
    for column in quiz_scores(texts | asked, columns, body.values()):
        columns[column] = TOOLS_OWN
        notices.append(notice("quiz_score.plain", header=quote(texts[column])))
    columns = with_work_columns(columns, texts | asked, body, works)
    if header < 0 and len({column for row in body.values() for column in row} - set(columns)) > 1:
        raise refusal("no_pupils.no_header", place=tab.row_place(min(body)))
    if names := name_columns(columns, body):
        columns[names[0]] = Label("name")
    if len(names) > 1:
        notices.append(notice("names_guessed.plain", place=tab.place((header, names[0]))))
    if len(texts) == 2 and not any(map(_sounds_like_a_header, texts.values())):
        notices.append(skipped_heading(tab, header, list(texts.values())))
    return Table(tab, header, columns, body)


def skipped_heading(tab: Tab, row: int, cells: Sequence[str]) -> Notice:
    return notice("line_skipped.plain", place=tab.row_place(row), text=quote(" ".join(cells)))


def _find_works(tab: Tab, rows: dict[int, Row]) -> tuple[set[Cell], set[Cell]]:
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
    elif _has_squares(tab, rows) and not any(_is_whole(texts[at]) for at in sorted(codes)[:SIDE]):
        columns = set()
    else:
        columns = {Counter(column for _, column in sorted(codes)).most_common(1)[0][0]}
    return works | {cell for cell in codes if cell[1] in columns}, codes


def _is_whole(text: str) -> bool:
    found = find_code(text)
    return found is not None and found.is_whole


def _is_example(texts: Row, column: int) -> bool:
    """A form's question may show what a code looks like."""
    others = (text for at, text in texts.items() if at != column)
    return any(map(_sounds_like_a_header, others)) and not _is_whole(without_markup(texts[column]))


def _is_list(header: Row, codes: set[Cell], rows: dict[int, Row]) -> bool:
    """Under a short header too, if the lines below do not keep to its columns."""
    if len(header) != 2:
        return len(header) < 2
    is_strewn = len({column for _, column in codes}) > 1
    return is_strewn or all(rows[row].keys() == {min(header)} for row, _ in codes)


def _find_header(tab: Tab, rows: dict[int, Row], works: set[Cell], first_work: int) -> int:
    """The header's row, or -1."""
    first = rows.get(first_work, {})
    work_column = min(works)[1] if works else -1
    headers: dict[int, dict[int, Label]] = {}
    has_plain_header = False
    for row in [row for row in rows if row < first_work][:_MAX_TITLE_ROWS]:
        labels = [read_label(text) for text in rows[row].values()]
        # Below a header that says Name, a mere keyword is part of a pupil's name or excuse.
        if _may_head(rows[row], first, work_column) and (any(labels) or not has_plain_header):
            headers[row] = read_headers(rows[row])
            has_plain_header |= (
                Label("name") in labels
                and rows[row].keys() >= first.keys()
                and _is_all_headings(rows[row])
            )
    if not works:
        headers = {row: found for row, found in headers.items() if _heads_pupils(found, rows, row)}
        if headers and _has_squares(tab, rows):
            return -1
    return max(
        headers, key=lambda row: (_count_about_pupils(headers[row]), len(rows[row])), default=-1
    )


def _is_all_headings(texts: Row) -> bool:
    return all(map(_sounds_like_a_header, texts.values()))


def _sounds_like_a_header(text: str) -> bool:
    return is_heading(text) or is_question(text)


def _count_about_pupils(headers: dict[int, Label]) -> int:
    return sum(label.kind not in (*TERM_KINDS, "other", "tool") for label in headers.values())


def _heads_pupils(headers: dict[int, Label], rows: dict[int, Row], header: int) -> bool:
    """Whether the row heads a list of pupils: it has names, and either work or sums below it."""
    columns = {label.kind: column for column, label in headers.items()}
    if "name" not in columns:
        return False
    names = [rows.get(header + step, {}).get(columns["name"], "") for step in (1, 2)]
    is_register = all(read_symbol(name) is None and not read_label(name) for name in names)
    has_answers = any(is_heading(text) for at, text in rows[header].items() if at not in headers)
    has_sums = not columns.keys().isdisjoint(SUM_KINDS)
    return "work" in columns or (is_register and (has_answers or has_sums))


def _has_squares(tab: Tab, rows: dict[int, Row]) -> bool:
    """Whether there are more symbols in a row than a pupil has sums, or colours without text."""
    counts = (sum(bool(read_symbol(text)) for text in texts.values()) for texts in rows.values())
    return max(counts) > _MOST_NUMBERS or len(tab.filled - tab.texts.keys()) > SIDE


def _without_titles(
    tab: Tab, rows: dict[int, Row], first_work: int, notices: list[Notice]
) -> dict[int, Row]:
    titles = {row: texts for row, texts in rows.items() if row < first_work and _is_title(texts)}
    for row, texts in list(titles.items())[:_MAX_TITLE_ROWS]:
        if opening_kind(texts) not in TERM_KINDS and not _is_all_headings(texts):
            notices.append(skipped_heading(tab, row, list(texts.values())))
    return {row: texts for row, texts in rows.items() if row not in titles}


def _is_title(texts: Row) -> bool:
    """For a row above a list with no header. A lone text with no digit may be an absent pupil."""
    has_figure = any(map(str.isdigit, next(iter(texts.values()))))
    return (len(texts) == 1 and has_figure) or opening_kind(texts) in TERM_KINDS


def _may_head(texts: Row, first: Row, work_column: int) -> bool:
    """Whether the row could be the header, and is no title, stated term or unreadable pupil.

    `first` is the first row that has work.
    """
    if not first:
        return True
    if len(texts) == 1:
        return first.keys() == texts.keys() and opening_kind(texts) is None
    headers = read_headers(texts)
    if opening_kind(texts) in TERM_KINDS:
        is_over_the_work = min(texts) == work_column and Label("name") in headers.values()
        return _count_about_pupils(headers) > 1 or is_over_the_work
    over_the_work = texts.get(work_column, "")
    others = [text for column, text in texts.items() if column != work_column]
    if any(map(read_label, texts.values())) or any(map(_sounds_like_a_header, others)):
        return bool(headers) or work_column in texts
    if is_excuse(over_the_work) and len(texts) <= len(first) and not is_question(over_the_work):
        return len(headers) > 2
    # "Pupil One" has a keyword, but so has "Pupil Two" below it.
    telling = [label for at, label in headers.items() if label != read_header(first.get(at, ""))]
    return (
        is_heading(over_the_work)
        or any(label.kind not in SUM_KINDS for label in telling)
        or len(telling) > 1
    )


def opening_kind(texts: Row) -> str | None:
    label = read_label(next(iter(texts.values())).partition(":")[0])
    return label.kind if label else None

"""Decides whether a tab has a row for each pupil, and what each of its columns holds."""

from dataclasses import dataclass
from functools import cached_property

from patchwork_doodle.class_files.cells.field_labels import TERM_KINDS, Label
from patchwork_doodle.class_files.cells.titles import sounds_like_a_header, sounds_like_a_title
from patchwork_doodle.class_files.errors import notice, refusal
from patchwork_doodle.class_files.layouts.header_rows import find_header, is_remark
from patchwork_doodle.class_files.layouts.headers import (
    TOOLS_OWN,
    Row,
    opening_kind,
    questions_asked,
    quiz_scores,
    read_headers,
)
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.layouts.table_columns import name_columns, with_work_columns
from patchwork_doodle.class_files.layouts.work_cells import find_works
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import quote
from patchwork_doodle.rules.grid import Cell


@dataclass(frozen=True)
class PupilTable:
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


def find_table(tab: Tab, leftovers: Leftovers) -> PupilTable | CodeList | None:
    """None unless some cell holds a whole piece of work, or a header announces such cells."""
    rows = tab.rows()
    works, codes = find_works(tab, rows)
    leftovers.works |= works | codes
    first_work = min(works)[0] if works else max(rows, default=0) + 1
    header = find_header(tab, rows, works, first_work)
    if not works and header < 0:
        return None
    leftovers.rows |= rows
    if works and works <= codes and _is_list(rows.get(header, {}), codes, rows):
        return CodeList()
    body = {row: texts for row, texts in rows.items() if row > header}
    if header < 0:
        body = {row: each for row, each in body.items() if row >= first_work or not _is_title(each)}
    _account_for_header(rows, header, leftovers)
    texts = rows.get(header, {})
    columns = read_headers(texts)
    asked = questions_asked(texts, rows.get(first_work, {}))
    columns |= read_headers(asked)
    for column in quiz_scores(texts | asked, columns, body.values()):
        columns[column] = TOOLS_OWN
        leftovers.notices.append(notice("quiz_score.plain", header=quote(texts[column])))
    columns = with_work_columns(columns, texts | asked, body, works)
    if header < 0 and len({column for row in body.values() for column in row} - set(columns)) > 1:
        raise refusal("no_pupils.no_header", place=tab.row_place(min(body)))
    if names := name_columns(columns, body):
        columns[names[0]] = Label("name")
    if len(names) > 1:
        leftovers.notices.append(notice("names_guessed.plain", place=tab.place((header, names[0]))))
    return PupilTable(tab, header, columns, body)


def _is_list(header: Row, codes: set[Cell], rows: dict[int, Row]) -> bool:
    """Whether the codes are a plain list: with no header, or not in the columns of a short one."""
    if len(header) != 2:
        return len(header) < 2
    is_strewn = len({column for _, column in codes}) > 1
    return is_strewn or all(rows[row].keys() == {min(header)} for row, _ in codes)


def _is_title(texts: Row) -> bool:
    """Whether a row above a list with no header is a title, and not an absent pupil."""
    first, *rest = texts.values()
    is_title = not rest and (any(map(str.isdigit, first)) or sounds_like_a_title(first))
    return is_title or is_remark(texts) or opening_kind(texts) in TERM_KINDS


def _account_for_header(rows: dict[int, Row], header: int, leftovers: Leftovers) -> None:
    """Marks a clear header, and the titles above it, as used. A doubtful one may be a pupil."""
    texts = rows.get(header, {})
    plain = sum(map(sounds_like_a_header, texts.values()))
    if plain > 1 or len(read_headers(texts)) > 2:
        leftovers.use(header, *texts)
        for row in rows:
            if row < header:
                leftovers.use(row)

"""What a spreadsheet program adds to a workbook, and what it keeps out of sight."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from patchwork_doodle.class_files.cells.field_labels import fold
from patchwork_doodle.class_files.errors import notice
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.grading.notices import Notice, listed

_NUMBERS_SUMMARY = re.compile(r"export summary|(riepilogo|sommario) (dell |di )?esportazione")
_NUMBERS_TITLE = re.compile(
    r"(?:(?:Sheet|Foglio) [0-9]+ - )?(.+?)(?: - (?:Table|Tabella) [0-9-]+)?"
)
_NUMBERS_TABLE = re.compile(r"(Table|Tabella) [0-9-]+")


def without_numbers_extras(tabs: Sequence[Tab]) -> Sequence[Tab]:
    """Apple Numbers exports a summary tab, and names each table in its tab's title and in A1."""
    tables = [tab for tab in tabs if not _NUMBERS_SUMMARY.fullmatch(fold(tab.title))]
    if len(tables) == len(tabs):
        return tabs
    return [
        replace(
            tab,
            title=found[1] if (found := _NUMBERS_TITLE.fullmatch(tab.title)) else tab.title,
            texts={
                cell: text
                for cell, text in tab.texts.items()
                if cell[0] or not _NUMBERS_TABLE.fullmatch(text)
            },
        )
        for tab in tables
    ]


def hidden_things(tabs: Sequence[Tab]) -> Iterator[Notice]:
    """Notices of hidden tabs, rows and columns. They are read, so that a filter loses no pupil."""
    if titles := [tab.title for tab in tabs if tab.is_hidden and (tab.texts or tab.fills)]:
        yield notice("hidden_tabs.plain", count=len(titles), tabs=listed(titles))
    rows = [
        tab.row_place(row)
        for tab in tabs
        for row in _hidden({r for r, _ in tab.texts}, tab.hidden_rows)
    ]
    if rows:
        yield notice("hidden_rows.plain", count=len(rows), place=rows[0])
    columns = [
        (tab, column)
        for tab in tabs
        for column in _hidden({column for _, column in tab.texts}, tab.hidden_columns)
    ]
    if columns:
        tab, column = columns[0]
        place = tab.place(min(cell for cell in tab.texts if cell[1] == column))
        yield notice("hidden_columns.plain", count=len(columns), place=place)


def _hidden(used: set[int], runs: Sequence[range]) -> list[int]:
    runs = sorted(runs, key=lambda run: run.start)
    starts = [run.start for run in runs]
    return [line for line in sorted(used) if runs and line in runs[bisect_right(starts, line) - 1]]

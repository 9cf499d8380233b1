"""Finds a table's columns of work and of names, by their cells first and their headers next."""

import re
from collections import Counter

from patchwork_doodle.class_files.cells.codes import has_code
from patchwork_doodle.class_files.cells.field_labels import (
    CONTACT_KINDS,
    TERM_KINDS,
    Label,
    names_a_round,
    read_header,
)
from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.layouts.headers import MAX_COLUMNS, TOOLS_OWN, Row
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import ROUND_COUNT

_NAME = re.compile(r"[^\W\d_][^\d@/:?!<>]{0,60}[0-9]{0,3}")


def with_work_columns(
    columns: dict[int, Label], header: Row, body: dict[int, Row], works: set[Cell]
) -> dict[int, Label]:
    """Marks the columns whose cells hold work. A header such as `Round 1` cannot tell."""
    counts = Counter(column for texts in body.values() for column in texts)
    held = Counter(column for _, column in works if columns.get(column) != TOOLS_OWN)
    coded = {column for row, column in works if has_code(without_markup(body[row][column]))}
    found = [
        column
        for column in sorted(held)[:MAX_COLUMNS]
        if (label := columns.get(column)) is None
        or label.kind == "work"
        or (
            (label.kind not in TERM_KINDS or column in coded) and 2 * held[column] >= counts[column]
        )
    ] or [column for column, _ in held.most_common(1) if column in coded]
    if not found:
        return columns
    # A header may speak of the work, as in "Last modified (submission)", and yet hold none.
    kept = {at: label for at, label in columns.items() if label != Label("work") or at in found}
    numbered = {at: columns.get(at) or read_header(f"grid {header.get(at, '')}") for at in found}
    numbers = {at: label.round_number if label else None for at, label in numbered.items()}
    # The 1 of "Response 1" counts questions, unless there is a grid for each round.
    are_rounds = len(set(numbers.values())) == len(numbers) == ROUND_COUNT
    return kept | {
        at: Label("work", number if are_rounds or names_a_round(header.get(at, "")) else None)
        for at, number in numbers.items()
    }


def name_columns(columns: dict[int, Label], body: dict[int, Row]) -> list[int]:
    """Where no header announces the names, the columns that could hold them, likeliest first."""
    values: dict[int, list[str]] = {}
    for texts in body.values():
        for column, text in texts.items():
            values.setdefault(column, []).append(text)
    kinds = {column: columns[column].kind if column in columns else None for column in values}
    if {"name", "surname"} & set(kinds.values()):
        return []
    unknown = sorted(column for column, kind in kinds.items() if kind is None)
    if len(unknown) == 1 and not any(label.kind == "name" for label in columns.values()):
        is_time = all(text[0].isdigit() and ":" in text for text in values[unknown[0]])
        if not is_time:
            return unknown
    if likely := [column for column in unknown if _are_names(values[column])]:
        return likely
    is_identified = any(
        kind in CONTACT_KINDS and kind != "section" and (kind != "email" or "@" in values[at][0])
        for at, kind in kinds.items()
    )
    misleading = [at for at in sorted(kinds) if kinds[at] not in (None, "work", "tool")]
    return [] if is_identified else [at for at in misleading if _are_names(values[at], fewest=2)]


def _are_names(texts: list[str], fewest: int = 1) -> bool:
    names = {text for text in texts if _NAME.fullmatch(text)}
    return len(names) >= fewest and 2 * len(names) > len(texts)

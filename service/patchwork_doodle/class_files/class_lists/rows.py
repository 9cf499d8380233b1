"""The rows of a pasted class list, tidied and split so that each holds one pupil at most."""

import re
from collections import defaultdict
from collections.abc import Iterator

from patchwork_doodle.class_files.cells.field_labels import fold, read_label
from patchwork_doodle.class_files.class_lists.words import (
    GROUP,
    NAME_KINDS,
    NOT_A_NAME,
    is_caption,
    is_caption_row,
    is_words,
)
from patchwork_doodle.class_files.layouts.headers import Row
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.csv_text import read_delimited

_NEXT_RECIPIENT = re.compile(r"(?<=>) *[,;]")
_CHAT_STAMP = re.compile(
    r"^\u200e?(\[[0-9/.:, ]{8,22}\]|[0-9/]{6,10}, [0-9:]{4,5} -) [^:\n]{1,60}: ", re.MULTILINE
)
_WORD_BULLET = re.compile(r"^o\t", re.MULTILINE)
# Tick boxes, emoji, bullets in a symbol font, and lines to write on.
_ORNAMENT = re.compile(
    r"[\u2190-\u2bff\ue000-\uf8ff\U0001f000-\U0001faff][\u200d\ufe0f]*|…[….]*|\.{3,}|_{2,}(/[0-9]+)?"
)
_BULLET = re.compile(r"[-–•*·] *[^\W\d_]")
_NUMBER_BEFORE_WORD = re.compile(r"(?<!\S)([0-9]{1,2})[.)°]?\s{1,9}(?=[^\W\d_][^\s.])")
_FULL_STOP = re.compile(r"(?<=\w\w)[.!]\Z")
_MOST_GAPS = 2  # in a list's numbering, left by pupils who have gone
_BETWEEN_NAMES = re.compile(r" (?:e|ed|and|[-–]) ")


def read_rows(text: str, quota: Quota) -> list[Row]:
    """Raises `ClassFileError`."""
    text = _WORD_BULLET.sub("•\t", _CHAT_STAMP.sub("", _NEXT_RECIPIENT.sub("\n", text)))
    tab = read_delimited(text, quota, pasted=True)
    rows = [plain for row in tab.rows().values() if (plain := _without_ornaments(row))]
    rows = _split_numbered(list(_split_under_headings(rows)))
    body = [row for row in rows if not is_caption_row(row)]
    has_whole_names = all(" " in cell and is_words(cell) for row in body for cell in row.values())
    is_prose = len(body) <= 1 or (tab.separator == "," and has_whole_names)
    return [each for row in rows for each in _split_run(row, is_prose)]


def _without_ornaments(row: Row) -> Row:
    cells = {at: _ORNAMENT.sub(" ", cell).strip() for at, cell in row.items()}
    return {at: cell for at, cell in cells.items() if cell}


def _split_under_headings(rows: list[Row]) -> Iterator[Row]:
    """Splits tables that stand side by side, and columns that are headed `Girls` and `Boys`."""
    width = None
    for row in rows:
        width = _width_of_each_table(row) or width
        tables: dict[int, Row] = defaultdict(dict)
        for at, cell in row.items():
            place, column = divmod(at, width) if width else (0, at)
            tables[place][column] = cell
        yield from tables.values()


def _width_of_each_table(row: Row) -> int | None:
    """In columns, if the row heads several tables."""
    if len(row) > 1 and all(GROUP.fullmatch(fold(cell)) for cell in row.values()):
        return sorted(row)[1] - min(row)
    first_seen: dict[str, int] = {}
    for at, cell in row.items():
        label = read_label(cell)
        if label and label.kind in NAME_KINDS and first_seen.setdefault(cell, at) != at:
            return at - first_seen[cell]
    return None


def _split_numbered(rows: list[Row]) -> list[Row]:
    """Splits lines like `1. Ada 13. Bo`, if the numbers of all the lines together count upwards."""
    texts = ["\t".join(row.values()) for row in rows]
    found = [
        list(_NUMBER_BEFORE_WORD.finditer(text)) if _NUMBER_BEFORE_WORD.match(text) else []
        for text in texts
    ]
    numbers = [int(each[1]) for line in found for each in line]
    if len(set(numbers)) < len(numbers) or max(numbers, default=0) > len(numbers) + _MOST_GAPS:
        return rows
    split = []
    for row, text, line in zip(rows, texts, found, strict=True):
        starts = [each.start() for each in line]
        parts = [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]
        several = [dict(enumerate(part.strip().split("\t"))) for part in parts]
        split += several if len(several) > 1 else [row]
    return split


def _split_run(row: Row, is_prose: bool) -> list[Row]:
    """Splits `Ada Finch, Bo Gecko`, `Red team: Ada and Bo` or addresses, but not `Finch, Ada`."""
    cells = list(row.values())
    if all(map(_BULLET.match, cells)) or (is_prose and all("@" in cell for cell in cells)):
        return [{0: cell} for cell in cells]
    lead_in, _, first = cells[0].partition(":")
    has_lead_in = bool(first and GROUP.match(fold(lead_in)))
    if has_lead_in:
        cells[0] = first.strip()
    cells[-1] = _FULL_STOP.sub("", cells[-1])
    names = [name for cell in cells for name in _BETWEEN_NAMES.split(cell)]
    are_names = all(
        is_words(name) and not NOT_A_NAME.fullmatch(fold(name)) and not is_caption(name)
        for name in names
    )
    is_many = len(names) > 2 or all(" " in name for name in names)
    if are_names and (has_lead_in or (is_prose and is_many)):
        return [{0: name} for name in names]
    return [row]

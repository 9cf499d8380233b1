"""CSV and its kin, with whichever separator the file uses."""

import csv
import io
import re
from collections.abc import Iterator

from patchwork_doodle.class_files.errors import ClassFileError, refusal
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import tidy

_SEPARATORS = "\t;,|"  # the first wins a tie
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[;,\t]*(\r\n?|\n)', re.IGNORECASE)
_SAMPLE_LENGTH = 100_000


def read_delimited(text: str, quota: Quota, *, pasted: bool = False) -> Tab:
    quota.spend("lines", max(text.count("\n"), text.count("\r")))
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator(text)
    try:
        records = list(_records(text, separator))
    except ClassFileError:
        if not pasted:
            raise
        # In a message, a quotation mark is only punctuation.
        records = [line.split(separator) for line in re.split(r"\r\n?|\n", text)]
    # A spreadsheet saves a grid's white row as a line of separators. In such a file, a line with
    # nothing at all is only spacing, and is skipped.
    is_padded = any(len(record) > 1 and not record[-1] for record in records)
    tab = Tab(separator=separator, is_pasted=pasted)
    for number, record in enumerate(records, 1):
        if is_padded and len(record) < 2 and not "".join(record).strip():
            continue
        for column, value in enumerate(record):
            if value:
                quota.spend("cells")
                if shown := tidy(value):
                    tab.texts[len(tab.row_numbers), column] = shown
        tab.row_numbers.append(number)
    return tab


def _separator(text: str) -> str:
    lines = re.sub(r'"[^"]*"|&(nbsp|amp|#[0-9]+);', "", text[:_SAMPLE_LENGTH]).splitlines()
    return max(_SEPARATORS, key=lambda separator: sum(separator in line for line in lines))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 0
    try:
        for record in reader:
            if reader.line_num > first + 1:
                # A stray quote would swallow the pupils below it, and only strict mode objects.
                spanned = lines[first : reader.line_num]
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield record
            first = reader.line_num
    except csv.Error:
        raise refusal("damaged.quotes", line=first + 1) from None

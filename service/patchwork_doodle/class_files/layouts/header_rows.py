"""Which row heads a table, as against a title, a stated term or a pupil who has no work."""

from patchwork_doodle.class_files.cells.field_labels import (
    SUM_KINDS,
    TERM_KINDS,
    Label,
    read_header,
    read_label,
)
from patchwork_doodle.class_files.cells.symbols import read_symbol
from patchwork_doodle.class_files.cells.titles import (
    is_excuse,
    is_heading,
    is_question,
    sounds_like_a_header,
)
from patchwork_doodle.class_files.layouts.headers import Row, opening_kind, read_headers
from patchwork_doodle.class_files.layouts.work_cells import has_squares
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import Cell

_MAX_TITLE_ROWS = 50


def find_header(tab: Tab, rows: dict[int, Row], works: set[Cell], first_work: int) -> int:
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
        if headers and has_squares(tab, rows):
            return -1
    return max(
        headers, key=lambda row: (_count_about_pupils(headers[row]), len(rows[row])), default=-1
    )


def _is_all_headings(texts: Row) -> bool:
    return all(map(sounds_like_a_header, texts.values()))


def _count_about_pupils(headers: dict[int, Label]) -> int:
    return sum(label.kind not in (*TERM_KINDS, "other", "tool") for label in headers.values())


def _heads_pupils(headers: dict[int, Label], rows: dict[int, Row], header: int) -> bool:
    """Whether the row heads a list of pupils: it has names, and either work or sums below it."""
    columns = {label.kind: column for column, label in headers.items()}
    if "name" not in columns:
        return False
    names = [rows.get(header + step, {}).get(columns["name"], "") for step in (1, 2)]
    are_words = [read_symbol(name) is None and not read_label(name) for name in names if name]
    unknown = (text for at, text in rows[header].items() if at not in headers)
    has_answers = any(map(sounds_like_a_header, unknown))
    has_sums = len(are_words) == len(names) and not columns.keys().isdisjoint(SUM_KINDS)
    return "work" in columns or (all(are_words) and (has_answers or has_sums))


def _may_head(texts: Row, first: Row, work_column: int) -> bool:
    """Whether the row could be the header, and is no title, stated term or unreadable pupil.

    `first` is the first row that has work.
    """
    if not first:
        return True
    if is_remark(texts):
        return False
    if len(texts) == 1:
        return first.keys() == texts.keys() and opening_kind(texts) is None
    headers = read_headers(texts)
    if opening_kind(texts) in TERM_KINDS:
        is_over_the_work = min(texts) == work_column and Label("name") in headers.values()
        return _count_about_pupils(headers) > 1 or is_over_the_work
    over_the_work = texts.get(work_column, "")
    others = [text for column, text in texts.items() if column != work_column]
    if any(map(read_label, texts.values())) or any(map(sounds_like_a_header, others)):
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


def is_remark(texts: Row) -> bool:
    """A label that is of no use for grading, with its value, such as `Teacher | Owl`."""
    _, *values = texts.values()
    is_pair = len(values) == 1 and opening_kind(texts) in ("other", "section")
    return is_pair and not (sounds_like_a_header(values[0]) or read_header(values[0]))

"""Names and hand-in codes with no header, as they are pasted from messages.

A name may stand before its code, after it, or on a line of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from patchwork_doodle.class_files.cells.codes import FoundCode, find_code, has_code
from patchwork_doodle.class_files.cells.field_labels import fold, is_footer
from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.cells.senders import bare_name, is_chatter, sender
from patchwork_doodle.class_files.cells.titles import (
    is_excuse,
    is_heading,
    sounds_like_a_header,
    sounds_like_a_title,
)
from patchwork_doodle.class_files.errors import UnreadableWorkError, notice
from patchwork_doodle.class_files.layouts.captions import read_captions
from patchwork_doodle.class_files.layouts.header_rows import is_remark
from patchwork_doodle.class_files.layouts.headers import Row
from patchwork_doodle.class_files.layouts.identities import identify
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.layouts.stated_terms import StatedTerms
from patchwork_doodle.class_files.layouts.table_rows import is_note
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import quote

_WRAPPED_LINES = 2


@dataclass(frozen=True, slots=True)
class _Line:
    """A line of the list. If it has no code, only `cells` is set, and may begin with a name."""

    row: int
    cells: tuple[str, ...] = ()
    code: str = ""
    column: int = 0
    name: str = ""
    email: str = ""
    may_be_words: bool = False
    """Whether the name follows the code, and has no capitals to show that it is a name."""


def read_code_list(
    tab: Tab, stated_terms: StatedTerms, quota: Quota, leftovers: Leftovers
) -> Iterator[PupilEntry]:
    rows = {
        row: texts
        for row, texts in tab.rows().items()
        if any(has_code(without_markup(text)) for text in texts.values())
        or not is_note(texts, has_work=False)
    }
    stated_terms.add(tab, read_captions(tab, {cell for cell in tab.texts if cell[0] in rows}))
    lines = _paired(_without_titles(list(_lines(tab, rows, quota, leftovers))), tab, leftovers)
    codes_come_first = not any(line.column for line in lines) and any(
        len(rows[line.row]) == 2 for line in lines if line.code
    )
    for line in lines:
        place = tab.place((line.row, line.column))
        if line.code:
            leftovers.use(line.row, *rows[line.row])
            name, contact = identify([("name", line.name), ("email", line.email)])
            name = name or f"#{tab.row_number(line.row)}"
            yield PupilEntry(name, HandInCode(line.code, place), contact=contact)
        elif not is_footer(line.cells[0]):
            leftovers.use(line.row)
            name, *rest = line.cells[::-1] if codes_come_first else line.cells
            cause = "not_work" if rest else "no_work"
            error = UnreadableWorkError(tab.row_place(line.row), cause, text=quote(" ".join(rest)))
            yield PupilEntry(bare_name(name), error.work)


def _lines(tab: Tab, rows: dict[int, Row], quota: Quota, leftovers: Leftovers) -> Iterator[_Line]:
    used: set[int] = set()
    for row, texts in rows.items():
        shown = {column: without_markup(text) for column, text in texts.items()}
        if row in used or not any(map(fold, shown.values())):
            leftovers.use(row, *texts)
            continue
        if not any(map(has_code, shown.values())):
            if not is_chatter(next(filter(fold, shown.values()))):
                yield _Line(row, tuple(texts.values()))
            continue
        column = next(at for at, text in shown.items() if has_code(text))
        for count in range(1, _WRAPPED_LINES + 1):
            below = [" ".join(rows.get(row + step + 1, {}).values()) for step in range(count)]
            if _goes_on(shown[column], " ".join(below)):
                shown[column] = " ".join([shown[column], *below])
                used.update(range(row, row + count + 1))
                break
        cells = {at: shown[at] if has_code(shown[at]) else text for at, text in texts.items()}
        yield from _coded(tab, row, cells, column, quota)


def _goes_on(line: str, below: str) -> bool:
    """Whether a message has broken the line's code, and the rest of it is below."""
    found = find_code(f"{line} {below}")
    return bool(found and found.is_whole and 0 < len(line) - len(found.before) < len(found.code))


def _coded(tab: Tab, row: int, cells: Row, column: int, quota: Quota) -> Iterator[_Line]:
    """Each code on a line, with the name that goes with it."""
    others = [text for at, text in cells.items() if at != column]
    found = find_code(cells[column])
    is_alone = found and is_chatter(found.before) and not has_code(found.after)
    if found and is_alone and len(others) == 1 and _is_a_name(name := others[0]):
        quota.spend("codes")  # a name with a cell to itself is kept as it is
        may_be_words = column == min(cells) and not name.istitle()
        yield _Line(row, (), found.code, column, name, name * ("@" in name), may_be_words)
        return
    useful = [text for text in cells.values() if len(others) < 2 or not text.isdigit()]
    text = ("," if tab.separator == "," else "\t").join(useful).replace(",", ", ")
    codes: list[FoundCode] = []
    while has_code(text) and (found := find_code(text)):
        quota.spend("codes")
        codes.append(found)
        text = found.after
    between = [sender(each) for each in (*(code.before for code in codes), text)]
    people = between[:-1] if any(between[0]) else between[1:]
    for code, (name, email) in zip(codes, people, strict=True):
        name, email = (name, email) if name or email else people[0]
        may_be_words = not any(between[0]) and not name.istitle()
        yield _Line(row, (), code.code, column, name, email, may_be_words)


def _is_a_name(text: str) -> bool:
    return not (has_code(text) or is_heading(text) or is_chatter(text))


def _without_titles(lines: list[_Line]) -> list[_Line]:
    """Drops the lines above the first code, except those that may be a pupil's name."""
    first = next((at for at, line in enumerate(lines) if line.code), len(lines))
    names = [line.name for line in lines if line.name]
    names = names or [" ".join(line.cells) for line in lines[first:] if line.cells]
    is_bare = not names and len(lines) - first > 1
    kept: list[_Line] = []
    has_figures = any(map(_has_digit, names))
    are_full_names = len(names) > 1 and all(" " in name for name in names)
    is_nameless = not (is_bare or _is_named(lines[first : first + 1]))
    for line in lines[:first]:
        if all(map(sounds_like_a_header, line.cells)) or is_remark(dict(enumerate(line.cells))):
            continue
        is_its_name = line is lines[first - 1] and is_nameless
        is_title = (is_bare and first == 1) or (
            not is_its_name and _is_unlike(line.cells, has_figures, are_full_names)
        )
        if not is_title:
            kept.append(line)
    return kept + lines[first:]


def _is_named(lines: Sequence[_Line]) -> bool:
    return any(line.name or line.email for line in lines)


def _is_unlike(cells: Sequence[str], has_figures: bool, are_full_names: bool) -> bool:
    """Whether a line differs from the pupils' names, as a title or an unknown header would."""
    if len(cells) == 1:
        return (_has_digit(cells[0]) and not has_figures) or sounds_like_a_title(cells[0])
    return are_full_names and not any(" " in text or is_excuse(text) for text in cells)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _paired(lines: list[_Line], tab: Tab, leftovers: Leftovers) -> list[_Line]:
    """Give each code that has no name the one on the line before it.

    The names are on the lines after only if the list begins with a code and ends with a name.
    """
    if not (codes := [line for line in lines if line.code]):
        return lines
    in_columns = {line.column for line in codes if line.column and _is_named([line])}
    nameless = [line for line in codes if not _is_named([line]) and line.column not in in_columns]
    are_after = lines[0] in nameless and not lines[-1].code
    lines = lines[::-1] if are_after else lines
    pairs = [(one, other) for one, other in pairwise(lines) if other.code and not one.code]
    each_has_a_line = len(pairs) == len(codes)
    pairs = [
        (one, other)
        for one, other in pairs
        if other in nameless or (each_has_a_line and other.may_be_words)
    ]
    named: dict[_Line, _Line | None] = {}
    for one, other in pairs:
        name, email = sender((", " if tab.separator == "," else " ").join(one.cells))
        leftovers.use(one.row)
        named |= {one: None, other: replace(other, name=name, email=email or other.email)}
    paired = [each for line in lines if (each := named.get(line, line))]
    if pairs and not all(line.code and _is_named([line]) for line in paired):
        leftovers.notices.append(
            notice("names_paired.after" if are_after else "names_paired.before")
        )
    return paired[::-1] if are_after else paired

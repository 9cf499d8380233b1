"""A class list as a teacher pastes it: from a register, a spreadsheet, a document or an email."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from patchwork_doodle.class_files.cells.field_labels import Label, fold, read_label
from patchwork_doodle.class_files.class_lists.rows import read_rows
from patchwork_doodle.class_files.class_lists.words import (
    EMAIL,
    NAME_KINDS,
    NOT_A_NAME,
    STAFF,
    is_caption,
    is_caption_row,
    is_words,
)
from patchwork_doodle.class_files.layouts.headers import Row, read_headers
from patchwork_doodle.class_files.layouts.identities import identify
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.text_cleanup import one_line

_PLACE_IN_LIST = re.compile(
    r"\A(?:[-–•*·]|[a-z]\)|[0-9]{1,2}[-.)°\u20e3]|[0-9]{1,2}(?= ))[ .-]*(?=[^\W\d_])"
)
_DATE = re.compile(r"\b[0-9]{1,4}[/.-]\w{1,3}[/.-][0-9]{2,4}\b|\b[0-9]{1,2} [^\W\d]+ [0-9]{4}\b")
_BORN = re.compile(r" (nat[oa] (il|a)|born)\b.*", re.IGNORECASE)
_SEX_COLUMN = re.compile(r"  [MF]\Z")
_TAX_CODE = re.compile(r"\b[A-Z]{6}[0-9]{2}[A-Z][0-9]{2}[A-Z][0-9]{3}[A-Z]\b")
_PHONE = re.compile(r"(?<!\w)(\+[0-9]{2} ?)?3[0-9]{2} ?[0-9]{3} ?[0-9]{4}\b")
_AVATAR = re.compile(r"[A-Z]{1,2}")
_BREAK = re.compile(r"[\t,;:|<>\"*]| [-–] |\([^()0-9]*\)|[()]| (?=[^ ]{0,20}[0-9]{3})")
# Text from a PDF has only spaces between its columns. `Pupil 1` is a name, `Ada Finch 8` is not.
_NAME_THEN_FIGURES = re.compile(r"\A([^\t0-9 ]+ [^\t0-9]+?)(?: [MF])? (?=[0-9])")
_ID = re.compile(r"(?=.*[0-9])[\w-]{4,}|(?!100)[0-9]{3}|[A-Z][0-9]{2}")
_MARK = re.compile(r"[0-9][0-9.,/%½ +-]*")


class ClassListLine(NamedTuple):
    """A pupil on the list, or a line that seems to be a title, a heading or a total."""

    name: str
    email: str = ""
    id_number: str = ""
    is_pupil: bool = True


def read_class_list(text: str) -> list[ClassListLine]:
    """Every line that has something to call a pupil by. Raises `ClassFileError`."""
    quota = Quota()
    rows = read_rows(text, quota)
    first = next((at for at, row in enumerate(rows) if _is_heading(row)), len(rows))
    above, table = rows[:first], rows[first:]
    has_pupils_below = len(table) > 1
    lines = [
        *(map(_left_out, above) if has_pupils_below else _read_without_heading(above)),
        *_read_table(table),
    ]
    lines = [line for line in lines if fold(line.name)]
    lines = _with_emails_joined(_without_staff(_without_strays(lines)))
    quota.spend("pupils", sum(line.is_pupil for line in lines))
    return lines


def _is_heading(row: Row) -> bool:
    labels = (read_label(cell) for cell in row.values() if "," not in cell)
    has_label = any(label and label.kind in NAME_KINDS for label in labels)
    return has_label and not any("@" in cell for cell in row.values())


def _left_out(row: Row) -> ClassListLine:
    return ClassListLine(one_line(" ".join(row.values())), is_pupil=False)


def _read_table(rows: list[Row]) -> Iterator[ClassListLine]:
    """The first row is a heading, and later ones may be."""
    heading: Row = {}
    columns: dict[int, Label] = {}
    for row in rows:
        if _is_heading(row):
            heading, columns = row, _columns_of(row)
            yield _left_out(row)
        elif len(heading) == 1 or len(row) == 1:
            yield from _read_without_heading([row])
        else:
            yield _read_row(row, columns)


def _columns_of(heading: Row) -> dict[int, Label]:
    """A heading that only holds a keyword, like `Pupil's group`, gives way to an exact one."""
    columns = read_headers(heading)
    exact = {at: each for at, each in columns.items() if read_label(heading[at]) == each}
    return {at: each for at, each in columns.items() if at in exact or each not in exact.values()}


def _read_row(row: Row, columns: dict[int, Label]) -> ClassListLine:
    facts = [(columns[at].kind, cell) for at, cell in row.items() if at in columns]
    written = [cell for kind, cell in facts if kind in NAME_KINDS]
    fallback, contact = identify(facts)
    name = _PLACE_IN_LIST.sub("", one_line(" ".join(written).replace(",", " "))) or fallback
    is_surely_a_pupil = contact.email or (len(written) > 1 and not _MARK.search(name))
    if not name or (not is_surely_a_pupil and (is_caption(name) or is_caption(row[min(row)]))):
        return _left_out(row)
    return ClassListLine(name, contact.email, contact.id_number or contact.lms_id)


class _LineParts(NamedTuple):
    words: list[str]
    """The cells that could be part of a name."""
    email: str
    id_number: str
    number: str
    """A register number, which will do for a name where there is no other."""


def _read_without_heading(rows: list[Row]) -> Iterator[ClassListLine]:
    start = _start_of_numbering(rows)
    parts = [
        None if at < start or is_caption_row(row) else _split(row) for at, row in enumerate(rows)
    ]
    named = [each.words for each in parts if each and each.words]
    # If every line opens with a whole name, what follows is a birthplace or a remark.
    name_cells = 1 if len(named) > 1 and all(" " in words[0] for words in named) else 2
    for row, each in zip(rows, parts, strict=True):
        if each is None or (named and not (each.words or each.email)):
            yield _left_out(row)
        elif each.words:
            name = one_line(" ".join(each.words[:name_cells]))
            yield ClassListLine(name, each.email, each.id_number)
            # A second whole name may be a parent or a town, but it may be another pupil.
            others = (cell for cell in each.words[name_cells:] if " " in cell and is_words(cell))
            yield from (_left_out({0: cell}) for cell in others)
        else:
            yield ClassListLine(
                each.email or each.id_number or each.number, each.email, each.id_number
            )


def _start_of_numbering(rows: list[Row]) -> int:
    """Where the list counts 1, 2, 3, or else 0. What stands above its first pupil is a title."""
    numbers = [fold(row[min(row)]).partition(" ")[0].lstrip("0") for row in rows]
    return next((at for at in range(len(rows)) if numbers[at : at + 3] == ["1", "2", "3"]), 0)


def _split(row: Row) -> _LineParts:
    cells = [_SEX_COLUMN.sub("", cell) for cell in row.values()]
    text = _TAX_CODE.sub("", _BORN.sub("", "\t".join(map(one_line, cells))))
    email = found[0] if (found := EMAIL.search(text)) else ""
    text = _NAME_THEN_FIGURES.sub("\\1\t", EMAIL.sub("\t", _PLACE_IN_LIST.sub("", text)))
    text = _PHONE.sub("\t", _DATE.sub("\t", text))
    cells = [cell.strip() for cell in _BREAK.split(text) if fold(cell)]
    ids = [cell for cell in cells if _ID.fullmatch(cell)]
    numbers = [cell for cell in cells if _MARK.fullmatch(cell)]
    others = [cell for cell in cells if cell not in ids and cell not in numbers]
    # A name comes first, even if it is only an initial.
    words = others[:1] + [cell for cell in others[1:] if not NOT_A_NAME.fullmatch(fold(cell))]
    return _LineParts(words, one_line(email), next(iter(ids), ""), next(iter(numbers), ""))


def _without_strays(lines: list[ClassListLine]) -> list[ClassListLine]:
    """Leaves out the number of an empty row, and the initials that an app shows above a name."""
    has_names = any(line.is_pupil and is_words(line.name) for line in lines)
    kept = []
    for line, below in zip(lines, [*lines[1:], ClassListLine("")], strict=False):
        is_number = has_names and _MARK.fullmatch(line.name) and not line.id_number
        is_avatar = _AVATAR.fullmatch(line.name) and " " in below.name
        is_stray = is_number or (is_avatar and below.name.startswith(line.name[0]))
        kept.append(line._replace(is_pupil=False) if is_stray else line)
    return kept


def _without_staff(lines: list[ClassListLine]) -> list[ClassListLine]:
    """Leaves out the names between a heading like `Teachers` and the next, unless they are all."""
    kept, is_staff = [], False
    for line in lines:
        if not line.is_pupil:
            is_staff = bool(STAFF.fullmatch(fold(line.name)))
        kept.append(line._replace(is_pupil=False) if is_staff else line)
    return kept if any(line.is_pupil for line in kept) else lines


def _with_emails_joined(lines: list[ClassListLine]) -> list[ClassListLine]:
    """If every address is on the line below a name, each belongs to that name."""
    pupils = [at for at, line in enumerate(lines) if line.is_pupil]
    below = {at for at in pupils if lines[at].name == lines[at].email}
    names = {at for at in pupils if not lines[at].email}
    if len(below) < 2 or any(at - 1 not in names for at in below):
        return lines
    return [
        line._replace(email=lines[at + 1].email) if at + 1 in below else line
        for at, line in enumerate(lines)
        if at not in below
    ]

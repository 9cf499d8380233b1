"""A class list as a teacher pastes it: from a register, a spreadsheet, a document or an email."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from patchwork_doodle.class_files.cells.field_labels import Label, fold, is_footer, read_label
from patchwork_doodle.class_files.layouts.headers import Row, read_headers
from patchwork_doodle.class_files.layouts.identities import identify
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.readers.csv_text import read_delimited
from patchwork_doodle.class_files.text_cleanup import one_line

_NAME_KINDS = ("name", "surname")

_EMAIL = re.compile(r"[^\s<>(),;:\"@]{1,64}@[^\s<>(),;\"]+")
_NEXT_RECIPIENT = re.compile(r"(?<=>) *[,;]")
_PLACE_IN_LIST = re.compile(r"\A(?:[-–•*·]|[0-9]{1,2}[.)°]|[1-9][0-9]?(?= ))[ .-]*(?=[^\W\d_])")
_DATE = re.compile(r"\b[0-9]{1,4}[/.-]\w{1,3}[/.-][0-9]{2,4}\b|\b[0-9]{1,2} [^\W\d]+ [0-9]{4}\b")
_PHONE = re.compile(r"(?<!\w)(\+[0-9]{2} ?)?3[0-9]{2} ?[0-9]{3} ?[0-9]{4}\b")
_BREAK = re.compile(r"[\t,;:|<>\"*]| [-–] |\([^()0-9]*\)|[()]| (?=[^ ]{0,20}[0-9]{3})")
# Text from a PDF has only spaces between its columns. `Pupil 1` is a name, `Ada Finch 8` is not.
_NAME_THEN_FIGURES = re.compile(r"\A([^\t0-9 ]+ [^\t0-9]+?)(?: [MF])? (?=[0-9])")
_ID = re.compile(r"(?=.*[0-9])[\w-]{4,}|(?!100)[0-9]{3}|[A-Z][0-9]{2}")
_MARK = re.compile(r"[0-9][0-9.,/%½ +-]*")

# The rest are matched against text as `fold` gives it.
_NOT_A_NAME = re.compile(  # a sex, a class, a school report's word or a remark
    r"[mf]|(fe)?male|maschio|femmina|[0-9] ?[a-z]|ottimo|distinto|buono|discreto"
    r"|(non |in)?sufficiente|avanzato|intermedio|excellent|(very )?good|assente|presente|absent"
    r"|present|yes|no|si"
)
_CAPTION = re.compile(
    r"(class|classe|elenco|lista|list of|registro|register|anno scolastico|school year|scuola"
    r"|istituto|insegnante|docente|teacher|pagina|page [0-9]|totale?|average|media|points|punti"
    r"|stampato|printed|numero|number of|[0-9]+ (pupils|students|alunni|studenti))\b.*"
    r"|(pupils|students|alunni|alunne|studenti|names|nomi|maschi|femmine|boys|girls)( .*[0-9].*)?"
    r"|.*\b(cognome|surname|last name|nominativo)\b.*|a s [0-9].*"
    r"|([0-9] ?|(prima|seconda|terza|quarta|quinta) )[a-z]"
)


class ClassListLine(NamedTuple):
    """A pupil on the list, or a line that seems to be a title, a heading or a total."""

    name: str
    email: str = ""
    id_number: str = ""
    is_pupil: bool = True


def read_class_list(text: str) -> list[ClassListLine]:
    """Every line that has something to call a pupil by. Raises `ClassFileError`."""
    quota = Quota()
    tab = read_delimited(_NEXT_RECIPIENT.sub("\n", text), quota, pasted=True)
    rows = list(tab.rows().values())
    if len(rows) == 1 and _is_a_run_of_names(rows[0]):
        rows = [{0: cell} for cell in rows[0].values()]
    first = next((at for at, row in enumerate(rows) if _is_heading(row)), len(rows))
    above, table = rows[:first], rows[first:]
    has_pupils_below = len(table) > 1
    lines = [
        *(map(_left_out, above) if has_pupils_below else _read_without_heading(above)),
        *_read_table(table),
    ]
    lines = [line for line in lines if fold(line.name)]
    quota.spend("pupils", sum(line.is_pupil for line in lines))
    return lines


def _is_a_run_of_names(row: Row) -> bool:
    """As in `Ada Finch, Bo Gecko` or a list of addresses, and not `Finch, Ada`."""
    cells = row.values()
    are_words = all(fold(cell).replace(" ", "").isalpha() and "@" not in cell for cell in cells)
    are_names = are_words and not any(_NOT_A_NAME.fullmatch(fold(cell)) for cell in cells)
    is_many = len(row) > 2 or all(" " in cell for cell in cells)
    return (are_names and is_many) or all("@" in cell for cell in cells)


def _is_heading(row: Row) -> bool:
    labels = (read_label(cell) for cell in row.values() if "," not in cell)
    has_label = any(label and label.kind in _NAME_KINDS for label in labels)
    return has_label and not any("@" in cell for cell in row.values())


def _is_caption(text: str) -> bool:
    label = _EMAIL.sub("", text).partition(":")[0]
    return is_footer(label) or bool(read_label(label) or _CAPTION.fullmatch(fold(label)))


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
    written = [cell for kind, cell in facts if kind in _NAME_KINDS]
    fallback, contact = identify(facts)
    name = _PLACE_IN_LIST.sub("", one_line(" ".join(written).replace(",", " "))) or fallback
    is_surely_a_pupil = contact.email or (len(written) > 1 and not _MARK.search(name))
    if not name or (not is_surely_a_pupil and (_is_caption(name) or _is_caption(row[min(row)]))):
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
    rows = [each for row in rows for each in _side_by_side(row)]
    parts = [None if _is_caption(row[min(row)]) else _split(row) for row in rows]
    named = [each.words for each in parts if each and each.words]
    # If every line opens with a whole name, what follows is a birthplace or a remark.
    name_cells = 1 if len(named) > 1 and all(" " in words[0] for words in named) else 2
    for row, each in zip(rows, parts, strict=True):
        if each is None or (named and not (each.words or each.email)):
            yield _left_out(row)
        elif each.words:
            yield ClassListLine(
                one_line(" ".join(each.words[:name_cells])), each.email, each.id_number
            )
        else:
            yield ClassListLine(
                each.email or each.id_number or each.number, each.email, each.id_number
            )


def _side_by_side(row: Row) -> list[Row]:
    """A numbered list that is printed in columns has several pupils on a line."""
    is_in_columns = all(_PLACE_IN_LIST.match(cell) for cell in row.values())
    return [{0: cell} for cell in row.values()] if is_in_columns else [row]


def _split(row: Row) -> _LineParts:
    text = "\t".join(map(one_line, row.values()))
    email = found[0] if (found := _EMAIL.search(text)) else ""
    text = _NAME_THEN_FIGURES.sub("\\1\t", _EMAIL.sub("\t", _PLACE_IN_LIST.sub("", text)))
    text = _PHONE.sub("\t", _DATE.sub("\t", text))
    cells = [cell.strip() for cell in _BREAK.split(text) if fold(cell)]
    ids = [cell for cell in cells if _ID.fullmatch(cell)]
    numbers = [cell for cell in cells if _MARK.fullmatch(cell)]
    others = [cell for cell in cells if cell not in ids and cell not in numbers]
    # A name comes first, even if it is only an initial.
    words = others[:1] + [cell for cell in others[1:] if not _NOT_A_NAME.fullmatch(fold(cell))]
    return _LineParts(words, one_line(email), next(iter(ids), ""), next(iter(numbers), ""))

"""The pupils of a table, as a form exports it."""

from collections.abc import Iterator
from dataclasses import replace

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.cells.codes import has_code
from patchwork_doodle.class_files.cells.field_labels import (
    SUM_KINDS,
    TERM_KINDS,
    UNUSED_TERM,
    fold,
    is_footer,
)
from patchwork_doodle.class_files.cells.sums import is_no_answer, read_sums
from patchwork_doodle.class_files.cells.terms import read_term
from patchwork_doodle.class_files.cells.whole_work import looks_like_work, read_work
from patchwork_doodle.class_files.errors import UnreadableWorkError
from patchwork_doodle.class_files.layouts.captions import Caption, read_captions
from patchwork_doodle.class_files.layouts.headers import Row, opening_kind
from patchwork_doodle.class_files.layouts.identities import PERSONAL_KINDS, identify
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.layouts.stated_terms import StatedTerms
from patchwork_doodle.class_files.layouts.tables import PupilTable
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.grading.submissions import LastGrid, RoundGrids, Sheet, Work
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Cell
from patchwork_doodle.rules.options import ROUND_COUNT

_ROUNDS = range(1, ROUND_COUNT + 1)


def read_table(
    table: PupilTable, stated_terms: StatedTerms, leftovers: Leftovers
) -> Iterator[PupilEntry]:
    tab = table.tab
    with_work = {row for row in table.body if table.cells(row, "work")}
    notes = {row for row, texts in table.body.items() if is_note(texts, row in with_work)}
    in_table = {cell for cell in tab.texts if cell[0] in table.body and cell[0] not in notes}
    in_table |= {cell for cell in tab.texts if cell[0] == table.header}
    header = {column: text for (row, column), text in tab.texts.items() if row == table.header}
    rows = [row for row, texts in table.body.items() if row not in notes and texts != header]
    stated_terms.add(tab, read_captions(tab, in_table))
    own_kinds = _state_shared_terms(table, rows, stated_terms)
    for row in table.body.keys() - set(rows):
        leftovers.use(row)
    for row in rows:
        name, contact = identify(
            (label.kind, tab.shown(cell)) for label, cell in table.cells(row, *PERSONAL_KINDS)
        )
        is_summary = is_footer(name) and not any(map(looks_like_work, table.body[row].values()))
        if (row in with_work or fold(name)) and not is_summary:
            leftovers.use(
                row, *(at for _, (_, at) in table.cells(row, "work", "tool", *TERM_KINDS))
            )
            pupil = PupilEntry(name or f"#{tab.row_number(row)}", Sheet(), contact=contact)
            yield _with_work(pupil, table, row, own_kinds)


def read_answer(text: str, place: Phrase) -> PupilEntry:
    """Reads one text as a pupil's whole work. The caller adds the name."""
    try:
        if not text:
            raise UnreadableWorkError(place, "no_work")
        work = read_work(text, place)
    except UnreadableWorkError as error:
        return PupilEntry("", error.work)
    return PupilEntry("", work)


def is_note(texts: Row, has_work: bool) -> bool:
    """A row that states a term, or a remark that is marked as one."""
    if (kind := opening_kind(texts)) in TERM_KINDS:
        return kind == "cards" or not any(map(_is_work, texts.values()))
    return not has_work and next(iter(texts.values())).startswith("# ")


def _state_shared_terms(table: PupilTable, rows: list[int], stated_terms: StatedTerms) -> list[str]:
    """Add the columns that state a term for the whole class: one value, or one card in each row.

    Returns the kinds of term that differ from pupil to pupil.
    """
    own = []
    for column, label in table.columns.items():
        if label.kind not in TERM_KINDS or label.kind in ("last_turn", UNUSED_TERM):
            continue
        values = {
            (row, column): table.body[row][column] for row in rows if column in table.body[row]
        }
        if len(set(values.values())) == 1:
            first = min(values)
            stated_terms.add(table.tab, [Caption(label, first, {first: values[first]})])
        elif label.kind in ("cards", "rolls") and all(map(str.isalnum, values.values())):
            stated_terms.add(table.tab, [Caption(label, (table.header, column), values)])
        else:
            own.append(label.kind)
    return own


def _with_work(pupil: PupilEntry, table: PupilTable, row: int, own_kinds: list[str]) -> PupilEntry:
    tab = table.tab
    stated: dict[str, dict[Cell, str]] = {}
    for label, cell in table.cells(row, *own_kinds, "last_turn"):
        if label.kind != "last_turn" or not is_no_answer(tab.texts[cell]):
            stated.setdefault(label.kind, {})[cell] = tab.texts[cell]
    boxes = [(label, tab.texts[at], tab.place(at)) for label, at in table.cells(row, *SUM_KINDS)]
    try:
        work = _read_row_work(table, row)
        claimed = read_sums([] if isinstance(work, HandInCode) else boxes)  # a code has its own
        own = {kind: read_term(kind, values, tab.place) for kind, values in stated.items()}
    except UnreadableWorkError as error:
        return replace(pupil, work=error.work)
    last_turn = own.pop("last_turn", None)
    terms = Terms(**own) if own else None
    return replace(pupil, work=work, claimed=claimed, terms=terms, last_turn=last_turn)


def _is_work(text: str) -> bool:
    return looks_like_work(text) or has_code(text)


def _read_row_work(table: PupilTable, row: int) -> Work | HandInCode:
    tab = table.tab
    given = [(label, cell) for label, cell in table.cells(row, "work") if tab.texts[cell] != "-"]
    if not given:
        raise UnreadableWorkError(tab.row_place(row), "no_work")
    if table.header >= 0 and not any(label.round_number for label, _ in given):
        # One pupil's work may have slipped into a column of remarks.
        given = [each for each in given if _is_work(tab.texts[each[1]])] or given
    works = [read_work(tab.texts[cell], tab.place(cell)) for _, cell in given[: ROUND_COUNT + 1]]
    numbers = [label.round_number or ROUND_COUNT for label, _ in given]
    if len(works) == 1 and (numbers == [ROUND_COUNT] or not isinstance(works[0], LastGrid)):
        return works[0]
    grids = {
        number: work.grid
        for number, work in zip(numbers if table.header >= 0 else _ROUNDS, works, strict=False)
        if not isinstance(work, HandInCode)
    }
    if len(grids) < len(given):
        raise UnreadableWorkError(tab.place(given[-1][1]), "two_works")
    if missing := set(range(1, max(grids))) - set(grids):
        raise UnreadableWorkError(tab.row_place(row), "missing_round", round=min(missing))
    return RoundGrids(tuple(grids[number] for number in sorted(grids)))

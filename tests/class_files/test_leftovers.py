"""Nobody vanishes, and nobody is invented."""

import random

import pytest

from patchwork_doodle.class_files import ClassFileError, read_class_file
from tests.class_files.builders import (
    CODES,
    GRID,
    MARKS,
    as_csv,
    new_workbook,
    notices,
    read,
    refusal,
    saved,
    squares,
    works,
    write_rows,
)

A, B, _ = CODES
NAMES = ["Ada Ant", "Bruno", "Mia Code", "Mira White", "Alunno 7", "Somma", "Marco?", "Monday"]
WORKS = [GRID, "11R+12R+", A, f"my code is {B}", A[:-2]]
EXCUSES = ["", "-", "assente", "fuori scuola", "compito", "I forgot"]
TITLES = [["Teacher", "Owl"], ["Classe 3B"], ["Lavoro di lunedì"], ["Data", "2/3/2026"]]
HEADERS = {
    "name": ["Nome", "Kid", "Come ti chiami?", "Foo"],
    "work": ["Griglia", "Risposta", "Codice", "Bar"],
    "other": ["Note", "Email", "Totale", "Data"],
}


def untidy_list(chance):
    """Its rows, and each pupil's name and row number."""
    kinds = ["name", "work", "other"][: chance.choice([2, 2, 3])]
    chance.shuffle(kinds)
    rows = chance.sample(TITLES, chance.randrange(3))
    if len(kinds) > 2 or chance.random() < 0.5:
        rows.append([chance.choice(HEADERS[kind]) for kind in kinds])
    usual, pupils = chance.choice(WORKS), []
    for index, name in enumerate(chance.sample(NAMES, chance.randint(2, 5))):
        work = chance.choice([usual, chance.choice(WORKS), chance.choice(EXCUSES)])
        cells = {"name": name, "work": usual if index == 1 else work, "other": ""}
        row = [cells[kind] for kind in kinds]
        if chance.random() < 0.2:
            chance.shuffle(row)
        rows.append(row)
        pupils.append((name, len(rows)))
    return rows, pupils


@pytest.mark.parametrize("seed", range(4))
def test_each_pupil_is_listed_or_named_in_a_notice(seed):
    chance, checked = random.Random(seed), 0
    for _ in range(40):
        rows, pupils = untidy_list(chance)
        try:
            found = read_class_file(as_csv(rows, ";"), pasted=True)
        except ClassFileError:
            continue
        listed = [pupil.name for pupil in found.pupils]
        told = " ".join(each.message.say("en") for each in found.notices)
        for name, number in pupils:
            is_listed = any(name in each for each in listed) or f"#{number}" in listed
            is_listed |= any(cell in listed for cell in rows[number - 1])
            assert is_listed or f"Line {number}." in told, (name, rows)
        checked += 1
    assert checked > 25


def test_a_second_code_among_the_remarks_is_told():
    rows = [["Nome", "Codice", "Note"], ["Ada", A, f"no, this one: {B}"], ["Bruno", B, "bravo"]]
    assert notices(as_csv(rows))["work_skipped"].startswith("Cell C2. “no, this one: PD1")


def test_a_second_code_in_a_list_is_kept():
    assert [name for name, _ in works(f"Ada;{A} {B}\nBruno;{B}".encode())] == [
        "Ada",
        "Ada",
        "Bruno",
    ]


def test_work_that_slipped_into_the_remarks_spoils_nobodys():
    rows = [["Nome", "Griglia", "Note"], ["Ada", "", GRID], ["Bruno", GRID, "bravo"]]
    assert works(as_csv(rows)) == works(as_csv([["Ada", GRID], ["Bruno", GRID]]))


def test_many_lines_left_out_are_counted():
    rows = [["Name", "Grid", "Notes"], ["Ada", GRID], *[["", "", "a remark"]] * 13]
    *named, rest = read(as_csv(rows)).notices
    assert len(named) == 10
    assert rest.message.say("en").startswith("3 more lines")
    assert rest.message.say("it").endswith("riga 13.")


@pytest.mark.parametrize("work", [GRID, A], ids=["grid", "code"])
@pytest.mark.parametrize(
    "title", ["Teacher;Owl", "Patchwork Doodle", "Griglie della terza B", "Lavoro per oggi"]
)
def test_a_title_is_neither_a_header_nor_a_pupil(title, work):
    assert [name for name, _ in works(f"{title}\nAda;{work}".encode())] == ["Ada"]


@pytest.mark.parametrize("header", ["Nome;Codice", "Name,Your answer", "Data;Nome;Che cosa hai?"])
def test_a_header_alone_is_no_pupil(header):
    assert refusal(header.encode())[0] == "no_pupils"


def test_names_in_parents_messages_and_a_teachers_list():
    text = f"Buongiorno, ecco il codice di Ada: {A}\nGrazie, la mamma\n2) Bruno - assente"
    assert [name for name, _ in works(text.encode())] == ["Ada", "Bruno"]


def test_a_tab_with_only_a_header_is_no_pupil_among_those_with_a_tab_each():
    workbook, answers, ada = new_workbook("Risposte", "Ada")
    write_rows(answers, [["Nome", "Griglia"]])
    write_rows(ada, squares(MARKS), ruled=True)
    assert [name for name, _ in works(saved(workbook))] == ["Ada"]

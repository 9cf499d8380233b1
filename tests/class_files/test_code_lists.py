"""Names and hand-in codes, as they come out of messages and forms."""

import random

import pytest

from patchwork_doodle.class_files import read_class_file
from patchwork_doodle.grading.submissions import Moves
from tests.class_files.builders import CODES, as_csv, as_xlsx, notices, read, refusal, works

A, B, C = CODES
MIRA, OTTO, PIA = (work for _, work in works("\n".join(CODES).encode()))
TWO = [("Mira Moss", MIRA), ("Otto Oak", OTTO)]


def names(text):
    return [name for name, _ in works(text.encode())]


@pytest.mark.parametrize(
    "line",
    [
        "{name} {code}",
        "{name}: {code}",
        "{name}, {code}",
        "{name};{code}",
        "{name} - {code}.",
        "{name} ({code})",
        "{code} {name}",
        "{code}\t{name}",
        "{code} – {name}",
        "{name}\n{code}",
        "{name}:\n{code}\n",
        "{code}\n{name}",
        "Name: {name}\nCode: {code}",
        "{name}\nEcco il mio codice: {code} grazie maestra",
        "{name}\n{code} see you on Monday",
        "{name}, my code is {code}, thanks",
        "1. {name} {code}",
        "- {name}: **{code}**",
        "[02/03/26, 09:05:11] {name}: eccolo qua {code}",
        "02/03/26, 09:05 - {name}: {code}",
        "2026-03-02 09:05,{name},{code}",
        "7,{name},{code}",
        "<p>{name}&nbsp;<b>{code}</b></p>",
        "{name} <{name[0]}@school.example> {code}",
        '"{name} {code}',
    ],
)
@pytest.mark.parametrize("title", ["", "Codici della classe 3B\n"])
def test_a_name_and_its_code_however_they_are_written(line, title):
    text = title + "\n".join(
        line.format(name=name, code=code) for name, code in (("Mira Moss", A), ("Otto Oak", B))
    )
    group = read_class_file(text.encode(), pasted=True).to_class()
    assert [(each.id, each.work) for each in group.submissions] == TWO
    assert not group.notices


@pytest.mark.parametrize(
    "text",
    [
        f"Mira Moss {A} Otto Oak {B}",
        f"Mira Moss {A[:22]}\n{A[22:]}\nOtto Oak {B.replace('-', ' ').lower()} ciao",
        f"Mira Moss\t{A}\nOtto Oak, {B}",
        f"Name,Code\nMira Moss,{A}\nOtto Oak {B}",
        f"Name Code\nMira Moss {A}\nOtto Oak {B}",
        f"Mira Moss\n{A}\nOtto Oak {B}",
    ],
)
def test_each_line_may_have_its_own_way(text):
    assert works(text.encode()) == TWO


@pytest.mark.parametrize(
    "header",
    [
        ["Chi sei?", "Incolla qui"],
        ["Who", "What"],
        ["Q1", "Q2"],
        ["Code", "Name"],
        ["Nome", "Codice del compito"],
        ["Student", "Assignment code"],
        ["Name", "Total"],
        ["Email", "Seed"],
        ["Teacher", "Response 1"],
        ["Your name", "Paste your code (like PD1-ABCDE-12345)"],
        ["Nome", "Il codice (comincia con PD1-...)"],
        ["Foo", "Bar"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("step", [1, -1])
def test_the_cells_tell_more_than_the_headers(header, step):
    rows = [header, ["Mira Moss", A], ["Otto Oak", f"<p>My code: {B}</p>"]]
    assert works(as_csv([row[::step] for row in rows])) == TWO


def test_a_guess_about_headers_is_told():
    rows = [["9:05", "Mira Moss", "blue", A], ["9:06", "Otto Oak", "red", B]]
    content = as_csv([["Q1", "Q2", "Q3", "Q4"], *rows])
    assert works(content) == TWO
    assert notices(content)["names_guessed"].startswith("Cell B1.")
    titled = f"Monday 2 March\nMira Moss {A}".encode()
    assert notices(titled)["line_skipped"].startswith("Line 1. “Monday 2 March”")


@pytest.mark.parametrize(
    "work",
    [
        A.replace("PD1", "PB1"),
        A[1:],
        A[4:],
        A[:9],
        A.replace("-", "")[1:],
        "I lost my code",
        "-",
        "",
    ],
)
@pytest.mark.parametrize("name", ["Mira White", "Pupil One"])
@pytest.mark.parametrize("header", ["", "Nome\tCodice\n"])
def test_a_first_pupil_with_no_good_code_is_no_header(header, name, work):
    found = works(f"{header}{name}\t{work}\nOtto Oak\t{B}\n".encode())
    assert [name for name, _ in found] == [name, "Otto Oak"]
    assert isinstance(found[0][1], str)


@pytest.mark.parametrize("seed", range(40))
def test_nobody_vanishes_whatever_happens_to_their_code(seed):
    chance = random.Random(seed)
    gap = chance.choice(["\t", " ", ", ", ": ", "\n"])
    pupils = {"Mira Moss": A, "Otto Oak": B, "Pia Pine": C}
    harmed = chance.choice(list(pupils))
    at = chance.choice([0, 1, 2, 3, chance.randrange(len(A))])
    pupils[harmed] = pupils[harmed][:at] + chance.choice(["", "K", "7"]) + pupils[harmed][at + 1 :]
    found = works("\n".join(f"{name}{gap}{code}" for name, code in pupils.items()).encode())
    assert [name for name, _ in found] == list(pupils)
    for (name, work), right in zip(found, (MIRA, OTTO, PIA), strict=True):
        assert work == right or (name == harmed and not isinstance(work, Moves))


def test_a_name_left_over_is_a_pupil_and_the_pairing_is_told():
    content = f"Zeno Zebra\nMira Moss\n{A}\nOtto Oak\n{B}".encode()
    assert works(content) == [("Zeno Zebra", "Line 1. No work was handed in."), *TWO]
    assert "line before" in notices(content)["names_paired"]


def test_a_workbook_may_hold_such_a_list():
    assert works(as_xlsx([["Mira Moss"], [A], ["Otto Oak"], [B]])) == TWO


def test_an_address_beside_a_code_is_kept():
    (mira,) = read(f"Mira Moss <mira@school.example> {A}".encode()).submissions
    assert mira.contact.email == "mira@school.example"


def test_two_codes_in_one_answer_are_not_chosen_between():
    rows = [["Name", "Code"], ["Mira Moss", f"{A} again: {A}"], ["Otto Oak", f"{B} or {C}"]]
    mira, (_, reason) = works(as_csv(rows))
    assert mira == TWO[0]
    assert reason.startswith("Cell B3. There are two different")


def test_another_column_that_resembles_codes_is_not_work():
    rows = [["Name", "Code", "Token"], ["Mira Moss", A, "ad1" + "0f" * 15], ["Otto Oak", B, "x"]]
    assert works(as_csv(rows)) == TWO


def test_an_error_in_pasted_text_names_its_line():
    text = f"Name\tCode\nMira Moss\t{A}\n\n\nOtto Oak\t{B[:-1]}"
    otto = read_class_file(text.encode(), pasted=True).to_class().submissions[1]
    assert otto.work.reason.say("en").startswith("Line 5. A letter")
    assert otto.work.reason.say("it").startswith("Riga 5.")


def test_a_list_has_the_same_limit():
    assert len(names(f"Ada {A[:-1]}\n" * 300)) == 300
    assert refusal(f"Ada {A[:-1]}\n".encode() * 301)[0] == "too_large"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("step", [1, -1])
def test_a_name_in_a_cell_of_its_own_is_kept_as_it_is(separator, step):
    rows = [["Ciao Li", A], ["Mia Code", B], ["Alunno 1", "I forgot"]]
    found = works(as_csv([row[::step] for row in rows], separator))
    assert [name for name, _ in found] == [name for name, _ in rows]

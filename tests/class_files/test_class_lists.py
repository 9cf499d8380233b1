"""Class lists as teachers paste them."""

import json
from pathlib import Path

import pytest

from patchwork_doodle.class_files.class_lists import read_class_list

# Made up, in the shapes that a register, Word, Excel, a PDF, a chat and Classroom give.
ITALIAN = json.loads(Path(__file__).with_name("italian_class_lists.json").read_bytes())
NAMES = ["Badger Bea", "De Crane Cal Maria", "D'Ove Niccolò"]
PEOPLE = [
    {"surname": "Badger", "first": "Bea", "sex": "F", "mark": "8", "word": "Ottimo"},
    {"surname": "De Crane", "first": "Cal Maria", "sex": "M", "mark": "7,5", "word": "Buono"},
    {"surname": "D'Ove", "first": "Niccolò", "sex": "M", "mark": "100", "word": "Non sufficiente"},
]


def pupils(text):
    return [line[:3] for line in read_class_list(text) if line.is_pupil]


def written(row):
    facts = [
        each | {"n": n, "name": NAMES[n - 1], "email": f"p{n}@school.example", "id": f"00{n}7"}
        for n, each in enumerate(PEOPLE, 1)
    ]
    expected = [
        (each["name"], each["email"] * ("{email}" in row), each["id"] * ("{id}" in row))
        for each in facts
    ]
    return "\n".join(row.format(**each) for each in facts), expected


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("", ""),
        ("Class 4B - school year 2026/27\n", "\nTotal pupils: 3"),
        ("Istituto Comprensivo Inventato\nElenco alunni 4B\n\n", "\n\nMedia\t7,5\n3 alunni\r\n"),
    ],
)
@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("", "{name}"),
        ("", "{n}. {name}"),
        ("", "{n}) {name} "),
        ("", "{n} {name}"),
        ("", "0{n}\t{name}"),
        ("", "• {name}\u200b"),
        ("", "{surname}, {first}"),
        ("", "{surname}\t{first}\t{sex}\t04/02/2017\t{mark}"),
        ("", "{n}\t{name}\t4B\t{word}"),
        ("", "{name}\tSomewhere\t2017-02-04"),
        ("", "{name} 04/02/2017"),
        ("", "{name} (new)"),
        ("", "{name} - {email}"),
        ("", "{name} {email}"),
        ("", "{name};{email};{id}"),
        ("", "{name} {id}"),
        ("", '"{surname}, {first}" <{email}>,'),
        ("", "{name} {sex} 04/02/2017 {mark}"),
        ("", "{name}: {mark}"),
        ("", "{name}*\t12 marzo 2017\t333 1234567"),
        ("Quarta B", "{name}"),
        ("N. Cognome Nome Voto", "{n} {name} {mark}"),
        ("| Nome | Voto |\n|---|---|", "| {name} | {mark} |"),
        ("Alunni", "{name}"),
        ("Cognome e nome", "{n}. {name}"),
        (
            "No.\tSurname\tFirst name\tDate of birth\tSex\tMaths",
            "{n}\t{surname}\t{first}\t4/2/17\t{sex}\t{mark}",
        ),
        ("N.;Cognome;Nome;Luogo di nascita;Matricola", "{n};{surname};{first};Altrove;{id}"),
        ("Student,ID,Section\nPoints Possible,,", '"{surname}, {first}",{id},4B'),
        ("Name\tParent's name\tScore", "{name}\tSomebody Else\t1234"),
        (
            "Last Name\tFirst Name\tEmail Address\tFractions quiz\nDate\t\t\t12-Oct-2026"
            "\nPoints\t\t\t100\nClass average\t\t\t80.25",
            "{surname}\t{first}\t{email}\t{mark}",
        ),
    ],
)
def test_only_the_pupils_are_read_and_no_mark_becomes_an_id(above, heading, row, below):
    body, expected = written(row)
    assert pupils(f"{above}{heading}\n{body}{below}") == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (", ".join(NAMES), NAMES),
        ("Badger, Bea", ["Badger Bea"]),
        ("Bea; Cal; Dot", ["Bea", "Cal", "Dot"]),
        ("a@school.example, b@school.example", ["a@school.example", "b@school.example"]),
        ("Bea <a@school.example>; Cal <b@school.example>", ["Bea", "Cal"]),
        ("Pupil 1\nPupil Two\nPupil 1", ["Pupil 1", "Pupil Two", "Pupil 1"]),
        ("A.S.\nM.", ["A.S.", "M."]),
        ("1 Bea\t3 Dot\n2 Cal", ["Bea", "Dot", "Cal"]),
        ("1\n2\n3", ["1", "2", "3"]),
        (" \n---\n", []),
    ],
)
def test_short_lists_and_lists_on_one_line(text, names):
    assert [name for name, _, _ in pupils(text)] == names


def test_what_is_left_out_is_shown_so_that_she_can_take_it_after_all():
    lines = read_class_list("Scuola Bea\nCrane Cal")
    assert [(line.name, line.is_pupil) for line in lines] == [
        ("Scuola Bea", False),
        ("Crane Cal", True),
    ]


@pytest.mark.parametrize("kind", ITALIAN)
def test_lists_as_italian_teachers_copy_them(kind):
    found = pupils(ITALIAN[kind]["text"])
    assert sorted(name for name, _, _ in found) == sorted(ITALIAN[kind]["names"])
    assert not any(id_number for _, _, id_number in found)


def test_an_address_below_each_name_is_that_pupil_s():
    text = "Bea Badger\nb@school.example\nCal Crane\nc@school.example"
    assert pupils(text) == [
        ("Bea Badger", "b@school.example", ""),
        ("Cal Crane", "c@school.example", ""),
    ]


def test_a_second_whole_name_on_a_line_is_offered_but_not_ticked():
    lines = read_class_list("Bea Badger\tDot Dove\nCal Crane")
    assert [(line.name, line.is_pupil) for line in lines] == [
        ("Bea Badger", True),
        ("Dot Dove", False),
        ("Cal Crane", True),
    ]


def test_a_heading_for_teachers_does_not_leave_out_everybody():
    assert len(pupils("Docenti\nBea Badger\nCal Crane")) == 2

"""A row a pupil."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Grid
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.submissions import Claimed, Contact, LastGrid, RoundGrids
from tests.attempts import encode_handin, random_attempt
from tests.class_files.builders import (
    CARDS,
    GRID,
    GRIDS,
    MARKS,
    SHEET,
    as_csv,
    as_xlsx,
    read,
    refusal,
    works,
)

LAST = LastGrid(Grid.parse(GRID.split("/")))
ROUNDS = RoundGrids(tuple(Grid.parse(grid.split("/")) for grid in GRIDS))
MONDAY = Assignment(seed="monday")


def sheet_text(between_rows, between_squares, white="0"):
    return between_rows.join(between_squares.join(str(m or white) for m in row) for row in MARKS)


def code_for(assignment, seed=0):
    return encode_handin(assignment, 0, random_attempt(assignment, 0, seed))


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_separator_and_encoding(separator, encoding):
    rows = [["Classe 3ª, lunedì"], [], ["NOME", "griglia"], ["Niccolò, Uno", GRID], []]
    assert works(as_csv(rows, separator, encoding)) == [("Niccolò, Uno", LAST)]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20))
def test_any_name_comes_back(name):
    name = f"A {name.encode('ascii', 'namereplace').decode()[:150]}".strip()
    assert works(as_csv([["Name", "Grid"], [name, GRID]])) == [(name, LAST)]


@pytest.mark.parametrize(
    ("text", "work"),
    [
        (GRID.replace("/", "\n"), LAST),
        (GRID.replace("/", " "), LAST),
        (GRID.replace("/", ""), LAST),
        (GRID.replace("/", " / ").replace("#", "x"), LAST),
        (GRID.replace("#", "1").replace(".", "0"), LAST),
        (GRID.replace("...", "…"), LAST),
        (json.dumps(GRID.split("/")), LAST),
        (sheet_text("/", " "), SHEET),
        (sheet_text("\r\n", " ", "."), SHEET),
        (sheet_text("/", ",", ""), SHEET),
        (sheet_text(";", ","), SHEET),
        (sheet_text(" ", " "), SHEET),
        (json.dumps(MARKS), SHEET),
        ("11r+12R+12X+CLEAR+11g", LastGrid(1)),
    ],
)
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_work_in_one_cell_however_it_is_typed(text, work, save):
    assert works(save([["Come ti chiami?", "Risposta"], ["Ada", text]])) == [("Ada", work)]


@pytest.mark.parametrize(
    "headers",
    [
        ["Round 1 grid", "Round 2 grid", "Round 3 grid"],
        ["Griglia del primo round", "Griglia del secondo round", "Griglia del terzo round"],
        ["Grid 1", "Grid 2", "Final grid"],
        ["Round 1", "Round 2", "Round 3"],
        ["grid_1", "grid_2", "grid_3"],
        ["Dopo il 1° round", "Dopo il 2° round", "Dopo il 3° round"],
    ],
)
def test_round_grids_go_by_their_headers_in_any_order(headers):
    rows = [["Name", *headers], ["Ada", *GRIDS]]
    assert works(as_csv([row[::-1] for row in rows])) == [("Ada", ROUNDS)]


@pytest.mark.parametrize(
    "headers",
    [
        ["Round 1", "Round 2", "Round 3", "White cells", "Total"],
        ["R1", "R2", "R3", "Bianche", "TOT"],
        ["round_1", "round_2", "round_3", "empty_cells", "total"],
        [
            "Quanti punti hai fatto nel 1° round?",
            "Punteggio secondo round",
            "Totale round 3",
            "Quante caselle bianche restano?",
            "Qual è il tuo punteggio finale?",
        ],
    ],
)
def test_the_pupils_own_sums(headers):
    rows = [
        ["Name", "Grid", *headers],
        ["Ada", GRID, "4.0", "3×3 = 9 punti", "n/a", "\uff12\uff17", "−14"],
    ]
    assert read(as_csv(rows)).submissions[0].claimed == Claimed((4, 9, None), 27, -14)


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ([], "Row 2. No work was handed in."),
        (["I forgot"], "Cell B2. “I forgot” is not a grid"),
        ([GRID[10:]], "Cell B2. A grid has 9 rows, and this one has 8."),
        ([GRID[1:]], "Cell B2. Row 1 of the grid has 8 squares"),
        ([GRID[:-1] + "?"], "Cell B2, row 9 and column 9 of the grid. “?” cannot go in a grid."),
        (["11R+12R+10R+"], "Cell B2. Step 3 of the paint log, “10R”"),
        (["11R+" * 6000], "Cell B2. The paint log is too long."),
        ([GRID, "about 4"], "Cell C2. “about 4” is not a whole number."),
        ([GRID, "4.5"], "Cell C2. “4.5” is not a whole number."),
        ([GRID, "#DIV/0!"], "Cell C2. “#DIV/0!” is not a whole number."),
        ([GRID, "", "11R+12R+"], "Cell D2. This row has more than one piece of work."),
    ],
)
def test_one_unreadable_pupil_leaves_the_rest(cells, reason):
    rows = [["Name", "Grid", "Total", "Paint log"], ["Ada", *cells], ["Bruno", GRID]]
    (name, found), other = works(as_csv(rows))
    assert (name, found[: len(reason)], other) == ("Ada", reason, ("Bruno", LAST))


def test_round_grids_come_as_three_or_as_the_last_alone():
    rows = [
        ["Name", "Grid 1", "Grid 2", "Grid 3"],
        ["Ada", "", "", GRID],
        ["Bruno", GRID, "", GRID],
    ]
    ada, (_, reason) = works(as_csv(rows))
    assert ada == ("Ada", LAST)
    assert reason.startswith("Row 3. The grid for round 2 is missing.")


def test_nobody_is_dropped_and_nobody_is_invented():
    header = ["Name", "Grid", "Total"]
    rows = [
        header,
        ["", "", "-"],
        ["Ada", GRID],
        header,
        ["Ada", GRID],
        ["", GRID],
        ["Total", "", 9],
    ]
    assert [name for name, _ in works(as_csv(rows))] == ["Ada", "Ada", "#6"]


def test_without_a_header_only_names_and_work_are_certain():
    assert works(as_csv([["Cards", CARDS], ["Ada", *GRIDS]])) == [("Ada", ROUNDS)]
    code, message = refusal(as_csv([["Ada", GRID, 12]]))
    assert (code, message[:6]) == ("no_pupils", "Row 1.")


@pytest.mark.parametrize("first", ["Ada", "Ada\tI forgot"])
def test_a_pasted_list_may_begin_with_a_pupil_who_has_no_code(first):
    content = f"Class 3B\n{first}\nBruno Bear\t{code_for(MONDAY)}\n".encode()
    assert [name for name, _ in works(content)] == ["Ada", "Bruno Bear"]


def test_a_stray_quote_cannot_swallow_pupils():
    content = f'Name,Grid\nAda,{GRID}\n"Bruno,{GRID}\nClara,{GRID}\n'.encode()
    assert refusal(content)[1].startswith("A quotation mark in line 3 ")


@pytest.mark.parametrize(
    ("person", "name", "contact"),
    [
        ({"Cognome": "Ant", "Nome": "Ada"}, "Ada Ant", Contact()),
        ({"Nome utente": "a@x.example"}, "a@x.example", Contact("a@x.example", "a@x.example")),
        ({"Teacher's name": "Owl", "Your name": "Ada"}, "Ada", Contact()),
        ({"Nome": "Ada", "Matricola": "007"}, "Ada", Contact(id_number="007")),
        (
            {"Student": "Ada", "ID": "12", "SIS Login ID": "ada", "Section": "3B"},
            "Ada",
            Contact(username="ada", lms_id="12", section="3B"),
        ),
        (
            {"ID": "1", "Start time": "9:00", "Email": "anonymous", "Name": "", "Your name": "Ada"},
            "Ada",
            Contact(),
        ),
    ],
)
def test_who_a_pupil_is(person, name, contact):
    group = read(as_csv([[*person, "Grid"], [*person.values(), GRID]]))
    assert (group.submissions[0].id, group.submissions[0].contact) == (name, contact)


def test_a_column_of_cards_is_the_classes_or_each_pupils_own():
    def deals(*cards):
        group = read(as_csv([["Name", "Grid", "Cards"], *(["Ada", GRID, text] for text in cards)]))
        exercises = [each.exercise or group.exercise for each in group.submissions]
        return [[card.name for card in exercise.deal.cards] for exercise in exercises]

    assert deals("1 2", "") == deals("1", "2") == [["P1", "P2"]] * 2
    assert deals("1 2", "3 4") == [["P1", "P2"], ["P3", "P4"]]


def test_a_column_of_hand_in_codes_needs_no_options():
    good, other = code_for(MONDAY), code_for(Assignment(seed="friday"))
    mistyped = good[:-1] + ("2" if good[-1] != "2" else "3")
    codes = [good, code_for(MONDAY, 1).lower(), mistyped, other, good]
    group = read(as_csv([["Nome", "Codice"], *(["Ada", code] for code in codes)]))
    graded = grade_class(group.exercise, group.submissions)
    assert group.submissions[0].exercise == MONDAY.exercise(0)
    assert group.exercise == replace(MONDAY.exercise(0), own_sums=None)  # each code says that
    verdicts = [result.finding.verdict for result in graded.results]
    assert verdicts == ["legal", "legal", "unreadable", "unreadable", "legal"]
    assert group.submissions[2].work.reason.say("en").startswith("Cell B4. A letter of this")
    assert graded.summary.identical == ((0, 4),)


def test_the_teachers_assignment_and_rubric_prevail_over_the_codes():
    friday = Assignment(seed="friday")
    link = ["Assignment link", f"https://school.example/play?a={encode_assignment(friday)}"]
    codes = [code_for(MONDAY), code_for(MONDAY), code_for(friday)]
    content = as_csv([link, ["Name", "Code"], *(["Ada", code] for code in codes)])
    first, _, last = read(content, Terms(play_weight=99)).submissions
    assert "another assignment than yours" in first.work.reason.say("en")
    assert (last.exercise.deal, last.exercise.rubric.weights.play) == (friday.deal(0), 99)

"""The cards, rules and rubric that a file states, and the options that prevail over them."""

import json

import pytest

from patchwork_doodle import Deal, Rules
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from tests.class_files.builders import GRID, MARKS, as_csv, read, refusal, squares

TABLE = [["Name", "Grid"], ["Ada", GRID]]
BLOCK = [["Name", "Ada"], *squares(MARKS)]
SHAPES = ["##/#.", "###/..#", "####"] * 6


def stated(*rows, options=None):
    """It must not matter how the pupils are laid out, or whether they come first."""
    files = [[*rows, [], *TABLE], [*rows, [], *BLOCK], [*BLOCK, [], *rows]]
    (exercise,) = {read(as_csv(file), options).exercise for file in files}
    return exercise


@pytest.mark.parametrize(
    "rows",
    [
        [["Cards", "P7 P3 P12"]],
        [["CARTE ESTRATTE:", 7, "p3", "\uff11\uff12"]],
        [["Carte: 7, 03 - p12"]],
        [["Cards"], [7], [3], [12]],
        [["Cards", "7 3 12"], ["Cards", "P7 P3 P12"]],
    ],
)
def test_cards_however_they_are_listed(rows):
    assert stated(*rows).deal == Deal.from_cards(["P7", "P3", "P12"])


def test_cards_in_order_are_not_the_numbers_along_a_grid():
    assert len(stated(["Cards", *range(1, 19)]).deal.cards) == 18


def test_cards_may_be_shapes_which_are_no_pupils_grid():
    assert stated(["Cards", " ".join(SHAPES)]).deal == Deal.from_cards(SHAPES)


def test_rules_and_rubric_in_italian():
    exercise = stated(
        ["Modalità", "Squadra"],
        ["Regola del punteggio", "rettangolo più grande"],
        ["Azioni speciali", "Colora una casella, Taglia e Ripeti"],
        ["Taglio", "parziale"],
        ["Pezze iniziali", "sì"],
        ["Peso del gioco", 0],
        ["Giudizi", "Avanzato=80; Base=0"],
    )
    actions = ("shade", "cut", "repeat")
    assert exercise.rules == Rules(
        mode="team", scoring="largest_rectangle", actions=actions, cut="partial"
    )
    assert exercise.rubric == Rubric(Weights(play=0), (Band("Avanzato", 80), Band("Base", 0)))
    assert exercise.start_patches


def test_actions_may_take_a_cell_each():
    assert stated(["Actions", "shade", "cut", "repeat"]).rules.actions == ("shade", "cut", "repeat")


@pytest.mark.parametrize("size", [6, 8])
def test_a_table_deal_round_by_round(size):
    deal = Deal.from_seed("table", mode="table", circle_size=size)
    rows = []
    for number, circle in enumerate(deal.circles, 1):
        rows.append([f"Cards, round {number}", *(card.name for card in circle.cards)])
        rows.append([f"Lanci del round {number}", *circle.rolls])
    exercise = stated(*rows)
    assert (exercise.deal, exercise.rules.mode) == (deal, "table")


def test_options_prevail_term_by_term():
    rows = (["Cards", "1 2"], ["Scoring", "rectangle"], ["Actions", "cut"])
    exercise = stated(*rows, options=Terms(seed="monday", scoring="square"))
    assert (exercise.deal, exercise.rules) == (Deal.from_seed("monday"), Rules(actions=("cut",)))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Cards", 7, "3 25"]], "Cell C1. “25” is not a card"),
        (
            [["Cards", *[7] * 25]],
            "Cell Z1. “7” is not a card from P1 to P24, or a list of up to 24",
        ),
        ([["Scoring", "circle"]], "Cell B1. “circle” is not a scoring rule"),
        ([["Actions", "jump"]], "Cell B1. “jump” is not a list of actions"),
        ([["Play weight", 101]], "Cell B1. “101” is not a weight"),
        ([["Assignment link", "A1XYZ"]], "Cell B1. “A1XYZ” is not the whole link"),
        ([["Cards", 1], ["Cards", 2]], "Cell A2. This differs from what the file states elsewhere"),
        ([["Cards 1", "1 2 3 4 5"], ["Cards 2", 6]], "Cell A1. A round has too few or too many"),
    ],
)
def test_terms_that_make_no_sense_stop_the_whole_file(rows, message):
    code, found = refusal(as_csv([*rows, *BLOCK]))
    assert (code, found[: len(message)]) == ("bad_terms", message)


@pytest.mark.parametrize(
    ("text", "name"),
    [('"Bene, bravo"=70', "Bene, bravo"), ("“Sì; però” = 70", "Sì; però"), ('"Ok"=70', '"Ok"')],
)
def test_quotes_shelter_a_separator_and_are_otherwise_part_of_a_bands_name(text, name):
    assert stated(["Bands", f"{text}; Base=0"]).rubric.bands == (Band(name, 70), Band("Base", 0))


@pytest.mark.parametrize("text", ["Bene, bravo=70", '"Bene, bravo"', '"Bene, bravo"=101'])
def test_a_band_without_a_lowest_grade_is_refused(text):
    assert refusal(as_csv([["Bands", text], *BLOCK]))[0] == "bad_terms"


def test_options_prevail_over_a_json_file_term_by_term():
    body = {
        "rules": {"scoring": "rectangle", "actions": ["cut"]},
        "deal": {"cards": ["P1"]},
        "rubric": {"weights": {"sums": 1}},
        "submissions": [],
    }
    exercise = read(json.dumps(body).encode(), Terms(actions=(), play_weight=0)).exercise
    assert (exercise.rules, exercise.deal) == (Rules(scoring="rectangle"), Deal.from_cards(["P1"]))
    assert exercise.rubric.weights == Weights(sums=1, play=0)

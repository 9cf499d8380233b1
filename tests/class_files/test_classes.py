"""Whose terms count."""

import json
from dataclasses import replace

import pytest

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import read_class_file
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.grading.submissions import RoundGrids
from tests.attempts import encode_handin, random_attempt
from tests.class_files.builders import (
    BLUE,
    CARDS,
    GRID,
    GRIDS,
    MARKS,
    SHEET,
    as_csv,
    new_workbook,
    notices,
    read,
    saved,
    write_rows,
)

OLD = Assignment(seed="monday")
NEW = replace(OLD, rubric=Rubric(Weights(10, 0, 90)))
ADA = [["Name", "Grid"], ["Ada", GRID]]


def codes(*assignments):
    return as_csv([["Ada", encode_handin(each, 0, random_attempt(OLD))] for each in assignments])


@pytest.mark.parametrize("given", ["options", "lesson"])
def test_new_weights_apply_to_old_codes(given):
    group = read_class_file(codes(OLD)).to_class(**{given: Terms(assignment=NEW)})
    (result,) = group.grade().results
    assert (result.finding.verdict, result.exercise.rubric) == ("legal", NEW.rubric)


@pytest.mark.parametrize(
    "rows",
    [
        [["Grader version", 1], *ADA],
        [*ADA, ["Grader version", 9]],
        [["Versione del correttore: 2.0"], *ADA],
        [["Name", "Grader version", "Grid"], ["Ada", 1, GRID]],
    ],
)
def test_a_grader_version_in_a_file_chooses_nothing(rows):
    assert read(as_csv(rows)) == read(as_csv(ADA))


@pytest.mark.parametrize(
    "content",
    [
        as_csv([["Regola del punteggio", "quadrato"], ["Carte", "1 2 3"], *ADA]),
        json.dumps(
            {
                "rules": {"scoring": "square"},
                "deal": {"cards": ["P1", "P2", "P3"]},
                "submissions": [],
            }
        ).encode(),
    ],
    ids=["csv", "json"],
)
def test_a_files_cards_and_rules_win_over_the_lessons_unless_she_says_so(content):
    file, lesson = read_class_file(content), Terms(seed="a", scoring="rectangle", cut="partial")
    exercise = file.to_class(lesson=lesson).exercise
    assert (exercise.rules.scoring, exercise.rules.cut) == ("square", "partial")
    assert [card.name for card in exercise.deal.cards] == ["P1", "P2", "P3"]
    assert file.to_class(lesson=lesson, prefers_lesson=True).exercise == lesson.exercise()
    told = notices(content, lesson=lesson)["terms_differ"]
    assert "from number 1: P1 P2 P3 in the file" in told
    assert "square in the file, rectangle in the lesson" in told
    assert not notices(content, lesson=Terms(scoring="square", cut="partial"))


def test_weights_that_she_changed_win_over_the_files():
    content = as_csv([["Rules weight", 50], ["Sums weight", 30], ["Play weight", 5], *ADA])
    file = read_class_file(content)
    assert file.to_class(lesson=Terms(assignment=OLD)).exercise.rubric.weights.play == 5
    assert file.to_class(lesson=Terms(assignment=NEW)).exercise.rubric == NEW.rubric
    assert "50/30/5 in the file" in notices(content, lesson=Terms(assignment=NEW))["rubric_differs"]


def test_a_number_once_a_patch_is_enough():
    workbook, tab = new_workbook("Ada")
    write_rows(tab, [[None] * 9] * 9, ruled=True)
    seen = set()
    for row, marks in enumerate(MARKS, 1):
        for column, mark in enumerate(marks, 1):
            if mark:
                tab.cell(row, column, None if mark in seen else mark).fill = BLUE
                seen.add(mark)
    content = saved(workbook)
    group = read(as_csv([["Cards", CARDS], *ADA]))
    (result,) = read(content, Terms(deal=group.exercise.deal)).grade().results
    assert (result.finding.verdict, result.finding.grid) == ("legal", SHEET.grid)


def test_an_x_among_numbers_and_a_logs_order():
    sheet = "/".join(["1 2 x 0 0 0 0 0 0"] + ["0 " * 8 + "0"] * 8)
    ada, bruno = read(as_csv([["Ada", sheet], ["Bruno", "12R+11G+"]])).submissions
    assert ada.work.cells("x") == 4
    assert [tap.colour for tap in bruno.work.taps] == ["R", "G"]


def test_a_last_turn_is_one_pupils_or_the_classes():
    rows = [["Name", "Grid", "Ultimo turno"], ["Ada", GRID, 7], ["Bruno", GRID, "-"]]
    blocks = [["Name", "Ada"], ["Last turn", 7], *MARKS, ["Name", "Bruno"], *MARKS]
    for table in (rows, blocks):
        for above, options, turns in [
            ([], None, [7, None]),
            ([["Last turn", 12]], None, [7, 12]),
            ([], Terms(last_turn=6), [6, 6]),
        ]:
            group = read(as_csv(above + table), options)
            assert [each.last_turn for each in group.submissions] == turns


@pytest.mark.parametrize(("word", "asked"), [("sì", True), ("No", False), ("VERO", True)])
def test_own_sums(word, asked):
    assert read(as_csv([["Conti richiesti", word], *ADA])).exercise.own_sums is asked


def test_two_grids_are_the_first_two_round_ends():
    rows = as_csv([["Name", "Grid 1", "Grid 2", "Grid 3"], ["Ada", *GRIDS[:2]]])
    workbook, tab = new_workbook("Ada")
    for left, grid in zip((1, 11), GRIDS, strict=False):
        write_rows(tab, [list(row) for row in grid.split("/")], 2, left, ruled=True)
    for content in (rows, saved(workbook)):
        (ada,) = read(content).submissions
        assert (type(ada.work), len(ada.work.grids)) == (RoundGrids, 2)

"""Whose terms count, and which grader."""

import json
from dataclasses import replace

import pytest

from patchwork_doodle.assignments.handins import encode_handin
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import read_class_file
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.grading.submissions import LastGrid, RoundGrids, Unreadable
from tests.attempts import random_attempt
from tests.class_files.builders import (
    BLUE,
    CARDS,
    GRID,
    GRIDS,
    MARKS,
    SAMPLES,
    SHEET,
    as_csv,
    new_workbook,
    notices,
    read,
    refusal,
    saved,
    write_rows,
)

OLD = Assignment(seed="monday")
NEW = replace(OLD, grader_version="2", rubric=Rubric(Weights(10, 0, 90)))
SECOND = Terms(grader_version="2")
ADA = [["Name", "Grid"], ["Ada", GRID]]


def codes(*assignments):
    return as_csv([["Ada", encode_handin(each, 0, random_attempt(OLD))] for each in assignments])


def graders(group):
    return [(each.exercise or group.exercise).grader_version for each in group.submissions]


@pytest.mark.parametrize("given", ["options", "lesson"])
def test_new_weights_apply_to_old_codes_which_keep_their_grader(given):
    group = read_class_file(codes(OLD)).settle(**{given: Terms(assignment=NEW)})
    (result,) = group.grade().results
    assert (result.finding.verdict, result.exercise.rubric) == ("legal", NEW.rubric)
    assert [group.exercise.grader_version, *graders(group)] == ["1", "1"]


def test_codes_of_both_graders_keep_their_own_until_one_is_named():
    content = codes(OLD, NEW, NEW)
    assert graders(read(content)) == ["1", "2", "2"]
    assert {each.exercise.rubric for each in read(content).submissions} == {NEW.rubric}
    assert "mixed_graders" in notices(content)
    assert graders(read(content, SECOND)) == ["2"] * 3


@pytest.mark.parametrize(
    ("rows", "options", "version"),
    [
        ([], None, "1"),
        ([], Terms(assignment=NEW), "2"),
        ([["Grader version", 2]], None, "2"),
        ([["Versione del correttore: 2.0"]], None, "2"),
        ([["Grader version", 2]], Terms(grader_version="1"), "1"),
        ([["Grader version", 1]], Terms(assignment=NEW), "1"),
    ],
)
def test_which_grader_a_file_gets(rows, options, version):
    assert graders(read(as_csv(rows + ADA), options)) == [version]


def test_an_unknown_grader_is_refused():
    assert "“9” is not a grader version" in refusal(as_csv([["Grader version", 9], *ADA]))[1]


def test_the_first_workbook_is_regraded_only_when_asked():
    file = read_class_file((SAMPLES / "workbook-1-it.xlsx").read_bytes())
    lesson = Terms(assignment=NEW)
    assert set(graders(file.settle(lesson=lesson, prefers_lesson=True))) == {"1"}
    assert set(graders(file.settle(SECOND, lesson=lesson))) == {"2"}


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
    exercise = file.settle(lesson=lesson).exercise
    assert (exercise.rules.scoring, exercise.rules.cut) == ("square", "partial")
    assert [card.name for card in exercise.deal.cards] == ["P1", "P2", "P3"]
    assert file.settle(lesson=lesson, prefers_lesson=True).exercise == lesson.exercise()
    told = notices(content, lesson=lesson)["terms_differ"]
    assert "from number 1: P1 P2 P3 in the file" in told
    assert "square in the file, rectangle in the lesson" in told
    assert not notices(content, lesson=Terms(scoring="square", cut="partial"))


def test_weights_that_she_changed_win_over_the_files():
    content = as_csv([["Rules weight", 50], ["Sums weight", 30], ["Play weight", 5], *ADA])
    file = read_class_file(content)
    assert file.settle(lesson=Terms(assignment=OLD)).exercise.rubric.weights.play == 5
    assert file.settle(lesson=Terms(assignment=NEW)).exercise.rubric == NEW.rubric
    assert "50/30/5 in the file" in notices(content, lesson=Terms(assignment=NEW))["rubric_differs"]


def test_a_number_once_a_patch_needs_grader_2_and_the_teacher_is_told():
    workbook, tab = new_workbook("Ada")
    write_rows(tab, [[None] * 9] * 9, ruled=True)
    seen = set()
    for row, marks in enumerate(MARKS, 1):
        for column, mark in enumerate(marks, 1):
            if mark:
                tab.cell(row, column, None if mark in seen else mark).fill = BLUE
                seen.add(mark)
    content = saved(workbook)
    assert isinstance(read(content).submissions[0].work, Unreadable)
    assert "Grader version: 2" in notices(content)["needs_grader_2"]
    group = read(as_csv([["Cards", CARDS], *ADA]))
    (result,) = read(content, replace(SECOND, deal=group.exercise.deal)).grade().results
    assert (result.finding.verdict, result.finding.grid) == ("legal", SHEET.grid_after())
    assert "unnumbered_cells" in [note.code for note in result.finding.notes]


def test_an_x_among_numbers_and_a_logs_order():
    sheet = "/".join(["1 2 x 0 0 0 0 0 0"] + ["0 " * 8 + "0"] * 8)
    ada, bruno = read(as_csv([["Ada", sheet], ["Bruno", "12R+11G+"]]), SECOND).submissions
    assert ada.work.unnumbered == 4
    assert [tap.colour for tap in bruno.work.taps] == ["R", "G"]


def test_a_last_turn_is_one_pupils_or_the_classes():
    rows = [["Name", "Grid", "Ultimo turno"], ["Ada", GRID, 7], ["Bruno", GRID, "-"]]
    blocks = [["Name", "Ada"], ["Last turn", 7], *MARKS, ["Name", "Bruno"], *MARKS]
    for table in (rows, blocks):
        for above, options, turns in [
            ([], SECOND, [7, None]),
            ([["Last turn", 12]], SECOND, [7, 12]),
            ([], replace(SECOND, last_turn=6), [6, 6]),
            ([["Last turn", 12]], None, [None, None]),
        ]:
            group = read(as_csv(above + table), options)
            assert [each.last_turn for each in group.submissions] == turns
        assert "needs_grader_2" in notices(as_csv(table))


@pytest.mark.parametrize(("word", "asked"), [("sì", True), ("No", False), ("VERO", True)])
def test_own_sums(word, asked):
    assert read(as_csv([["Conti richiesti", word], *ADA])).exercise.own_sums is asked


def test_two_grids_are_round_ends_only_in_a_short_game():
    rows = as_csv([["Name", "Grid 1", "Grid 2", "Grid 3"], ["Ada", *GRIDS[:2]]])
    workbook, tab = new_workbook("Ada")
    for left, grid in zip((1, 11), GRIDS, strict=False):
        write_rows(tab, [list(row) for row in grid.split("/")], 2, left, ruled=True)
    for content, otherwise in ((rows, [Unreadable]), (saved(workbook), [LastGrid] * 2)):
        for options, kinds in [
            (replace(SECOND, last_turn=12), [RoundGrids]),
            (SECOND, otherwise),
            (Terms(last_turn=12), otherwise),
        ]:
            assert [type(each.work) for each in read(content, options).submissions] == kinds

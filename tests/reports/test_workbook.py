import io
import os
import random
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from patchwork_doodle import Deal, Rules
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Claimed, Exercise
from patchwork_doodle.locales import LANGUAGES
from patchwork_doodle.reports.blank_workbook import blank_workbook
from tests.class_files.builders import (
    MARKS,
    SAMPLES,
    SHEET,
    read,
    refusal,
    saved,
    squares,
    write_rows,
)
from tests.games import random_rules


def filled_in(exercise, language):
    workbook = openpyxl.load_workbook(io.BytesIO(blank_workbook(exercise, 3, language)))
    tab = workbook["2"]
    tab["B1"], tab["M6"], tab["M9"] = "Ada", 9, -3
    write_rows(tab, squares(MARKS), 5, 2)
    return saved(workbook)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(8))
def test_it_states_all_that_it_was_given_and_unused_tabs_are_nobodys(seed, language):
    rules = random_rules(seed)
    deal = Deal.from_seed(str(seed), mode=rules.mode, circle_size=(6, 8)[seed % 2])
    rubric = Rubric(Weights(seed, 0, 100), (Band("+Bravo", 60), Band("Not yet", 0)))
    exercise = Exercise(rules, deal, rubric, start_patches=seed < 3)
    group = read(filled_in(exercise, language))
    (submission,) = group.submissions
    assert group.exercise == exercise
    assert (submission.id, submission.work) == ("Ada", SHEET)
    assert submission.claimed == Claimed((None, 9, None), None, -3)


@pytest.mark.parametrize("language", LANGUAGES)
def test_left_blank_it_states_the_base_game_and_holds_nobody(language):
    assert read(filled_in(Exercise(), language)).exercise == Exercise()
    assert refusal(blank_workbook(Exercise(), 3, language))[0] == "no_pupils"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_workbook_of_the_first_release_still_grades_with_no_options(language):
    group = read((SAMPLES / f"workbook-1-{language}.xlsx").read_bytes())
    results = grade_class(group.exercise, group.submissions).results
    assert group.exercise.rules == Rules(scoring="rectangle", actions=("shade", "cut"))
    assert group.submissions[0].contact.email == "ada@school.example"
    assert [
        (r.submission.id, r.finding.verdict, r.total, r.submission.claimed.total) for r in results
    ] == [
        ("Ada Ant", "legal", 58, 57),
        ("Bruno Bear", "legal", 64, 5),
        ("Dario Duck", "legal", 60, 53),
        ("Zeno Zebra", "unreadable", None, None),
    ]


AWKWARD_NAMES = [
    "Bene, bravo",
    "a=1, b",
    "=1+1",
    "Sì; però",
    '"Good"',
    "“Bravo”",
    "Total",
    "Nome: x",
]


def bands_read_back(bands):
    exercise = Exercise(rubric=Rubric(bands=bands))
    return read(filled_in(exercise, "it")).exercise.rubric.bands


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_band_keeps_its_name(name):
    bands = (Band(name, 70), Band("Non ancora", 0))
    assert bands_read_back(bands) == bands


@pytest.mark.parametrize("seed", range(5))
def test_the_most_bands_keep_the_longest_names_of_punctuation(seed):
    chance = random.Random(seed)
    names = ("".join(chance.choices('=,;:"“”a1', k=40)) for _ in range(12))
    bands = tuple(Band(name, low) for low, name in enumerate(names))
    assert bands_read_back(bands) == bands


def test_the_same_exercise_gives_the_same_bytes(client):
    """On any day, and from any replica: each process has its own hash seed and time zone."""
    route = "/v1/grades/workbook?pupil_count=3&seed=monday&actions=cut,shade,repeat"
    here = client.get(route).data
    with zipfile.ZipFile(io.BytesIO(here)) as archive:
        years = {part.date_time[0] for part in archive.infolist()}
        dates = re.findall(r"(\d{4})-\d\d-\d\dT", archive.read("docProps/core.xml").decode())
    assert max(*years, *map(int, dates)) <= 2000
    replica = (
        "import sys; from tests.clients import client_with;"
        "sys.stdout.buffer.write(client_with(LOG_LEVEL='error').get(sys.argv[1]).data)"
    )
    elsewhere = os.environ | {"PYTHONHASHSEED": "1", "TZ": "Pacific/Auckland"}
    root = Path(__file__).parents[2]
    assert (
        subprocess.check_output([sys.executable, "-c", replica, route], env=elsewhere, cwd=root)
        == here
    )
    assert client.get(route.replace("monday", "tuesday")).data != here


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_second_workbook_still_grades_with_no_options(language):
    graded = read((SAMPLES / f"workbook-2-{language}.xlsx").read_bytes()).grade()
    ada, bruno, clara = graded.results
    assert graded.exercise.own_sums is False
    assert [each.finding.verdict for each in graded.results] == ["legal"] * 3
    assert (ada.submission.work, bruno.submission.last_turn) == (SHEET, 12)
    assert (clara.submission.work.cells("x").bit_count(), clara.total) == (1, ada.total)


def test_a_new_workbook_keeps_the_last_turn(client):
    content = client.get("/v1/grades/workbook?pupil_count=1&last_turn=12").data
    workbook = openpyxl.load_workbook(io.BytesIO(content))
    write_rows(workbook["1"], squares(MARKS), 5, 2)
    group = read(saved(workbook))
    assert group.submissions[0].last_turn == 12

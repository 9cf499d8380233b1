"""What the teacher's desk adds to a class file, and to the blank workbook."""

import io
import json

import openpyxl
import pytest

from patchwork_doodle import Deal, Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric
from tests.class_files.builders import GRID, as_csv, read, saved

RUBRIC = Rubric(bands=(Band("Bene, bravo = 10; sì", 0),))
CODE = encode_assignment(Assignment(seed="monday", rules=Rules(actions=("cut",)), rubric=RUBRIC))


def desk(source, **picks):
    return json.dumps({"assignment": CODE, "source": source, **picks})


def mark(client, desk, *rows):
    content = as_csv([*rows, ["Name", "Grid", "White cells"], ["Ada", GRID, 3]])
    return client.post("/pages/file", data={"desk": desk, "file": (io.BytesIO(content), "class")})


@pytest.mark.parametrize("source", ["page", "picked", "unknown"])
def test_a_file_is_marked_with_the_bands_as_the_teacher_wrote_them(client, source):
    (result,) = mark(client, desk(source), ["Seed", "monday"]).json["results"]
    assert result["band"] == "Bene, bravo = 10; sì"


def test_the_file_says_what_the_teacher_left_as_it_was(client):
    def answer(source, *rows):
        return mark(client, desk(source), *rows).json

    scoring = ["Scoring", "largest rectangle"]
    assert answer("unknown", scoring) != answer("unknown")
    assert answer("page", scoring) == answer("page")


@pytest.mark.parametrize(
    ("source", "deal"),
    [("page", Deal.from_seed("monday")), ("picked", Deal.from_cards(["P7"])), ("unknown", None)],
)
def test_the_workbook_holds_what_is_on_the_desk(client, source, deal):
    blank = client.get("/pages/workbook", query_string={"desk": desk(source, cards=["P7"])})
    workbook = openpyxl.load_workbook(io.BytesIO(blank.data))
    workbook["1"]["B1"] = "Ada"
    exercise = read(saved(workbook)).exercise
    assert (exercise.deal, exercise.rules.actions, exercise.rubric) == (deal, ("cut",), RUBRIC)


@pytest.mark.parametrize("text", ["", "[]", "{", desk("elsewhere"), desk("picked", rolls=[4])])
def test_a_desk_that_makes_no_sense_is_refused(client, text):
    assert mark(client, text).status_code == 422

"""A newer grader must leave alone all that was made for an older one."""

from dataclasses import replace

import pytest
from patchwork_doodle.grading.marks import newest_grader

from patchwork_doodle.assignments.attempts import grade_attempt
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import decode_handin, encode_handin, read_handins
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from tests.attempts import random_attempt
from tests.games import read_cases

OLD = Assignment(seed="monday")
NEW = replace(OLD, grader_version="2")
ATTEMPT = random_attempt(OLD)


def class_file(assignment):
    return f"Name,Code\nPupil,{encode_handin(assignment, 0, ATTEMPT)}\n".encode()


def test_the_assignment_picks_the_grader():
    old, new = (grade_attempt(each, "one", ATTEMPT) for each in (OLD, NEW))
    assert old.total == new.total
    assert old.grade > new.grade  # the attempt places its patches anywhere


@pytest.mark.parametrize("assignment", [OLD, NEW], ids=["1", "2"])
def test_links_and_codes_keep_their_version(assignment):
    assert decode_assignment(encode_assignment(assignment)) == assignment
    assert decode_handin(encode_handin(assignment, 0, ATTEMPT)).assignment == assignment


@pytest.mark.parametrize("kept", read_cases("kept-codes.jsonl"), ids=lambda kept: kept["total"])
def test_a_released_link_still_names_grader_1(kept):
    assert decode_assignment(kept["assignment"]).exercise(0).grader_version == "1"


def test_a_request_that_names_no_version_stays_with_grader_1(ask):
    answer = ask("/v1/grades", {"submissions": [{"id": "Pupil", "grid": ["." * 9] * 9}]})
    assert (answer["grader_version"], answer["results"][0]["grade"]) == ("1", 0)


def test_a_new_link_names_the_newest_grader(client):
    code = client.post("/pages/assignment", json={"seed": "monday"}).json["code"]
    assert decode_assignment(code).grader_version == newest_grader() == "2"


@pytest.mark.parametrize("assignment", [OLD, NEW], ids=["1", "2"])
def test_a_class_file_reports_the_grader_of_its_codes(client, assignment):
    answer = client.post("/v1/grades/file", data=class_file(assignment), content_type="text/csv")
    assert answer.json["grader_version"] == assignment.grader_version
    assert answer.json["results"][0]["grade"] == grade_attempt(assignment, "one", ATTEMPT).grade


def test_in_one_class_codes_keep_their_own_graders():
    codes = [("Pupil", encode_handin(each, 0, ATTEMPT)) for each in (OLD, OLD, NEW)]
    assert [each.exercise.grader_version for each in read_handins(codes)[1]] == ["1", "1", "2"]


def test_a_code_of_an_unknown_grader_is_from_a_newer_version():
    with pytest.raises(CodeError) as raised:
        decode_handin(encode_handin(replace(OLD, grader_version="3"), 0, ATTEMPT))
    assert raised.value.reason.key == "pages_codes.handin.newer"

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Deal
from patchwork_doodle.assignments.codes import CodeError, Writer
from patchwork_doodle.assignments.links import (
    BASE_ASSIGNMENT,
    MAX_BANDS,
    MAX_TEXT_LENGTH,
    Assignment,
    decode_assignment,
    encode_assignment,
)
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.schemas.assignments import AssignmentSchema, dump_assignment
from patchwork_doodle.schemas.records import dump_deal
from tests.attempts import random_assignment
from tests.games import read_cases

texts = st.text(min_size=1, max_size=40)
percents = st.integers(0, 100)
rubrics = st.just(Rubric()) | st.builds(
    Rubric,
    st.builds(Weights, percents, percents, percents),
    st.lists(st.builds(Band, texts, percents), min_size=1, max_size=MAX_BANDS).map(tuple),
)


@given(st.integers(), texts, rubrics)
def test_any_assignment_survives_its_code_and_the_form(number, seed, rubric):
    assignment = replace(random_assignment(number), seed=seed, rubric=rubric)
    code = encode_assignment(assignment)
    assert re.fullmatch("[0-9A-Z]+", code)
    assert decode_assignment(code) == assignment
    assert AssignmentSchema().load(dump_assignment(assignment)).rubric == rubric


def test_the_longest_assignment_still_has_a_code():
    bands = (Band("🧵" * 40, 100),) * MAX_BANDS
    assignment = Assignment(seed="🧵" * MAX_TEXT_LENGTH, rubric=Rubric(Weights(1, 2, 3), bands))
    assert decode_assignment(encode_assignment(assignment)) == assignment


@pytest.mark.parametrize("kept", read_cases("kept-codes.jsonl"), ids=lambda kept: kept["total"])
def test_a_link_of_an_earlier_release_gives_the_same_game(kept):
    assignment = decode_assignment(kept["assignment"])
    lot = assignment.lot_of(kept["player"])
    start = assignment.start_patch(lot)
    assert dump_assignment(assignment) == kept["choice"] | {"grader_version": "2"}
    assert encode_assignment(assignment) == kept["assignment"]
    assert dump_deal(assignment.exercise(lot).deal) == kept["deal"]
    assert (start and start.name) == kept["start_patch"]


def test_a_whole_link_reads_like_its_code():
    code = encode_assignment(BASE_ASSIGNMENT).lower()
    assert decode_assignment(f"https://school.example/play?lang=it&a={code}#top") == BASE_ASSIGNMENT


@pytest.mark.parametrize(
    "link",
    [
        "<https://school.example/play?a={}>",
        "[Play](https://school.example/play?a={})",
        "https://school.example/play?lang=it&amp;a={}",
        "https://school.example/?a=+{}%20",
        "https://filter.example/?url=https%3A%2F%2Fschool.example%2Fplay%3Fa%3D{}&data=7",
    ],
)
def test_a_link_reads_as_mail_and_web_pages_pass_it_on(link):
    assert decode_assignment(link.format(encode_assignment(BASE_ASSIGNMENT))) == BASE_ASSIGNMENT


def test_one_deal_for_the_class_is_the_deal_of_its_seed():
    assignment = Assignment(seed="monday")
    deals = {assignment.deal(assignment.lot_of(player)) for player in "abcdef"}
    assert deals == {Deal.from_seed("monday")}


def test_own_deals_differ_between_players():
    deals = {BASE_ASSIGNMENT.deal(BASE_ASSIGNMENT.lot_of(player)) for player in "abcdef"}
    assert len(deals) == 6


def test_players_of_one_deal_get_all_ten_start_patches():
    assignment = Assignment(seed="monday", start_patches=True)
    assert len({assignment.start_patch(assignment.lot_of(str(n))) for n in range(100)}) == 10


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("", "foreign"),
        ("https://school.example/", "foreign"),
        ("A" * 5000, "foreign"),
        (encode_assignment(BASE_ASSIGNMENT)[:-1], "mistyped"),
        (encode_assignment(BASE_ASSIGNMENT) + "0", "mistyped"),
        ("A1é", "mistyped"),
        (Writer().code("A2"), "newer"),
        (encode_assignment(replace(BASE_ASSIGNMENT, edition=3)), "newer"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_code_says_what_is_wrong(text, flaw):
    with pytest.raises(CodeError) as raised:
        decode_assignment(text)
    assert raised.value.reason.key == f"pages_codes.assignment.{flaw}"

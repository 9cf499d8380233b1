import re

import pytest

from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric
from patchwork_doodle.grading.submissions import MAX_PUPILS
from patchwork_doodle.photos.sheet_codes import read_sheet_code
from patchwork_doodle.reports.qr import modules_path, qr_modules
from tests.clients import refusal


def printed_codes(client, **query):
    return re.findall("<code>(.*?)</code>", client.get("/teacher/sheets", query_string=query).text)


def test_sheets_of_no_lesson_carry_no_code(client):
    assert printed_codes(client) == []


@pytest.mark.parametrize(("word", "keeps_bands"), [("Good", True), ("Very " * 11, False)])
def test_the_code_leaves_out_bands_only_when_they_would_not_fit(client, word, keeps_bands):
    lesson = Assignment(seed="print", rubric=Rubric(bands=(Band(word, 50), Band("Fair", 0))))
    first, second = map(decode_assignment, printed_codes(client, a=encode_assignment(lesson)))
    assert first == second == (lesson if keeps_bands else Assignment(seed="print"))


def named(client, lesson, pupils):
    return client.post(
        "/teacher/sheets", query_string={"a": encode_assignment(lesson)}, data=pupils
    )


def test_each_posted_pupil_gets_a_sheet_and_the_odd_half_page_is_a_spare(client):
    lesson = Assignment(seed="print")
    page = named(client, lesson, {"1A": "Ada <b>", "2B": "Nicolò", "3C": "Ada <b>"}).text
    assert re.findall("<bdi.*?>(.*?)</bdi>", page) == ["Ada &lt;b&gt;", "Nicolò", "Ada &lt;b&gt;"]
    code = encode_assignment(lesson)
    for text in (f"{code}.1A", f"{code}.2B", f"{code}.3C", code):
        assert page.count(modules_path(qr_modules(text))) == 1


@pytest.mark.parametrize(
    ("pupils", "reason"),
    [
        ({"1A": "Ada", "Bo": "Bo"}, "Field 2"),
        ({"1A": "a" * 201}, "Field 1"),
        ({str(key): "Ada" for key in range(MAX_PUPILS + 1)}, f"at most {MAX_PUPILS} pupils"),
    ],
)
def test_a_form_that_is_no_class_list_is_refused(client, pupils, reason):
    assert reason in refusal(named(client, Assignment(seed="print"), pupils), 400)["detail"]


def test_a_qr_code_gives_the_lesson_with_or_without_a_key():
    """These texts are on paper, so they must read in every release."""
    lesson, code = Assignment(seed="pile"), "A1WGSYTF09001WESD"
    assert read_sheet_code(code) == (lesson, None)
    assert read_sheet_code(f"{code}.1Z141Z3") == (lesson, "1Z141Z3")
    assert read_sheet_code("EXAMPLE.ORG") == read_sheet_code(None) == (None, None)

import re

import pytest

from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric


def printed_codes(client, **query):
    return re.findall("<code>(.*?)</code>", client.get("/teacher/sheets", query_string=query).text)


def test_sheets_of_no_lesson_carry_no_code(client):
    assert printed_codes(client) == []


@pytest.mark.parametrize(("word", "keeps_bands"), [("Good", True), ("Very " * 11, False)])
def test_the_code_leaves_out_bands_only_when_they_would_not_fit(client, word, keeps_bands):
    lesson = Assignment(seed="print", rubric=Rubric(bands=(Band(word, 50), Band("Fair", 0))))
    first, second = map(decode_assignment, printed_codes(client, a=encode_assignment(lesson)))
    assert first == second == (lesson if keeps_bands else Assignment(seed="print"))

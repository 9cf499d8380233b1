"""What a request for grades may hold: any label, and a `grader_version` that chooses nothing."""

import orjson
import pytest

from tests.clients import refusal
from tests.games import as_sheet, play

GAME = play(1)
CLASS = {"deal": GAME["deal"], "submissions": [{"id": "A", "sheet": as_sheet(GAME["turns"][:5])}]}


def sheet_with(label):
    sheet = [[0] * 9 for _ in range(9)]
    sheet[2][7] = label
    return sheet


@pytest.mark.parametrize("label", [7, 21, -3, 4.0, "rosso", "#E6194B", "b", "b*", "è" * 40])
def test_any_label_colours_its_cell(ask, label):
    answer = ask("/v1/grades", {"submissions": [{"id": "A", "sheet": sheet_with(label)}]})
    assert answer["results"][0]["empty_cells"] == 80


@pytest.mark.parametrize("label", ["r" * 41, 1.5, True, [], {"colour": "red"}])
def test_a_bad_label_is_refused_by_its_cell(client, label):
    work = {"sheet": sheet_with(label)}
    pupils = [*CLASS["submissions"], {"id": "B", **work}]
    for route, body, place in [
        ("/v1/grades", {"submissions": pupils}, "/submissions/1"),
        ("/v1/pictures", work, ""),
    ]:
        (error,) = refusal(client.post(route, json=body), 422)["errors"]
        assert error["pointer"].endswith(f"{place}/sheet/2/7")
        assert "at most 40 characters" in error["detail"]


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_grader_version_changes_no_answer(client, ask, version):
    named = {"grader_version": version}
    graded = ask("/v1/grades", CLASS)
    assert graded["grader_version"] == "2"
    assert ask("/v1/grades", CLASS | named) == graded
    filed = client.post("/v1/grades/file", query_string=named, data=orjson.dumps(CLASS | named))
    assert filed.json["results"] == graded["results"]
    assert ask("/v1/assignments", {"seed": "a"} | named) == ask("/v1/assignments", {"seed": "a"})
    picture = {"deal": GAME["deal"], "sheet": CLASS["submissions"][0]["sheet"]}
    plain, with_version = (client.post("/v1/pictures", json=picture | each) for each in ({}, named))
    assert (with_version.status_code, with_version.text) == (200, plain.text)

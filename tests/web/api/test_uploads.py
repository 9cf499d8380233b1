"""The class file's route for generated clients."""

import pytest

from tests.games import DATA


def send(client, route, content):
    query = {"language": "it", "scoring": "rectangle"}
    kind = "application/octet-stream"
    return client.post(f"/v1/grades/{route}", data=content, content_type=kind, query_string=query)


@pytest.mark.parametrize("name", ["blocks-excel-italian.csv", "coloured-cells.xlsx"])
def test_it_grades_as_the_file_route_does(client, name):
    content = (DATA / "class-files" / name).read_bytes()
    graded = send(client, "file", content).json
    assert send(client, "upload", content).json == {
        "legal": True,
        "violations": [],
        "graded": graded,
    }


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"PK\x03\x04broken"])
def test_a_file_that_cannot_be_read_is_a_violation(client, content):
    answer = send(client, "upload", content).json
    (violation,) = answer["violations"]
    assert (answer["legal"], answer["graded"], violation["code"]) == (False, None, "unreadable")
    assert violation["message"] == send(client, "file", content).json["detail"]


def test_it_answers_only_in_json(client):
    response = client.post("/v1/grades/upload?format=html", data=b"")
    assert (response.status_code, response.json["errors"][0]["pointer"]) == (422, "/format")

"""A body full of errors is read only as far as the errors that its answer shows."""

import json

import pytest

from patchwork_doodle.schemas.game_fields import CellField

BAD_TURN = {"cells": ["x"] * 81}


@pytest.mark.parametrize("route", ["/v1/grades", "/v1/grades/file"])
def test_bad_cells_past_the_first_hundred_are_not_read(client, monkeypatch, route):
    read, parse = [], CellField.parse
    monkeypatch.setattr(CellField, "parse", lambda *both: read.append(1) or parse(*both))
    body = {"submissions": [{"id": "Pupil", "turns": [BAD_TURN] * 18}] * 20}
    assert client.post(route, json=body).status_code in (200, 422)
    pupils_read = 20 if route.endswith("file") else 1  # in a file, each is unreadable on her own
    assert 100 <= len(read) < 1000 * pupils_read


def test_the_errors_shown_are_the_first(client):
    body = {"submissions": [{"id": "Pupil", "turns": [BAD_TURN] * 18}] * 20}
    pointers = [error["pointer"] for error in client.post("/v1/grades", json=body).json["errors"]]
    assert pointers == [f"/submissions/0/turns/{at // 81}/cells/{at % 81}" for at in range(100)]


def test_of_many_unknown_fields_the_first_are_named(client):
    body = dict.fromkeys(map(str, range(5000)), 0) | {"grid": ["." * 9] * 9}
    errors = client.post(
        "/v1/scores/round", data=json.dumps(body), mimetype="application/json"
    ).json["errors"]
    assert {error["pointer"] for error in errors} == {f"/{number}" for number in range(100)}

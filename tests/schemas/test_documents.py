import json

import pytest

from tests.clients import refusal
from tests.games import BLANK

ROUND, BATCH = "/v1/scores/round", "/v1/scores/batch"
REPLAY, PLACE = "/v1/games/replay", "/v1/placements/validate"
ONE_CELL = {"grid": BLANK, "patch": "P1"}


def with_row(row):
    return [*BLANK[:3], row, *BLANK[4:]]


def with_turn(turn):
    return {"deal": {}, "turns": [{}, turn]}


@pytest.mark.parametrize(
    ("route", "body", "pointers"),
    [
        (ROUND, [], [""]),
        (ROUND, {}, ["/grid"]),
        (ROUND, {"grid": None}, ["/grid"]),
        (ROUND, {"grid": BLANK[:8]}, ["/grid"]),
        (ROUND, {"grid": with_row("....")}, ["/grid/3"]),
        (ROUND, {"grid": with_row("....?....")}, ["/grid/3"]),
        (ROUND, {"grid": with_row("........\n")}, ["/grid/3"]),
        (ROUND, {"grid": with_row([0] * 8 + [-1])}, ["/grid/3/8"]),
        (ROUND, {"grid": with_row([0] * 8 + [0.5])}, ["/grid/3/8"]),
        (ROUND, {"grid": with_row([0] * 8 + ["1"])}, ["/grid/3/8"]),
        (ROUND, {"grid": BLANK, "scoring": ["square"], "a/b~": 1}, ["/scoring", "/a~1b~0"]),
        (BATCH, {"grids": [BLANK, with_row("....é....")]}, ["/grids/1/3"]),
        (BATCH, {"grids": [[[0] * 9] * 8 + [[0] * 8 + [None]]]}, ["/grids/0/8/8"]),
        (BATCH, {"grids": [[*BLANK[:7], "." * 8, "." * 10]]}, ["/grids/0/7"]),
        (BATCH, {"grids": ["........."]}, ["/grids/0"]),
        (BATCH, {"grids": [BLANK] * 10_001}, ["/grids"]),
        (PLACE, ONE_CELL, ["/cells"]),
        (PLACE, {**ONE_CELL, "cells": [], "pose": {"row": 0, "column": 0}}, ["/pose"]),
        (PLACE, {**ONE_CELL, "patch": "P25", "cells": []}, ["/patch"]),
        (PLACE, {**ONE_CELL, "patch": "##\n", "cells": []}, ["/patch"]),
        (PLACE, {**ONE_CELL, "cells": [[0, 0]] * 82}, ["/cells"]),
        (
            PLACE,
            {**ONE_CELL, "pose": {"row": 0, "column": 0, "rotation": False, "mirrored": "yes"}},
            ["/pose/rotation", "/pose/mirrored"],
        ),
        (REPLAY, {"deal": {"cards": ["P1", 7]}}, ["/deal/cards/1"]),
        (REPLAY, {"deal": {}, "turns": [{}] * 19}, ["/turns"]),
        (REPLAY, {"deal": {}, "rules": {"actions": ["cut", "cut"]}}, ["/rules/actions"]),
        (REPLAY, with_turn(None), ["/turns/1"]),
        (REPLAY, with_turn({"cell": [[0, 0]]}), ["/turns/1/cell"]),
        *(
            (REPLAY, with_turn({"cells": [[0, 0], cell]}), ["/turns/1/cells/1"])
            for cell in ([0, True], [0, "1"], [0, 1.5], [0, 100], [0], [0, 0, 0], "00", None)
        ),
    ],
)
def test_a_body_that_does_not_fit_is_refused_by_field(client, route, body, pointers):
    errors = refusal(client.post(route, json=body), 422)["errors"]
    assert sorted(error["pointer"] for error in errors) == sorted(pointers)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("content", "pointer"),
    [
        ('{"deal": {}, "deal": {}}', "/deal"),
        ('{"deal": {}, "\\u0064eal": {}}', "/deal"),
        ('{"deal": {}, "turns": [{}, {"cells": [[0, 0]], "cells": []}]}', "/turns/1/cells"),
        ('{"deal": {"cards": [], "cards": ["\\u003a"]}}', "/deal/cards"),
        ('[{"a/b": 1, "a/b": 1}]', "/0/a~1b"),
    ],
)
def test_a_field_given_twice_is_refused(client, content, pointer, encoding):
    response = client.post(REPLAY, data=content.encode(encoding), content_type="application/json")
    errors = refusal(response, 422)["errors"]
    assert errors == [{"pointer": pointer, "detail": "This field is given twice."}]


@pytest.mark.parametrize("seed", ["3:B", "3\\u003aB", "3\\u003AB"])
def test_a_colon_in_a_text_is_no_field(client, seed):
    response = client.post(
        "/v1/deals", data=f'{{"seed": "{seed}"}}', content_type="application/json"
    )
    assert response.json["seed"] == "3:B"


@pytest.mark.parametrize("depth", [200, 300, 1000, 2000])
@pytest.mark.parametrize("frame", ["%s", '{"grid": %s}', '{"grid": %s, "grid": 1}'])
def test_no_depth_of_nesting_is_a_failure(client, frame, depth):
    content = frame % ("[" * depth + '"\\u003a"' + "]" * depth)
    response = client.post(ROUND, data=content, content_type="application/json")
    assert response.status_code in (400, 422)


def test_a_whole_number_may_have_a_decimal_point(ask):
    assert ask(PLACE, {**ONE_CELL, "cells": [[1.0, 2.0]]})["cells"] == [[1, 2]]


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b'{"grid": NaN}', b"\xff\xfe\xfd", b'"\\ud800"', b"[" * 50_000 + b"]" * 50_000],
    ids=lambda content: repr(content[:12]),
)
def test_what_is_not_json_is_a_400(client, content):
    response = client.post(ROUND, data=content, content_type="application/json")
    assert "not JSON" in refusal(response, 400)["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_is_read(client, encoding):
    content = json.dumps({"grid": BLANK}).encode(encoding)
    assert client.post(ROUND, data=content, content_type="application/json").json["score"] == 0


def test_a_body_of_too_many_values_is_refused_unparsed(client):
    content = b"[" + b"[]," * 600_000 + b"[]]"
    refusal(client.post(BATCH, data=content, content_type="application/json"), 413)

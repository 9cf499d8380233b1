"""The same work gets the same answer from a route, a file, the command and the library."""

import json

import pytest
from click.testing import CliRunner

import patchwork_doodle as library
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.cli import main
from patchwork_doodle.rules.options import SCORINGS
from tests.attempts import as_json, encode_handin, random_assignment, random_attempt, so_far
from tests.class_files.builders import as_csv
from tests.clients import refusal
from tests.games import as_grid, as_grids, as_sheet, play


def command(*arguments, stdin):
    result = CliRunner().invoke(main, arguments, input=stdin)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def graded_by_every_road(client, request):
    """The answer, once every road has given it."""
    italian = {"Accept-Language": "it"}
    answer = client.post("/v1/grades", json=request, headers=italian).json
    assert client.post("/v1/grades/file", json=request, headers=italian).json == answer
    options = ("--format", "json", "--language", "it")
    assert command("grade", "-", *options, stdin=json.dumps(request)) == answer
    assert library.grade(request, "it") == answer
    return answer


def handed_in(assignment, count):
    lots = [assignment.lot_of(str(pupil)) for pupil in range(count)]
    return [
        encode_handin(assignment, lot, random_attempt(assignment, lot, seed))
        for seed, lot in enumerate(lots)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_hand_in_codes(client, seed):
    assignment = random_assignment(seed)
    link, codes = encode_assignment(assignment), handed_in(assignment, 2)
    pupils = [{"id": name, "code": code} for name, code in zip(["Ada", "Bo"], codes, strict=True)]
    answer = graded_by_every_road(client, {"assignment": link, "submissions": pupils})
    assert [result["verdict"] for result in answer["results"]] == ["legal", "legal"]
    assert None not in [result["grade"] for result in answer["results"]]
    assert library.grade({"submissions": pupils}, "it") == answer
    table = as_csv([["Name", "Code"], *(pupil.values() for pupil in pupils)])
    options = {"assignment": link, "language": "it"}
    assert client.post("/v1/grades/file", data=table, query_string=options).json == answer


def test_an_unfinished_code_is_graded_as_its_turns_are(client):
    assignment = Assignment(seed="monday")
    whole = random_attempt(assignment)
    short = so_far(whole, 12)
    codes = [encode_handin(assignment, 0, attempt) for attempt in (short, whole)]
    request = {"assignment": encode_assignment(assignment)}
    pupil = {"id": "Ada", "last_turn": 12}
    answer = graded_by_every_road(client, request | {"submissions": [pupil | {"code": codes[0]}]})
    as_turns = request | {"submissions": [pupil | {"turns": as_json(short)["turns"]}]}
    assert library.grade(as_turns, "it") == answer
    table = as_csv([["Name", "Code"], ["Ada", codes[0]], ["Bo", codes[1]]])
    ada, bo = client.post("/v1/grades/file?last_turn=12", data=table).json["results"]
    assert ada["grade"] == answer["results"][0]["grade"] is not None
    assert bo["grade"] is not None


def test_an_assignment_stands_for_its_rules_deal_and_rubric(client, ask):
    choices = {"rules": {"scoring": "rectangle"}, "rubric": {"weights": {"play": 70}}}
    link = ask("/v1/assignments", {"seed": "3", **choices})["code"]
    game = play(3)
    pupils = [{"id": "Ada", "turns": game["turns"]}, {"id": "Bo", "sheet": as_sheet(game["turns"])}]
    answer = graded_by_every_road(client, {"assignment": link, "submissions": pupils})
    assert library.grade(choices | {"deal": game["deal"], "submissions": pupils}, "it") == answer
    square = {"rules": {"scoring": "square"}, "submissions": pupils}
    spelled_out = library.grade(choices | square | {"deal": game["deal"]})
    assert library.grade(square | {"assignment": link}) == spelled_out


def test_a_bad_code_is_one_unreadable_pupil_and_a_bad_assignment_is_refused(client):
    assignment = random_assignment(1)
    (right,), (foreign,) = handed_in(assignment, 1), handed_in(random_assignment(2), 1)
    pupils = [{"id": "A", "code": code} for code in (foreign, right, right[:-1], "")]
    request = {"assignment": encode_assignment(assignment), "submissions": pupils}
    verdicts = [result["verdict"] for result in graded_by_every_road(client, request)["results"]]
    assert verdicts == ["unreadable", "legal", "unreadable", "unreadable"]
    request["assignment"] += "7"
    for route in ("/v1/grades", "/v1/grades/file"):
        refusal(client.post(route, json=request), 404)
    with pytest.raises(library.PatchworkError):
        library.grade(request)


@pytest.mark.parametrize("seed", range(5))
def test_an_unfinished_paint_log_has_the_patches_that_were_painted(client, seed):
    game = play(seed)
    taps = [
        f"{row + 1}{column + 1}{'RBYVMF'[number]}+"
        for number, turn in enumerate(game["turns"][:6])
        for row, column in turn["cells"]
    ]
    pupil = {"id": "Ada", "paint_log": "".join(taps)}
    request = {"deal": game["deal"], "submissions": [pupil]}
    (result,) = graded_by_every_road(client, request)["results"]
    assert (result["verdict"], result["turns"]) == ("legal", game["turns"][:6] + [{}] * 12)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_scores(ask, scoring):
    grids = as_grids(play(scoring)["turns"])
    answer = ask("/v1/scores/game", {"grids": grids, "scoring": scoring})
    typed = "\n\n".join("\n".join(rows) for rows in grids)
    for stdin in (typed, json.dumps(grids), json.dumps({"grids": grids})):
        assert command("score", "--scoring", scoring, stdin=stdin) == answer
    scores = [scored["score"] for scored in answer["rounds"]]
    assert library.score_game(grids, scoring).total == answer["total"]
    assert [library.score_round(rows, scoring).score for rows in grids] == scores
    assert library.score_batch(list(map(library.Grid.parse, grids)), scoring).scores == scores


@pytest.mark.parametrize(("turn", "legal"), [(5, True), (4, False)])
def test_placements(ask, turn, legal):
    game = play(2)
    rows, patch = as_grid(game["turns"][:5]), game["deal"]["cards"][5]
    body = {"grid": rows, "patch": patch, "cells": game["turns"][turn]["cells"]}
    answer = ask("/v1/placements/validate", body)
    assert answer["legal"] is legal
    assert command("validate", stdin=json.dumps(body)) == answer
    cells = " ".join(f"{row},{column}" for row, column in body["cells"])
    assert command("validate", "--patch", patch, "--cells", cells, stdin="\n".join(rows)) == answer
    explained = list(map(library.explain, library.validate_placement(**body)))
    assert explained == [violation["message"] for violation in answer["violations"]]
    listed = ask("/v1/placements/list", {"grid": rows, "patch": patch})
    assert len(library.list_placements(rows, patch)) == listed["count"]


def test_a_request_gets_a_result_for_each_submission(client):
    assignment = Assignment(seed="monday")
    whole = random_attempt(assignment)
    codes = [encode_handin(assignment, 0, attempt) for attempt in (so_far(whole, 12), whole)]
    request = {"last_turn": 12, "submissions": [{"id": "Ada", "code": code} for code in codes]}
    short, finished = graded_by_every_road(client, request)["results"]
    assert (len(short["turns"]), len(finished["turns"])) == (12, 18)
    assert None not in (short["grade"], finished["grade"])


def test_one_weight_beside_an_assignment_leaves_its_other_weights(client, ask):
    weights = {"following_rules": 10, "play": 90}
    link = ask("/v1/assignments", {"seed": "3", "rubric": {"weights": weights}})["code"]
    game = play(3, tidy=False)
    pupils = {"submissions": [{"id": "Ada", "turns": game["turns"]}]}
    beside = pupils | {"assignment": link, "rubric": {"weights": {"following_rules": 20}}}
    whole = pupils | {
        "deal": game["deal"],
        "rubric": {"weights": weights | {"following_rules": 20}},
    }
    assert graded_by_every_road(client, beside) == library.grade(whole, "it")

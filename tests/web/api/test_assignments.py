import pytest

from patchwork_doodle.schemas.assignments import dump_assignment
from tests.attempts import encode_handin, random_assignment, random_attempt


def test_with_no_choices_it_fills_them_in_and_its_link_opens(ask, client):
    made = ask("/v1/assignments", {})
    assert made["assignment"]["seed"] != ask("/v1/assignments", {})["assignment"]["seed"]
    assert ask("/v1/assignments", made["assignment"]) == made
    assert client.get(made["play_path"]).status_code == 200


def test_a_code_or_its_link_gives_back_every_choice(ask):
    choices = {
        "seed": "3ª B",
        "rules": {"mode": "table", "scoring": "rectangle", "actions": ["cut"], "cut": "partial"},
        "circle_size": 8,
        "rubric": {
            "weights": {"following_rules": 1, "sums": 2, "play": 0},
            "bands": [{"name": "Bene", "minimum": 60}],
        },
        "grader_version": "2",
    } | dict.fromkeys(["own_deals", "start_patches", "hints", "own_sums"], True)
    made = ask("/v1/assignments", choices)
    assert made["assignment"] == choices
    for code in (made["code"].lower(), f"https://school.example{made['play_path']}&lang=it"):
        answer = ask("/v1/assignments/read", {"code": code})
        assert answer == {"legal": True, "violations": [], "assignment": choices}


@pytest.mark.parametrize("seed", range(8))
def test_a_handin_gives_a_record_that_replays_to_the_pupils_sums(ask, seed):
    assignment = random_assignment(seed)
    lot = assignment.lot_of("Pupil One")
    code = encode_handin(assignment, lot, random_attempt(assignment, lot, seed))
    answer = ask("/v1/handins/read", {"code": code})
    game = ask("/v1/games/replay", answer["record"])
    assert (game["legal"], game["finished"]) == (True, True)
    assert answer["assignment"] == dump_assignment(assignment)
    sums = {name: game[name] for name in ("empty_cells", "total")}
    sums["round_scores"] = [scored["score"] for scored in game["rounds"]]
    assert answer["claimed"] == (sums if assignment.own_sums else None)


@pytest.mark.parametrize(
    ("route", "parts"),
    [("assignments", ["assignment"]), ("handins", ["assignment", "record", "claimed"])],
)
@pytest.mark.parametrize("code", ["", "hello", "A1ZZZZZZZZ", "PD1-ZZZZZ-ZZZZZ"])
def test_a_bad_code_is_a_violation_in_the_language_asked_for(ask, route, parts, code):
    answer = ask(f"/v1/{route}/read", {"code": code}, "it")
    (violation,) = answer.pop("violations")
    assert violation["code"] == "bad_code"
    assert "questo" in violation["message"].lower()
    assert answer == {"legal": False} | dict.fromkeys(parts)

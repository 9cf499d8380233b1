import pytest

from patchwork_doodle.web.app import create_app
from tests.games import play, read_cases

ROUTE = "/v1/games/solve"


@pytest.mark.parametrize("effort", [{}, {"effort": "quick"}, {"effort": "thorough"}])
def test_the_best_game_replays_to_its_total(ask, effort):
    case = read_cases("best-games.jsonl")[0]
    record = {"deal": {"cards": case["cards"]}}
    best = ask(ROUTE, record | effort)
    assert (best["legal"], best["violations"], best["optimal"]) == (True, [], True)
    assert best["total"] == best["upper_bound"] == case["best"]
    assert ask("/v1/games/replay", record | {"turns": best["turns"]})["total"] == case["best"]


def test_it_keeps_the_turns_sent_and_writes_down_the_actions(ask):
    record = play(3) | {"rules": {"actions": ["shade", "cut"]}}
    record["turns"] = record["turns"][:12]
    best = ask(ROUTE, record)
    replayed = ask("/v1/games/replay", record | {"turns": best["turns"]})
    assert best["turns"][:12] == record["turns"]
    assert (replayed["total"], sorted(replayed["actions_used"])) == (
        best["total"],
        ["cut", "shade"],
    )


def test_an_unfinished_deal_is_an_answer_in_the_language_asked_for(ask):
    answer = ask(ROUTE, {"deal": {"cards": ["P1", "P2"]}}, "it")
    (violation,) = answer.pop("violations")
    assert violation["code"] == "bad_deal"
    assert violation["message"] == "Per il turno 3 non è ancora uscita nessuna carta."
    assert answer == {
        "legal": False,
        "total": None,
        "upper_bound": None,
        "optimal": False,
        "turns": [],
    }


def test_an_unknown_effort_is_refused_by_name(client):
    response = client.post(ROUTE, json={"deal": {}, "effort": "endless"})
    assert response.status_code == 422
    assert [error["pointer"] for error in response.json["errors"]] == ["/effort"]


def test_a_setting_turns_it_off():
    app = create_app({"PATCHWORK_BEST_PLAY": "false", "PATCHWORK_LOG_LEVEL": "error"})
    assert app.test_client().post(ROUTE, json={"deal": {}}).status_code == 404

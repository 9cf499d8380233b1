"""Which grade is sent, for whom, and when none is."""

import time
from datetime import UTC, datetime, timedelta

import jwt
import orjson
import pytest
from itsdangerous import URLSafeSerializer, base64_encode

from patchwork_doodle import Grid, Rules, score_round
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.schemas.records import dump_deal, dump_rules
from tests.games import as_grid
from tests.web.lti.clock import skip_ahead
from tests.web.lti.lms import CLIENT_ID, LTI, RESULTS_SCOPE, SCORE_SCOPE, SERVICES, unverified
from tests.web.lti.visitors import ABSENT, PASSES, tidy, tidy_game

VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"


def assign(lms, **choices):
    code = encode_assignment(Assignment(seed="quilt", **choices))
    lms.links["link-1"] = {"custom": {"assignment": code}}


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"rules": Rules(mode="team", scoring="rectangle"), "own_deals": True},
        {"rules": Rules(mode="table"), "circle_size": 8},
    ],
)
def test_the_platform_gets_the_grade_that_the_api_gives(lms, visitor, ask, choices):
    assign(lms, **choices)
    page = visitor.launch()
    game, assignment = tidy(page), page.assignment
    game["turns"][6:] = [{}] * 12  # her own deal is a random one, and on some two rounds earn 100
    body = {
        "rules": dump_rules(assignment.rules),
        "deal": dump_deal(assignment.deal(page.lot)),
        "submissions": [{"id": "a"} | game],
    }
    grade = ask("/v1/grades", body)["results"][0]["grade"]

    assert visitor.finish(page, game) == {
        "saved": True,
        "can_retry": False,
        "message": f"Your grade is {grade} out of 100. It is saved in your course.",
    }
    assert 0 < lms.gradebook.grade("link-1", "pupil-1") == grade < 100


def test_the_teacher_s_rubric_counts(lms, visitor):
    assign(lms, own_sums=True, rubric=Rubric(Weights(0, 100, 0)))
    page = visitor.launch()
    first = tidy(page)["turns"][0]
    rows = as_grid([first])
    score, white = score_round(Grid.parse(rows)).score, "".join(rows).count(".")
    visitor.finish(page, {"turns": [first, *[{}] * 17], "sums": [score, score, 70, white, 0]})
    assert lms.gradebook.grade("link-1", "pupil-1") == 60


def test_a_rubric_that_weighs_nothing_in_the_game_sends_nothing(lms, visitor):
    assign(lms, rubric=Rubric(Weights(0, 100, 0)))
    assert "has no grade" in visitor.finish(visitor.launch(), PASSES)["message"]
    assert not lms.requests_to("scores")


def test_a_grade_of_0_is_sent_like_any_other_though_the_total_is_negative(lms, visitor):
    page = visitor.launch({LTI + "launch_presentation": {"locale": "it"}})
    visitor.headers = {"Accept-Language": "it"}
    assert visitor.finish(page, PASSES)["message"].startswith("Il tuo voto è 0 su 100")

    (request,) = lms.requests_to("scores")
    score = dict(request.json)
    stamp = score.pop("timestamp")
    assert "." in stamp
    assert abs(datetime.fromisoformat(stamp) - datetime.now(UTC)) < timedelta(minutes=1)
    assert score.pop("comment")
    assert score == {
        "userId": "pupil-1",
        "scoreGiven": 0,
        "scoreMaximum": 100,
        "activityProgress": "Submitted",
        "gradingProgress": "FullyGraded",
    }


def test_the_token_request_is_what_platforms_expect(lms, visitor):
    visitor.finish(visitor.launch(), PASSES)
    (request,) = lms.requests_to("token")
    assertion = request.form["client_assertion"]
    claims = unverified(assertion)
    (key,) = visitor.get("/lti/jwks").response.json["keys"]
    assert jwt.get_unverified_header(assertion)["kid"] == key["kid"]
    assert (claims["iss"], claims["sub"]) == (CLIENT_ID, CLIENT_ID)
    assert claims["aud"] == f"{lms.url}/token"
    assert claims["jti"]
    assert claims["iat"] <= time.time() - 10 < claims["exp"]
    assert set(request.form["scope"].split()) == {SCORE_SCOPE, RESULTS_SCOPE}
    for route in ("token", "results", "scores"):
        assert lms.requests_to(route)[0].user_agent.string.startswith("patchwork-doodle/")


def test_the_token_s_audience_can_be_set(school, lms, visitor):
    school.start(platforms=[lms.registration | {"token_audience": "https://auth.example"}])
    visitor.finish(visitor.launch(), PASSES)
    assertion = lms.requests_to("token")[0].form["client_assertion"]
    assert unverified(assertion)["aud"] == "https://auth.example"


def test_a_token_serves_a_class_until_it_is_nearly_spent(lms, visitor, monkeypatch):
    pages = [visitor.launch(user=f"pupil-{number}") for number in range(3)]
    visitor.finish(pages[0], PASSES)
    visitor.finish(pages[1], PASSES)
    assert len(lms.requests_to("token")) == 1
    monotonic = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + 3550)
    assert visitor.finish(pages[2], PASSES)["saved"]
    first, second = (unverified(r.form["client_assertion"]) for r in lms.requests_to("token"))
    assert first["jti"] != second["jti"]


@pytest.mark.parametrize(
    ("roles", "is_sent"),
    [
        (["Instructor"], False),
        ([VOCABULARY + "membership#Instructor"], False),
        ([VOCABULARY + "membership/Instructor#TeachingAssistant"], False),
        ([VOCABULARY + "system/person#Administrator"], False),
        ([VOCABULARY + "membership#Instructor", VOCABULARY + "institution/person#Student"], False),
        (["Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"], False),
        ([VOCABULARY + "membership#Learner", VOCABULARY + "institution/person#Instructor"], True),
        ([VOCABULARY + "membership/Learner#Instructor"], True),
        (["Learner", "Mentor"], True),
        (["https://school.example/roles#Quilter"], True),
        ([], True),
    ],
)
def test_a_teacher_s_preview_sends_nothing(lms, visitor, roles, is_sent):
    answer = visitor.finish(visitor.try_out(visitor.launch({LTI + "roles": roles})), PASSES)
    assert answer["saved"] == bool(lms.requests_to("scores")) == is_sent
    assert ("preview" in answer["message"]) != is_sent
    assert not answer["can_retry"]


def test_a_launch_with_nowhere_to_send_a_grade_still_tells_it(lms, visitor):
    read_only = {"scope": [RESULTS_SCOPE], "lineitem": f"{lms.url}/lineitems/link-1"}
    for services in (ABSENT, {"scope": [SCORE_SCOPE]}, read_only):
        answer = visitor.finish(visitor.launch({SERVICES: services}), PASSES)
        assert (answer["saved"], answer["can_retry"]) == (False, False)
        assert "earns 0 out of 100. Your course takes no grade" in answer["message"]
    assert not lms.requests_to("token")


def test_a_line_item_must_belong_to_its_platform(school, lms, visitor):
    other = school.another_lms()
    school.start(platforms=[lms.registration, other.registration])
    port = other.url.rpartition(":")[2]
    for origin in (other.url, f"{lms.url}@127.0.0.1:{port}", f"{other.url}\\@{lms.url[7:]}"):
        claims = {SERVICES: {"scope": [SCORE_SCOPE], "lineitem": f"{origin}/lineitems/link-1"}}
        answer = visitor.finish(visitor.launch(claims), PASSES)
        assert (answer["saved"], answer["can_retry"]) == (False, False)
        assert "“origins”" in answer["message"]
    assert not other.calls


def test_a_canvas_school_s_domain_can_be_listed(school, lms, visitor):
    domain = lms.url.replace("127.0.0.1", "localhost")
    claims = {SERVICES: {"scope": [SCORE_SCOPE], "lineitem": f"{domain}/lineitems/link-1"}}
    page = visitor.launch(claims)
    assert not visitor.finish(page, PASSES)["saved"]
    school.start(platforms=[lms.registration | {"origins": [domain]}])
    assert visitor.finish(page, PASSES)["saved"]


def test_only_a_finished_legal_game_of_the_assigned_deal_is_sent(lms, visitor):
    assign(lms, own_deals=True, start_patches=True)
    page = visitor.launch()
    lms.calls.clear()
    game = tidy(page)
    easier = Assignment(seed="easier", start_patches=True)
    for cheat in (
        game | {"turns": game["turns"][:17]},
        game | {"turns": [game["turns"][0]] * 18},
        game | {"turns": [*game["turns"][:17], {"shade": [[8, 8]]}]},
        game | {"start": [[0, 0]]},
        {"turns": game["turns"]},
        tidy_game(page.assignment, page.lot + 1),
        tidy_game(easier, 0),
        game | {"deal": {"cards": ["P1"] * 18}},
        game | {"rules": {"scoring": "rectangle"}},
    ):
        assert visitor.send(page, cheat).status == 422
    for extra in ({"grade": 100}, {"sub": "pupil-2"}, {"assignment": encode_assignment(easier)}):
        assert visitor.send(page, game, **extra).status == 422
    assert not lms.calls
    assert visitor.finish(page, game)["saved"]


@pytest.mark.parametrize("field", ["sub", "assignment", "line_item", "expires"])
def test_an_edited_ticket_is_refused(lms, visitor, field):
    page = visitor.launch()
    ticket = page.setup["delivery"]["ticket"]
    _, fields = URLSafeSerializer("unknown").loads_unsafe(ticket)
    payload = base64_encode(orjson.dumps(fields | {field: fields[field] * 2})).decode()
    answer = visitor.send(page, PASSES, ticket=f"{payload}.{ticket.rpartition('.')[2]}")
    assert answer.status == 403
    assert not lms.requests_to("token")


def test_a_ticket_lasts_a_day(visitor, monkeypatch):
    page = visitor.try_out(visitor.launch(role="instructor"))
    skip_ahead(monkeypatch, 86_300)
    assert visitor.send(page, PASSES).status == 200
    skip_ahead(monkeypatch, 200)
    answer = visitor.send(page, PASSES)
    assert answer.status == 403
    assert "Open the game again" in answer.response.json["message"]
    assert not answer.response.json["can_retry"]


def test_a_platform_that_left_the_file_is_not_called(school, lms, visitor):
    page = visitor.launch()
    school.start(platforms=[])
    assert visitor.send(page, PASSES).status == 400
    assert not lms.requests_to("token")

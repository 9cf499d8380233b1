"""Keeping the best grade, and each way in which a platform can turn one down."""

from datetime import UTC, datetime, timedelta

import pytest
from werkzeug import Response

from patchwork_doodle.web.lti import best_grades, gradebook
from patchwork_doodle.web.server import lanes
from tests.ports import free_port
from tests.web.lti.gradebooks import Canvas, Moodle, OpenEdx, canvas_error
from tests.web.lti.lms import SCORE_SCOPE, SERVICES, json_response
from tests.web.lti.visitors import PASSES, Visitor, tidy

CELL = ("link-1", "pupil-1")
every_platform = pytest.mark.parametrize("kind", [OpenEdx, Moodle, Canvas])


def verdict(answer):
    return "saved" if answer["saved"] else "retry" if answer["can_retry"] else "final"


def without_results(lms, link="link-1"):
    return {SERVICES: {"scope": [SCORE_SCOPE], "lineitem": f"{lms.url}/lineitems/{link}"}}


@every_platform
def test_a_better_game_raises_the_grade_and_a_worse_one_leaves_it(school, lms, visitor, kind):
    lms.gradebook = kind()
    page = visitor.launch()
    assert visitor.finish(page, PASSES)["saved"]
    assert visitor.finish(page, tidy(page))["saved"]  # for Moodle, often in the same second
    best = lms.gradebook.grade(*CELL)
    assert best > 0

    elsewhere = Visitor(school)
    answer = elsewhere.finish(elsewhere.launch(), PASSES)
    assert answer["saved"]
    assert f"earns 0 out of 100. Your best grade, {best}," in answer["message"]
    assert lms.gradebook.grade(*CELL) == best
    assert not visitor.cookies


def test_the_same_game_twice_spends_one_attempt(lms, visitor):
    page = visitor.launch()
    assert visitor.finish(page, PASSES)["saved"]
    assert visitor.finish(page, PASSES)["saved"]
    assert len(lms.requests_to("scores")) == 1


def test_scores_and_results_go_before_moodle_s_query(lms, visitor):
    lms.gradebook = Moodle()
    visitor.finish(visitor.launch(user="a b&c"), PASSES)
    assert [lms.requests_to(route)[0].full_path for route in ("results", "scores")] == [
        "/lineitems/link-1/results?type_id=7&user_id=a+b%26c",
        "/lineitems/link-1/scores?type_id=7",
    ]


def test_a_classmate_s_grade_in_open_edx_s_list_is_not_the_pupil_s(lms, visitor):
    lms.gradebook.enter("link-1", "pupil-2", 100)
    visitor.finish(visitor.launch(), PASSES)
    assert lms.gradebook.grade(*CELL) == 0


@pytest.mark.parametrize(
    ("result", "is_sent"),
    [
        ({"resultScore": 10, "resultMaximum": 10}, False),
        ({"resultScore": "10.00000", "resultMaximum": "10.00000"}, False),
        ({"resultScore": 1}, False),
        ({"resultScore": 100, "resultMaximum": 1000}, True),
        ({"resultScore": None, "resultMaximum": 100}, True),
        ({}, True),
    ],
)
def test_a_result_is_read_on_its_own_scale(lms, visitor, result, is_sent):
    page = visitor.launch(user="7")
    lms.mishaps["results"].append(json_response([result | {"userId": 7}]))
    assert visitor.finish(page, tidy(page, 12))["saved"]  # on no deal does that earn full marks
    assert bool(lms.requests_to("scores")) == is_sent


def test_results_are_followed_across_pages_but_not_to_another_host(school, lms, visitor):
    other, page = school.another_lms(), visitor.launch()
    lms.gradebook.enter(*CELL, 90)
    for host, expected in ((lms, "saved"), (other, "retry")):
        link = f'<{host.url}/lineitems/link-1/results?user_id=pupil-1&page=2>; rel="next"'
        lms.mishaps["results"].append(json_response([], headers={"Link": link}))
        assert verdict(visitor.finish(page, PASSES)) == expected
    assert not other.calls
    assert not lms.requests_to("scores")


def test_without_results_the_browser_remembers_the_best_grade(school, lms, visitor):
    page = visitor.launch(without_results(lms))
    visitor.finish(page, PASSES)
    visitor.finish(page, tidy(page))
    best = lms.gradebook.grade(*CELL)

    visitor.finish(visitor.launch(without_results(lms), user="pupil-2"), PASSES)
    school.start(secrets=["every-key-has-been-changed"])
    answer = visitor.finish(visitor.launch(without_results(lms)), PASSES)
    assert f"Your best grade, {best}," in answer["message"]
    assert lms.gradebook.grade(*CELL) == best > 0
    assert lms.gradebook.grade("link-1", "pupil-2") == 0
    assert not lms.requests_to("results")
    assert lms.requests_to("token")[0].form["scope"] == SCORE_SCOPE


def test_the_browser_remembers_only_the_latest_grades(lms, visitor, monkeypatch):
    monkeypatch.setattr(best_grades, "MAX_REMEMBERED", 2)
    for user in ("a", "b", "c", "c", "b", "a"):
        visitor.finish(visitor.launch(without_results(lms), user=user), PASSES)
    assert [request.json["userId"] for request in lms.requests_to("scores")] == list("abca")


def test_a_grade_that_was_not_saved_is_not_remembered(lms, visitor):
    page = visitor.launch(without_results(lms))
    lms.mishaps["scores"].append(Response(status=503))
    assert verdict(visitor.finish(page, PASSES)) == "retry"
    assert verdict(visitor.finish(page, PASSES)) == "saved"
    assert lms.gradebook.grade(*CELL) == 0


def test_results_that_are_offered_but_not_granted_are_not_asked_for(lms, visitor):
    token = lms.key.encode_and_sign({"iss": lms.url, "scopes": SCORE_SCOPE}, 60)
    lms.mishaps["token"].append(json_response({"access_token": token, "scope": SCORE_SCOPE}))
    assert visitor.finish(visitor.launch(), PASSES)["saved"]
    assert not lms.requests_to("results")


@every_platform
def test_a_stale_timestamp_is_not_taken_for_saved(lms, visitor, monkeypatch, kind):
    monkeypatch.setattr(gradebook, "STALE_PAUSE_SECONDS", 0)
    lms.gradebook = kind()
    lms.gradebook.enter(*CELL, 0, timestamp=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
    page = visitor.launch()
    answer = visitor.finish(page, tidy(page))
    assert verdict(answer) == "retry"
    assert "only just changed" in answer["message"]
    first, second = (request.json["timestamp"] for request in lms.requests_to("scores"))
    assert first < second


def test_after_a_conflict_a_better_grade_from_another_tab_is_left_alone(lms, visitor):
    def another_tab_came_first(environ, start_response):
        lms.gradebook.enter(*CELL, 90)
        return Response(status=409)(environ, start_response)

    lms.mishaps["scores"].append(another_tab_came_first)
    assert "that one stays" in visitor.finish(visitor.launch(), PASSES)["message"]
    assert lms.gradebook.grade(*CELL) == 90


def test_open_edx_s_refusal_of_an_equal_timestamp_is_tried_again(lms, visitor):
    score = {"userId": "a", "timestamp": "2020-01-01T00:00:00+00:00"}
    status, body = OpenEdx().refusal(score, score)
    lms.mishaps["scores"].append(json_response({"timestamp": body["timestamp"]}, status))
    assert visitor.finish(visitor.launch(), PASSES)["saved"]


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_someone_who_is_no_pupil_is_told_so(lms, visitor, kind):
    lms.gradebook = kind()
    lms.gradebook.outsiders.add("pupil-1")
    answer = visitor.finish(visitor.launch(), PASSES)
    assert verdict(answer) == "final"
    assert "not list you as a pupil" in answer["message"]
    assert "For a teacher who is trying the game" in answer["message"]


CONCLUDED = "This course has concluded. AGS requests will no longer be accepted for this course."
NO_ATTEMPTS = "The maximum number of allowed attempts has been reached for this submission"


@pytest.mark.parametrize(
    ("route", "status", "said", "told"),
    [
        ("scores", 422, CONCLUDED, "because the course has ended."),
        ("results", 422, CONCLUDED, "because the course has ended."),
        ("scores", 422, NO_ATTEMPTS, "used all your attempts"),
        ("results", 404, "The specified resource does not exist.", "assignment was removed"),
        ("scores", 403, "<b>No</b>", "did not accept it"),
    ],
)
def test_a_final_refusal_gives_the_grade_and_the_reason(lms, visitor, route, status, said, told):
    lms.mishaps[route].append(json_response(canvas_error(said), status))
    answer = visitor.finish(visitor.launch(), PASSES)
    assert verdict(answer) == "final"
    assert answer["message"].startswith("Your grade is 0 out of 100")
    assert told in answer["message"]
    assert len(lms.requests_to(route)) == 1


@pytest.mark.parametrize(
    ("route", "status", "body"),
    [
        *((route, status, "") for route in ("token", "results", "scores") for status in (429, 503)),
        ("token", 401, '{"error": "invalid_client"}'),
        ("token", 200, "{}"),
        ("token", 200, '{"access_token": "a\\r\\nb"}'),
        ("results", 200, "<html>"),
        ("results", 200, "{}"),
        ("results", 200, '[{"userId": "pupil-1", "resultScore": "high"}]'),
        ("results", 200, '[{"userId": "pupil-1", "resultScore": "inf"}]'),
        ("scores", 302, ""),
    ],
)
def test_after_a_passing_failure_trying_again_saves_the_grade(lms, visitor, route, status, body):
    page = visitor.launch()
    lms.mishaps[route].append(Response(body, status, {"Location": f"{lms.url}/elsewhere"}))
    answer = visitor.finish(page, PASSES)
    assert verdict(answer) == "retry"
    assert "Your game is safe" in answer["message"]
    assert not lms.gradebook.scores
    assert not lms.requests_to("elsewhere")

    assert visitor.finish(page, PASSES)["saved"]
    assert lms.gradebook.grade(*CELL) == 0


def test_a_platform_that_is_down_can_be_tried_again(school, lms, visitor):
    school.start(platforms=[lms.registration | {"token_url": f"http://127.0.0.1:{free_port()}"}])
    assert verdict(visitor.finish(visitor.launch(), PASSES)) == "retry"


def test_a_full_lane_is_told_in_words(visitor, monkeypatch):
    def full(*_):
        raise lanes.busy()

    page = visitor.launch()
    monkeypatch.setattr(lanes.PLATFORM, "run", full)
    assert verdict(visitor.finish(page, PASSES)) == "retry"
    visitor.school.start()
    launch = visitor.launch()
    assert (launch.status, launch.response.mimetype) == (503, "text/html")


def test_a_token_that_the_platform_forgot_is_replaced_once(lms, visitor):
    lms.mishaps["scores"].append(Response(status=401))
    assert visitor.finish(visitor.launch(), PASSES)["saved"]
    assert len(lms.requests_to("token")) == 2

    lms.mishaps["results"].extend(Response(status=401) for _ in range(3))
    assert "did not let the game in" in visitor.finish(visitor.launch(), PASSES)["message"]
    assert len(lms.mishaps["results"]) == 1

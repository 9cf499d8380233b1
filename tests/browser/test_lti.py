"""Open edX's LTI code on one site, and two real replicas on another, in a frame."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.schemas.records import dump_deal, dump_rules
from tests.browser.pupil import play_game, settle, sewn_cells
from tests.web.lti.gradebooks import Moodle
from tests.web.lti.school import open_school
from tests.web.lti.visitors import cells_of, tidy_game

QUILT = Assignment(seed="quilt", rules=Rules(scoring="rectangle"))
TEACHER = {"user": "teacher", "role": "instructor"}
PUPILS = {"anna": "Anna Prova", "bruno": "Bruno Prova", "carla": "Carla Prova"}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with open_school(tmp_path_factory.mktemp("school"), "/quilt") as opened:
        opened.serve(replicas=2)
        yield opened


@pytest.fixture
def lms(school):
    school.lms.begin_afresh()
    return school.lms


@pytest.fixture
def page(browser):
    faults = []
    viewport = {"width": 1200, "height": 950}
    with browser.new_context(viewport=viewport, reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        yield context.new_page()
    assert faults == []


def open_activity(page, lms, **launch):
    page.goto(lms.course_url(**launch))
    tool = page.frame("tool")
    tool.wait_for_url(f"{lms.tool_url}/**")  # the last page of the launch, with its scripts
    return tool


def play_last_turn(page, lms, user, drawn):
    """She has drawn so many patches, and passed since. Returns the finished quilt's frame."""
    lms.links["link-1"] = {"custom": {"assignment": encode_assignment(QUILT)}}
    turns = (tidy_game(QUILT, 0)["turns"][:drawn] + [{}] * 17)[:17]
    tool = open_activity(page, lms, user=user)
    settle(tool)
    tool.evaluate(
        """(game) => {
          const { player } = JSON.parse(document.getElementById("setup").textContent);
          const games = JSON.parse(localStorage["patchwork-doodle/games"]);
          const hers = Object.values(games).find((state) => state.player === player);
          Object.assign(hers, { game, seen: 2 });
          localStorage["patchwork-doodle/games"] = JSON.stringify(games);
        }""",
        {"turns": turns, "start": [], "sums": [None, None]},
    )
    tool = open_activity(page, lms, user=user)
    play_game(tool)
    return tool


def test_three_pupils_play_and_each_quilt_is_shown_to_the_right_people(
    page, lms, check_accessibility
):
    lms.gradebook = Moodle()
    lms.members = [{"user_id": who, "name": name} for who, name in PUPILS.items()]
    lms.members.append({"user_id": "teacher", "roles": ["Instructor"]})
    quilts = {}
    for user, drawn in zip(PUPILS, (2, 5, 9), strict=True):
        tool = play_last_turn(page, lms, user, drawn)
        expect(tool.locator("#delivery")).to_contain_text("It is saved in your course")
        quilts[user] = sewn_cells(tool)
    assert len(set(map(tuple, quilts.values()))) == 3

    tool = open_activity(page, lms, **TEACHER)
    expect(tool.locator("#rules")).to_contain_text("Best rectangle")
    for user, name in PUPILS.items():
        row = tool.get_by_role("row", name=name)
        expect(row).to_contain_text(f"{lms.gradebook.grade('link-1', user)} / 100")
        expect(tool.frame_locator("#report").locator("body")).to_contain_text(name)
    check_accessibility(tool)
    with page.expect_download() as download:
        tool.get_by_role("button", name="Grades as CSV").click()
    assert "Bruno Prova" in download.value.path().read_text()
    tool.get_by_role("row", name="Bruno").get_by_role("button").click()
    assert sewn_cells(tool) == quilts["bruno"]
    for _ in range(2):
        tool.locator("#step-next").click()
    expect(tool.locator("#step-text")).to_have_text("Turn 1 of 18.")
    assert sewn_cells(tool) == list(map(tuple, cells_of(tidy_game(QUILT, 0))[0]))

    for viewer, asked_for, shown in [
        *((TEACHER, user, user) for user in PUPILS),
        ({"user": "anna"}, "carla", "anna"),
    ]:
        tool = open_activity(page, lms, **viewer, review=asked_for)
        expect(tool.locator("#step-text")).to_contain_text("Turn 18 of 18")
        assert sewn_cells(tool) == quilts[shown]
    expect(tool.locator("[role=alert]")).to_have_count(0)
    check_accessibility(tool)

    tool.evaluate("localStorage.clear()")  # as on another device
    tool.get_by_role("button", name="Go to the game").click()
    expect(tool.locator("#delivery")).to_contain_text("It is saved in your course")
    assert sewn_cells(tool) == quilts["anna"]

    lms.gradebook.scores.clear()
    tool = open_activity(page, lms, user="anna")
    expect(tool.locator("#delivery")).to_contain_text("It is saved in your course")
    assert lms.gradebook.grade("link-1", "anna")


def test_a_teacher_pastes_the_old_link_to_keep_its_deal(page, lms):
    had = {"title": "La coperta", "text": "Gioca con calma."}
    tool = open_activity(page, lms, **TEACHER, deep_linking=True, choosing=had)
    tool.locator("#old-link").fill(encode_assignment(QUILT)[:-1])
    expect(tool.locator("#old-link-help")).to_contain_text("cannot be read")
    tool.locator("#old-link").fill(f"assignment={encode_assignment(QUILT)}")
    expect(tool.locator("input[name=scoring][value=rectangle]")).to_be_checked()
    tool.locator("#more summary").click()
    tool.locator("[data-weight=play]").fill("70")
    tool.locator("button[type=submit]").click()
    expect(tool.get_by_role("heading", name="Saved")).to_be_visible()
    link = lms.links["link-1"]
    assert {name: link[name] for name in had} == had
    kept = decode_assignment(link["custom"]["assignment"])
    assert kept == replace(QUILT, rubric=Rubric(Weights(50, 30, 70)))


def test_a_teacher_adds_an_assignment_and_a_pupil_s_grade_comes_back(
    page, school, lms, ask, check_accessibility
):
    tool = open_activity(page, lms, user="teacher", role="instructor", deep_linking=True)
    tool.locator("#title").fill("La coperta della 2ª B")
    tool.locator("input[name=scoring][value=rectangle]").check()
    tool.locator("input[name=actions][value=shade]").check()
    tool.locator("input[name=own_sums]").check()
    check_accessibility(tool)
    tool.locator("button[type=submit]").click()
    expect(tool.get_by_role("heading", name="Saved")).to_be_visible()
    assert lms.links["link-1"]["title"] == "La coperta della 2ª B"
    assignment = decode_assignment(lms.links["link-1"]["custom"]["assignment"])
    assert (assignment.rules.scoring, assignment.rules.actions) == ("rectangle", ("shade",))

    tool = open_activity(page, lms, user="pupil-1")
    with page.expect_request("**/lti/grade", timeout=300_000) as delivery:
        play_game(tool)
    expect(tool.locator("#delivery")).to_contain_text("It is saved in your course")
    check_accessibility(tool)

    game = delivery.value.post_data_json["game"]
    *round_scores, empty_cells, total = game["sums"]
    claimed = {"round_scores": round_scores, "empty_cells": empty_cells, "total": total}
    body = {
        "rules": dump_rules(assignment.rules),
        "deal": dump_deal(assignment.deal(0)),
        "submissions": [{"id": "a", "turns": game["turns"], "claimed": claimed}],
    }
    (result,) = ask("/v1/grades", body)["results"]
    assert (result["verdict"], len(game["turns"])) == ("legal", 18)
    assert 0 < lms.gradebook.grade("link-1", "pupil-1") == result["grade"] < 100
    expect(tool.locator("#total")).to_have_text(str(result["total"]).replace("-", "−"))
    expect(tool.locator("#delivery")).to_contain_text(f"{result['grade']} out of 100")

    assert all('"route":"/lti/' in service.log for service in school.services)
    tool.evaluate("document.cookie = 'third=party; SameSite=None; Secure'")
    assert tool.evaluate("document.cookie") == ""


def test_a_game_waits_for_its_own_pupil_on_a_shared_tablet(page, lms):
    tool = open_activity(page, lms, user="pupil-1")
    play_game(tool, turns=2)
    quilt = sewn_cells(tool)
    assert quilt

    tool = open_activity(page, lms, user="pupil-2")
    settle(tool)
    assert not sewn_cells(tool)

    tool = open_activity(page, lms, user="pupil-1")
    settle(tool)
    assert sewn_cells(tool) == quilt


def test_when_the_platform_is_down_the_pupil_loses_nothing(page, lms):
    lms.mishaps["scores"].extend(Response(status=503) for _ in range(2))
    tool = play_last_turn(page, lms, "pupil-1", drawn=9)
    expect(tool.locator("#delivery")).to_contain_text("not saved yet")

    tool = open_activity(page, lms)
    expect(tool.locator("#delivery")).to_contain_text("not saved yet")
    assert not lms.gradebook.scores
    tool.locator("#resend").click()
    expect(tool.locator("#delivery")).to_contain_text("It is saved in your course")
    expect(tool.locator("#resend")).to_be_hidden()
    assert lms.gradebook.grade("link-1", "pupil-1") > 0


def without_partitioned_cookies(replica):
    """An older iPad takes the cookie for an ordinary one, and so blocks it in a frame."""

    def application(environ, start_response):
        def start(status, headers):
            return start_response(status, [(n, v.replace("; Partitioned", "")) for n, v in headers])

        return replica(environ, start)

    return application


def test_an_older_ipad_plays_in_a_new_window(page, school, lms, monkeypatch, check_accessibility):
    monkeypatch.setattr(school, "replicas", list(map(without_partitioned_cookies, school.replicas)))
    lms.gradebook = Moodle()
    tool = open_activity(page, lms)
    button = tool.get_by_role("link", name="Open in a new window")
    expect(button).to_be_visible()
    check_accessibility(tool)
    with page.context.expect_page() as opened:
        button.click()
    assert settle(opened.value) == "placing"


def test_in_its_own_window_a_game_survives_reloads_but_not_the_back_button(
    page, lms, check_accessibility
):
    page.goto(lms.login_url())
    play_game(page, turns=2)
    quilt = sewn_cells(page)
    for _ in range(2):
        page.reload()
        settle(page)
        page.wait_for_load_state()  # its last script is what makes the next reload work
        assert sewn_cells(page) == quilt != []

    page.goto(f"{lms.url}/jwks")
    page.go_back()
    expect(page.get_by_text("go back to your course")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.locator("#board")).to_have_count(0)
    check_accessibility(page)


def test_a_refusal_can_be_read_in_the_frame(page, lms, check_accessibility):
    lms.links["link-1"] = {"custom": {"assignment": "A1BROKEN"}}
    tool = open_activity(page, lms)
    expect(tool.get_by_text("must choose the rules again")).to_be_visible()
    check_accessibility(tool)

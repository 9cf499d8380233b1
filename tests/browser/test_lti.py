"""Open edX's LTI code on one site, and two real replicas on another, in a frame."""

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from patchwork_doodle.assignments.links import decode_assignment
from patchwork_doodle.schemas.records import dump_deal, dump_rules
from tests.browser.pupil import play_game, settle, sewn_cells
from tests.lti.gradebooks import Moodle, OpenEdx
from tests.lti.school import open_school

BLOCK_THIRD_PARTY_COOKIES = "--test-third-party-cookie-phaseout"
# Playwright's own list of this kind turns off the storage that Chromium gives a cross-site frame.
KEEP_PARTITIONED_STORAGE = "--disable-features=Translate"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with open_school(tmp_path_factory.mktemp("school"), "/quilt") as opened:
        opened.serve(replicas=2)
        yield opened


@pytest.fixture
def lms(school):
    school.lms.gradebook = OpenEdx()
    school.lms.links.clear()
    return school.lms


@pytest.fixture(scope="module")
def strict_browser(chromium):
    browser = chromium(BLOCK_THIRD_PARTY_COOKIES, KEEP_PARTITIONED_STORAGE)
    yield browser
    browser.close()


@pytest.fixture
def page(strict_browser):
    faults = []
    viewport = {"width": 1200, "height": 950}
    with strict_browser.new_context(viewport=viewport, reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        yield context.new_page()
    assert faults == []


def open_activity(page, lms, **launch):
    page.goto(lms.course_url(**launch))
    return page.frame("tool")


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
    tool = open_activity(page, lms)
    play_game(tool)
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

"""axe-core finds nothing serious on any screen."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import random_attempt
from tests.browser.pupil import (
    give_name,
    give_sum,
    go_on_as,
    hand_in,
    left_behind,
    link_to,
    play_game,
    press,
    settle,
    tap_cell,
)
from tests.class_files.builders import SAMPLE_CLASS


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/play?mode=team",
        "/play?a=wrong",
        "/?a=wrong",
        "/teacher/deck",
        "/teacher/sheets?lang=it",
    ],
)
def test_a_page_as_it_opens(visit, check_accessibility, path):
    page = visit(path, "phone")
    page.wait_for_load_state("networkidle")
    check_accessibility(page)


def test_every_screen_of_a_turn(visit, check_accessibility):
    rules = Rules(mode="table", actions=ACTIONS)
    page = visit(link_to(Assignment(seed="s383", rules=rules, hints=True, own_sums=True)))
    give_name(page)
    settle(page)
    tap_cell(page, 0, 0)
    check_accessibility(page)
    for opener, dialog in [("#cut", "#cutting"), ("#pass", ".question")]:
        press(page, opener)
        expect(page.locator(dialog)).to_be_visible()
        check_accessibility(page)
        page.keyboard.press("Escape")


def test_every_screen_of_the_end_of_a_game(visit, check_accessibility):
    assignment = Assignment(seed="s383", own_sums=True)
    attempt = random_attempt(assignment)
    page = left_behind(visit, assignment, replace(attempt, sums=attempt.sums[:4]))
    check_accessibility(page)
    assert go_on_as(page) == "asking"
    check_accessibility(page)
    give_sum(page, 9)
    assert settle(page) == "answered"
    check_accessibility(page)
    play_game(page)
    check_accessibility(page)
    hand_in(page)
    check_accessibility(page)


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_class_report(visit, check_accessibility, client, language):
    route = f"/v1/grades/file?format=html&best_play=true&language={language}"
    report = client.post(route, data=SAMPLE_CLASS.read_bytes(), content_type="text/csv")
    assert report.status_code == 200
    page = visit("/")
    page.route("**/report", lambda route: route.fulfill(body=report.data, content_type="text/html"))
    page.goto("/report")
    check_accessibility(page)

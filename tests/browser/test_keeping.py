"""A reload loses nothing, and the next child never gets the last one's game."""

import time

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.web.pupil_pages import Delivery, play_page
from tests.browser.pupil import (
    link_to,
    play_game,
    press,
    preview_cells,
    settle,
    sewn_cells,
    tap_cell,
)

ASSIGNMENT = Assignment(seed="monday", own_deals=True)
LINK = link_to(ASSIGNMENT)
BLOCKED_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
"""


def begun(visit, **options):
    page = visit(LINK, "tablet", **options)
    play_game(page, turns=2)
    return page


def assert_fresh(page):
    expect(page.locator("h1")).to_have_text("Turn 1 of 18")
    assert sewn_cells(page) == []


@pytest.mark.parametrize("script", [None, BLOCKED_STORAGE], ids=["storage", "no storage"])
def test_a_reload_keeps_the_quilt_the_card_and_the_preview(visit, script):
    page = begun(visit, script=script)
    press(page, "#rotate")
    tap_cell(page, 6, 6)
    before = sewn_cells(page), preview_cells(page)
    page.reload()
    settle(page)
    assert all(before)
    assert (sewn_cells(page), preview_cells(page)) == before


def test_whoever_opens_the_link_next_starts_afresh(visit):
    page = begun(visit)
    other_tab = page.context.new_page()
    other_tab.goto(LINK)
    assert_fresh(other_tab)
    page.goto(LINK)
    assert_fresh(page)


def test_back_does_not_lead_the_next_child_to_the_last_ones_game(visit):
    page = begun(visit)
    page.goto("/")
    page.goto(LINK)
    assert_fresh(page)
    page.go_back()
    page.go_back()
    assert_fresh(page)


def test_coming_back_to_a_game_asks_whose_it_is(visit):
    page = begun(visit)
    page.goto("/")
    page.go_back()
    page.get_by_role("button", name="Yes, it's mine").tap()
    expect(page.locator("h1")).to_have_text("Turn 3 of 18")


def test_a_new_player_is_asked_before_a_quilt_is_put_away(visit):
    page = begun(visit)
    press(page, "#restart")
    press(page, ".question [value=no]")
    expect(page.locator(".question")).to_have_count(0)
    assert sewn_cells(page)
    press(page, "#restart")
    press(page, ".question [value=yes]")
    assert_fresh(page)


def test_a_game_left_lying_asks_whose_it_is(visit):
    page = begun(visit)
    page.clock.set_fixed_time(time.time() + 11 * 60)
    page.get_by_role("button", name="Yes, it's mine").tap()
    settle(page)
    assert sewn_cells(page)
    page.clock.set_fixed_time(time.time() + 22 * 60)
    page.reload()
    page.get_by_role("button", name="No, I'm a new player").tap()
    assert_fresh(page)


def test_a_saved_game_that_makes_no_sense_gives_way_to_a_new_one(visit):
    page = begun(visit)
    page.evaluate("""for (const key of Object.keys(sessionStorage))
        sessionStorage[key] = sessionStorage[key].replace('"turns":[', '"turns":[7,')""")
    page.reload()
    assert_fresh(page)


@pytest.fixture
def launch(app):
    """Shows a page as an LMS launch answers it, for one player."""

    def show(page, player):
        with app.test_request_context():
            answer = play_page(ASSIGNMENT, player, "en", delivery=Delivery("/grade", "ticket"))
        page.route(
            "**/launched",
            lambda route: route.fulfill(body=answer.data, headers=dict(answer.headers)),
            times=1,
        )
        page.goto("/launched")
        settle(page)

    return show


def test_each_pupil_of_an_lms_finds_their_own_game_and_a_grade_is_never_lost(visit, launch):
    page = visit("/", "tablet")
    launch(page, "one")
    play_game(page, turns=2)
    first_quilt = sewn_cells(page)
    launch(page, "two")
    assert_fresh(page)
    launch(page, "one")
    assert sewn_cells(page) == first_quilt

    posted = []
    answers = [
        {"status": 502, "body": "Bad gateway"},
        {"status": 403, "json": {"saved": False, "can_retry": False, "message": "Open it again."}},
        {"json": {"saved": True, "can_retry": False, "message": "Saved."}},
    ]

    def answer(route):
        posted.append(route.request.post_data_json)
        route.fulfill(**answers.pop(0))

    page.route("**/grade", answer)
    play_game(page)
    expect(page.locator("#delivery")).to_contain_text("Nothing is lost")
    press(page, "#resend")
    expect(page.locator("#delivery")).to_have_text("Open it again.")
    expect(page.locator("#resend")).to_be_hidden()
    for _ in range(2):
        launch(page, "one")
        expect(page.locator("#delivery")).to_have_text("Saved.")
    assert posted == [posted[0]] * 3
    assert (posted[0]["ticket"], len(posted[0]["game"]["turns"])) == ("ticket", 18)


def test_with_no_storage_a_pupil_of_an_lms_is_warned_and_can_play(visit, launch):
    page = visit("/", script=BLOCKED_STORAGE)
    launch(page, "one")
    play_game(page, turns=1)
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    expect(page.locator("#not-kept")).to_be_visible()

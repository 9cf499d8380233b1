"""A reload loses nothing, and the next child never gets the last one's game."""

import json
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.web.pages.pupil_pages import play_page
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import (
    keeping,
    left_behind,
    link_to,
    pause,
    play_game,
    press,
    preview_cells,
    reply,
    resumed,
    say_whose,
    settle,
    sewn_cells,
    tap_cell,
)

ASSIGNMENT = Assignment(seed="monday", own_deals=True)
ATTEMPT = random_attempt(ASSIGNMENT, ASSIGNMENT.lot_of("one"))
LINK = link_to(ASSIGNMENT)
RELEASED_GAMES = (Path(__file__).parents[1] / "data/kept-games.jsonl").read_text("utf-8")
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


@pytest.mark.parametrize("way_in", ["Play now", "the code"])
def test_going_back_and_in_again_offers_to_go_on(visit, way_in):
    page = visit("/", "tablet")

    def go_in():
        if way_in == "Play now":
            press(page, ".play")
        else:
            page.fill("#a", encode_assignment(ASSIGNMENT))
            page.keyboard.press("Enter")
        return settle(page)

    go_in()
    play_game(page, turns=1)
    quilt = sewn_cells(page)
    page.go_back()
    assert (go_in(), sewn_cells(page)) == ("whose", quilt)
    assert say_whose(page, "#mine") == "placing"
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")


def test_another_tab_starts_afresh_and_back_asks_about_the_game_as_it_is_now(visit):
    page = begun(visit)
    other_tab = page.context.new_page()
    other_tab.goto(LINK)
    assert_fresh(other_tab)
    page.goto("/")
    page.goto(LINK)
    say_whose(page, "#not-mine")
    play_game(page, turns=1)
    quilt = sewn_cells(page)
    page.go_back()
    page.go_back()
    assert (settle(page), sewn_cells(page)) == ("whose", quilt)


def test_until_somebody_claims_a_game_nothing_moves_it_or_gives_it_away(visit):
    page = left_behind(visit, ASSIGNMENT, so_far(ATTEMPT, 3))
    quilt = sewn_cells(page)

    def assert_still_asking():
        pause(page)
        tap_cell(page, 8, 8)
        for key in ["Escape", "ArrowUp", "Enter", "p"]:
            page.keyboard.press(key)
        assert (settle(page), sewn_cells(page), preview_cells(page)) == ("whose", quilt, [])
        expect(page.locator(".question, #restart:visible, #whose .primary")).to_have_count(0)

    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    assert_still_asking()
    press(page, "[data-language=it]")
    page.reload()
    settle(page)
    page.route("**/pages/game", lambda route: route.abort(), times=1)
    say_whose(page, "#not-mine")
    expect(page.locator("#prompt")).to_contain_text("La connessione non funziona")
    assert_still_asking()

    assert (say_whose(page, "#not-mine"), sewn_cells(page)) == ("placing", [])
    page.reload()  # the "No" was a slip
    assert (say_whose(page, "#mine"), sewn_cells(page)) == ("placing", quilt)


def test_a_finished_game_hides_its_code_after_a_reload_or_a_break(visit):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 18))
    for leave in [page.reload, lambda: page.clock.set_fixed_time(time.time() + 11 * 60)]:
        expect(page.locator("#code")).not_to_have_value("")
        leave()
        expect(page.locator("#prompt")).to_contain_text("has finished this quilt")
        expect(page.locator("#code")).to_have_value("")
        assert say_whose(page, "#mine") == "ending"


def test_a_game_left_lying_closes_its_questions_and_asks_whose_it_is(visit):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 2))
    press(page, "#pass")
    page.clock.set_fixed_time(time.time() + 11 * 60)
    expect(page.locator("#whose")).to_be_visible()
    expect(page.locator(".question")).to_have_count(0)
    page.reload()
    say_whose(page, "#not-mine")
    assert_fresh(page)


def test_a_new_player_is_asked_before_a_quilt_is_put_away(visit):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 2))
    press(page, "#restart")
    expect(page.locator(".question .primary")).to_have_text("No, keep this one")
    reply(page, "no")
    assert sewn_cells(page)
    press(page, "#restart")
    reply(page, "yes")
    assert_fresh(page)
    page.reload()
    assert_fresh(page)


def test_a_saved_game_that_makes_no_sense_gives_way_to_a_new_one(visit):
    page = begun(visit)
    page.evaluate("""for (const key of Object.keys(sessionStorage))
        sessionStorage[key] = sessionStorage[key].replace('"turns":[', '"turns":[7,')""")
    page.reload()
    assert_fresh(page)


@pytest.fixture
def launch(app):
    """Shows the page of a player whom an LMS knows."""

    def show(page, player, assignment=ASSIGNMENT):
        with app.test_request_context():
            answer = play_page(assignment, player, "en")
        page.route(
            "**/launched",
            lambda route: route.fulfill(body=answer.data, headers=dict(answer.headers)),
            times=1,
        )
        page.goto("/launched")
        return settle(page)

    return show


@pytest.mark.parametrize(
    "kept", list(map(json.loads, RELEASED_GAMES.splitlines())), ids=lambda kept: kept["name"]
)
def test_a_game_saved_by_the_first_release_opens_whole(visit, launch, kept):
    page = visit(kept.get("path", "/healthz"), script=keeping(kept["storage"], kept["area"]))
    if "player" in kept:
        launch(page, kept["player"], decode_assignment(kept["assignment"]))
    else:
        say_whose(page, "#mine")
    expect(page.locator("h1")).to_have_text(kept["heading"])
    assert sewn_cells(page) == list(map(tuple, kept["sewn"]))
    assert preview_cells(page) == list(map(tuple, kept["preview"]))
    expect(page.locator("#code:visible")).to_have_count(int("code" in kept))
    if "code" in kept:
        expect(page.locator("#code")).to_have_value(kept["code"])


def test_each_pupil_of_an_lms_finds_their_own_game_and_is_not_asked(visit, launch):
    page = visit("/healthz", "tablet")
    launch(page, "one")
    play_game(page, turns=2)
    first_quilt = sewn_cells(page)
    launch(page, "two")
    assert_fresh(page)
    assert (launch(page, "one"), sewn_cells(page)) == ("placing", first_quilt)


def test_with_no_storage_a_pupil_of_an_lms_is_warned_and_can_play(visit, launch):
    page = visit("/", script=BLOCKED_STORAGE)
    launch(page, "one")
    play_game(page, turns=1)
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    expect(page.locator("#not-kept")).to_be_visible()

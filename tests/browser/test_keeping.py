"""Each child's game is kept, finished or not, and the next child never gets it."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.attempts import Attempt
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, decode_assignment
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.web.pages.pupil_pages import play_page
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import (
    code_in,
    give_name,
    give_sum,
    go_on_as,
    hand_in,
    keeping,
    left_behind,
    link_to,
    pause,
    play_game,
    play_turn,
    press,
    preview_cells,
    reply,
    resumed,
    settle,
    sewn_cells,
    stored,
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


def in_a_new_tab(page, link=LINK):
    tab = page.context.new_page()
    page.close()
    tab.goto(link)
    return tab


def assert_nothing_on_show(page):
    assert (settle(page), sewn_cells(page)) == ("naming", [])
    assert "Ada" not in page.locator("body").inner_text()
    expect(page.locator("#hand-in-link")).to_have_value("")


def test_free_play_asks_no_name_goes_on_in_a_new_tab_and_asks_before_it_starts_again(visit):
    page = visit("/play", "tablet")
    assert settle(page) == "placing"
    play_game(page, turns=1)
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    page = in_a_new_tab(page, "/play")
    for answer, turn in [("no", 2), ("yes", 1)]:
        settle(page)
        pause(page)
        press(page, "#restart")
        reply(page, answer)
        expect(page.locator("h1")).to_have_text(f"Turn {turn} of 18")
    page.reload()
    assert_fresh(page)


@pytest.mark.parametrize("turn_count", [3, 18])
def test_a_game_outlives_its_tab_the_next_child_and_new_weights(visit, turn_count):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, turn_count))
    quilt, link = sewn_cells(page), hand_in(page)
    page = in_a_new_tab(page)
    assert_nothing_on_show(page)
    give_name(page, "Bruno")
    assert_fresh(page)
    play_game(page, turns=1)
    page = in_a_new_tab(page, link_to(replace(ASSIGNMENT, rubric=Rubric(Weights(1, 1, 1)))))
    go_on_as(page, " àda ")
    assert sewn_cells(page) == quilt
    assert decode_handin(code_in(hand_in(page)))[1:] == decode_handin(code_in(link))[1:]


def test_the_tab_may_be_closed_on_every_screen_and_while_the_service_is_asked(visit):
    assignment = Assignment(seed="monday", own_sums=True)
    whole, link = random_attempt(assignment), link_to(assignment)
    page = resumed(visit, assignment, Attempt(whole.turns[:17], (), whole.sums[:2]))
    page.route("**/pages/game", lambda route: None)  # it is never answered
    play_turn(page)
    screens = []
    while screens[-1:] != ["ending"]:
        before = page.locator("h1").inner_text(), sewn_cells(page)
        page = in_a_new_tab(page, link)
        screens.append(go_on_as(page))
        assert (page.locator("h1").inner_text(), sewn_cells(page)) == before
        if screens[-1] == "placing":
            play_turn(page)
        elif screens[-1] == "asking":
            give_sum(page, 4)
        elif screens[-1] == "answered":
            press(page, "#next")
        settle(page)
    assert screens == ["placing", *["asking", "answered"] * 3, "ending"]
    assert decode_handin(code_in(hand_in(page))).attempt.sums == (*whole.sums[:2], 4, 4, 4)


def test_a_namesake_is_told_apart_and_a_name_is_needed(visit):
    page = left_behind(visit, ASSIGNMENT, so_far(ATTEMPT, 3))
    for name, words in [(" . ", "First write your name"), ("ADA", "Ada already has a quilt")]:
        assert (give_name(page, name), sewn_cells(page)) == ("naming", [])
        expect(page.locator("#prompt")).to_contain_text(words)
    give_name(page, "Ada <b>B")
    assert_fresh(page)
    expect(page.locator("#player")).to_have_text("Ada <b>B")
    press(page, "#leave")
    go_on_as(page)
    expect(page.locator("h1")).to_have_text("Turn 4 of 18")


def test_playing_again_keeps_the_finished_game_too(visit):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 18))
    expect(page.locator("h1")).to_have_text("End of the game")
    expect(page.get_by_role("link", name="Home")).to_have_attribute("href", "/")
    press(page, "#again")
    play_game(page, turns=1)
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    page = in_a_new_tab(page)
    page.fill("#name", "Ada")
    expect(page.locator("#kept-games button")).to_contain_text(["from turn 2", "finished"])


@pytest.mark.parametrize("way_out", ["a break", "Back", "New player"])
def test_the_next_child_finds_no_quilt_name_or_code(visit, way_out):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 18))
    hand_in(page)
    if way_out == "a break":
        page.clock.set_fixed_time(time.time() + 11 * 60)
    elif way_out == "Back":
        page.goto("/")
        page.go_back()
    else:
        press(page, "#handed-in")
    expect(page.locator("#naming")).to_be_visible()
    expect(page.locator("#code")).to_be_empty()
    assert_nothing_on_show(page)
    page.reload()
    assert_nothing_on_show(page)
    assert go_on_as(page) == "ending"


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_two_tabs_of_one_child_play_one_game(visit, hears):
    page = resumed(visit, ASSIGNMENT, so_far(ATTEMPT, 1))
    other = page.context.new_page()
    if not hears:
        other.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other.goto(LINK)
    go_on_as(other)
    play_game(page, turns=2)
    expect(page.locator("h1")).to_have_text("Turn 4 of 18")
    if not hears:
        press(other, "#rotate")
    expect(other.locator("h1")).to_have_text("Turn 4 of 18")
    assert sewn_cells(other) == sewn_cells(page)
    play_game(other, turns=1)
    expect(page.locator("h1")).to_have_text("Turn 5 of 18")


def test_a_saved_game_that_makes_no_sense_is_not_opened_and_she_is_told(visit):
    games = stored(ASSIGNMENT, so_far(ATTEMPT, 2))
    games = {key: kept.replace('"turns": [', '"turns": [7,') for key, kept in games.items()}
    page = visit(LINK, script=keeping(games))
    assert go_on_as(page) == "naming"
    expect(page.locator("#prompt")).to_contain_text("cannot be opened")
    assert give_name(page, "Ada") == "placing"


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
def test_a_game_saved_by_an_earlier_release_opens_whole(visit, launch, kept):
    page = visit("/healthz")
    page.evaluate(f"kept => void Object.assign({kept['area']}, kept)", kept["storage"])
    if "player" in kept:
        launch(page, kept["player"], decode_assignment(kept["assignment"]))
    else:
        page.goto(kept["path"])
        settle(page)
        page.reload()
        if "?a=" in kept["path"]:
            go_on_as(page)
    heading = kept["heading"].replace("End of round 3", "End of the game")
    expect(page.locator("h1")).to_have_text(heading)
    assert sewn_cells(page) == list(map(tuple, kept["sewn"]))
    assert preview_cells(page) == list(map(tuple, kept["preview"]))
    if "code" in kept:
        assert code_in(hand_in(page)) == kept["code"]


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

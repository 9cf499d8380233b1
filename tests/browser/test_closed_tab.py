"""A game from a plain link outlives its tab, and is never given to the next child unasked."""

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.links import Assignment
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import (
    link_to,
    pause,
    play_game,
    press,
    reply,
    say_whose,
    settle,
    sewn_cells,
    stored,
)

ASSIGNMENT = Assignment(seed="monday", own_deals=True)
ATTEMPT = random_attempt(ASSIGNMENT, ASSIGNMENT.lot_of("one"))
LINK = link_to(ASSIGNMENT)
# It is queued behind the closed tab's lock, so it returns when the browser has seen that tab go.
_WAIT_FOR_LOCKS = """async () => {
  for (const { name } of (await navigator.locks.query()).held)
    await navigator.locks.request(name, () => {});
}"""


def playing(visit, turn_count):
    page = visit("/healthz", "tablet")
    game = stored(ASSIGNMENT, so_far(ATTEMPT, turn_count))
    page.evaluate("game => void Object.assign(sessionStorage, game)", game)
    page.goto(LINK)
    say_whose(page, "#mine")
    return page


def in_a_new_tab(page):
    tab = page.context.new_page()
    page.close()
    tab.goto("/healthz")
    tab.evaluate(_WAIT_FOR_LOCKS)
    tab.goto(LINK)
    return tab


def test_an_unfinished_game_is_offered_until_another_begins(visit):
    page = playing(visit, 2)
    play_game(page, turns=1)
    assert settle(page) == "placing"
    quilt = sewn_cells(page)
    page = in_a_new_tab(page)
    assert (settle(page), sewn_cells(page)) == ("whose", quilt)
    page.reload()
    assert (say_whose(page, "#not-mine"), sewn_cells(page)) == ("placing", [])

    page = in_a_new_tab(page)  # the "No" was a slip
    assert (say_whose(page, "#mine"), sewn_cells(page)) == ("placing", quilt)
    expect(page.locator("h1")).to_have_text("Turn 4 of 18")


@pytest.mark.parametrize("fate", ["finished", "put away"])
def test_a_game_that_is_over_ends_with_its_tab(visit, fate):
    page = playing(visit, 17)
    if fate == "finished":
        play_game(page)
    else:
        pause(page)
        press(page, "#restart")
        reply(page, "yes")
        expect(page.locator("h1")).to_have_text("Turn 1 of 18")
    page = in_a_new_tab(page)
    assert (settle(page), sewn_cells(page)) == ("placing", [])

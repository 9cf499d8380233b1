"""The second tap of a double tap does nothing to the screen that the first one brought up."""

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import first_position, random_attempt, so_far
from tests.browser.pupil import go_on_as, left_behind, press, settle, sewn_cells

ASSIGNMENT = Assignment(seed="s383")
A_MOMENT_MS = 1000


def with_the_clock_stopped(*game, **options):
    """So that the second tap is always in time, however busy the machine."""
    page = left_behind(*game, **options)
    expect(page.locator(".shield")).to_have_count(0)  # its timer began on the real clock
    page.clock.pause_at(page.evaluate("Date.now() + 60_000") / 1000)
    go_on_as(page)
    return page


def tapper(page, selector):
    box = page.locator(selector).bounding_box()
    return lambda: page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_pass_spends_one_turn_and_works_again_after_a_moment(visit):
    attempt, game = first_position(
        ASSIGNMENT, lambda game: game.must_pass and game.turns_played < 16
    )
    page = with_the_clock_stopped(visit, ASSIGNMENT, attempt)
    tap = tapper(page, "#pass")
    for _ in range(2):
        tap()
        settle(page)
    expect(page.locator("h1")).to_have_text(f"Turn {game.turns_played + 2} of 18")
    expect(page.locator(".question")).to_have_count(0)
    page.clock.run_for(A_MOMENT_MS)
    tap()
    expect(page.locator(f".question, h1:text('Turn {game.turns_played + 3}')")).to_be_visible()


def test_a_key_pressed_twice_does_not_skip_a_score(visit):
    assignment = Assignment(seed="s383", own_sums=True)
    page = with_the_clock_stopped(
        visit, assignment, random_attempt(assignment), "chromebook", seen=2
    )
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("still white")
    page.clock.run_for(A_MOMENT_MS)
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_contain_text("Your total")


def test_the_last_go_on_does_not_start_another_game(visit):
    attempt = so_far(random_attempt(ASSIGNMENT), 18)
    page = with_the_clock_stopped(visit, ASSIGNMENT, attempt, "chromebook", seen=2, has_touch=True)
    quilt = sewn_cells(page)
    point = page.locator("#next").bounding_box()
    tap = tapper(page, "#next")
    tap()
    expect(page.locator("#hand-in")).to_be_visible()
    again = page.locator(".ways-on").bounding_box()
    assert again["y"] < point["y"] + point["height"] / 2 < again["y"] + again["height"]
    tap()
    assert (settle(page), sewn_cells(page)) == ("ending", quilt)
    expect(page.locator(".question")).to_have_count(0)


def test_the_answer_to_a_question_does_not_fall_through_to_the_quilt(visit):
    page = with_the_clock_stopped(visit, ASSIGNMENT, so_far(random_attempt(ASSIGNMENT), 1))
    press(page, "#pass")
    tap = tapper(page, ".question [value=yes]")
    tap()
    expect(page.locator("h1")).to_have_text("Turn 3 of 18")
    tap()
    expect(page.locator("#quilt .preview")).to_have_count(0)
    page.clock.run_for(A_MOMENT_MS)
    tap()
    expect(page.locator("#quilt .preview")).to_have_count(1)


@pytest.mark.parametrize("action", ["#shade", "#neighbour"])
def test_an_action_stays_chosen(visit, action):
    table = Assignment(seed="s383", rules=Rules(mode="table", actions=ACTIONS))
    plain = random_attempt(Assignment(seed="s383", rules=Rules(mode="table")))
    page = with_the_clock_stopped(visit, table, so_far(plain, 1))
    tap, cards = tapper(page, action), []
    for _ in range(2):
        tap()
        settle(page)
        cards.append(page.locator("#card").get_attribute("aria-label"))
        expect(page.locator(action)).to_have_attribute("aria-pressed", "true")
    assert cards[0] == cards[1]

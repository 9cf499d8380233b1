"""On a small phone, either way up, all that a child needs is on the screen and can be read."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import (
    give_sum,
    go_on_as,
    hand_in,
    left_behind,
    play_game,
    press,
    resumed,
    settle,
)

# What a browser's own bars leave of the screen.
SCREENS = [(320, 520), (360, 560), (375, 553), (390, 664), (568, 300), (667, 320), (844, 340)]
SMALLEST_TEXT_PX = 12
FAULTS = """([selector, smallest]) => {
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, svg");
  const isOff = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  };
  const hasText = (element) => [...element.childNodes].some((n) => n.data?.trim());
  const isSmall = (element) => parseFloat(getComputedStyle(element).fontSize) < smallest;
  const spills = (button) => [...button.querySelectorAll("[data-say]")].some(
    (words) => words.offsetWidth > button.clientWidth);
  const all = (wanted) => [...document.querySelectorAll(wanted)].filter(isShown);
  return [
    ...all(selector).filter(isOff).map((each) => `off: ${each.id || each.className}`),
    ...all("body *").filter(hasText).filter(isSmall).map((each) => `small: ${each.textContent}`),
    ...all(".button").filter(spills).map((each) => `spills: ${each.id}`),
    ...all(".circle button").filter((card) => card.offsetWidth < 44).map(() => "a small card"),
    ...(document.documentElement.scrollWidth > innerWidth ? ["too wide"] : []),
  ];
}"""
IN_A_GAME = "#board, #prompt, #card, #leave, .side button:not(.ways-on *)"


def assert_all_in_sight(page, selector=IN_A_GAME):
    faults = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        faults[width, height] = page.evaluate(FAULTS, [selector, SMALLEST_TEXT_PX])
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_the_first_page(visit):
    assert_all_in_sight(visit("/", "phone", locale="it"), ".play, #a, form button")


@pytest.mark.parametrize("mode", ["classroom", "team", "table"])
def test_a_turn_with_every_button_and_a_long_hint(visit, mode):
    assignment = Assignment(
        seed="s383", rules=Rules(mode=mode, actions=ACTIONS), hints=True, circle_size=8
    )
    attempt = random_attempt(replace(assignment, rules=Rules(mode=mode)))
    page = resumed(visit, assignment, so_far(attempt, 2), "phone", locale="it")
    words = "Taglia la pezza e disegna solo questo pezzo. Colora la casella alla riga 9, "
    words += "colonna 9. Così ti mancano solo 3 caselle per fare un quadrato 5×5."
    advice = {"reason": words, "hand": {"shade": [[8, 8]]}}
    page.route("**/pages/hint", lambda route: route.fulfill(json=advice))
    press(page, "#hint")
    expect(page.locator("#undo")).to_be_visible()
    assert_all_in_sight(page)


def test_the_end_of_a_game_with_a_long_code(visit):
    rules = Rules(mode="table", actions=ACTIONS)
    assignment = Assignment(seed="monday", rules=rules, start_patches=True, own_sums=True)
    attempt = random_attempt(assignment, assignment.lot_of("one"))
    unsummed = replace(attempt, sums=attempt.sums[:4])
    page = left_behind(visit, assignment, unsummed, "phone", locale="it")
    assert_all_in_sight(page)
    go_on_as(page)
    assert_all_in_sight(page)
    give_sum(page, 9)
    assert settle(page) == "answered"
    assert_all_in_sight(page)
    play_game(page)
    assert_all_in_sight(page)
    expect(page.locator("#total-working")).to_contain_text(f"− {attempt.sums[3]} caselle bianche")
    expect(page.locator("#board")).to_have_css("-webkit-tap-highlight-color", "rgba(0, 0, 0, 0)")
    hand_in(page)
    assert_all_in_sight(page, "#hand-in-qr, #handing-in button")

from dataclasses import replace

from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from tests.browser.teacher import desk

BASE = Assignment(seed="s383")


def projected(visit, assignment, slide_count):
    page = desk(visit, assignment, "play")
    page.click("#project")
    for _ in range(slide_count):
        page.keyboard.press("ArrowRight")
    return page


def test_with_own_deals_it_shows_no_card_and_it_opens_again_where_it_was_left(visit):
    page = projected(visit, replace(BASE, own_deals=True), 2)
    expect(page.locator("#slide")).to_contain_text("Your cards are your own")
    expect(page.locator("#projector .picture")).to_have_count(0)
    tab, address = page.context.new_page(), page.url
    page.close()
    tab.goto(address)
    tab.click("#project")
    expect(tab.locator("#slide-title")).to_have_text("Round 1 · Turn 3")


def test_a_team_is_numbered_as_on_the_tablets(visit):
    page = projected(visit, replace(BASE, rules=Rules(mode="team")), 2)
    expect(page.locator("#slide-title")).to_contain_text("Round 2")
    expect(page.locator("#slide .badge")).to_have_text(list("123456"))

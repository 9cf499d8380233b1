"""The example in docs/api.md, served from another origin, and the other messages of /embed."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from tests.attempts import encode_handin, random_attempt, so_far
from tests.browser.pupil import (
    pause,
    play_game,
    press,
    preview_cells,
    reply,
    settle,
    sewn_cells,
    tap_cell,
)

ASSIGNMENT = Assignment(seed="monday", own_deals=True)
LOT = ASSIGNMENT.lot_of("7f3a")
ATTEMPT = random_attempt(ASSIGNMENT, LOT)
DOCS = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
EXAMPLE = re.search(r"```html\n(<iframe.*?)```", DOCS, re.S)[1]
LISTEN = "heard = []; addEventListener('message', ({data}) => heard.push(data));"


@pytest.fixture
def school(visit, service):
    """A page of another site, which holds the example and nothing else."""
    body = EXAMPLE.replace("https://quilts.example", service.url)
    body = body.replace("CODE", encode_assignment(ASSIGNMENT))
    # The service's own address under another name. Its answer is then replaced by the example.
    page = visit("/healthz", site=service.url.replace("127.0.0.1", "localhost"), script=LISTEN)

    def show(code=None):
        page.goto("/healthz")
        if code:
            page.evaluate("code => { localStorage.quilt = code }", code)
        page.set_content(f"<script>{LISTEN}</script>{body}")
        return page, page.frames[1]

    return show


def start(page, **fields):
    message = {"type": "patchwork-doodle:start", **fields}
    page.evaluate("m => { heard.length = 0; game.contentWindow.postMessage(m, '*') }", message)


def heard(page):
    page.frames[1].evaluate("parent.postMessage('last', '*')")
    page.wait_for_function("heard.at(-1) === 'last'")
    return page.evaluate("heard.splice(0).slice(0, -1)")


def test_the_example_keeps_a_game_resumes_it_and_shows_its_grade(school):
    page, game = school()
    play_game(game, turns=1)
    expect(game.locator("h1")).to_have_text("Turn 2 of 18")
    quilt = sewn_cells(game)
    page.wait_for_function("localStorage.quilt")
    assert decode_handin(page.evaluate("localStorage.quilt")).lot == LOT
    page, game = school()
    assert (settle(game), sewn_cells(game)) == ("placing", quilt)

    page, game = school(encode_handin(ASSIGNMENT, LOT, so_far(ATTEMPT, 17)))
    play_game(game)
    press(game, "[data-language=it]")
    expect(page.locator("#grade")).not_to_be_empty()
    code = page.evaluate("localStorage.quilt")
    result = finish(*decode_handin(code)).grade()
    expect(page.locator("#grade")).to_have_text(str(result.grade))
    finished = {"code": code, "total": result.total, "grade": result.grade}
    assert heard(page)[-1] == {"type": "patchwork-doodle:finished", **finished}
    assert game.evaluate("[localStorage.length, sessionStorage.length, history.state]") == [
        0,
        0,
        None,
    ]


def test_a_game_keeps_its_deal_and_starting_again_gives_the_players_own(school):
    page, game = school(encode_handin(ASSIGNMENT, 5, so_far(random_attempt(ASSIGNMENT, 5), 3)))
    expect(game.locator("h1")).to_have_text("Turn 4 of 18")
    pause(game)
    press(game, "#restart")
    reply(game, "yes")
    expect(game.locator("h1")).to_have_text("Turn 1 of 18")
    assert decode_handin(page.evaluate("localStorage.quilt")).lot == 5
    play_game(game, turns=1)
    settle(game)
    assert decode_handin(heard(page)[-1]["code"]).lot == LOT


def test_a_review_allows_no_play_and_reports_nothing(school):
    page, game = school()
    settle(game)
    for turn_count, panel in [(7, "#reviewing"), (18, "#ending")]:
        start(page, review=True, code=encode_handin(ASSIGNMENT, LOT, so_far(ATTEMPT, turn_count)))
        game.locator(f"{panel}:not([hidden])").wait_for(state="attached")
        pause(game)
        tap_cell(game, 8, 8)
        assert (len(sewn_cells(game)) > 20, preview_cells(game)) == (True, [])
        expect(game.locator("button.button:visible, a:visible")).to_have_count(0)
    expect(game.locator("#feedback")).not_to_be_empty()
    assert heard(page) == []


def test_a_game_that_cannot_be_resumed_is_refused_and_not_replaced_unasked(school):
    page, game = school()
    settle(game)
    other = replace(ASSIGNMENT, seed="tuesday")
    for reason, fields in [
        ("bad_player", {"player": "x" * 201}),
        ("bad_code", {"code": 7}),
        ("bad_code", {"code": "PD1-WRONG"}),
        ("other_assignment", {"code": encode_handin(other, 0, random_attempt(other))}),
    ]:
        start(page, **fields)
        page.wait_for_function("heard.length")
        assert heard(page) == [{"type": "patchwork-doodle:refused", "reason": reason}]
    expect(game.locator("#prompt")).to_contain_text("cannot be opened")
    pause(game)
    press(game, "#restart")
    assert settle(game) == "placing"

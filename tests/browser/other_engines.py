"""Games in Firefox and WebKit. They start slowly, so pytest runs this file only if it is named."""

import shutil
from dataclasses import replace

import pytest

from patchwork_doodle.assignments.attempts import Attempt, finish, legal_positions
from patchwork_doodle.assignments.handins import decode_handin
from tests.browser.conftest import require
from tests.browser.pupil import (
    code_in,
    go_on_as,
    hand_in,
    link_to,
    play_game,
    qr_text,
    sewn_cells,
    stored,
)
from tests.browser.test_play import GAMES
from tests.browser.webdriver import firefox_page, webkit_page


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    program = require(shutil.which("firefox-esr") or shutil.which("firefox"), "No Firefox on PATH.")
    with firefox_page(program, tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("mode", "width", "height"), [("classroom", 500, 700), ("team", 1200, 700), ("table", 700, 420)]
)
def test_in_firefox_a_whole_game_outlives_reloads_and_ends_in_its_code(
    page, service, mode, width, height
):
    page.send("SetWindowRect", width=width, height=height)
    page.send("Navigate", url=service.url)
    known_player = stored(GAMES[mode], Attempt(()))  # on a rare deal, `play_game` sews little
    page.evaluate("kept => void Object.assign(localStorage, kept)", known_player)
    page.send("Navigate", url=service.url + link_to(GAMES[mode]))
    play_game(page, turns=3)
    page.send("Refresh")
    play_game(page)
    page.send("Refresh")
    handin = decode_handin(code_in(hand_in(page)))
    game = finish(*handin).positions[-1]
    assert handin.assignment == GAMES[mode]
    assert sewn_cells(page) == list(game.grid.cells)
    assert len(game.grid.cells) > 30
    assert page.locator("#total").inner_text() == str(game.total).replace("-", "−")


def test_in_webkit_a_child_hands_in_at_the_bell_and_again_at_the_end(service, tmp_path):
    """WebKit is the engine of every browser on an iPad."""
    driver = require(shutil.which("WebKitWebDriver"), "No WebKitWebDriver on PATH.")
    assignment = replace(GAMES["classroom"], own_deals=False)
    with webkit_page(driver, tmp_path) as page:
        page.send("SetWindowRect", width=768, height=1024)
        for turns, turn_count in [(2, 2), (None, 18)]:
            page.send("Navigate", url=service.url + link_to(assignment))
            if not turns:
                go_on_as(page)
            play_game(page, turns=turns)
            link = hand_in(page)
            handin = decode_handin(code_in(link))
            assert qr_text(page) == link
            assert link.startswith(f"{service.url}/teacher#name=Ada&")
            assert len(handin.attempt.turns) == turn_count
            assert sewn_cells(page) == list(legal_positions(*handin)[-1].grid.cells) != []

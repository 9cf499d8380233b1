"""Whole games in Firefox. It is slow to start, so pytest runs this file only when it is named."""

import shutil

import pytest

from patchwork_doodle.assignments.attempts import Attempt, finish
from patchwork_doodle.assignments.handins import decode_handin
from tests.browser.conftest import require
from tests.browser.marionette import firefox_page
from tests.browser.pupil import code_in, hand_in, link_to, play_game, sewn_cells, stored
from tests.browser.test_play import GAMES


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    program = require(shutil.which("firefox-esr") or shutil.which("firefox"), "No Firefox on PATH.")
    with firefox_page(program, tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("mode", "width", "height"), [("classroom", 500, 700), ("team", 1200, 700), ("table", 700, 420)]
)
def test_a_whole_game_outlives_reloads_and_ends_in_its_code(page, service, mode, width, height):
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

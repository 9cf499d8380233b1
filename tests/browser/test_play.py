"""Playing: whole games by touch, and each control on its own."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import (
    SAME_LUCK,
    cell_point,
    code_in,
    drag,
    give_name,
    give_sum,
    hand_in,
    link_to,
    pause,
    play_game,
    press,
    preview_cells,
    resumed,
    settle,
    sewn_cells,
    tap_cell,
)
from tests.servers import running_service

# It deals ###/..#, the U, and the domino. At the table the first roll is 3.
BASE = Assignment(seed="s383")
WITH_ACTIONS = replace(BASE, rules=Rules(actions=("shade", "cut", "repeat")))
TABLE = replace(BASE, rules=Rules(mode="table", scoring="rectangle", actions=ACTIONS))
GAMES = {
    "classroom": replace(BASE, own_deals=True, own_sums=True),
    "team": replace(BASE, rules=Rules(mode="team"), start_patches=True),
    "table": replace(TABLE, circle_size=8, hints=True),
}


def opened(visit, assignment, device="chromebook", **options):
    page = visit(link_to(assignment), device, **options)
    give_name(page)
    return page


def sew_at(page, *cell):
    settle(page)
    pause(page)
    tap_cell(page, *cell)
    press(page, "#sew")
    settle(page)
    pause(page)


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def near_the_end(assignment):
    """Three turns are left. Any sums so far are those that `play_game` gives."""
    attempt = so_far(random_attempt(assignment, assignment.lot_of("one")), 15)
    return replace(attempt, sums=(4, 4)) if assignment.own_sums else attempt


@pytest.mark.parametrize("device", ["phone", "tablet"])
@pytest.mark.parametrize("mode", GAMES)
def test_a_game_by_touch_ends_in_a_code_for_the_quilt_on_show(visit, mode, device):
    """The whole game on a phone, where there is least room, and its last turns on a tablet."""
    clipboard = ["clipboard-read", "clipboard-write"]
    if device == "phone":
        page = opened(visit, GAMES[mode], device, permissions=clipboard, script=SAME_LUCK)
    else:
        page = resumed(visit, GAMES[mode], near_the_end(GAMES[mode]), device, permissions=clipboard)
    for part in ("#board", "#card", "#rotate", "#sew"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    play_game(page)
    hand_in(page)
    press(page, "#copy")
    expect(page.locator("#copied")).to_have_text("Copied!")
    handin = decode_handin(code_in(page.evaluate("navigator.clipboard.readText()")))
    game = finish(*handin).positions[-1]
    assert handin.assignment == GAMES[mode]
    assert handin.attempt.sums == ((4,) * 5 if mode == "classroom" else ())
    assert sewn_cells(page) == list(game.grid.cells)
    assert len(game.grid.cells) > 30
    expect(page.locator("#total")).to_have_text(str(game.total).replace("-", "−"))
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_the_keyboard_alone_moves_turns_mirrors_sews_and_passes(visit):
    page = opened(visit, BASE)
    type_keys(page, "r", "m", *["ArrowUp"] * 6, *["ArrowLeft"] * 6)
    assert preview_cells(page) == [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert sewn_cells(page) == []
    type_keys(page, "Enter")
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    type_keys(page, "p", "Tab", "Enter")
    expect(page.locator("h1")).to_have_text("Turn 3 of 18")
    expect(page.locator("#board")).to_be_focused()
    assert sewn_cells(page) == [(0, 0), (1, 0), (2, 0), (2, 1)]


def test_the_mouse_drags_a_patch_from_its_card_and_then_around_the_quilt(visit):
    page = opened(visit, BASE)
    page.locator("#card").drag_to(page.locator("#board"), target_position={"x": 60, "y": 60})
    assert preview_cells(page) == [(0, 0), (0, 1), (0, 2), (1, 2)]
    drag(page, "#board", [(0, 1), (2, 3), (4, 5)])
    assert preview_cells(page) == [(4, 4), (4, 5), (4, 6), (5, 6)]


def test_a_finger_drags_a_patch_from_its_card_and_then_around_the_quilt(visit):
    page = opened(visit, BASE, "tablet")
    screen = page.context.new_cdp_session(page)
    board, card = (page.locator(part).bounding_box() for part in ("#board", "#card"))

    def swipe(first, *rest):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [first]})
        for point in rest:
            screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(
        {"x": card["x"] + 50, "y": card["y"] + 50}, cell_point(board, 5, 5), cell_point(board, 0, 1)
    )
    assert preview_cells(page) == [(0, 0), (0, 1), (0, 2), (1, 2)]
    swipe(*(cell_point(board, *cell) for cell in [(0, 1), (2, 3), (4, 5)]))
    assert preview_cells(page) == [(4, 4), (4, 5), (4, 6), (5, 6)]


def test_the_service_refuses_an_overlap_in_the_language_chosen(visit):
    page = opened(visit, BASE)
    sew_at(page, 0, 0)
    tap_cell(page, 0, 1)
    press(page, "[data-language=it]")
    press(page, "#sew")
    expect(page.locator("#prompt")).to_contain_text("caselle già colorate")
    expect(page.locator("h1")).to_have_text("Turno 2 di 18")
    expect(page.locator("#rotate")).to_have_text("Ruota")


def test_a_cut_is_shown_a_bad_one_is_explained_and_repeat_is_shared(visit):
    page = opened(visit, WITH_ACTIONS, "tablet")
    press(page, "#shade")
    tap_cell(page, 8, 8)
    sew_at(page, 0, 0)
    press(page, "#cut")
    expect(page.locator("#cutting .cut-line")).to_have_count(3)
    press(page, "[aria-label^='Cut below row 1']")
    expect(page.locator("#cutting-prompt")).to_contain_text("leaves 3 pieces")
    press(page, "[aria-label^='Cut after column 1']")
    press(page, "[aria-label='The piece with 3 cells']")
    expect(page.locator("#card .padding")).to_have_count(3)
    press(page, "#cut")
    press(page, "[aria-label^='Cut below row 1']")
    press(page, "[aria-label='The piece with 1 cell']")
    expect(page.locator("#card .padding")).to_have_count(1)
    sew_at(page, 5, 5)
    assert sewn_cells(page) == [(0, 0), (0, 1), (0, 2), (1, 2), (5, 5), (8, 8)]
    expect(page.locator("#cut")).to_be_disabled()
    expect(page.locator("#shade")).to_be_disabled()


def test_the_table_shows_the_die_and_lets_a_neighbour_be_taken(visit):
    page = opened(visit, TABLE, "tablet")
    expect(page.get_by_role("img", name="The die shows 3")).to_be_visible()
    expect(page.locator(".circle .pawn")).to_be_visible()
    expect(page.locator(".circle .small-card")).to_have_count(6)
    page.get_by_role("button", name="Card P15").tap()
    sew_at(page, 0, 0)
    assert len(sewn_cells(page)) == 5
    expect(page.locator("#neighbour .badge")).to_have_text("1")
    expect(page.locator(".circle .gone")).to_have_accessible_name(
        "Card P11, 2 cells, already played"
    )


def test_a_team_plays_in_any_order(visit):
    page = opened(visit, replace(BASE, rules=Rules(mode="team")), "tablet")
    page.get_by_role("button", name="Player 3").tap()
    sew_at(page, 0, 0)
    assert sewn_cells(page) == [(0, 0), (0, 1)]
    expect(page.locator(".hand .gone")).to_have_text("3")


def test_a_hint_is_a_preview_and_only_there_if_allowed(visit):
    page = opened(visit, replace(BASE, hints=True))
    press(page, "#hint")
    expect(page.locator("#prompt.hint")).to_be_visible()
    assert (len(preview_cells(page)), sewn_cells(page)) == (4, [])
    expect(opened(visit, BASE).locator("#hint")).to_be_hidden()


def test_a_cell_shaded_before_the_count_scores_and_the_square_lights_up_after_the_sum(visit):
    page = opened(visit, replace(WITH_ACTIONS, own_sums=True))
    sew_at(page, 0, 0)
    for turn in range(2, 7):
        expect(page.locator("h1")).to_have_text(f"Turn {turn} of 18")
        type_keys(page, "p", "Tab", "Enter")
    press(page, "#late-shade")
    tap_cell(page, 7, 7)
    press(page, "#late-undo")
    settle(page)
    press(page, "#late-shade")
    tap_cell(page, 1, 1)
    settle(page)
    assert preview_cells(page) == [(1, 1)]
    expect(page.locator("#quilt .lit")).to_have_count(0)
    give_sum(page, 5)
    expect(page.locator("#prompt")).to_contain_text("You wrote 5")
    expect(page.locator("#score-working")).to_have_text("2×2 = 4")
    expect(page.locator("#quilt .count")).to_have_text(["1", "2", "3", "4"])


def test_a_busy_service_is_asked_again_and_a_lost_connection_loses_nothing(visit):
    page = opened(visit, BASE)
    tap_cell(page, 0, 0)
    page.route("**/pages/game", lambda route: route.abort(), times=1)
    press(page, "#sew")
    expect(page.locator("#prompt")).to_contain_text("Nothing is lost")
    busy = {"status": 503, "headers": {"Retry-After": "1"}}
    page.route("**/pages/game", lambda route: route.fulfill(**busy), times=1)
    press(page, "#sew")
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")


def test_the_pages_work_under_a_path_prefix_with_the_api_behind_keys(visit):
    settings = {"PATCHWORK_PATH_PREFIX": "/games", "PATCHWORK_API_KEYS": "k" * 16}
    with running_service(settings) as service:
        page = visit("/games/teacher#play", site=service.url)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        expect(page.locator("#link")).not_to_have_value("")
        typed = page.locator("#link-code").inner_text().lower()
        page.get_by_role("link", name="Go to the first page").click()
        page.fill("#a", typed)
        page.keyboard.press("Enter")
        play_game(page, turns=1)
        expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    assert all(url.startswith(f"{service.url}/games/") for url in asked)


def test_the_keyboard_keeps_its_place_after_undo_and_enter_takes_a_hint(visit):
    page = opened(visit, replace(WITH_ACTIONS, hints=True))
    press(page, "#shade")
    tap_cell(page, 8, 8)
    for button in ("#undo", "#hint"):
        settle(page)
        pause(page)
        page.locator(button).press("Enter")
        expect(page.locator("#board")).to_be_focused()
    hinted = preview_cells(page)
    pause(page)
    type_keys(page, "Enter")
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    assert sewn_cells(page) == hinted != []

"""What the page says agrees with the grid, and it speaks up when something is wrong."""

from functools import reduce
from operator import and_

from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.rules.grid import first_cell
from patchwork_doodle.rules.placements import fits, placement_boards
from patchwork_doodle.search.hints import hint
from tests.attempts import first_position, random_attempt, so_far
from tests.browser.pupil import (
    give_name,
    link_to,
    pause,
    press,
    preview_cells,
    resumed,
    settle,
    sewn_cells,
    tap_cell,
)


def assignment_of(mode="classroom", *actions):
    return Assignment(seed="s383", rules=Rules(mode=mode, actions=actions), hints=True)


def assert_passes_unasked(page):
    expect(page.locator("#pass.primary")).to_be_visible()
    passed = page.locator(".scrap.passed").count()
    press(page, "#pass")
    expect(page.locator(".scrap.passed")).to_have_count(passed + 1)


def test_in_a_team_another_childs_card_is_no_reason_not_to_pass(visit):
    def is_wanted(game):
        own, *others = (fits(game.grid, card.shape) for card in game.offer.patches)
        return not own and any(others)

    team = assignment_of("team")
    page = resumed(visit, team, first_position(team, is_wanted)[0])
    expect(page.locator("#prompt")).to_have_text("This patch fits nowhere. You can pass.")
    assert_passes_unasked(page)


def test_a_pass_that_a_hint_advises_is_not_questioned(visit):
    page = resumed(visit, assignment_of(), so_far(random_attempt(assignment_of()), 1))
    advice = {"reason": "Pass this time.", "hand": {}, "shape": None, "at": None, "area": None}
    page.route("**/pages/hint", lambda route: route.fulfill(json=advice))
    press(page, "#hint")
    assert_passes_unasked(page)


def test_a_shade_on_the_last_place_leaves_no_room(visit):
    def needed_cells(game):
        boards = list(placement_boards(game.grid, game.offer.patches[0].shape))
        return reduce(and_, boards) if boards else 0

    shading = assignment_of("classroom", "shade")
    attempt, game = first_position(shading, needed_cells)
    page = resumed(visit, shading, attempt)
    expect(page.locator("#prompt")).to_contain_text("Where does this patch go?")
    press(page, "#shade")
    tap_cell(page, *sewn_cells(page)[0])
    expect(page.locator("#prompt")).to_contain_text("only shade a white cell")
    tap_cell(page, *first_cell(needed_cells(game)))
    expect(page.locator("#prompt")).to_have_text("This patch fits nowhere. You can pass.")
    assert_passes_unasked(page)


def test_at_the_table_a_neighbour_that_fits_is_offered_and_a_hint_says_which(visit):
    def is_wanted(game):
        is_stuck = game.must_pass and len(game.offer.neighbours) == 2
        return is_stuck and "neighbour" in hint(game).turn.actions

    table = assignment_of("table", "neighbour")
    attempt, game = first_position(table, is_wanted)
    page = resumed(visit, table, attempt)
    expect(page.locator("#prompt")).to_contain_text("but a neighbour card does")
    expect(page.locator("#pass.primary")).to_have_count(0)
    press(page, "#hint")
    words = page.locator("#prompt.hint").inner_text()
    card = game.offer.neighbours["after the pawn" in words]
    assert f"the pawn: the card with {card.size} cells" in words
    expect(page.locator(".circle [aria-pressed=true]")).to_have_accessible_name(
        f"Card {card.name}, {card.size} cells, next to the pawn"
    )
    assert len(preview_cells(page)) == card.size


def test_cut_and_shade_do_not_both_offer_the_one_repeat(visit):
    page = visit(link_to(assignment_of("classroom", "shade", "cut", "repeat")), "tablet")
    give_name(page)
    for column in (7, 8):
        settle(page)
        press(page, "#shade")
        tap_cell(page, 8, column)
    expect(page.locator("#cut .badge")).to_have_text("1")
    press(page, "#cut")
    for choice in ["Cut after column 1", "The piece with 3 cells"]:
        page.locator(f"[aria-label^='{choice}']").wait_for()
        pause(page)
        press(page, f"[aria-label^='{choice}']")
    expect(page.locator("#cut")).to_be_disabled()
    expect(page.locator("#shade")).to_be_disabled()
    pause(page)
    tap_cell(page, 0, 0)
    press(page, "#sew")
    expect(page.locator("h1")).to_have_text("Turn 2 of 18")
    assert len(sewn_cells(page)) == 5


def test_the_square_that_a_hint_speaks_of_lights_up(visit):
    attempt, game = first_position(assignment_of(), lambda game: hint(game).area)
    area = hint(game).area
    page = resumed(visit, assignment_of(), attempt)
    press(page, "#hint")
    expect(page.locator("#prompt.hint")).to_contain_text(f"{area.height}×{area.width}")
    lit = page.locator("#quilt .goal")
    assert tuple(int(lit.get_attribute(n)) / 40 for n in ("y", "x", "height", "width")) == area
    press(page, "#rotate")
    expect(lit).to_have_count(0)


def test_shading_by_keyboard_shows_a_cursor_at_once(visit):
    page = visit(link_to(assignment_of("classroom", "shade")))
    give_name(page)
    settle(page)
    page.locator("#shade").press("Enter")
    expect(page.locator("#quilt .cursor")).to_be_visible()
    for key in ["ArrowUp", "Enter"]:
        page.keyboard.press(key)
    settle(page)
    assert preview_cells(page) == [(3, 4)]


def test_a_slow_service_is_owned_up_to_until_it_answers(visit):
    page = visit(link_to(assignment_of()))
    give_name(page)
    settle(page)
    held = []
    page.route("**/pages/game", lambda route: held.append(route))
    page.clock.install()
    tap_cell(page, 0, 0)
    with page.expect_request("**/pages/game"):
        press(page, "#sew")
    page.clock.fast_forward(3000)
    expect(page.locator("#prompt")).to_contain_text("The connection is slow")
    held[0].continue_()
    expect(page.locator("#prompt")).to_contain_text("Where does this patch go?")


def test_a_script_that_fails_to_load_is_owned_up_to(visit):
    page = visit("/play")
    settle(page)
    expect(page.locator("#not-loaded")).to_have_count(0)
    page.route("**/play/pose*.js", lambda route: route.abort())
    page.reload()
    page.evaluate("for (const delay of document.getAnimations()) delay.finish()")
    expect(page.get_by_role("alert")).to_contain_text("load the page again")


def test_a_mistyped_code_is_corrected_where_it_was_typed(visit):
    code = encode_assignment(assignment_of())
    page = visit("/?lang=it", "phone")
    page.fill("#a", code[:-1])
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("lettera sbagliata")
    expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)
    expect(page.locator("#a")).to_be_focused()
    for key in ["End", code[-1], "Enter"]:
        page.keyboard.press(key)
    give_name(page)
    expect(page.locator("h1")).to_have_text("Turno 1 di 18")

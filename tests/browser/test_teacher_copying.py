"""Copying a paper sheet in."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.rules.grid import cells_of
from patchwork_doodle.rules.patches import START_DECK
from tests.attempts import as_json, random_attempt
from tests.browser.pupil import cell_point
from tests.browser.teacher import (
    BASE,
    at_rest,
    columns,
    desk,
    download,
    give_file,
    list_class,
    report,
    sent_work,
    stroke_through,
    trace,
)

WITH_ACTIONS = replace(BASE, rules=Rules(actions=("shade", "cut")))


def press(page, tool):
    page.click(f"[data-action='copying.{tool}']")


def drawn(submission):
    rows = [" ".join(symbol or "." for symbol in row).rstrip(". ") for row in submission["sheet"]]
    return "\n".join(rows).rstrip().splitlines()


def expect_named(page, sentence):
    expect(page.locator(".copy-prompt b")).to_have_text(sentence)


def test_a_sheet_takes_one_stroke_a_patch_in_any_order_and_enter_goes_from_sum_to_sum(visit):
    attempt = random_attempt(replace(BASE, own_sums=True))
    page = desk(visit, BASE, "mark")
    sent = []
    page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    page.click("#copy-sheet")
    page.keyboard.type("<b>Pupil One\n")
    patches = [turn.cells for turn in reversed(attempt.turns) if turn.cells]
    trace(page, *map(stroke_through, patches))
    expect(page.locator(".copy-cards .drawn")).to_have_count(len(patches))
    page.locator("[name=claim]").first.focus()
    page.keyboard.type("".join(f"{number}\n" for number in attempt.sums))
    expect(page.locator("#pupil")).to_have_value("<b>Pupil One")
    page.keyboard.type("\n\n\n")  # the next pupil, and then nothing
    expect(page.locator("#pupil")).to_have_value("")
    assert not any("Pupil" in request for request in sent)

    page.click("#copy-close")
    expect(report(page)).to_contain_text("<b>Pupil One")
    expect(page.get_by_label("I asked for their sums")).to_be_checked()
    page.reload()
    assert columns(page, "Total", "Verdict", "Sums") == [(str(attempt.sums[-1]), "legal", "100")]


def test_a_patch_is_named_at_once_and_mended_with_a_drag_or_a_tap(visit):
    page = desk(visit, BASE, "mark")
    page.dblclick("#copy-sheet")
    trace(page, [(3, 0), (2, 0), (2, 2), (3, 2)])
    expect_named(page, "Card 2.")
    trace(page, [(5, 0), (5, 2), (6, 2)], [(8, 0), (8, 2), (7, 2)])
    expect_named(page, "Card 1, once too often.")
    press(page, "undo")
    trace(page, [(0, 0), (0, 7)])
    expect_named(page, "No card has this shape (8 cells).")
    trace(page, [(0, 7), (0, 8)])  # from the patch, so it is more of it
    expect_named(page, "No card has this shape (9 cells).")
    trace(page, [(0, 8)], [(0, 6), (0, 7)])  # a cell is rubbed out, and two are split off
    expect_named(page, "Card 3.")
    trace(page, [(6, 2), (6, 3)], [(6, 3)], [(5, 0), (5, 2), (6, 2)])
    [work] = sent_work(page)
    assert drawn(work) == ["c c c c c c d d", "", "a a a", "a . a", "", "b b b", ". . b"]


def test_the_keyboard_and_taps_alone_draw_patches(visit):
    page = desk(visit, BASE, "mark", "phone")
    page.tap("#copy-sheet")
    box = page.locator(".copy-board").bounding_box()
    for cell in [(3, 0), (2, 0), (2, 1), (2, 2), (3, 2)]:
        page.touchscreen.tap(**cell_point(box, *cell))
    expect_named(page, "Card 2.")
    press(page, "put_down")
    page.focus(".copy-board")
    page.keyboard.down("Shift")
    for key in ["ArrowRight", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    page.keyboard.up("Shift")
    expect_named(page, "Card 1.")
    for key in ["ArrowRight", "Space", "ArrowRight", "Space", "Enter", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".copy-board [role=status]")).to_have_text("Row 2, column 5: Card 3.")
    assert drawn(*sent_work(page)) == ["b b b", ". . b c c d", "a a a", "a . a"]


def test_start_patches_shades_and_cut_pieces_are_known_by_their_shapes(visit):
    page = desk(visit, replace(WITH_ACTIONS, start_patches=True), "mark")
    page.click("#copy-sheet")
    page.select_option("[name=presence]", "2")
    trace(page, stroke_through(cells_of(START_DECK[0].shape)))
    expect_named(page, "A start patch.")
    trace(page, [(8, 8)])
    expect_named(page, "A shaded cell.")
    trace(page, [(8, 0), (8, 2), (7, 2)], [(6, 5), (6, 6), (7, 6)])
    expect_named(page, "A piece cut from card 2.")


def test_plain_grids_are_copied_round_by_round_or_as_the_last_grid(visit):
    page = desk(visit, BASE, "mark")
    page.click("#copy-sheet")
    for number, stroke in enumerate([[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(1, 0), (1, 1)]], 1):
        page.select_option("[name=pen]", label=f"Grid of round {number}")
        trace(page, stroke)
    page.click("#copy-next")
    page.select_option("[name=pen]", label="Last grid only")
    trace(page, [(0, 0), (0, 1)], [(0, 3)])
    rounds, last = sent_work(page)
    corners = [[row[:2] for row in grid[:2]] for grid in rounds["grids"]]
    assert corners == [["##", ".."], ["##", "#."], ["##", "##"]]
    assert drawn(last) == ["x x . x"]


def test_a_stored_sheet_keeps_its_numbers_and_colours_where_it_is_not_redrawn(visit):
    page = desk(visit, BASE, "mark")
    page.click("#copy-sheet")
    trace(page, [(0, 0)])
    page.click("#copy-close")
    at_rest(page)
    saved = json.loads(download(page, "#save-copy").path().read_text())
    kept = next(record for record in saved["records"] if record["kind"] == "sheet")
    rows = ["1 1 1 #e6194b #e6194b", "2 . . 7*", "2 2 . 2", "2 2 2"]
    for place, row in enumerate(rows):
        kept["sheet"][place] = [*row.replace(".", "").split(" "), *[""] * 9][:9]
    kept["changed"] = 2**50
    give_file(page, saved)
    expect(page.locator("#saving-status")).to_contain_text("is here")
    page.click("#to-mark")
    at_rest(page)
    page.click("#pupils .chip")
    expect(page.locator(".copy-board [fill='#e6194b']")).to_have_count(1)
    expect(page.locator(".copy-board text").first).to_have_text("1")
    trace(page, [(0, 2), (1, 2)], [(2, 3), (2, 2)])  # the second would run into another 2
    assert drawn(*sent_work(page)) == [rows[0], "2 . 1 7*", "2 2 a a", "2 2 2"]


def test_a_child_may_be_absent_or_leave_early_and_a_doubt_waits_to_be_settled(visit):
    page = desk(visit, BASE, "mark")
    list_class(page, "2A", "Ada\nBo\nCy")
    page.click("#to-mark")
    page.get_by_role("button", name="Ada").click()
    page.select_option("[name=presence]", "absent")
    page.click("#copy-next")
    page.select_option("#listed", label="Cy")  # chosen, but nothing is copied
    page.click("#copy-next")
    page.select_option("#listed", label="Bo")
    trace(page, [(0, 0), (0, 2), (1, 2)])
    page.select_option("[name=presence]", "2")
    expect(page.locator(".copy-cards li")).to_have_count(2)
    page.select_option("[name=presence]", "1")
    ada, bo = sent_work(page)
    assert (ada, bo["id"], bo["last_turn"]) == ({"id": "Ada", "absent": True}, "Bo", 1)
    assert columns(page, "Name", "Rules") == [("Ada", ""), ("Bo", "100")]
    expect(page.get_by_label("I asked for their sums")).not_to_be_checked()

    saved = json.loads(download(page, "#save-copy").path().read_text())
    doubts = [
        {"code": "cell", "message": "Is it coloured?", "cells": [[0, 0]]},
        {"code": "cell", "message": "Is it a 1?", "cells": [[0, 1]]},
        {"code": "sum", "message": "Is it blank?", "item": "total"},
    ]
    sheet = next(record for record in saved["records"] if record.get("lastTurn"))
    sheet |= {"doubts": doubts, "changed": 2**50, "changedAt": None}
    give_file(page, saved)
    expect(page.locator("#saving-status")).to_contain_text("2A is here")
    page.click("#to-mark")
    expect(page.locator("#mark-step")).to_be_visible()
    at_rest(page)
    page.get_by_role("button", name="Bo to check").click()
    expect(page.locator("#review .doubted")).to_have_count(3)
    trace(page, [(0, 0)])
    page.locator("#review [name=claim]").last.fill("4")
    expect(page.locator("#review-doubts li")).to_have_text(["Is it a 1?"])
    assert sent_work(page, "#review-accept")[1]["doubts"] == []


def test_one_tick_grades_unfinished_work_and_own_sums_is_not_sent(visit, check_accessibility):
    turns = as_json(random_attempt(BASE))["turns"]
    page = desk(visit, BASE, "mark")
    lessons = []
    page.on("request", lambda sent: sent.url.endswith("/lesson") and lessons.append(sent))
    give_file(page, [{"id": "Ada", "turns": turns[:8]}, {"id": "Bo", "turns": turns[:6]}])
    expect(page.locator("#unfinished input")).to_have_count(2)
    page.click("#copy-sheet")
    page.fill("#pupil", "Cy")
    page.select_option("[name=pen]", label="Grid of round 1")
    trace(page, [(0, 0), (0, 2), (1, 2)])
    page.click("#copy-close")
    expect(page.locator("#unfinished input")).to_have_count(3)

    def graded():
        at_rest(page)
        return sorted(name for name, grade in columns(page, "Name", "Grade") if grade)

    assert graded() == []
    check_accessibility(page)
    page.get_by_label("Ada Grade it up to turn 8").check()
    assert graded() == ["Ada"]
    page.get_by_role("button", name="Tick them all").click()
    assert graded() == ["Ada", "Bo", "Cy"]
    page.reload()
    page.get_by_label("Bo Grade it up to turn 6").uncheck()
    assert graded() == ["Ada", "Cy"]
    assert {"own_sums" in sent.post_data_json["lesson"] for sent in lessons} == {False}

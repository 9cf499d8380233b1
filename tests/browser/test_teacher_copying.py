"""Copying a paper sheet in."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from patchwork_doodle import Rules
from tests.attempts import random_attempt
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

WITH_STARS = replace(BASE, rules=Rules(actions=("shade", "cut")))


def press(page, tool):
    page.click(f"[data-action='copying.{tool}']")


def drawn(submission):
    rows = [" ".join(symbol or "." for symbol in row).rstrip(". ") for row in submission["sheet"]]
    return "\n".join(rows).rstrip().splitlines()


def test_a_sheet_takes_one_stroke_a_patch_and_enter_goes_from_sum_to_sum(visit):
    attempt = random_attempt(replace(BASE, own_sums=True))
    page = desk(visit, BASE, "mark")
    sent = []
    page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    page.click("#copy-sheet")
    page.keyboard.type("<b>Pupil One\n")
    for turn in attempt.turns:
        if turn.cells:
            trace(page, stroke_through(turn.cells))
        else:
            press(page, "pass")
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


def test_a_short_patch_takes_only_what_belongs_to_it(visit):
    page = desk(visit, WITH_STARS, "mark")
    page.dblclick("#copy-sheet")
    trace(page, [(0, 0), (0, 1)])  # half of the first card
    trace(page, [(8, 0), (8, 1)])  # as many cells as it lacks, but far away
    trace(page, [(7, 0), (6, 0)])  # this touches the short U, and is the third card
    page.click("#copy-next")
    trace(page, [(0, 0), (0, 1)], [(0, 2), (1, 2)])  # the first card, in two strokes
    trace(page, [(3, 0), (2, 0), (2, 2), (3, 2), (4, 2)], [(4, 2)])  # the U, and a slip rubbed out
    trace(page, [(8, 0), (8, 5)])
    press(page, "undo")
    page.focus(".copy-board")
    for key in ["ArrowRight"] * 3 + ["Space", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    cut, mended = map(drawn, sent_work(page))
    assert cut == ["1 1", *[""] * 5, "3", "3", "2 2"]
    assert mended == ["1 1 1 3 3", ". . 1", "2 2 2", "2 . 2"]


def test_a_star_goes_with_the_patch_before_it_even_after_the_last_turn(visit):
    page = desk(visit, WITH_STARS, "mark")
    page.click("#copy-sheet")
    trace(page, [(0, 0), (0, 2), (1, 2)])
    press(page, "star")
    trace(page, [(1, 0)], [(3, 0), (2, 0), (2, 2), (3, 2)])
    page.click(".copy-turns [value='18']")
    trace(page, [(4, 0), (4, 7)])
    press(page, "star")
    trace(page, [(5, 0)])
    press(page, "unnumbered")
    trace(page, [(6, 0), (6, 1)], [(6, 3)])
    [work] = sent_work(page)
    assert drawn(work) == [
        *["1 1 1", "1* . 1", "2 2 2", "2 . 2"],
        *[" ".join(["18"] * 8), "18*", "x x . x"],
    ]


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
    expect(page.locator(".copy-turns button")).to_have_count(2)
    page.select_option("[name=presence]", "1")
    expect(page.locator(".copy-prompt")).to_contain_text("last turn")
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
    sheet |= {"doubts": doubts, "changed": 2**50}
    give_file(page, saved)
    expect(page.locator("#saving-status")).to_contain_text("2A is here")
    page.click("#to-mark")
    expect(page.locator("#mark-step")).to_be_visible()
    at_rest(page)
    page.get_by_role("button", name="Bo to check").click()
    expect(page.locator("#copying .doubted")).to_have_count(3)
    trace(page, [(0, 0)])
    page.locator("[name=claim]").last.fill("4")
    expect(page.locator(".doubts p")).to_have_text(["Is it a 1?"])
    page.get_by_role("button", name="It is as shown").click()
    assert sent_work(page)[1]["doubts"] == []

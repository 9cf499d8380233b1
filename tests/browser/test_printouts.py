"""The sheets and the deck, as Chromium really prints them."""

import json

import cv2
import numpy as np
import pypdfium2
from playwright.sync_api import expect

from bench import scans
from bench.photos.simulator import draw_on_print, neat_sheet
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.markers import find_sheets
from patchwork_doodle.photos.reading import read_picture
from patchwork_doodle.rules.options import ACTIONS, Rules
from tests.browser.photographer import LESSON as PILE
from tests.browser.photographer import as_file, desk_with_list, drop, patches_of
from tests.browser.teacher import KEPT, columns, give_file

RULES = Rules(mode="team", scoring="largest_rectangle", actions=ACTIONS)
LESSON = Assignment(seed="print", rules=RULES, start_patches=True)
CODE = encode_assignment(LESSON)
CLIPPED_WORDS = """[...document.querySelectorAll("foreignObject")].filter(
    (frame) => frame.firstElementChild.scrollHeight > frame.height.baseVal.value + 1
).map((frame) => frame.textContent)"""


def scanned(pdf):
    with pypdfium2.PdfDocument(pdf) as pages:
        return [page.render(scale=2, rev_byteorder=True).to_numpy().copy() for page in pages]


def unlabelled(readings):
    return [(code, patches_of(sheet), claimed) for code, sheet, claimed in readings]


def test_the_sheets_read_on_either_paper_scaled_in_grey_whole_or_cut_and_any_way_up(visit):
    page = visit(f"/teacher/sheets?a={CODE}&lang=it&lesson=2A <i>")
    expect(page.locator("[data-example] svg")).to_have_count(2)
    expect(page.locator(".lesson").first).to_have_text(f"{CODE}2A <i>")
    assert page.evaluate(CLIPPED_WORDS) == []
    drawings, works = zip(*(neat_sheet(n, LESSON, is_printed=False) for n in (1, 2)), strict=True)
    truths = [(CODE, work.sheet, work.claimed) for work in works]

    def filled_in(**options):
        [paper] = scanned(page.pdf(**options))
        return draw_on_print(draw_on_print(paper, 0, drawings[0]), 1, drawings[1])

    def read(picture):
        sheets, problems = read_picture(picture)
        for sheet, sighting in zip(
            sheets, find_sheets(np.dstack([picture] * 3)[..., :3]), strict=True
        ):
            assert np.abs(sighting.plane.on_paper(sheet.corners) - PRINTED.grid.corners).max() < 0.6
        assert problems == ()
        return [(sheet.assignment, sheet.sheet, sheet.claimed) for sheet in sheets]

    a4 = filled_in(format="A4")
    assert read(np.rot90(a4, 2)) == truths
    assert read(np.rot90(a4[:797], 1)) == truths[:1]
    letter = cv2.cvtColor(filled_in(format="Letter", scale=0.85), cv2.COLOR_RGB2GRAY)
    # In grey a number may be illegible. Its patch is then the same, with a letter for a label.
    assert unlabelled(read(np.rot90(letter, 3))) == unlabelled(truths)
    [blank] = scanned(page.pdf(format="Letter"))
    assert [problem.code for problem in read_picture(blank[780:]).problems] == ["blank_sheet"]


def test_the_deck_fits_its_pages(visit):
    page = visit(f"/teacher/deck?a={CODE}")
    expect(page.locator(".patch")).to_have_count(34)
    for paper in ("A4", "Letter"):
        with pypdfium2.PdfDocument(page.pdf(format=paper)) as pages:
            assert len(pages) == 3


def test_a_printed_named_sheet_finds_its_pupil_and_no_address_holds_a_name(visit):
    names = ["Ada", "Bo", "Maria Vittoria Annunziata Inventata De Santis Colonna"]
    page, _ = desk_with_list(visit, names)
    page.click("#to-play")
    with page.expect_popup() as opened:
        page.click("#print-named")
    printout = opened.value
    expect(printout.locator("[data-example] svg")).to_have_count(4)
    expect(printout.locator("bdi")).to_have_text(names)
    assert printout.evaluate(CLIPPED_WORDS) == []
    assert "Ada" not in printout.url
    first, _ = scanned(printout.pdf(format="A4"))
    printout.close()

    drawing, _ = neat_sheet(1, PILE, is_printed=False)
    page.click("#to-class")
    page.locator("#register-rows input").nth(3).fill("Bo Renamed")
    page.keyboard.press("Tab")
    drop(page, as_file("scan.jpg", scans.jpeg_of(draw_on_print(first, 1, drawing))))
    expect(page.locator("#photo-count")).to_contain_text("1 sheet has been read")
    assert columns(page, "Name", "Verdict") == [("Bo Renamed", "legal")]


def test_a_pupils_key_never_changes(visit):
    page = visit("/teacher#class")
    saved = json.loads((KEPT / "photos-1.patchwork.json").read_text(encoding="utf-8"))
    group = saved["records"][0]
    pupil = {"kind": "pupil", "id": "foobar", "name": "Keyed", "email": "", "idNumber": ""}
    saved["records"].append(group | pupil | {"parent": group["id"]})
    give_file(page, saved, selector="#class-file")
    key = page.locator("#named-sheets [value=Keyed]").get_attribute("name")
    assert int(key, 36) == 0xBF9CF968  # FNV-1a's published value for "foobar"

"""Photographed sheets that the desk has kept: their doubts last, and so do their grades."""

import json

from playwright.sync_api import expect

from tests.browser.teacher import KEPT, columns, download, give_file

# Made-up sheets: a fault that she confirmed, five empty boxes in doubt, and a sum that she changed.
SAVED = json.loads((KEPT / "photos-1.patchwork.json").read_text(encoding="utf-8"))
GRADES = [
    ("Pupil One", "illegal", "81"),
    ("Pupil Two", "legal", "100"),  # 70, if the empty boxes were counted
    ("Pupil Three", "legal", "87"),
]
[LESSON] = [each for each in SAVED["records"] if each["kind"] == "lesson"]
ONE, TWO, THREE = (each for each in SAVED["records"] if each["kind"] == "sheet")


def opened(visit, *records):
    """The saved class, with any records added or replaced."""
    by_id = {each["id"]: each for each in (*SAVED["records"], *records)}
    page = visit("/teacher#class")
    expect(page.locator("#desk")).to_be_visible()
    give_file(page, SAVED | {"records": list(by_id.values())}, selector="#class-file")
    expect(page.locator("#classes [aria-current]")).to_have_text("3A")
    return page


def grades(page):
    page.click("#to-mark")
    return columns(page, "Name", "Verdict", "Grade")


def lasting(sheet):
    """An open doubt is worded afresh, and that counts as a change."""
    return sheet | {"changed": 0, "doubts": [each | {"message": ""} for each in sheet["doubts"]]}


def saved_sheets(page):
    page.click("#to-class")
    records = json.loads(download(page, "#save-class").path().read_bytes())["records"]
    return sorted(
        (lasting(each) for each in records if each["kind"] == "sheet"),
        key=lambda sheet: sheet["created"],
    )


def test_photographed_sheets_of_version_1_open_whole(visit):
    page = opened(visit)
    assert grades(page) == GRADES
    assert saved_sheets(page) == list(map(lasting, [ONE, TWO, THREE]))


def test_a_picture_that_comes_again_adds_no_sheet_and_ends_no_doubt(visit):
    read_elsewhere = TWO | {"id": "0", "pupil": None, "name": ""}
    page = opened(visit, read_elsewhere)
    assert grades(page) == GRADES

    claimed = {"round_scores": [None] * 3, "empty_cells": None, "total": None}
    pictures = {"grid": "", "sums": "AAAA", "name": None}  # a printed sheet has boxes for sums
    reading = TWO["photo"] | {"claimed": claimed, "pictures": pictures}
    lines = [{"page_count": 1}, {"page": 1, "sheets": [reading], "problems": []}, {"done": True}]
    body = "".join(f"{json.dumps(line | {'picture': None})}\n" for line in lines)
    page.route("**/pages/photos?*", lambda route: route.fulfill(body=body))
    give_file(page, "any picture", "again.pdf", "#photo-files")
    expect(page.locator("#photo-count")).to_contain_text("1 picture was here already")
    expect(page.locator("#photo-progress")).to_be_hidden()
    assert grades(page) == GRADES


def test_the_term_table_counts_nothing_unseen_in_a_lesson_that_is_not_open(visit):
    later = LESSON | {"id": "later", "date": "2999-01-01", "given": None}
    page = opened(visit, later, TWO | {"doubts": []})
    page.click("#to-term")
    row = page.locator("#term tbody tr", has_text="Pupil Two")
    expect(row.locator("td").first).to_have_text("100 100 · – · 100")
    assert "lesson=later" in page.url


def test_a_phones_file_of_version_1_adds_its_lesson_to_the_class_with_its_key(visit):
    group = SAVED["records"][0]
    pupil = {"kind": "pupil", "id": "foobar", "name": "Pupil Two", "email": "", "idNumber": ""}
    page = visit("/teacher#class")
    listed = SAVED | {"records": [group, group | pupil | {"parent": group["id"]}]}
    give_file(page, listed, selector="#class-file")
    expect(page.locator("#classes [aria-current]")).to_have_text("3A")
    page.click("#new-class")
    page.set_input_files("#file", KEPT / "phone-sheets-1.txt")
    expect(page.locator("#classes [aria-current]")).to_have_text("3A")
    assert grades(page) == GRADES
    page.click("#check-photos")
    expect(page.locator("#review-pupil")).to_have_value("foobar")
    expect(page.locator("#review-photo canvas")).to_have_attribute("width", "9")

"""A teacher gives her page photos and scans."""

import json
import os
from base64 import b64encode
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np
from playwright.sync_api import expect

from bench import scans
from bench.photos.simulator import neat_sheet, on_page, simulate
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.browser.photographer import (
    LAPTOP,
    LESSON,
    answer,
    as_file,
    await_pending,
    desk_with_list,
    drop,
    is_in_view,
    mend_as_on_paper,
    patches_of,
    photo,
    press,
    stored_sheets,
)
from tests.browser.teacher import at_rest, columns, desk, download, give_file, report, trace

OTHER = Assignment(seed="last week")
FAULTS = ("too_few", "wrong_sum", "too_many", "misplaced", "too_few")
SHEET_COUNT = int(os.environ.get("PILE_SHEETS", "3"))  # CI gives 25
MOST_TAPS = 3 + 37 * SHEET_COUNT / 25  # 40 for 25 sheets; three are to drop, check and print
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
MARKS = ("Name", "Verdict", "Total", "Rules", "Sums", "Grade")


def upright(scan):
    across, down = scan.corners[1] - scan.corners[0]
    return np.rot90(scan.picture, round(np.arctan2(down, across) / (np.pi / 2)))


def on_paper(work, is_numbered):
    """All that a perfect reader could tell."""
    return [[mark if is_numbered or not mark else f"c{mark}" for mark in row] for row in work.rows]


def blurred(seed):
    picture = cv2.GaussianBlur(on_page(neat_sheet(seed, LESSON)[0]), (0, 0), 6)
    return as_file("image.jpg", scans.jpeg_of(picture))


def test_a_scanned_pile_of_named_sheets_is_a_printed_report_in_few_taps(visit, record_property):
    """Every fifth sheet has a fault, and every other one has no numbers.

    A click, a drag, a drop and a typed key are a tap each.
    """
    names = [f"{chr(ord('A') + place)}xa Madeup" for place in range(SHEET_COUNT)]
    page, keys = desk_with_list(visit, names, **LAPTOP)
    mistakes = cycle(each for fault in FAULTS for each in (fault, None, None, None, None))
    pile = {
        key: simulate(
            seed, "scan", next(mistakes), assignment=LESSON, numbered=seed % 2, pupil_key=key
        )
        for seed, key in enumerate(keys)
    }
    pictures = [upright(each) for each in reversed(pile.values())]
    pdf = scans.scan_of([pictures[at : at + 2] for at in range(0, SHEET_COUNT, 2)])

    page.evaluate(COUNT_TAPS)
    drop(page, as_file("pile.pdf", pdf))
    taps, count = 1, page.locator("#photo-count")
    expect(count).to_contain_text(f"{SHEET_COUNT} sheets have", timeout=30_000 * SHEET_COUNT)
    # A correction can raise a new doubt, for which the sheet comes round again.
    while at_rest(page) or page.is_visible("#check-photos"):
        waiting = [each for each in stored_sheets(page) if each["doubts"]]
        page.click("#check-photos")
        for kept in waiting:
            expect(page.locator("#review-pupil")).to_have_value(kept["pupil"])
            expect(page.locator("#review-photo canvas")).to_be_visible()
            assert is_in_view(page, "#review-accept")
            assert is_in_view(page, "#review .copy-board")
            taps += mend_as_on_paper(page, kept["id"], pile[kept["photo"]["pupilKey"]].work)
            page.click("#review-accept")
        expect(page.locator("#review")).to_be_hidden()
    expect(count).to_contain_text("Nothing is left to check")
    expect(report(page)).to_contain_text(names[-1])
    frame = page.locator("#report")
    frame.evaluate("frame => { frame.contentWindow.print = () => { frame.title = 'printed' } }")
    page.click("#print-report")
    expect(frame).to_have_attribute("title", "printed")
    taps += page.evaluate("taps")
    record_property("taps", taps)
    assert taps <= MOST_TAPS
    await_pending(page)
    from_photos = sorted(columns(page, *MARKS))

    page = desk(visit, LESSON, "mark")
    submissions = [
        {"id": name, "sheet": on_paper(work, seed % 2), "claimed": work.claimed._asdict()}
        for seed, (name, (_, _, work, _)) in enumerate(zip(names, pile.values(), strict=True))
    ]
    give_file(page, submissions)
    assert from_photos == columns(page, *MARKS)
    assert {verdict for _, verdict, *_ in from_photos} == {"legal", "illegal"}


def test_a_reload_loses_no_file_notice_picture_or_answer(visit):
    page, keys = desk_with_list(visit, ["Ada", "Bo", "Cy", "Di"])
    count, notices = page.locator("#photo-count"), page.locator("#photo-questions li")
    faulty = [photo(2 + at, mistake="too_few", key=keys[at]) for at in range(2)]
    page.set_input_files("#photo-files", [*faulty, blurred(1), blurred(2), blurred(2)])
    expect(count).to_contain_text("2 wait for you to check. 2 pictures could not be read")
    press(page, "#check-photos")
    page.click("#review-accept")
    page.click("#review-later")
    at_rest(page)
    page.route("**/pages/photos?*", lambda route: route.abort())
    page.set_input_files("#photo-files", photo(5, key=keys[2]))
    await_pending(page, "file", "pictures", "problem", "problem")

    page.reload()
    expect(count).to_have_text(
        "2 sheets have been read. 1 waits for you to check. 1 file is still to be read. "
        "2 pictures could not be read: see below."
    )
    expect(notices.locator("canvas[width='320']")).to_have_count(2)
    expect(page.locator("#photo-waiting")).to_contain_text("1 file is still waiting")
    page.unroute("**/pages/photos?*")
    page.reload()
    expect(count).to_contain_text("3 sheets have been read")
    expect(report(page).locator("[data-code=no_work]")).to_have_text("No work from: Di")
    expect(report(page).locator("tr", has_text="Bo")).to_contain_text("in doubt")

    notices.first.locator("input").set_input_files(photo(1, key=keys[3]))
    expect(count).to_contain_text("4 sheets have been read")
    expect(notices).to_have_count(1)
    answer(page, "photos.dismiss")
    press(page, "#check-photos")
    expect(page.locator("#review-pupil option:checked")).to_have_text("Bo")
    expect(page.locator("#review-photo canvas")).to_be_visible()
    while page.is_visible("#review"):
        page.click("#review-accept")
    expect(count).to_contain_text("Nothing is left to check")
    await_pending(page)


def test_a_scan_goes_on_from_its_next_page_and_goes_with_its_class(visit):
    page, firsts = desk(visit, LESSON, "mark"), []

    def break_off_after_a_page(route):
        firsts.append(route.request.url.rpartition("first=")[2])
        problems = [{"code": "no_sheet", "message": "None"}]
        lines = [
            {"page_count": 3},
            {"page": 1, "sheets": [], "problems": problems, "picture": None},
        ]
        body = "".join(f"{json.dumps(line)}\n" for line in lines)
        route.fulfill(body=body) if firsts == ["1"] else route.abort()

    page.route("**/pages/photos?*", break_off_after_a_page)
    give_file(page, "any scan", "pile.pdf", "#photo-files")
    await_pending(page, "file", "problem", "progress")
    page.reload()
    expect(page.locator("#photo-waiting")).to_contain_text("1 file is still waiting")
    assert set(firsts[1:]) == {"2"}
    page.click("#to-class")
    page.click("#forget")
    page.click(".question [value=yes]")
    await_pending(page)


def test_sheets_photographed_on_her_phone_reach_the_same_lesson_on_her_laptop(visit):
    laptop, keys = desk_with_list(visit, ["Ada", "Bo"])

    def as_on_a_school_network(route):
        page = route.fetch()
        told = 'id="pupils-origin">"https://school.example"'
        route.fulfill(response=page, body=page.text().replace('id="pupils-origin">null', told))

    laptop.route("**/teacher?*", as_on_a_school_network)
    laptop.reload()
    laptop.select_option("#last-turn", "17")
    laptop.click("#use-phone summary")
    link = laptop.locator("#phone-qr a").get_attribute("href")
    assert "Ada" not in link

    phone = visit(link.removeprefix("https://school.example"), "phone")
    expect(phone.locator("#last-turn")).to_have_value("17")
    laptop.select_option("#last-turn", "")
    for at, mistake in enumerate([None, "too_few"]):
        phone.set_input_files("#photo-camera", photo(1 + at, mistake=mistake, key=keys[at]))
    expect(phone.locator("#photo-count")).to_contain_text("2 sheets have been read")
    at_rest(phone)
    sent = download(phone, "#send-sheets").path().read_text(encoding="utf-8")

    give_file(laptop, sent[:-99], "sheets.txt")
    expect(laptop.locator("#photo-status")).to_contain_text("damaged")
    give_file(laptop, sent, "sheets.txt", "#photo-files")
    expect(laptop.locator("#photo-status")).to_contain_text("2 sheets from your phone")
    press(laptop, "#pupils .chip:has-text('Bo')")
    expect(laptop.locator("#review-photo canvas")).to_be_visible()
    laptop.click("#review-accept")
    at_rest(laptop)
    checked = stored_sheets(laptop)[1]

    give_file(laptop, sent, "sheets (1).txt")
    expect(laptop.locator("#file")).to_have_value("")
    assert stored_sheets(laptop)[1:] == [checked]
    expect(laptop.locator("#classes a")).to_have_text(["3A"])
    assert columns(laptop, "Name", "Verdict") == [("Ada", "legal"), ("Bo", "illegal")]


def test_strays_twins_and_bad_files_are_pointed_out(visit, check_accessibility):
    page = desk(visit, LESSON, "mark")
    questions, count = page.locator("#photo-questions"), page.locator("#photo-count")
    page.route("**/pages/photos?*", lambda route: route.abort(), times=1)
    heic = {"name": "9.heic", "mimeType": "image/heic", "buffer": b"\0\0\0\x18ftypheic"}
    page.set_input_files("#photo-files", [photo(1), photo(1, margin=9), photo(3, OTHER), heic])
    expect(page.locator("#photo-waiting")).to_contain_text("4 files are still waiting")
    page.click("#photo-waiting [data-action=try_again]")
    await_pending(page, "pictures", "problem", "stray", "twin")
    page.reload()
    expect(questions).to_contain_text("9.heic: This photo is in HEIC format")
    expect(questions).to_contain_text("1-9.jpg: This looks like a sheet that you have already")
    expect(questions).to_contain_text("3-0.jpg: 1 sheet was printed for another lesson")
    expect(count).to_contain_text("1 sheet has been read")
    at_rest(page)
    check_accessibility(page)
    answer(page, "photos.twin.same")

    answer(page, "photos.stray.open")
    expect(page.locator("#photo-waiting")).to_contain_text("which cards the class played")
    page.click("#source [value=page]")
    expect(count).to_contain_text("1 sheet has been read")
    ours, moved = stored_sheets(page)
    assert ours["parent"] != moved["parent"]
    assert patches_of(parse_sheet(moved["sheet"])) == patches_of(neat_sheet(3, OTHER)[1].sheet)


def test_a_key_tells_copied_work_from_a_photocopied_sheet(visit):
    page, (ada, bo, _) = desk_with_list(visit, ["Ada", "Bo", "Cy"])
    files = [photo(1, key=ada), photo(1, margin=9, key=bo), photo(2, key=ada)]
    page.set_input_files("#photo-files", files)
    expect(page.locator("#photo-questions p")).to_have_text(
        ["2-0.jpg: This looks like a sheet that you have already: Ada."]
    )
    answer(page, "photos.twin.other")
    expect(page.locator("#photo-count")).to_contain_text("3 sheets have been read")
    assert [bool(each["pupil"]) for each in stored_sheets(page)] == [True, True, False]


def test_nothing_counts_unseen_and_a_settled_picture_is_not_kept(visit):
    page = desk(visit, LESSON, "mark", "phone")
    doubts, file = page.locator("#review-doubts"), photo(2, mistake="too_few")
    expect(page.locator(".camera")).to_be_visible()
    page.set_input_files("#photo-camera", file)
    press(page, "#check-photos")
    expect(page.locator("#review-signature canvas")).to_be_visible()
    page.fill("#review-name", "Pupil A")
    expect(doubts).to_contain_text("Is this what the child drew?")
    for part in ("#review-accept", "#review .copy-board", "#review .claims"):
        assert is_in_view(page, part)
    page.click("#review-accept")

    [kept] = stored_sheets(page)
    faulty = {tuple(cell) for doubt in kept["photo"]["doubts"] for cell in doubt["cells"]}
    sound = [cells for cells in patches_of(parse_sheet(kept["sheet"])) if not faulty & set(cells)]
    press(page, "#see-photos")
    expect(doubts).to_be_empty()
    trace(page, [max(sorted(sound), key=len)[0]])
    expect(doubts).to_contain_text("Is this what the child drew?")
    page.click("#review-undo")
    expect(doubts).to_be_empty()
    trace(page, [max(sorted(sound), key=len)[0]])
    expect(doubts).not_to_be_empty()
    mend_as_on_paper(page, kept["id"], neat_sheet(2, LESSON, "too_few")[1])
    expect(doubts).to_be_empty()
    await_pending(page)

    page.reload()
    press(page, "#pupils .chip")
    expect(page.locator("#review-gone")).to_be_visible()
    page.click("#review-edit")
    expect(page.locator("[name=presence]")).to_be_visible()
    page.click("#copy-close")
    page.set_input_files("#photo-camera", file)
    expect(page.locator("#photo-count")).to_contain_text("1 picture was here already")
    [again] = stored_sheets(page)
    assert (again["name"], again["doubts"]) == ("Pupil A", [])
    assert len(json.dumps(again)) < 5000

    press(page, "#measuring summary")
    read, corrected = (
        json.loads(download(page, f"#save-{version}").path().read_bytes())["submissions"]
        for version in ("read", "corrected")
    )
    assert (read[0]["id"], bool(read[0]["doubts"])) == (corrected[0]["id"], True)
    assert corrected[0]["sheet"] == again["sheet"]

    page.click("#to-class")
    laptop = visit("/teacher#class")
    laptop.set_input_files("#class-file", download(page, "#save-class").path())
    expect(laptop.locator("#class-file")).to_have_value("")
    assert stored_sheets(laptop) == [again]


def test_she_marks_the_corners_of_a_grid_that_was_not_found(visit):
    picture, work = neat_sheet(4, LESSON)
    scale = picture.shape[1] / PRINTED.paper.width
    x, y, side, _ = (round(length * scale) for length in PRINTED.grid.grown(5))
    grid = picture[y : y + side, x : x + side]
    page = desk(visit, LESSON, "mark")
    jpeg = scans.jpeg_of(np.rot90(grid))
    # The reader would find this grid by itself, so its first answer is made up.
    problems, whole = [{"code": "no_sheet", "message": "None"}], b64encode(jpeg).decode()
    failed = {"page": 1, "sheets": [], "problems": problems, "picture": whole}
    body = "".join(f"{json.dumps(line)}\n" for line in ({"page_count": 1}, failed, {"done": True}))
    page.route("**/pages/photos?*", lambda route: route.fulfill(body=body), times=1)
    page.set_input_files("#photo-files", as_file("old.jpg", jpeg))
    answer(page, "photos.corners.mark")
    expect(page.locator("#corners-photo")).to_be_visible()
    box, near = page.locator("#corners-photo").bounding_box(), 5 / (PRINTED.grid.width + 10)
    handles = page.locator(".handle").all()
    for key in ["Shift+ArrowLeft", "Shift+ArrowUp"] * 8:
        handles[0].press(key)
    for handle, (across, down) in zip(handles[1:], [(1, 0), (1, 1), (0, 1)], strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(
            box["x"] + abs(across - near) * box["width"],
            box["y"] + abs(down - near) * box["height"],
        )
        page.mouse.up()
    page.click("#corners-read")
    expect(page.locator("#photo-questions li")).to_contain_text(["The grid was read"])
    expect(page.locator("#photo-questions li")).to_have_count(1)
    assert patches_of(parse_sheet(stored_sheets(page)[0]["sheet"])) == patches_of(work.sheet)


def test_a_grid_with_no_boxes_raises_no_question_about_sums(visit):
    picture, _ = neat_sheet(4, LESSON)
    scale = picture.shape[1] / PRINTED.paper.width
    x, y, side, _ = (round(length * scale) for length in PRINTED.grid.grown(5))
    grid = on_page(picture[y : y + side, x : x + side])
    page = desk(visit, replace(LESSON, own_sums=True), "mark")
    with page.expect_response("**/photo-doubts*", timeout=60_000) as asked:
        page.set_input_files("#photo-files", as_file("own.jpg", scans.jpeg_of(grid)))
    assert "missing_sum" in asked.value.text()
    at_rest(page)
    assert [sheet["doubts"] for sheet in stored_sheets(page)] == [[]]


def test_the_made_up_photo_is_read_in_a_class_of_its_own(visit, check_accessibility):
    page = desk(visit, LESSON, "mark", locale="it")
    expect(page.locator("#photos")).to_contain_text("mai quella di un bambino vero")
    page.click("#try-photo")
    press(page, "#check-photos")
    expect(page.locator("#review-doubts")).to_contain_text("errore")
    expect(page.locator("#classes [aria-current]")).to_have_text("Classe inventata")
    check_accessibility(page)

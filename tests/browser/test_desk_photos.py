"""A teacher gives her page photos and scans."""

import json
import os
import re

import numpy as np
from playwright.sync_api import expect

from bench import scans
from bench.photos.simulator import neat_sheet, on_page, simulate
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.rules.grid import cells_of, components
from patchwork_doodle.schemas.photos import dump_sheet
from tests.browser.teacher import (
    at_rest,
    desk,
    download,
    give_file,
    gradebook,
    list_class,
    report,
    stroke_through,
    trace,
)

LESSON = Assignment(seed="pile")
OTHER = Assignment(seed="last week")
MISTAKES = (None, "too_few", "wrong_sum", None, "swapped")
SHEET_COUNT = int(os.environ.get("PILE_SHEETS", "3"))  # CI gives 25

_STORED = """() => new Promise((resolve) => {
  indexedDB.open("patchwork-doodle-desk").onsuccess = ({ target }) => {
    const all = target.result.transaction("records").objectStore("records").getAll();
    all.onsuccess = () => resolve(all.result.sort((one, other) => one.created - other.created));
  };
})"""


def as_file(name, content):
    kind = "application/pdf" if name.endswith(".pdf") else "image/jpeg"
    return {"name": name, "mimeType": kind, "buffer": content}


def photo(seed, lesson=LESSON, mistake=None, margin=0):
    picture = np.pad(on_page(neat_sheet(seed, lesson, mistake)[0]), [(margin, 0), (0, 0), (0, 0)])
    return as_file(f"{seed}-{margin}.jpg", scans.jpeg_of(picture))


def upright(scan):
    """The simulator turns a sheet any way, and this test tells the pupils apart by their order."""
    across, down = scan.corners[1] - scan.corners[0]
    return np.rot90(scan.picture, round(np.arctan2(down, across) / (np.pi / 2)))


def drop(page, file):
    """The browser makes the file, so that it can be dropped as a hand would drop it."""
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input type=file id=held>')")
    page.set_input_files("#held", file)
    page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(held.files[0]);
      held.remove();
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")


def stored_sheets(page):
    return [record for record in page.evaluate(_STORED) if record["kind"] == "sheet"]


def press(page, selector):
    """A button that may come while the page is still reading or marking."""
    page.locator(selector).wait_for()
    at_rest(page)
    page.click(selector)


def answer(page, action):
    press(page, f'[data-action="{action}"]')


def settle_as_on_paper(page, place, work):
    """She corrects only what she is asked about."""
    kept, truth = stored_sheets(page)[place], dump_sheet(work.sheet)
    doubted = {tuple(cell) for doubt in kept["doubts"] for cell in doubt["cells"]}
    for row, column in sorted(doubted):
        read, true = stored_sheets(page)[place]["sheet"][row][column], truth[row][column]
        if read == true or (true and read.islower() and read != "x"):  # or it is redrawn already
            continue
        if read:
            trace(page, [(row, column)])
        if true:
            page.keyboard.press("Enter")
            patches = components(work.sheet.cells(true))
            [cells] = [cells for cells in map(cells_of, patches) if (row, column) in cells]
            trace(page, stroke_through(cells))
    for box, read, true in zip(
        page.locator("[name=claim]").all(), kept["claims"], work.sums, strict=True
    ):
        if read != true:
            expect(box).to_have_class("doubted")
            box.fill(str(true))
    page.evaluate("""() => {
      const next = () => document.querySelector("[data-action='doubt.settle']");
      while (next()) next().click();
    }""")


def test_a_scanned_pile_gets_the_report_of_the_true_sheets(visit):
    pile = [
        simulate(seed, "scan", MISTAKES[seed % len(MISTAKES)], assignment=LESSON)
        for seed in range(SHEET_COUNT)
    ]
    names = [f"Pupil {chr(ord('A') + place)}" for place in range(SHEET_COUNT)]
    pictures = [upright(each) for each in pile]
    pdf = scans.scan_of([pictures[at : at + 2] for at in range(0, SHEET_COUNT, 2)])
    page = desk(visit, LESSON, "mark")
    list_class(page, "3A", "\n".join(names))

    drop(page, as_file("pile.pdf", pdf))
    read = f"{SHEET_COUNT} sheets have been read"
    expect(page.locator("#photo-count")).to_contain_text(read, timeout=30_000 * SHEET_COUNT)
    # A correction can raise a new question, for which the sheet comes round again.
    while expect(page.locator("#working")).to_be_hidden() or page.is_visible("#check-photos"):
        waiting = [
            at for at, kept in enumerate(stored_sheets(page)) if kept["doubts"] or not kept["pupil"]
        ]
        press(page, "#check-photos")
        for place in waiting:
            expect(page.locator("#copy-name canvas")).to_be_visible()
            page.select_option("#listed", label=names[place])
            settle_as_on_paper(page, place, pile[place].work)
            page.click("#check-next")
        expect(page.locator("#copying")).to_be_hidden()
    expect(page.locator("#photo-count")).to_contain_text("read and checked")
    from_photos = report(page).inner_html(), gradebook(page)

    page = desk(visit, LESSON, "mark")
    list_class(page, "3A", "\n".join(names))
    page.click("#to-mark")
    submissions = [
        {"id": name, "sheet": each.work.rows, "claimed": each.work.claimed._asdict()}
        for name, each in zip(names, pile, strict=True)
    ]
    give_file(page, submissions)
    expect(report(page)).to_contain_text(names[-1])
    assert from_photos == (report(page).inner_html(), gradebook(page))
    assert len({row["Verdict"] for row in from_photos[1]}) > 1


def test_strays_twins_and_bad_files_are_pointed_out(visit, check_accessibility):
    page = desk(visit, LESSON, "mark")
    questions, count = page.locator("#photo-questions"), page.locator("#photo-count")
    page.route("**/pages/photos?*", lambda route: route.abort(), times=1)
    heic = {"name": "9.heic", "mimeType": "image/heic", "buffer": b"\0\0\0\x18ftypheic"}
    page.set_input_files("#photo-files", [photo(1), photo(1, margin=9), photo(3, OTHER), heic])
    expect(page.locator("#photo-waiting")).to_contain_text("4 files are still waiting")
    page.click("#photo-waiting [data-action=try_again]")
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
    assert moved["sheet"] == dump_sheet(neat_sheet(3, OTHER)[1].sheet)


def test_nothing_counts_unseen_and_no_picture_outlasts_a_reload(visit):
    page = desk(visit, LESSON, "mark", "phone")
    doubts, file = page.locator(".doubts"), photo(2, mistake="too_few")
    expect(page.locator(".camera")).to_be_visible()
    page.set_input_files("#photo-camera", file)
    press(page, "#check-photos")
    page.fill("#pupil", "Pupil A")
    expect(doubts.locator(".close-up canvas").first).to_be_visible()
    expect(doubts).to_contain_text("Is this what the child drew?")
    settle_as_on_paper(page, 0, neat_sheet(2, LESSON, "too_few")[1])

    [kept] = stored_sheets(page)
    faulty = [cell for doubt in kept["photo"]["doubts"] for cell in doubt["cells"]]
    cells = ([row, column] for row in range(9) for column in range(9))
    slip = next(c for c in cells if kept["sheet"][c[0]][c[1]] == "1" and c not in faulty)
    page.locator(".copy-board").scroll_into_view_if_needed()
    trace(page, [slip])
    expect(doubts).to_contain_text("Is this what the child drew?")
    page.click('[data-action="copying.undo"]')
    expect(doubts).to_be_empty()

    page.reload()
    press(page, "#pupils .chip")
    expect(page.locator("#copy-photo")).to_contain_text("Photos are not kept")
    page.click("#check-next")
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


def test_she_marks_the_corners_of_a_sheet_without_markers(visit):
    picture, work = neat_sheet(4, LESSON)
    scale = picture.shape[1] / PRINTED.paper.width
    x, y, side, _ = (round(length * scale) for length in PRINTED.grid.grown(5))
    grid = picture[y : y + side, x : x + side]
    page = desk(visit, LESSON, "mark")
    page.set_input_files("#photo-files", as_file("old.jpg", scans.jpeg_of(np.rot90(grid))))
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
    expect(page.locator("#photo-questions")).to_contain_text("The grid was read")
    assert stored_sheets(page)[0]["sheet"] == dump_sheet(work.sheet)


def test_the_made_up_photo_is_read_in_a_class_of_its_own(visit, check_accessibility):
    page = desk(visit, LESSON, "mark", locale="it")
    expect(page.locator("#photos")).to_contain_text("mai quella di un bambino vero")
    page.click("#try-photo")
    press(page, "#check-photos")
    expect(page.locator(".doubts")).to_contain_text(re.compile("errore"))
    expect(page.locator("#classes [aria-current]")).to_have_text("Classe inventata")
    check_accessibility(page)

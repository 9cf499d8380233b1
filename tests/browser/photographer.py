"""A teacher with a pile of photographed sheets."""

import numpy as np
from playwright.sync_api import expect

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.rules.grid import cells_of, components
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.browser.teacher import at_rest, desk, list_class, stroke_through, trace

LESSON = Assignment(seed="pile")
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

_STORED = """([database, table]) => new Promise((resolve) => {
  indexedDB.open(database).onsuccess = ({ target }) => {
    const all = target.result.transaction(table).objectStore(table).getAll();
    all.onsuccess = () => resolve(all.result.sort((one, other) => one.created - other.created));
  };
})"""


def as_file(name, content):
    kind = "application/pdf" if name.endswith(".pdf") else "image/jpeg"
    return {"name": name, "mimeType": kind, "buffer": content}


def photo(seed, lesson=LESSON, mistake=None, margin=0, key=None):
    sheet, _ = neat_sheet(seed, lesson, mistake, pupil_key=key)
    picture = np.pad(on_page(sheet), [(margin, 0), (0, 0), (0, 0)])
    return as_file(f"{seed}-{margin}.jpg", scans.jpeg_of(picture))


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


def desk_with_list(visit, names, **options):
    """Her page at the marking step, and the key that each pupil's printed sheet would have."""
    page = desk(visit, LESSON, "mark", **options)
    list_class(page, "3A", "\n".join(names))
    fields = page.locator("#named-sheets input")
    expect(fields).to_have_count(len(names))
    page.click("#to-mark")
    return page, fields.evaluate_all("fields => fields.map(({ name }) => name)")


def stored_sheets(page):
    records = page.evaluate(_STORED, ["patchwork-doodle-desk", "records"])
    return [record for record in records if record["kind"] == "sheet"]


def await_pending(page, *kinds):
    """Wait until just these kinds of item are stored in the photos' database."""
    for _ in range(100):
        items = page.evaluate(_STORED, ["patchwork-doodle-photos", "pending"])
        if (stored := sorted(item["kind"] for item in items)) == sorted(kinds):
            break
        page.wait_for_timeout(100)
    assert stored == sorted(kinds)


def press(page, selector):
    """A button that may come while the page is still reading or marking."""
    page.locator(selector).wait_for()
    at_rest(page)
    page.click(selector)


def answer(page, action):
    press(page, f'[data-action="{action}"]')


def is_in_view(page, selector):
    """Whether a tap on its corners would reach it, with no scrolling."""
    return page.locator(selector).evaluate("""(element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const corners = [[left + 8, top + 8], [right - 8, bottom - 8]];
      return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    }""")


def patches_of(sheet):
    return {cells_of(patch) for _, board in sheet.labels for patch in components(board)}


def mend_as_on_paper(page, sheet_id, work):
    """She mends each patch and sum that differs from the paper. Returns how many keys she typed."""

    def kept():
        return next(each for each in stored_sheets(page) if each["id"] == sheet_id)

    def read():
        return parse_sheet(kept()["sheet"])

    for cell in cells_of(read().grid & ~work.sheet.grid):
        trace(page, [cell])
    for cells in sorted(patches_of(work.sheet), key=len, reverse=True):
        for _ in range(2):  # a drag from another patch on to white cells only adds them to it
            if cells not in patches_of(read()):
                trace(page, stroke_through(cells))
    assert patches_of(read()) == patches_of(work.sheet)
    typed = 0
    boxes = page.locator("#review [name=claim]").all()
    for box, claim, true in zip(boxes, kept()["claims"], work.sums, strict=True):
        if claim != true:
            box.click()
            box.fill(str(true))
            typed += len(str(true))
    return typed

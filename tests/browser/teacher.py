"""A teacher at her page."""

import csv
import json
from pathlib import Path

from playwright.sync_api import expect

from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from tests.attempts import as_json, encode_handin, random_attempt
from tests.browser.pupil import drag
from tests.games import as_sheet

KEPT = Path(__file__).parents[1] / "data/desks"

# It deals ###/..#, the U, and the domino.
BASE = Assignment(seed="s383")


def desk(visit, assignment, step, *device, **options):
    page = visit(f"/teacher?a={encode_assignment(assignment)}#{step}", *device, **options)
    expect(page.locator("#link")).not_to_have_value("")
    return page


def linked(page):
    expect(page.locator("#link")).not_to_have_value("")
    return decode_assignment(page.input_value("#link"))


def at_rest(page):
    """Wait for the service's answers. Each moves things about, and a click might then miss."""
    expect(page.locator("#working:visible, #photo-progress:visible")).to_have_count(0)


def code_for(assignment, seed):
    return encode_handin(assignment, 0, random_attempt(assignment, 0, seed))


def sheet_for(assignment, seed):
    return as_sheet(as_json(random_attempt(assignment, 0, seed))["turns"])


def give_file(page, content, name="class.json", selector="#file"):
    text = content if isinstance(content, str) else json.dumps(content)
    page.set_input_files(
        selector, {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def paste_codes(page, text):
    page.locator("#paste").evaluate("form => form.parentElement.open = true")
    page.fill("#pasted", text)
    page.click("#paste button")
    expect(page.locator("#pasted")).to_have_value("")
    at_rest(page)


def list_class(page, name, pupils):
    page.click("#to-class")
    page.fill("#class-name", name)
    page.fill("#names", pupils)
    page.click("#add-names")
    page.click("#class-done")


def download(page, selector):
    """What the button gives, and not the saved lesson that may follow a gradebook."""

    def is_wanted(file):
        return "#download-" not in selector or not file.suggested_filename.endswith(".json")

    with page.expect_download(is_wanted) as started:
        page.click(selector)
    return started.value


def gradebook(page, format="csv"):
    text = download(page, f"#download-{format}").path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def columns(page, *names):
    return [tuple(row[name] for name in names) for row in gradebook(page)]


def report(page):
    return page.frame_locator("#report").locator("body")


def trace(page, *strokes):
    for cells in strokes:
        drag(page, "dialog[open] .copy-board", cells)


def stroke_through(cells):
    """A way through a patch from cell to neighbouring cell, doubling back where it branches."""
    left, way = set(cells), []

    def walk(cell):
        left.discard(cell)
        way.append(cell)
        for other in sorted(left):
            if other in left and abs(other[0] - cell[0]) + abs(other[1] - cell[1]) == 1:
                walk(other)
                way.append(cell)

    walk(min(cells))
    return way


def sent_work(page, button="#copy-close"):
    """Close the editor, and return the submissions that go to be marked."""
    with page.expect_request("**/pages/lesson") as asked:
        page.click(button)
    return [sheet["submission"] for sheet in asked.value.post_data_json["lesson"]["sheets"]]

"""A pupil at the play page, who knows only what the page shows."""

from functools import lru_cache

from playwright.sync_api import expect

from patchwork_doodle.assignments.links import encode_assignment

PANELS = "#placing, #asking, #answered, #ending"
_QUILT_SPAN = 10  # cells across, with half a cell of border on each side


def settle(page):
    """Wait for the service's answer, and return the name of the panel on show."""
    ready = f"body:not([aria-busy]) :is({PANELS}):not([hidden])"
    return page.locator(ready).get_attribute("id")


@lru_cache(maxsize=1)
def _has_touch(page):
    return page.locator("body").evaluate("() => navigator.maxTouchPoints > 0")


def press(page, selector, **options):
    """With a finger where there is a touch screen, else with the mouse."""
    target = page.locator(selector)
    (target.tap if _has_touch(page) else target.click)(**options)


def cell_point(box, row, column):
    """The middle of a cell of the quilt that fills a box."""
    size = box["width"] / _QUILT_SPAN
    return {"x": box["x"] + (column + 1) * size, "y": box["y"] + (row + 1) * size}


def tap_cell(page, row, column):
    box = page.locator("#board").bounding_box() | {"x": 0, "y": 0}
    press(page, "#board", position=cell_point(box, row, column))


def cells_in(page, selector):
    """The cells that the patches under a selector cover, in reading order."""
    script = "all => all.map(c => ['y', 'x'].map(a => c[a].baseVal.value / c.width.baseVal.value))"
    return sorted(map(tuple, page.locator(f"{selector} .padding").evaluate_all(script)))


def sewn_cells(page):
    return cells_in(page, "#quilt .patch:not(.preview)")


def preview_cells(page):
    return cells_in(page, "#quilt .preview")


def play_turn(page):
    """Sew the patch as near the top left corner as a few taps can get it, or pass."""
    if page.locator("#pass.primary").count():
        press(page, "#pass")
        return
    taken = sewn_cells(page)
    white = [(r, c) for r in range(9) for c in range(9) if (r, c) not in taken]
    white.sort(key=max)
    for cell in white[:1] + white[len(white) // 2 :: 12]:
        tap_cell(page, *cell)
        if page.locator("#sew.primary").count():
            press(page, "#sew")
            return
    press(page, "#pass")
    press(page, ".question [value=yes]")
    expect(page.locator(".question")).to_have_count(0)


def give_sum(page, number):
    if page.locator("#answer").is_visible():
        for key in str(number):
            press(page, f"#keypad [value='{'minus' if key == '-' else key}']")
    press(page, "#check")


def play_game(page, *, turns=None, answer=4):
    """Play to the end, or only so many turns. Every sum that is asked for gets one answer."""
    while (panel := settle(page)) != "ending" and turns != 0:
        if panel == "placing":
            play_turn(page)
            turns = turns and turns - 1
        elif panel == "asking":
            give_sum(page, answer)
        else:
            press(page, "#next")


def link_to(assignment):
    return f"/play?a={encode_assignment(assignment)}"


def drag(page, selector, cells):
    """One stroke through the middles of a quilt's cells, with the mouse."""
    box = page.locator(selector).bounding_box()
    for index, cell in enumerate(cells):
        page.mouse.move(**cell_point(box, *cell))
        if index == 0:
            page.mouse.down()
    page.mouse.up()

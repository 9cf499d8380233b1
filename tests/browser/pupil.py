"""A pupil at the play page, who knows only what the page shows."""

import json
import re
import time
from functools import lru_cache

import numpy as np
import zxingcpp

from patchwork_doodle.assignments.links import encode_assignment, game_of
from tests.attempts import as_json

PANELS = "#naming, #reviewing, #placing, #asking, #answered, #ending"
# The page draws a player, and so a deal. On a rare one, `play_game` sews little.
SAME_LUCK = "crypto.getRandomValues = (numbers) => numbers.map((_, index) => index)"
_QUILT_SPAN = 10  # cells across, with half a cell of border on each side
_MOST_SCREENS = 40
# All that a pupil looks at before a tap, in one call, since a game takes a hundred looks.
_LOOK = """async (panels) => {
  const shown = () => document.querySelector(`body:not([aria-busy]) :is(${panels}):not([hidden])`);
  for (const began = Date.now(); !shown(); await new Promise((done) => setTimeout(done, 10)))
    if (Date.now() - began > 30000) throw new Error("No panel is on show.");
  const boxes = {};
  for (const element of document.querySelectorAll("#board, .side button[id], #keypad button")) {
    const box = element.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (box.width && (element.contains(top) || top?.matches(".shield")))
      boxes[element.id || element.value] = box.toJSON();
  }
  const sewn = [...document.querySelectorAll("#quilt .patch:not(.preview) .padding")];
  return {
    panel: shown().id,
    boxes,
    sewn: sewn.map((c) => ["y", "x"].map((a) => c[a].baseVal.value / c.width.baseVal.value)),
    advised: document.querySelector(".confirm > .primary:is(#pass, #sew)")?.id,
  };
}"""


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


def pause(page):
    """As good as a moment's thought: any other key ends the guard against a double tap."""
    if hasattr(page, "page"):  # a frame, which may not have the keyboard
        page.locator("body").press("Shift")
    else:
        page.keyboard.press("Shift")


def _look(page):
    return page.evaluate(_LOOK, PANELS)


def _hit(page, seen, name, cell=None):
    """A plain tap on what is in sight. It fails if that is off the screen or covered."""
    box = seen["boxes"][name]
    if hasattr(page, "page"):  # a frame, whose points are not the screen's
        place = {"position": cell_point(box | {"x": 0, "y": 0}, *cell)} if cell else {}
        press(page, f"#{name}" if name.isalpha() else f"#keypad [value='{name}']", **place)
        return
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    point = cell_point(box, *cell) if cell else middle
    (page.touchscreen.tap if _has_touch(page) else page.mouse.click)(**point)


def play_turn(page, seen=None):
    """Sew the patch as near the top left corner as a few taps can get it, or pass."""
    seen = seen or _look(page)
    pause(page)
    if seen.get("advised") == "pass":
        _hit(page, seen, "pass")
        return
    white = [(r, c) for r in range(9) for c in range(9) if [r, c] not in seen["sewn"]]
    white.sort(key=max)
    for cell in white[:1] + white[len(white) // 2 :: 12]:
        _hit(page, seen, "board", cell)
        if (seen := _look(page)).get("advised") == "sew":
            _hit(page, seen, "sew")
            return
    _hit(page, seen, "pass")
    reply(page, "yes")


def reply(page, choice):
    """Say yes or no to the question on show."""
    page.locator(".question").wait_for()
    pause(page)
    press(page, f".question [value={choice}]")
    page.locator(".question").wait_for(state="detached")


def give_sum(page, number):
    seen = _look(page)
    pause(page)
    for key in str(number) if "0" in seen["boxes"] else "":
        _hit(page, seen, "minus" if key == "-" else key)
    _hit(page, seen, "check")


def play_game(page, *, turns=None, answer=4):
    """Play to the end, or only so many turns. Every sum that is asked for gets one answer."""
    settle(page)  # which outlasts a navigation
    for _ in range(_MOST_SCREENS):
        if (seen := _look(page))["panel"] == "ending" or turns == 0:
            return
        if seen["panel"] == "naming":
            give_name(page)
        elif seen["panel"] == "placing":
            play_turn(page, seen)
            turns = turns and turns - 1
        elif seen["panel"] == "asking":
            give_sum(page, answer)
        else:
            pause(page)
            _hit(page, seen, "next")
    raise AssertionError(f"The game is stuck at: {page.locator('#prompt').inner_text()}")


def keeping(storage, area="localStorage"):
    """A script for `visit` that fills the browser's storage, once."""
    fill = f"Object.assign({area}, {json.dumps(storage)})"
    return f"if (origin !== 'null' && !{area}.length) {fill}"


def stored(assignment, attempt, seen=None, name="Ada"):
    """What a browser keeps for the player "one", who has `seen` so many scores: by default, all."""
    seen = len(attempt.sums) if seen is None else seen
    state = {"player": "one", "name": name, "game": as_json(attempt), "seen": seen}
    state |= {"hand": {}, "pose": {"at": None, "aim": None}, "touched": time.time() * 1000}
    return {"patchwork-doodle/games": json.dumps({f"{game_of(assignment)}/one": state})}


def left_behind(visit, assignment, attempt, device="tablet", *, seen=None, **options):
    """The link, opened on a device where Ada left a game."""
    storage = stored(assignment, attempt, seen)
    page = visit(link_to(assignment), device, script=keeping(storage), **options)
    assert settle(page) == "naming"
    return page


def give_name(page, name="Ada"):
    """As a child who has not played here yet."""
    assert settle(page) == "naming"
    page.locator("#name").fill(name)
    pause(page)
    press(page, "#enter")
    panel = settle(page)
    pause(page)
    return panel


def go_on_as(page, name="Ada"):
    """Take up the child's latest game."""
    assert settle(page) == "naming"
    page.locator("#name").fill(name)
    pause(page)
    press(page, "#kept-games button:first-child")
    panel = settle(page)
    pause(page)
    return panel


def resumed(visit, assignment, attempt, device="tablet", **options):
    """A game taken up again: the quick way to a late turn, or to the end."""
    page = left_behind(visit, assignment, attempt, device, **options)
    go_on_as(page)
    return page


def hand_in(page):
    """Press the one button, and return the hand-in's link."""
    button = "#hand-in" if settle(page) == "ending" else "#leave"
    pause(page)
    press(page, button)
    link = page.locator("#handing-in[open] #hand-in-link").evaluate("field => field.value")
    pause(page)
    return link


def qr_picture(path):
    """The SVG path of a QR code, as grey pixels with a white margin."""
    dark = np.array(re.findall(r"M(\d+) (\d+)", path), dtype=int)
    modules = np.full((dark.max() + 5,) * 2, 255, np.uint8)
    modules[dark[:, 1], dark[:, 0]] = 0
    return np.kron(modules, np.ones((4, 4), np.uint8))


def qr_text(page):
    """What a phone's camera reads on the hand-in's screen."""
    path = page.locator("#hand-in-qr path").get_attribute("d")
    return zxingcpp.read_barcode(qr_picture(path)).text


def code_in(link):
    return link.rpartition("code=")[2]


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

"""The report on paper."""

import re

import pytest

from tests.games import as_sheet, play

PAGE_HEIGHT, PAGE_WIDTH = 1032, 703  # A4 less its margins, in CSS pixels
GAMES = [play(0), play(0, tidy=False)]


@pytest.fixture(scope="module")
def class_of_25():
    claimed = {"round_scores": [3, 9, 16], "empty_cells": 12, "total": 28}
    # Without its fifth turn, a sheet is numbered one behind.
    sheets = [as_sheet(game["turns"][:4] + game["turns"][at:]) for game in GAMES for at in (4, 5)]
    pupils = [
        {"id": f"Alunna Inventata {n}", "sheet": sheets[n % 4], "claimed": claimed}
        for n in range(25)
    ]
    return {"deal": GAMES[0]["deal"], "submissions": pupils}


def test_the_report_fits_a4_with_its_cards_whole(visit, client, class_of_25):
    report = client.post("/v1/grades/file?format=html&language=it", json=class_of_25)
    page = visit("/", viewport={"width": PAGE_WIDTH, "height": PAGE_HEIGHT})
    page.route("**/report", lambda route: route.fulfill(body=report.data, content_type="text/html"))
    page.goto("/report")
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == PAGE_WIDTH

    def heights(selector):
        return page.eval_on_selector_all(selector, "all => all.map(each => each.offsetHeight)")

    def page_count():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))

    printed, cards = page_count(), heights(".pupil")
    assert max(cards) <= PAGE_HEIGHT // 2
    page.eval_on_selector(".pupils", "cards => cards.remove()")
    # The pages that it takes if no card is split. Split cards would take fewer.
    pages, room = page_count(), 0
    for height in cards:
        pages, room = (
            (pages, room - height) if height <= room else (pages + 1, PAGE_HEIGHT - height)
        )
    assert printed == pages

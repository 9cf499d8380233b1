import json
import re
import sys
from base64 import b64encode

import numpy as np
import pytest

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.schemas.assignments import dump_assignment
from patchwork_doodle.schemas.photos import dump_sheet
from patchwork_doodle.web.server import exchange, lanes
from tests.clients import refusal

LESSON = Assignment(seed="pile")


def lesson(source="page", **more):
    return {"assignment": dump_assignment(LESSON), "source": source, **more}


def send(client, content, source="page", **query):
    query["lesson"] = json.dumps(lesson(source))
    return client.post("/pages/photos", data=content, query_string=query)


def lines_of(response):
    with response:
        return [json.loads(line) for line in response.text.splitlines()]


@pytest.fixture(scope="module")
def faulty():
    picture, work = neat_sheet(2, LESSON, "too_few")
    return scans.jpeg_of(on_page(picture)), work


def test_a_qr_code_does_not_say_which_cards_were_played(client, faulty):
    _, page, _ = lines_of(send(client, faulty[0], "unknown"))
    [read] = page["sheets"]
    assert (read["assignment"]["seed"], read["is_stray"]) == ("pile", False)
    assert "faulty_patch" not in [doubt["code"] for doubt in read["doubts"]]


def test_what_counts_against_a_child_follows_the_cards_and_the_sums(ask, faulty):
    sheets = [{"id": "a", "submission": {"id": "a", "sheet": faulty[1].rows}}]

    def codes(*source, **more):
        answer = ask("/pages/photo-doubts", {"lesson": lesson(*source, sheets=sheets, **more)})
        return [doubt["code"] for doubt in answer["doubts"][0]]

    assert codes("unknown") == []
    assert codes() == ["faulty_patch"]
    assert "missing_sum" in codes(own_sums=True)
    classmate = {"id": "t", "submission": sheets[0]["submission"] | {"claimed": {"total": 3}}}
    both = lesson(sheets=[*sheets, classmate])
    [first] = ask("/pages/photo-doubts", {"lesson": both, "count": 1})["doubts"]
    assert [doubt["code"] for doubt in first] == codes(own_sums=True)
    with_a_sum = b64encode(b"Name,Grid,Total\nMira,11R+12R+,3").decode()
    assert codes(files=[{"id": "f", "content": with_a_sum}]) == codes(own_sums=True)


def test_a_sheet_read_a_little_differently_is_a_twin_but_a_bare_one_is_not(ask, faulty):
    rows = dump_sheet(faulty[1].sheet)
    misread, turned = [["x", "x", *rows[0][2:]], *rows[1:]], rows[::-1]
    bare = [["1"] * 9, *[[""] * 9] * 8]
    assert ask("/pages/photo-twin", {"sheet": misread, "among": [turned, rows]}) == {"place": 1}
    assert ask("/pages/photo-twin", {"sheet": bare, "among": [bare]}) == {"place": None}


def test_a_pdf_that_a_busy_service_breaks_off_can_be_taken_up_again(client, monkeypatch):
    pdf = scans.pdf_of([scans.stream(b"")] * 2, size=(900, 9)).ljust(100_000)
    response = send(client, pdf)
    assert exchange.PHOTO_BODIES.held == len(pdf)

    def be_busy(*_):
        raise lanes.busy()

    with monkeypatch.context() as patch:
        patch.setattr(lanes.PHOTOS, "run", be_busy)
        assert lines_of(response) == [{"page_count": 2}]
    assert exchange.PHOTO_BODIES.held == 0
    _, page, end = lines_of(send(client, pdf, first=2))
    assert (page["page"], end) == (2, {"done": True})


def test_scans_that_fill_a_worker_do_not_keep_a_class_file_out(client, monkeypatch):
    monkeypatch.setattr(exchange.PHOTO_BODIES, "held", exchange.PHOTO_BODIES.most_bytes)
    content = b'[{"id": "Pupil One", "absent": true}]'.ljust(300_000)
    refusal(send(client, content), 503)
    assert client.post("/v1/grades/upload", data=content).status_code == 200


def test_a_locked_pdf_is_refused_in_her_words(client):
    assert "password" in refusal(send(client, scans.locked_pdf()), 422)["detail"]


def test_without_the_extra_the_page_says_how_to_get_it(client, monkeypatch):
    advice = '<span data-say="photos.not_installed">'
    assert advice not in client.get("/teacher").text
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert advice in client.get("/teacher").text


def test_the_report_names_who_has_no_work_and_calls_nothing_in_doubt_right(ask):
    work = neat_sheet(1, LESSON)[1]
    doubts = {
        "a": [],
        "b": [{"code": "unclear_cell", "message": "?", "cells": [[4, 4]]}],
        "c": [{"code": "unclear_sum", "message": "?", "item": "total"}],
    }
    sound = {"sheet": work.rows, "claimed": work.claimed._asdict()}
    sheets = [
        {"id": key, "pupil": key, "submission": {"id": key, **sound, "doubts": own}}
        for key, own in doubts.items()
    ]
    pupils = [{"id": key, "name": f"<{key}>"} for key in "abcde"]
    body = {"lesson": lesson(sheets=sheets, pupils=pupils), "options": {"format": "page"}}
    report = ask("/pages/lesson", body)["report"]
    assert "No work from: <bdi>&lt;d&gt;</bdi>, <bdi>&lt;e&gt;</bdi></p>" in report
    cells = re.findall('class="verdict .*?>(.*?)<', report)
    drawing, sums = tuple(cells[::2]), tuple(cells[1::2])
    assert drawing == ("in doubt", "right", "right")  # b, c and a: those to look at come first
    assert sums[1:] == ("in doubt", "right")


def test_a_clipped_sheet_is_known_by_its_own_code_and_never_by_its_neighbour_s(client):
    def key_in(picture):
        _, page, _ = lines_of(send(client, scans.jpeg_of(picture)))
        assert [problem["code"] for problem in page["problems"]] == ["clipped"]
        return page["unread_pupil_key"]

    upper, lower = (neat_sheet(1, LESSON, pupil_key=key)[0] for key in ("UP", "LOW"))
    height, width = upper.shape[:2]
    assert key_in(upper[:, width // 5 :]) == "UP"
    assert key_in(np.vstack([upper[height * 3 // 4 :], lower[: height * 3 // 4]])) is None

"""Whole pictures, of made-up sheets."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
import pytest

from bench.photos.simulator import neat_sheet, on_page
from bench.photos.tally import patches_of, sums_of
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.photos.layout import LAYOUTS, PRINTED
from patchwork_doodle.photos.reading import read_picture
from patchwork_doodle.photos.results import MissingExtraError
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.schemas.sheets import parse_sheet

KEPT = Path(__file__).parents[1] / "data/photos"
LESSON = Assignment(seed="photos")
SCALE, MARGIN = 6, 60
CORNERS = np.array(PRINTED.grid.corners) * SCALE + MARGIN


@pytest.fixture(scope="module")
def neat():
    picture, work = neat_sheet(1, LESSON, scale=SCALE)
    return on_page(picture), work


def decoded(path):
    return cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_COLOR)[..., ::-1]


def codes(reading):
    return [problem.code for problem in reading.problems]


@pytest.mark.parametrize(
    "photo",
    [
        *(KEPT / f"layout-{layout.version}.jpg" for layout in LAYOUTS),
        files("patchwork_doodle") / "web/static/made-up-sheet.jpg",
    ],
    ids=lambda photo: photo.name,
)
def test_a_kept_photo_is_read_whole_and_its_faulty_patch_is_asked_about(photo):
    truth = json.loads((KEPT / photo.name).with_suffix(".json").read_text())
    [read], problems = read_picture(decoded(photo))
    assert (read.assignment, problems) == (truth["assignment"], ())
    assert read.sheet == parse_sheet(truth["sheet"])
    assert sums_of(read.claimed) == truth["sums"]
    assert [doubt.code for doubt in read.doubts].count("faulty_patch") == 1


@pytest.mark.parametrize("mistake", [None, "misplaced"])
def test_a_sheet_with_no_numbers_is_read_by_its_colours(mistake):
    picture, work = neat_sheet(2, LESSON, mistake, numbered=False)
    [read] = read_picture(on_page(picture)).sheets
    assert patches_of(read.sheet) == patches_of(work.sheet)
    assert all(label.isalpha() for label, _ in read.sheet.labels)
    assert [doubt.code for doubt in read.doubts] == ["faulty_patch"] * bool(mistake)


def test_a_machine_without_vector_instructions_reads_the_same():
    picture = decoded(KEPT / "layout-1.jpg")
    quick = read_picture(picture)
    cv2.setUseOptimized(False)
    try:
        assert read_picture(picture) == quick
    finally:
        cv2.setUseOptimized(True)


def test_it_says_where_the_grid_lies_in_a_large_picture_and_shows_its_parts(neat):
    page, work = neat
    [read] = read_picture(cv2.resize(page, None, fx=4, fy=4)).sheets
    assert read.sheet == work.sheet
    assert np.abs(read.corners - 4 * CORNERS).max() < 8
    assert read.grid_picture.shape == (576, 576, 3)
    assert read.name_picture.shape[1] > 5 * read.name_picture.shape[0]
    assert read.sums_picture.shape[0] > read.sums_picture.shape[1]


def test_another_lessons_cards_do_not_bend_the_reading(neat):
    page, work = neat
    [read] = read_picture(page, Terms(seed="another lesson")).sheets
    assert read.sheet.grid == work.sheet.grid


def test_the_terms_prevail_over_the_code(neat):
    """The pupil's sums are right for squares, which is what the code says."""
    [read] = read_picture(neat[0], Terms(scoring="rectangle")).sheets
    assert "wrong_sum" in [doubt.code for doubt in read.doubts]


def test_corners_may_be_rough_and_begin_at_the_wrong_one(neat):
    page, work = neat
    rough = np.roll(CORNERS + np.array([(12, -9), (-8, 11), (10, 10), (0, -13)]), 1, axis=0)
    [read] = read_picture(page, Terms(assignment=LESSON), rough.tolist()).sheets
    assert read.sheet == work.sheet
    assert np.abs(read.corners - CORNERS).max() < 4
    assert (read.assignment, read.name_picture, read.claimed.total) == (None, None, None)


def test_one_marker_may_be_hidden(neat):
    page, work = neat
    page = page.copy()
    page[:150, -150:] = (200, 150, 120)
    [read] = read_picture(page).sheets
    assert (read.sheet, read.claimed) == (work.sheet, work.claimed)


def test_the_edge_of_the_next_sheet_is_no_problem(neat):
    page, _ = neat
    reading = read_picture(np.vstack([page, page[:220]]))
    assert (len(reading.sheets), codes(reading)) == (1, [])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda page: np.full_like(page, 20), "no_sheet"),
        (lambda page: page[:700], "clipped"),
        (lambda page: cv2.GaussianBlur(page, (0, 0), 3.5), "too_blurred"),
        (lambda page: cv2.GaussianBlur(page, (0, 0), 9), "too_blurred"),
        (lambda page: cv2.blur(page, (15, 1)), "too_blurred"),
        (lambda page: cv2.resize(page, (400, 284), interpolation=cv2.INTER_AREA), "too_small"),
        (lambda page: page[:1, :1], "too_small"),
    ],
)
def test_a_bad_picture_gets_its_reason_in_both_languages(neat, spoil, code):
    reading = read_picture(spoil(neat[0]))
    assert (reading.sheets, codes(reading)) == ((), [code])
    message = reading.problems[0].message
    assert message.say("en") != message.say("it")


@pytest.mark.parametrize(
    ("corners", "code"),
    [
        (CORNERS[::-1], "no_grid"),
        (CORNERS[[0, 2, 1, 3]], "no_grid"),
        (CORNERS[[0, 0, 0, 0]], "no_grid"),
        (CORNERS[0] + (CORNERS - CORNERS[0]) * 7 / 9, "no_grid"),
        (CORNERS + 33, "no_grid"),
        (CORNERS / 10, "too_small"),
        (CORNERS * 10, "clipped"),
        (CORNERS * np.nan, "clipped"),
    ],
)
def test_corners_that_are_not_the_grids_are_refused(neat, corners, code):
    assert codes(read_picture(neat[0], corners=corners.tolist())) == [code]


def test_what_is_no_picture_is_malformed(neat):
    page, _ = neat
    for picture, corners in [(page / 2, None), (page[..., :2], None), (page, CORNERS[:3])]:
        with pytest.raises(MalformedInputError):
            read_picture(picture, corners=corners)


def test_without_the_extra_it_says_how_to_get_it(neat, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(MissingExtraError, match=r"pip install .*\[photos\]"):
        read_picture(neat[0])


def test_importing_the_reader_loads_no_opencv():
    script = "import sys, patchwork_doodle.photos.reading; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

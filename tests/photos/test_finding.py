"""From a picture to flat grids: sheets that lost their markers, bare grids, and poor scans."""

from functools import cache

import cv2
import numpy as np
import pytest

from bench.photos.own_grids import GRIDS, NOT_GRIDS, own_grid
from bench.photos.paper import Paper, cell_box
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.photos.file_limits import MAX_SHEETS
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.reading import read_picture
from patchwork_doodle.photos.results import Problem
from patchwork_doodle.photos.views import view_sheets

LESSON = Assignment(seed="finding")
SCALE, MARGIN = 6, 60
CORNERS = np.array(PRINTED.grid.corners) * SCALE + MARGIN


@cache
def sheet(is_printed=True):
    return neat_sheet(1, LESSON, is_printed=is_printed)[0]


def unused_sheet():
    paper = Paper(None, SCALE)
    paper.print_sheet()
    return paper.printed


def without_markers(picture, count):
    covered = picture.copy()
    for marker in PRINTED.markers[:count]:
        (left, top), _, (right, bottom), _ = np.array(marker.box.grown(1).corners, int) * SCALE
        covered[top:bottom, left:right] = (250, 235, 120)
    return covered


def views_of(picture):
    return list(view_sheets(np.ascontiguousarray(picture), None))


def looks_like(view, other):
    return np.abs(view.grid.picture.astype(int) - other.grid.picture).mean() < 6


@pytest.mark.parametrize("name", GRIDS)
def test_a_grid_with_no_markers_is_found_and_has_no_sums(name):
    photo = own_grid(2, name)
    [read], problems = read_picture(photo.picture)
    assert np.abs(read.corners - photo.corners).max() < 10
    assert (read.layout_version, read.claimed.total, problems) == (None, None, ())
    assert not [doubt for doubt in read.doubts if doubt.item]


@pytest.mark.parametrize("name", NOT_GRIDS)
def test_what_only_looks_like_a_grid_is_none(name):
    assert views_of(own_grid(2, name, turn_count=4).picture) == [Problem("no_sheet")]


@pytest.mark.parametrize("lost", [2, 3])
@pytest.mark.parametrize("turn", [np.asarray, np.rot90, np.fliplr])
def test_one_marker_and_the_grid_give_the_whole_sheet(lost, turn):
    views = views_of(turn(on_page(sheet(), without_markers(sheet(), lost))))
    assert [view.qr_text for view in views] == [encode_assignment(LESSON)] * 2
    assert looks_like(*views)


def test_a_sheet_with_no_marker_left_is_a_bare_grid_beside_its_neighbour():
    bare, whole = views_of(on_page(without_markers(sheet(), 4), sheet()))
    assert (bare.layout, whole.layout) == (None, PRINTED)
    assert looks_like(bare, whole)


def test_a_lone_marker_whose_grid_is_covered_is_reported():
    covered = without_markers(sheet(), 3)
    covered[100:500, 60:500] = 255
    assert views_of(on_page(sheet(), covered))[1:] == [Problem("clipped")]


def test_a_mirrored_photo_reads_as_the_paper_does():
    [plain], [mirrored] = (
        read_picture(on_page(each)).sheets for each in (sheet(), sheet()[:, ::-1])
    )
    assert (mirrored.sheet, mirrored.claimed) == (plain.sheet, plain.claimed)


def test_nine_sheets_come_row_by_row():
    small = cv2.resize(on_page(sheet()), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    views = views_of(np.tile(small, (3, 3, 1)))
    places = [(view.grid.corners[0] // small.shape[1::-1]).tolist() for view in views]
    assert places == [[column, row] for row in range(3) for column in range(3)]


def test_more_sheets_than_the_limit_are_refused_with_a_word():
    small = cv2.resize(sheet(), None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    [problem] = views_of(np.tile(np.pad(small, [(9, 9), (9, 9), (0, 0)], "maximum"), (8, 4, 1)))
    assert problem.code == "too_many_sheets"
    assert all(str(MAX_SHEETS) in problem.message.say(language) for language in ("en", "it"))


def test_faint_print_is_followed_under_strong_colouring():
    faint = 255 - (255 - unused_sheet()) * 0.16
    [view] = views_of(on_page((faint * sheet(is_printed=False) / 255).astype(np.uint8)))
    assert np.abs(view.grid.corners - CORNERS).max() < 4


@pytest.mark.parametrize("streak", [np.s_[:, 330:334], np.s_[420:424]])
def test_a_streak_makes_no_pupil_of_an_unused_sheet(streak):
    page = on_page(unused_sheet())
    [clean] = views_of(page)
    page[streak] = 40
    [view] = views_of(page)
    assert np.abs(view.grid.picture.astype(int) - clean.grid.picture).max() < 40
    assert read_picture(page) == ((), (Problem("blank_sheet"),))


def test_a_whitened_scan_keeps_a_patch_of_which_only_a_trace_is_left():
    picture, work = neat_sheet(1, LESSON, is_printed=False)
    for row, column in work.patches[-1]:
        corners = np.array(cell_box(row, column).corners) * SCALE
        (left, top), _, (right, bottom), _ = corners.astype(int)
        picture[top:bottom, left:right] = 255 - (255 - picture[top:bottom, left:right]) * 0.06
    page = on_page((unused_sheet() * (picture / 255)).astype(np.uint8))
    [read] = read_picture(page, Terms(assignment=LESSON)).sheets
    assert read.sheet.grid == work.sheet.grid


def test_a_blank_back_is_no_error_despite_dust_and_punched_holes():
    page = np.full((1100, 850, 3), 245, np.uint8)
    for x, y, radius in [(45, 400, 14), (45, 700, 14), (300, 200, 2), (600, 900, 3)]:
        cv2.circle(page, (x, y), radius, (30, 30, 30), -1)
    assert views_of(page) == [Problem("blank_sheet")]


def test_black_and_white_is_refused_only_where_it_blacks_out_colouring():
    def copied(page, threshold):
        return np.where(page.min(axis=2) > threshold, 255, 0).astype(np.uint8)

    assert views_of(copied(on_page(sheet()), 190)) == [Problem("black_and_white")]
    [view] = views_of(copied(on_page(unused_sheet()), 190))
    assert view.layout == PRINTED

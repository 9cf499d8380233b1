"""A made-up child's sheet, photographed. With a made-up hand it needs no outside data."""

import random
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from bench.photos.camera import photograph
from bench.photos.children import Work, any_assignment, do_work
from bench.photos.hands import made_up_hand
from bench.photos.paper import COLOURS, PENS, Habits, Paper, cell_box
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.markers import find_sheets
from patchwork_doodle.photos.sheet_codes import write_sheet_code

SCALE = 7  # pixels a millimetre


class Photo(NamedTuple):
    picture: np.ndarray
    assignment: Assignment
    work: Work
    corners: np.ndarray  # of the grid


def simulate(
    seed,
    kind="phone",
    mistake=None,
    *,
    assignment=None,
    turn_count=18,
    writers=None,
    numbered=True,
    pupil_key=None,
):
    """`kind` is one of `camera.KINDS`, and `mistake` one of `children.MISTAKES`."""
    rng = np.random.default_rng(seed)
    chance = random.Random(rng.random())
    assignment = assignment or any_assignment(chance)
    work = do_work(chance, assignment, mistake, turn_count)
    hand = writers.one(rng) if writers else made_up_hand(rng)
    habits = Habits.random(rng, rng.uniform(0.6, 1) if kind == "harsh" else rng.uniform(0, 0.5))
    paper = Paper(rng, SCALE)
    paper.print_sheet(write_sheet_code(encode_assignment(assignment), pupil_key))
    picture, locate = photograph(rng, fill_in(paper, work, hand, habits, numbered), kind)
    return Photo(picture, assignment, work, locate(np.array(PRINTED.grid.corners) * SCALE))


def neat_sheet(
    seed,
    assignment,
    mistake=None,
    *,
    turn_count=18,
    is_printed=True,
    scale=6,
    numbered=True,
    pupil_key=None,
):
    """A tidy child's sheet with no camera in between, and the work on it. It is quick to make.

    Unless it `is_printed`, it is only the drawing, for `draw_on_print`.
    """
    rng = np.random.default_rng(seed)
    work = do_work(random.Random(rng.random()), assignment, mistake, turn_count)
    paper = Paper(rng, scale)
    if is_printed:
        paper.print_sheet(write_sheet_code(encode_assignment(assignment), pupil_key))
    neat = {"tool": "pencil", "pressure": 0.5, "pen": PENS[3], "height": 6, "rubbings": 0}
    habits = replace(Habits.random(rng, 0), **neat)
    return fill_in(paper, work, made_up_hand(rng, wobble=0.02), habits, numbered), work


def on_page(*sheets):
    """One or two sheets as a scanner sees their page, with its white margins."""
    margin = sheets[0].shape[1] // 19
    return np.pad(
        np.vstack(sheets), [(margin, margin), (margin, margin), (0, 0)], constant_values=255
    )


def draw_on_print(page, sheet_number, drawing):
    """The page, with a drawing of the size of a sheet laid over one of its printed sheets."""
    scale = drawing.shape[1] / PRINTED.paper.width
    matrix = find_sheets(page)[sheet_number].plane.matrix @ np.diag([1 / scale, 1 / scale, 1])
    laid = cv2.warpPerspective(drawing, matrix, page.shape[1::-1], borderValue=(255, 255, 255))
    return cv2.multiply(page, laid, scale=1 / 255)


def fill_in(paper, work, hand, habits, numbered=True):
    """The picture of the paper, once the work is on it."""
    rng, colours = paper.rng, {}
    for _ in range(habits.rubbings):
        paper.rub_out(cell_box(*rng.integers(9, size=2)), hand, habits)
    pencils = COLOURS[rng.permutation(len(COLOURS))[: rng.integers(4, 13)]]
    for cells in work.patches:
        colour = pencils[rng.integers(len(pencils))]
        paper.colour_in(cells, colour, habits)
        colours |= dict.fromkeys(cells, colour)
    for (row, column), colour in colours.items():
        if numbered and (symbol := str(work.rows[row][column])) != "x":
            paper.write(symbol, cell_box(row, column), hand, habits, colour)
    for number, box in zip(work.sums, PRINTED.sums, strict=True):
        text, squares = "" if number is None else str(number), PRINTED.squares(box)
        first = 0 if rng.random() < 0.25 else len(squares) - len(text)
        for character, square in zip(text, squares[first:], strict=False):
            paper.write(character, square, hand, habits)
    return paper.picture(habits)

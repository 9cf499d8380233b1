"""Made-up photos of grids with no markers, and of pages that only look as if they had one."""

import random

import cv2
import numpy as np

from bench.photos.camera import photograph
from bench.photos.children import do_work
from bench.photos.hands import made_up_hand
from bench.photos.paper import Habits, Paper
from bench.photos.simulator import SCALE, Photo, fill_in
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.layout import PRINTED

# The lines of each paper, in cells from the grid's corner, and the side of its drawn frame.
_WHOLE_PAGE = np.arange(-2, 17)
GRIDS = {
    "printed": (np.arange(10), None),
    "squared paper": (_WHOLE_PAGE, 9),
    "four squares a cell": (np.arange(-2, 17, 0.5), 9),
}
NOT_GRIDS = {
    "8×8": (np.arange(9), None),
    "10×10": (np.arange(-1, 10), None),
    "squared paper, no frame": (_WHOLE_PAGE, None),
    "a frame of 8": (_WHOLE_PAGE, 8),
    "an empty frame": (np.arange(0), 9),
}


def ruled_paper(rng, lines, frame, scale=SCALE):
    paper = Paper(rng, scale)
    origin, cell = np.array(PRINTED.grid[:2]) * scale, PRINTED.cell * scale

    def rule(cells, colour, width):
        points = ((origin + np.array(cells) * cell) * 16).astype(np.int32)
        cv2.polylines(paper.printed, [points], False, colour, width, cv2.LINE_AA, shift=4)

    is_squared = len(lines) > 11
    ink = (np.array((150, 170, 190)) + rng.uniform(-20, 30)).tolist() if is_squared else (60,) * 3
    for at in lines:
        rule([(lines[0], at), (lines[-1], at)], ink, 1)
        rule([(at, lines[0]), (at, lines[-1])], ink, 1)
    if frame:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * frame
        path = np.linspace(corners[:-1], corners[1:], 5, axis=1).reshape(-1, 2)
        pen = [(90, 90, 95), (30, 50, 150), (30, 30, 30), (200, 40, 40)][rng.integers(4)]
        rule(path + rng.normal(0, 0.025, path.shape), pen, int(rng.integers(2, 5)))
    return paper


def own_grid(seed, name, kind="phone", turn_count=18):
    """`name` is one of `GRIDS` or `NOT_GRIDS`, and `kind` one of `camera.KINDS`."""
    rng, assignment = np.random.default_rng(seed), Assignment(seed=f"own-{seed}")
    work = do_work(random.Random(seed), assignment, None, turn_count)
    work = work._replace(sums=[None] * len(PRINTED.sums))
    paper = ruled_paper(rng, *(GRIDS | NOT_GRIDS)[name])
    habits = Habits.random(rng, rng.uniform(0.6, 1) if kind == "harsh" else rng.uniform(0, 0.5))
    picture, locate = photograph(rng, fill_in(paper, work, made_up_hand(rng), habits), kind, 0)
    return Photo(picture, assignment, work, locate(np.array(PRINTED.grid.corners) * SCALE))

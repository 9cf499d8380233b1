"""How often a grid with no markers is found, and how often one is seen where there is none.

    python -m bench.photos.own_grids --first 1000 --count 12
    python -m bench.photos.own_grids --real FOLDER/outlines_sorted.csv

The first makes up its photos. The second takes a table with a heading, and then a row for each
photo: its path, and the x and y of its grid's four corners.
"""

import argparse
import csv
import random
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from bench.photos.camera import photograph
from bench.photos.children import do_work
from bench.photos.hands import made_up_hand
from bench.photos.paper import Habits, Paper
from bench.photos.simulator import SCALE, Photo, fill_in
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.files import open_file
from patchwork_doodle.photos.layout import PRINTED
from patchwork_doodle.photos.views import View, view_sheets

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


def outcome(picture, true_corners):
    """A grid is found if it was flattened, with each corner within 0.4 of a cell of its place."""
    views = list(view_sheets(picture, None))
    grids = [view.grid.corners for view in views if isinstance(view, View)]
    if not grids:
        return views[0].code
    misses = np.linalg.norm(np.array(grids)[:, :, None] - true_corners, axis=3).min(axis=1)
    cell = np.linalg.norm(true_corners[0] - true_corners[1]) / 9
    return "found" if misses.max(axis=1).min() < 0.4 * cell else "misplaced"


def real_outcomes(table):
    for path, *numbers in list(csv.reader(table.read_text().splitlines()))[1:]:
        picture, scale = open_file((table.parent / path).read_bytes()).decode(1)
        yield outcome(picture, np.array(numbers, float).reshape(4, 2) * scale)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", type=Path)
    parser.add_argument("--first", type=int, default=1000)
    parser.add_argument("--count", type=int, default=12)
    options = parser.parse_args()
    if options.real:
        print(dict(Counter(real_outcomes(options.real))))
        return
    for place, name in enumerate(GRIDS | NOT_GRIDS):
        first = options.first + place * options.count
        for kind in ("phone", "harsh") if name in GRIDS else ("phone",):
            photos = (own_grid(seed, name, kind) for seed in range(first, first + options.count))
            outcomes = Counter(outcome(photo.picture, photo.corners) for photo in photos)
            print(f"{name}, {kind}: {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main()

"""Simulate the squares that the network learns from.

    python -m bench.photos.examples DIGITS.npz MNIST_FOLDER OUT_FOLDER

What a square holds is drawn at random, so that nothing can be learnt from its neighbours.
"""

import argparse
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from bench.photos.camera import KINDS, age_paper, expose
from bench.photos.hands import Writers
from bench.photos.paper import COLOURS, Habits, Paper, cell_box
from bench.photos.textures import swell
from patchwork_doodle.photos.layout import PRINTED, Box
from patchwork_doodle.photos.network import CLASSES
from patchwork_doodle.photos.squares import CELL, cut_squares, even_light

CELLS = list(product(range(9), repeat=2))
SUMS_WINDOW = Box(144, 34, 55, 88)
SCALE = 5


def grid_example(rng, hand, habits):
    paper = Paper(rng, SCALE, PRINTED.grid.grown(8.25))
    if rng.random() < 0.6:
        paper.printed = _printed(paper.window)
    else:
        lines = (int(rng.uniform(10, 160)),) * 3, rng.uniform(0.15, 0.6), rng.uniform(0.3, 1.3)
        paper.print_grid(*lines, bold_every=rng.choice([3, 9]))
    colours = {}
    is_plain, white_share = rng.random() < 0.17, rng.uniform(0.05, 0.45)
    for patch in [] if is_plain else _scatter_patches(rng):
        if rng.random() > white_share:
            colour = np.clip(COLOURS[rng.integers(len(COLOURS))] + rng.normal(0, 0.04, 3), 0, 1)
            paper.colour_in(patch, colour.astype(np.float32), habits)
            colours |= dict.fromkeys(patch, colour)
    texts = []
    for cell in CELLS:
        box = cell_box(*cell)
        if rng.random() < habits.rubbings / 40:
            paper.rub_out(box, hand, habits)
        if cell in colours:
            text = "x" if rng.random() < 0.11 else _any_writing(rng)
        else:
            text = _any_writing(rng) if rng.random() < (0.7 if is_plain else 0.08) else "."
        if text not in ".x":
            paper.write(text, box, hand, habits, colours.get(cell))
        texts.append(text)
    return paper, [cell_box(*cell) for cell in CELLS], texts


def sums_example(rng, hand, habits):
    paper = Paper(rng, SCALE, SUMS_WINDOW)
    paper.printed = _printed(SUMS_WINDOW)
    boxes = [square for box in PRINTED.sums for square in PRINTED.squares(box)]
    texts = rng.choice([*"0123456789", *"00--....", "16", "25", "-1", "?"], len(boxes)).tolist()
    for box, text in zip(boxes, texts, strict=True):
        if rng.random() < 0.1:
            paper.rub_out(box, hand, habits)
        if text != ".":
            paper.write(text, box, hand, habits)
    return paper, boxes, texts


def make_example(rng, writers):
    """The squares of one piece of paper, with each one's class and whether it has a star."""
    habits = Habits.random(rng, rng.random() ** 1.3)
    habits = replace(habits, height=habits.height * rng.uniform(0.85, 1.1))
    if rng.random() < 0.12:
        habits = replace(habits, reversed_digits="1379")
    draw = sums_example if rng.random() < 0.3 else grid_example
    paper, boxes, texts = draw(rng, writers.crowd(rng), habits)
    kind = rng.choice(KINDS, p=[0.48, 0.3, 0.08, 0.14])
    picture = age_paper(rng, paper.picture(habits), SCALE, kind)
    if rng.random() < 0.15:
        picture = cv2.resize(picture, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    picture = expose(rng, picture, picture.shape[1] / paper.window.width, kind)
    scale = CELL / PRINTED.cell
    size = [round(side * scale) for side in paper.window[2:]]
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    # The lines are never followed exactly.
    mesh = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size))
    mesh = [axis + rng.uniform(0.2, 1.2) * swell(rng, axis.shape, 90) for axis in mesh]
    picture = cv2.remap(picture, *mesh, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners = (np.array([box[:2] for box in boxes]) - paper.window[:2]) * scale
    squares = cut_squares(even_light(picture), corners.round().astype(int))
    names = [text.rstrip("*") or "x" for text in texts]
    classes = [CLASSES.index(name if name in CLASSES else "?") for name in names]
    return squares, np.c_[classes, [text.endswith("*") for text in texts]].astype(np.uint8)


@cache
def _printed(window):
    paper = Paper(None, SCALE, window)
    paper.print_sheet()
    return paper.printed


def _any_writing(rng):
    draw = rng.random()
    if draw < 0.025:
        return rng.choice(["?", "19", str(rng.integers(20, 100))])
    if draw < 0.08:
        return rng.choice(["S", "S", "S", "S", "S", "0", "0", "-", "*"])
    return str(rng.integers(1, 19)) + "*" * (rng.random() < 0.07)


def _scatter_patches(rng):
    middles = rng.uniform(-0.5, 8.5, (rng.integers(10, 24), 2))
    distances = np.abs(np.array(CELLS)[:, None] - middles).sum(axis=2)
    nearest = (distances + rng.random(distances.shape) * 1.5).argmin(axis=1)
    return [[CELLS[at] for at in np.flatnonzero(nearest == patch)] for patch in np.unique(nearest)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("digits", "mnist", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--part", choices=["train", "tune"], default="train")
    parser.add_argument("--files", type=int, default=7, help="of 500 pieces of paper each")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    writers = Writers(options.digits, options.mnist, options.part)
    options.out.mkdir(parents=True, exist_ok=True)
    for index in range(options.files):
        if not (path := options.out / f"{options.part}-{index:02}.npz").exists():
            rng = np.random.default_rng([index, options.part == "tune"])
            squares, labels = zip(*(make_example(rng, writers) for _ in range(500)), strict=True)
            np.savez(path, squares=np.concatenate(squares), labels=np.concatenate(labels))
            print(path, flush=True)


if __name__ == "__main__":
    main()

"""Touching patches of one colour are parted by the borders that the rest of the sheet shows."""

import random
from dataclasses import replace

import numpy as np
import pytest

from bench.photos.children import do_work
from bench.photos.paper import COLOURS, Habits, Paper
from bench.photos.simulator import on_page
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.photos.colours import measure
from patchwork_doodle.photos.evidence import fitted_weights, weigh
from patchwork_doodle.photos.network import look_at
from patchwork_doodle.photos.sides import FIRST, SECOND
from patchwork_doodle.photos.views import view_sheets


@pytest.mark.parametrize("outlines", [True, False])
def test_outlines_or_round_corners_part_patches_of_one_felt_pen(outlines):
    rng = np.random.default_rng(1)
    work = do_work(random.Random(1), Assignment(seed="borders"))
    habits = replace(Habits.random(rng, 0), tool="felt", outlines=outlines)
    paper, owners = Paper(rng, 6), np.zeros((9, 9), int)
    paper.print_sheet()
    for number, cells in enumerate(work.patches, 1):
        paper.colour_in(cells, COLOURS[4 + number % 3], habits)
        owners[tuple(np.transpose(cells))] = number
    [view] = view_sheets(on_page(paper.picture(habits)), None)

    evidence = weigh(measure(view.grid.picture), look_at(view.grid.squares), fitted_weights())

    first, second = owners.ravel()[FIRST], owners.ravel()[SECOND]
    is_one_colour = (first > 0) & (second > 0) & (first % 3 == second % 3)
    between = evidence.joined[is_one_colour & (first != second)]
    inside = evidence.joined[is_one_colour & (first == second)]
    assert len(between) >= 8
    assert (between < 0).mean() > 0.7
    assert (inside > 0).mean() > 0.9

from itertools import product

import pytest
from hypothesis import given, settings

from patchwork_doodle import Grid, Patch, list_placements
from patchwork_doodle.rules.placements import Pose, cells_at, find_pose, place
from patchwork_doodle.rules.shapes import free_shape, orientations
from tests import reference
from tests.games import BLANK, grid
from tests.strategies import grids, shapes

TURNINGS = list(product((0, 90, 180, 270), (False, True)))


def test_published_counts_of_free_and_fixed_polyominoes():
    fixed, counts = {frozenset({(0, 0)})}, []
    for _ in range(6):
        free = {free_shape(Patch.parse(reference.text(shape)).shape) for shape in fixed}
        counts.append((len(free), sum(len(orientations(shape)) for shape in free)))
        fixed = {
            reference.trimmed(shape | {(row + down, column + right)})
            for shape in fixed
            for row, column in shape
            for down, right in reference.SIDES
            if (row + down, column + right) not in shape
        }
    assert counts == [(1, 1), (1, 2), (2, 6), (5, 19), (12, 63), (35, 216)]


@settings(max_examples=25)
@given(grids, shapes)
def test_the_lister_and_the_validator_agree(rows, shape):
    board, patch = Grid.parse(rows), Patch.parse(shape)
    poses = (Pose(r, c, *turning) for r, c, turning in product(range(9), range(9), TURNINGS))
    tried = {cells_at(patch, pose) for pose in poses}
    listed = list_placements(board, patch)
    assert sorted(cells for cells, _ in listed) == sorted(
        cells for cells in tried if not place(board, patch, cells)[1]
    )
    assert all(pose == find_pose(patch, cells) for cells, pose in listed)
    assert all(cells == cells_at(patch, pose) for cells, pose in listed)


def test_a_pose_mirrors_first_and_then_turns(ask):
    pose = {"row": 0, "column": 0, "rotation": 90, "mirrored": True}
    answer = ask("/v1/placements/validate", {"grid": BLANK, "patch": "###/..#", "pose": pose})
    assert answer["grid"] == grid("##", ".#", ".#")
    assert answer["pose"] == pose


def test_of_equal_poses_the_simplest_is_answered(ask):
    pose = {"row": 1, "column": 2, "rotation": 270, "mirrored": True}
    answer = ask("/v1/placements/validate", {"grid": BLANK, "patch": "P14", "pose": pose})
    assert answer["pose"] == {"row": 1, "column": 2, "rotation": 90, "mirrored": False}


def test_margins_are_trimmed_and_short_rows_are_white():
    assert Patch.parse("............/...........##/...........#//") == Patch.parse("##/#.")


@pytest.mark.parametrize("shape", ["...", "/", "#.#", "#./.#", "#" * 10, "/".join("#" * 10)])
@pytest.mark.parametrize(
    ("route", "rest"),
    [
        ("placements/validate", {"grid": BLANK, "cells": [[0, 0]]}),
        ("placements/validate", {"grid": BLANK, "pose": {"row": 0, "column": 0}}),
        ("placements/list", {"grid": BLANK}),
        ("cuts/list", {}),
        ("actions/cut", {"axis": "vertical", "after": 0}),
    ],
)
def test_a_shape_that_is_no_patch_is_a_violation_everywhere(ask, route, rest, shape):
    answer = ask(f"/v1/{route}", {"patch": shape, **rest})
    assert [violation["code"] for violation in answer["violations"]] == ["bad_patch"]


@pytest.mark.parametrize(
    ("language", "messages"),
    [
        (
            "en",
            [
                "It covers a cell that is already coloured, in row 3, column 4.",
                "This patch has 5 cells, and you coloured 4.",
            ],
        ),
        (
            "it",
            [
                "La pezza copre una casella già colorata, alla riga 3, colonna 4.",
                "Questa pezza ha 5 caselle, e tu ne hai colorate 4.",
            ],
        ),
    ],
)
def test_faults_are_told_in_words_for_a_child(ask, language, messages):
    body = {"grid": grid("", "", "...#"), "patch": "P2", "cells": [[2, 2], [2, 3], [2, 4], [1, 3]]}
    answer = ask("/v1/placements/validate", body, language)
    assert [violation["message"] for violation in answer["violations"]] == messages

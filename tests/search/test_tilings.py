from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Patch
from patchwork_doodle.rules.shapes import free_shape
from patchwork_doodle.search import sweep, tilings
from tests import reference
from tests.games import grid
from tests.strategies import shapes
from tests.tilings import CARDS, LARGE_COUNTS, PENTOMINOES, block

SMALL_SHAPES = ["#", "##", "###", "##/#.", "##/##", "###/.#.", "###/#..", "##./.##"]


@pytest.mark.parametrize(
    ("region", "patches", "count"),
    [
        (block(4, 4), ["P11"] * 8, 36),
        (block(4, 4), ["P11", "#/#"] * 6, 36),
        (block(6, 6), ["P11"] * 18, 6728),
        (block(4, 4), ["P9", "P19"] * 2, 2),
        (block(3, 5), PENTOMINOES, 28),
        (block(4, 4), ["P11"] * 7, 0),
        (block(1, 3), ["P1", "P11", "P16"], 3),
        ("##.##", ["P11", "P11"], 1),
        ("P22", [], 0),
    ],
)
def test_known_counts(ask, region, patches, count):
    answer = ask("/v1/tilings", {"region": region, "patches": patches})
    assert (answer["count"], answer["complete"]) == (count, True)


def test_solutions_are_different_and_fill_the_region(ask):
    patches = ["P3", "P3", "P22", "P14", "P11", "P11"]
    solutions = ask("/v1/tilings", {"region": block(4, 4), "patches": patches})["solutions"]
    splits = {frozenset(str(tile["cells"]) for tile in each["tiles"]) for each in solutions}
    assert len(splits) == len(solutions) == 12
    for solution in solutions:
        covered = sorted(tuple(cell) for tile in solution["tiles"] for cell in tile["cells"])
        assert covered == sorted(reference.cells(block(4, 4)))
        for tile in solution["tiles"]:
            assert ask("/v1/placements/validate", {"grid": ["." * 9] * 9, **tile})["legal"]


@pytest.mark.parametrize(("region", "patches", "count"), LARGE_COUNTS.values(), ids=LARGE_COUNTS)
def test_large_counts_are_complete(ask, region, patches, count):
    answer = ask("/v1/tilings", {"region": region, "patches": patches})
    assert (answer["count"], answer["complete"], len(answer["solutions"])) == (count, True, 12)


@pytest.mark.parametrize("bound", ["MAX_STATES", "MAX_STEPS", "MAX_WAYS"])
def test_a_count_that_runs_out_says_so(ask, monkeypatch, bound):
    monkeypatch.setattr(sweep, bound, 1000)
    monkeypatch.setattr(tilings, "TILING_NODES", 1000)
    answer = ask("/v1/tilings", {"region": block(4, 4), "patches": CARDS})
    assert not answer["complete"]
    assert 12 < answer["count"] < 12_000


def test_patches_too_tall_for_the_sweep_are_still_counted(ask):
    answer = ask("/v1/tilings", {"region": block(9, 9), "patches": ["#" * 9, block(2, 9)] * 9})
    # Stripes of width 1 and 2 lie in 55 ways, across or down.
    assert (answer["count"], answer["complete"]) == (110, True)


def test_merging_in_small_lots_changes_no_count(ask, monkeypatch):
    monkeypatch.setattr(sweep, "_SLICE", 700)
    monkeypatch.setattr(sweep, "_MAX_UNMERGED", 9000)
    assert ask("/v1/tilings", {"region": block(4, 4), "patches": CARDS})["count"] == 12_000


@pytest.mark.parametrize(("region", "patch"), [("..", "P1"), ("#" * 10, "P1"), ("##", "#.#")])
def test_a_shape_that_is_none_is_a_violation(ask, region, patch):
    answer = ask("/v1/tilings", {"region": region, "patches": [patch]})
    assert [violation["code"] for violation in answer["violations"]] == ["bad_patch"]


@given(shapes, st.lists(st.sampled_from(SMALL_SHAPES), min_size=3, max_size=6))
def test_counts_and_verdicts_equal_plain_backtracking(ask, region, patches):
    count = len(reference.tilings(reference.cells(region), patches))
    assert ask("/v1/tilings", {"region": region, "patches": patches})["count"] == count
    copies = Counter(free_shape(Patch.parse(patch).shape) for patch in patches)
    assert sweep.count_by_sweep(Patch.parse(region).shape, copies) == count
    submission = {"id": "Pupil", "grid": grid(*region.split("/"))}
    graded = ask("/v1/grades", {"deal": {"cards": patches}, "submissions": [submission]})
    assert graded["results"][0]["verdict"] == ("legal" if count else "illegal")

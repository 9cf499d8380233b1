import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import reference
from tests.games import grid
from tests.strategies import shapes

SMALL_SHAPES = ["#", "##", "###", "##/#.", "##/##", "###/.#.", "###/#..", "##./.##"]

PENTOMINOES = [
    "#####",
    "P12",
    "P6",
    "P10",
    "P13",
    "P15",
    "P18",
    "P24",
    "P2",
    "P7",
    ".##/##./.#.",
    "####/#",
]


def block(height, width):
    return "/".join(["#" * width] * height)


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


def test_a_count_that_runs_out_says_so(ask):
    answer = ask("/v1/tilings", {"region": block(8, 8), "patches": ["P11"] * 32})
    assert not answer["complete"]
    assert 0 < answer["count"] < 12_988_816


@pytest.mark.parametrize(("region", "patch"), [("..", "P1"), ("#" * 10, "P1"), ("##", "#.#")])
def test_a_shape_that_is_none_is_a_violation(ask, region, patch):
    answer = ask("/v1/tilings", {"region": region, "patches": [patch]})
    assert [violation["code"] for violation in answer["violations"]] == ["bad_patch"]


@given(shapes, st.lists(st.sampled_from(SMALL_SHAPES), min_size=3, max_size=6))
def test_counts_and_verdicts_equal_plain_backtracking(ask, region, patches):
    count = len(reference.tilings(reference.cells(region), patches))
    assert ask("/v1/tilings", {"region": region, "patches": patches})["count"] == count
    submission = {"id": "Pupil", "grid": grid(*region.split("/"))}
    graded = ask("/v1/grades", {"deal": {"cards": patches}, "submissions": [submission]})
    assert graded["results"][0]["verdict"] == ("legal" if count else "illegal")

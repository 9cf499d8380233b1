import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Grid, PatchworkError, score_batch, score_round
from tests import reference
from tests.games import BLANK, grid
from tests.strategies import grids, scorings

SPELLINGS = [
    lambda row: row,
    lambda row: row.replace("#", "x").replace(".", "0"),
    lambda row: [mark == "#" for mark in row],
    lambda row: [7 * (mark == "#") for mark in row],
    lambda row: [1000.0 * (mark == "#") for mark in row],
]


@given(grids, scorings)
def test_score_and_area_equal_the_literal_rule(rows, scoring):
    assert score_round(Grid.parse(rows), scoring) == reference.score(rows, scoring)


@given(grids, scorings)
def test_the_eight_symmetries_score_alike(rows, scoring):
    scores = {score_round(Grid.parse(each), scoring).score for each in reference.symmetries(rows)}
    assert len(scores) == 1


@given(
    st.lists(grids, max_size=8),
    scorings,
    st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=2),
)
def test_a_batch_equals_its_single_grids_however_they_are_spelt(batch, scoring, spellings):
    spelt = [
        [spellings[index % len(spellings)](row) for index, row in enumerate(rows)] for rows in batch
    ]
    scores, empty_counts = score_batch(spelt, scoring)
    assert scores == [score_round(Grid.parse(rows), scoring).score for rows in batch]
    assert empty_counts == ["".join(rows).count(".") for rows in batch]
    assert [Grid.parse(rows).rows for rows in spelt] == batch


@pytest.mark.parametrize(
    ("rows", "scoring", "explanation"),
    [
        (grid(*["######"] * 3), "rectangle", "3×3 + 3 = 12"),
        (grid(*["######"] * 3), "square", "3×3 = 9"),
        (grid(*["###"] * 3), "rectangle", "3×3 = 9"),
        (BLANK, "square", "0"),
    ],
)
def test_a_score_shows_its_sum(rows, scoring, explanation):
    assert score_round(Grid.parse(rows), scoring).explanation == explanation


def test_an_unknown_scoring_is_refused():
    with pytest.raises(PatchworkError, match="'circle' is not one of"):
        score_round(Grid(), "circle")
    with pytest.raises(PatchworkError, match="'circle' is not one of"):
        score_batch([BLANK], "circle")

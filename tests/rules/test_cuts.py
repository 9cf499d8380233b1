from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.strategies import shapes

RING = "###/#.#/###"


@settings(max_examples=60)
@given(shapes, st.sampled_from(["full", "partial"]))
def test_the_pieces_of_a_cut_make_up_the_patch(ask, shape, rule):
    for cut in ask("/v1/cuts/list", {"patch": shape, "cut": rule})["cuts"]:
        line = {name: cut[name] for name in ("axis", "after", "span")}
        expected = reference.pieces(reference.cells(shape), **line)
        assert cut["pieces"] == [reference.text(piece) for piece in expected]
        assert sum(piece.count("#") for piece in cut["pieces"]) == shape.count("#")
        made = ask("/v1/actions/cut", {"patch": shape, "cut": rule, **line})
        assert made["legal"] == cut["legal"] == (len(expected) == 2)


@settings(max_examples=20)
@given(shapes)
def test_no_span_gives_pieces_that_the_list_lacks(ask, shape):
    spans = combinations_with_replacement(range(9), 2)
    lines = product(("horizontal", "vertical"), range(8), spans)
    splits = (reference.pieces(reference.cells(shape), *line) for line in lines)
    listed = ask("/v1/cuts/list", {"patch": shape, "cut": "partial"})["cuts"]
    assert {tuple(cut["pieces"]) for cut in listed if cut["legal"]} == {
        tuple(map(reference.text, split)) for split in splits if len(split) == 2
    }


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ({"patch": RING}, []),
        ({"patch": RING, "cut": "partial", "span": [0, 0]}, ["cut_misses_patch"]),
        ({"patch": "P22", "cut": "partial", "span": [0, 0]}, ["cut_misses_patch"]),
        ({"patch": "P22", "cut": "partial", "span": [1, 0]}, ["cut_misses_patch"]),
        ({"patch": "P22", "after": -1}, ["cut_misses_patch"]),
        ({"patch": "P15", "span": [0, 0]}, ["action_not_allowed"]),
        ({"patch": "P22", "actions": ["shade"]}, ["action_not_allowed"]),
        ({"patch": "P22", "actions": ["cut"], "actions_used": ["cut"]}, ["action_used_up"]),
        (
            {"patch": "P15", "actions_used": ["cut", "repeat"]},
            ["action_used_up", "too_many_pieces"],
        ),
    ],
)
def test_a_cut_is_judged(ask, body, codes):
    answer = ask("/v1/actions/cut", {"axis": "horizontal", "after": 0, **body})
    assert [violation["code"] for violation in answer["violations"]] == codes
    assert answer["actions_used"] == (body.get("actions_used", []) if codes else ["cut"])

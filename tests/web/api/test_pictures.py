"""A cut's pieces in place, and pictures of cards and cuts."""

from xml.etree import ElementTree

import pytest

from tests import reference

SVG = "{http://www.w3.org/2000/svg}"


def test_a_listed_cut_says_where_each_piece_lies(ask):
    cuts = ask("/v1/cuts/list", {"patch": "..../.###/.#.#", "cut": "partial"})["cuts"]
    assert cuts[0]["piece_cells"] == [[[0, 0], [0, 1], [0, 2], [1, 2]], [[1, 0]]]
    for cut in cuts:
        pieces = [frozenset(map(tuple, cells)) for cells in cut["piece_cells"]]
        assert [reference.text(reference.trimmed(piece)) for piece in pieces] == cut["pieces"]
        assert sorted(cell for piece in pieces for cell in piece) == sorted(
            reference.cells("###/#.#")
        )


@pytest.mark.parametrize(
    ("cut", "title", "sizes"),
    [
        ({}, "Una pezza di 5 caselle", [5]),
        ({"axis": "vertical", "after": 0}, "Una pezza di 5 caselle, tagliata in 2 parti", [2, 3]),
        (
            {"axis": "horizontal", "after": 0},
            "Una pezza di 5 caselle, tagliata in 3 parti",
            [3, 1, 1],
        ),
        ({"axis": "vertical", "after": 7}, "Una pezza di 5 caselle", [5]),
    ],
)
def test_each_piece_is_drawn_in_a_colour_of_its_own(client, cut, title, sizes):
    route = f"/v1/pictures/{'cut' if cut else 'patch'}"
    response = client.post(route, json={"patch": "P15", **cut}, headers={"Accept-Language": "it"})
    picture = ElementTree.fromstring(response.data)
    assert (response.mimetype, picture.findtext(f"{SVG}title")) == ("image/svg+xml", title)
    fills = {path.get("fill"): path.get("d").count("z") for path in picture.iter(f"{SVG}path")}
    assert [count for fill, count in fills.items() if fill not in (None, "none")] == sizes


@pytest.mark.parametrize("shape", ["..", "#.#", "#" * 10])
def test_a_shape_that_is_no_patch_is_crossed_out_with_the_reason(ask, client, shape):
    picture = ElementTree.fromstring(client.post("/v1/pictures/patch", json={"patch": shape}).data)
    (violation,) = ask("/v1/cuts/list", {"patch": shape})["violations"]
    assert picture.findtext(f"{SVG}title") == violation["message"]
    assert picture.find(f"{SVG}g[@class='fault']") is not None


def test_a_picture_comes_as_plain_bytes_when_that_is_asked_for(client):
    usual, plain = (
        client.post("/v1/pictures/patch", json={"patch": "P1"}, headers={"Accept": accepted})
        for accepted in ("*/*", "application/octet-stream")
    )
    assert (usual.mimetype, plain.mimetype) == ("image/svg+xml", "application/octet-stream")
    assert usual.data == plain.data


def classes(response):
    return {each.get("class") for each in ElementTree.fromstring(response.data).iter()} - {None}


def test_a_quizs_grid_has_neither_its_scoring_area_nor_its_faults(client):
    work = {"deal": {"cards": ["P22"]}, "turns": [{"cells": [[0, 0], [0, 1]]}]}
    assert classes(client.post("/v1/pictures", json=work)) == {"area", "fault"}
    quiz = client.post("/v1/pictures", json=work | {"show_answer": False})
    assert (classes(quiz), quiz.text.count("<text")) == (set(), 2)


@pytest.mark.parametrize(
    ("cut", "line"),
    [
        ({"axis": "horizontal", "after": 0}, "M0 30H90"),
        ({"axis": "vertical", "after": 1, "span": [0, 0]}, "M60 0V30"),
    ],
)
def test_a_quizs_cut_is_a_line_on_the_whole_patch(client, cut, line):
    quiz = client.post("/v1/pictures/cut", json={"patch": "###/#.#", "show_answer": False, **cut})
    picture = ElementTree.fromstring(quiz.data)
    assert picture.findtext(f"{SVG}title") == "A patch of 5 cells"
    assert picture.find(f"{SVG}path[@class='cut']").get("d") == line


@pytest.mark.parametrize(("label", "shown"), [("<&>", "<&>"), ("a\x01b", "a b"), ("a\uffff", "a ")])
def test_any_label_stays_text_in_a_well_formed_picture(client, label, shown):
    sheet = [[label, *[0] * 8], *[[0] * 9] * 8]
    picture = ElementTree.fromstring(client.post("/v1/pictures", json={"sheet": sheet}).data)
    assert [each.text for each in picture.iter(f"{SVG}text")] == [shown]

import re
from xml.etree import ElementTree

import pytest

from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.render.report import render_report
from patchwork_doodle.schemas.grades import GradeRequestSchema
from tests.games import as_grid, as_grids, as_sheet, grid, play, random_rules

SVG = "{http://www.w3.org/2000/svg}"


def report(record, names=("Pupil",), language="en", **options):
    turns = record["turns"]
    works = [{"sheet": as_sheet(turns)}, {"grids": as_grids(turns)}, {"grid": as_grid(turns)}]
    claimed = {"round_scores": [3, 9, 16], "total": 28}
    submissions = [{"id": name, **work, "claimed": claimed} for name in names for work in works]
    body = {name: part for name, part in record.items() if name != "turns"}
    graded = grade_class(*GradeRequestSchema().load(body | {"submissions": submissions}))
    return render_report(graded, language, **options)


def test_a_picture_shows_turn_numbers_the_scoring_area_and_faults(client):
    sheet = as_sheet([{"cells": [[1, 2], [1, 3], [2, 2], [2, 3]]}, {"shade": [[8, 8]]}])
    response = client.post("/v1/pictures", json={"deal": {"cards": ["P22", "P1"]}, "sheet": sheet})
    assert response.mimetype == "image/svg+xml"
    picture = ElementTree.fromstring(response.text)
    assert [text.text for text in picture.iter(f"{SVG}text")] == ["1", "1", "1", "1", "2*"]
    frame = picture.find(f"{SVG}g[@class='area']/{SVG}rect").attrib
    assert [frame[name] for name in ("x", "y", "width", "height")] == ["60", "30", "60", "60"]
    assert picture.find(f"{SVG}g[@class='fault']/{SVG}path").get("d").startswith("M244 244")


def test_a_sound_picture_has_no_crosses(client):
    assert 'class="fault"' not in client.post("/v1/pictures", json={"grid": grid("##")}).text


def test_names_stay_text():
    html = report(play(1), names=["<b onclick=x>", "{{ 7*7 }}"])
    assert "<b onclick" not in html
    assert "&lt;b onclick=x&gt;" in html
    assert "{{ 7*7 }}" in html


def test_the_report_stands_alone_and_no_pupils_card_shows_a_rank():
    html = report(play(1))
    assert not re.search(r'<script|src=|url\(|href="[^#]', html)
    class_page, *cards = html.split("<article")
    assert "Rank" in class_page
    assert len(cards) == 3
    assert not any("rank" in card.lower() for card in cards)


@pytest.mark.parametrize("seed", range(4))
def test_every_variant_is_reported_in_italian(seed):
    record = play(seed, random_rules(seed))
    record["turns"][0]["cells"] += record["turns"][1].pop("cells")
    html = report(record, language="it")
    assert '<html lang="it">' in html
    assert "Riguarda il turno 1" in html or "a partire dal turno 1" in html


def test_best_play_is_shown_only_when_asked_for():
    record = play(2, tidy=True)
    plain, asked = report(record), report(record, best_play=True)
    for words in ("The best game we found", "What if?"):
        assert words in asked
        assert words not in plain


@pytest.mark.parametrize(
    ("exercise", "warning"),
    [
        ({}, "No list of cards"),
        ({"deal": {"cards": ["P1"] * 17}}, "only 17 of the 18 turns"),
        ({"deal": {"cards": ["#.#"]}}, "not all in one piece"),
    ],
)
def test_trouble_with_the_cards_is_told_on_the_teachers_page(exercise, warning):
    html = report(exercise | {"turns": play(1)["turns"]}, best_play=True)
    assert warning in html.partition("<table")[0]

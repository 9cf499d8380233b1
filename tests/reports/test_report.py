import re
from html import unescape
from xml.etree import ElementTree

import pytest

from patchwork_doodle.class_files import GradeRequestSchema
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.submissions import Submission, Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.reports.report import render_card, render_report
from tests.games import as_grid, as_grids, as_sheet, grid, play, random_rules

SVG = "{http://www.w3.org/2000/svg}"


def report(record, names=("Pupil",), language="en", **options):
    turns = record["turns"]
    works = [{"sheet": as_sheet(turns)}, {"grids": as_grids(turns)}, {"grid": as_grid(turns)}]
    claimed = {"round_scores": [3, 9, 16], "total": 28}
    submissions = [{"id": name, **work, "claimed": claimed} for name in names for work in works]
    body = {name: part for name, part in record.items() if name != "turns"}
    graded = GradeRequestSchema().load(body | {"submissions": submissions}).to_class().grade()
    return render_report(graded, language, **options)


def test_a_picture_shows_turn_numbers_the_scoring_area_and_faults(client):
    sheet = as_sheet([{"cells": [[1, 2], [1, 3], [2, 2], [2, 3]]}, {"shade": [[8, 8]]}])
    response = client.post("/v1/pictures", json={"deal": {"cards": ["P22", "P1"]}, "sheet": sheet})
    assert response.mimetype == "image/svg+xml"
    picture = ElementTree.fromstring(response.text)
    assert sorted(text.text for text in picture.iter(f"{SVG}text")) == ["1", "1", "1", "1", "2*"]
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
    work = [{"id": "Pupil", "turns": record.pop("turns")}]
    html = render_report(
        GradeRequestSchema().load(record | {"submissions": work}).to_class().grade(), "it"
    )
    assert '<html lang="it">' in html
    assert "Riguarda il turno 1" in html or "a partire dal turno 1" in html
    assert "La tua pezza" in html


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


GAME = play(3)
PASSED = [*GAME["turns"][:4], {}, *GAME["turns"][5:]]
SHORT_PATCH = [{"cells": GAME["turns"][0]["cells"][1:]}, *GAME["turns"][1:]]
UNTIDY_CLASS = {
    "deal": GAME["deal"],
    "own_sums": False,
    "submissions": [
        {"id": "Tidy", "sheet": as_sheet(GAME["turns"])},
        {"id": "Behind", "sheet": as_sheet(PASSED[:4] + PASSED[5:])},
        {"id": "Short", "sheet": as_sheet(SHORT_PATCH)},
        {"id": "Miscount", "sheet": as_sheet(PASSED), "claimed": {"empty_cells": 80}},
        {"id": "Away", "absent": True},
        {"id": "Last grid", "grid": as_grid(GAME["turns"])},
        {"id": "Scribble", "sheet": [[1 + (r * 5 + c) % 18 for c in range(9)] for r in range(9)]},
    ],
}


@pytest.fixture(scope="module")
def untidy():
    exercise, submissions, _ = GradeRequestSchema().load(UNTIDY_CLASS).to_class()
    broken = Submission("Broken", Unreadable(Phrase("notices.more", {"count": "/sheet/0/3"})))
    return grade_class(exercise, [*submissions, broken])


def words(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", html)).split())


def parts(graded, language="en", **options):
    page, *cards = render_report(graded, language, **options).split("<main>")[1].split("<article")
    names = (result.submission.id for result in graded.results)
    return page, {name: f"<article{card}" for name, card in zip(names, cards, strict=True)}


def test_the_teacher_sees_first_the_sheets_that_need_her(untidy):
    page, _ = parts(untidy)
    before, table = page.split("<tbody>")
    assert re.search(r"Look at these yourself Scribble : .* Broken : /sheet/0/3", words(before))
    assert re.findall("<bdi>(.*?)<", table)[:4] == ["Scribble", "Broken", "Tidy", "Behind"]


def test_drawing_and_arithmetic_are_kept_apart_and_numbering_is_no_fault(untidy):
    page = words(parts(untidy)[0])
    for row in (
        "Tidy right –",
        "Behind right, but only 13 –",
        "Short turn 1 –",
        "Away absent –",
        "Miscount right, but only 13 white cells",
    ):
        assert row in page
    assert "Slips of arithmetic White cells miscounted (1) : Miscount" in page


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [("en", 5, "right, but only 5"), ("it", 5, "giuste, ma solo 5"), ("it", 1, "giusta, ma una")],
)
def test_a_low_mark_for_right_patches_is_explained(language, count, said):
    work = [{"id": "Few", "sheet": as_sheet(GAME["turns"][:count])}]
    graded = GradeRequestSchema().load(UNTIDY_CLASS | {"submissions": work}).to_class().grade()
    assert f"Few {said}" in words(parts(graded, language)[0])


def test_a_card_shows_a_grade_only_when_asked(untidy):
    tidy = untidy.results[0]
    shown = f"{tidy.grade}/100 · {tidy.band_text('en')}"
    assert shown in parts(untidy, show_grades=True)[1]["Tidy"]
    assert shown in render_card(tidy, "en", show_grades=True)
    for card in (*parts(untidy)[1].values(), render_card(tidy, "en").split("<main>")[1]):
        assert not re.search(r"/100|Excellent|[Gg]rade", words(card))


def test_a_card_shows_the_numbers_as_written_and_says_nothing_of_them(untidy):
    card = parts(untidy)[1]["Behind"]
    quilt = card.split("<svg")[1].split('class="badge"')[0]
    written = {str(label) for row in UNTIDY_CLASS["submissions"][1]["sheet"] for label in row}
    assert set(re.findall(r">(\d+)</text>", quilt)) == written - {"0"}
    assert "behind" not in words(card)


def test_a_card_says_what_the_feedback_says(untidy):
    for result, card in zip(untidy.results, parts(untidy, "it")[1].values(), strict=True):
        said = words(card).replace("−", "-")
        assert all(sentence.say("it").replace("−", "-") in said for sentence in result.feedback)


def test_an_italian_card_holds_no_english_and_nothing_for_the_teacher(untidy):
    for result, card in zip(untidy.results, parts(untidy, "it")[1].values(), strict=True):
        text = words(card).removeprefix(result.submission.id)
        assert not re.search(r"\b(the|you|your|is|of|sheet|voto|correttore|elenco)\b", text, re.I)
        assert not any(reason.message.say("it") in text for reason in result.finding.review)


def test_no_fault_is_pinned_on_a_sheet_that_nobody_could_explain(untidy):
    card = parts(untidy)[1]["Scribble"]
    assert 'class="fault"' not in card
    assert "with your teacher" in card
    assert "plan the space" not in card

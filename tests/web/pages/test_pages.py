import json
import re
from importlib.resources import files
from typing import get_args

import pytest

from patchwork_doodle.assignments.links import (
    BASE_ASSIGNMENT,
    Assignment,
    decode_assignment,
    encode_assignment,
)
from patchwork_doodle.locales import catalogue
from patchwork_doodle.web.app import create_app
from patchwork_doodle.web.pages.patch_in_hand import Room
from patchwork_doodle.web.pages.pupil_pages import Delivery, play_page
from tests.attempts import as_json, random_attempt
from tests.clients import client_with

PAGES = ["/", "/play", "/teacher", "/teacher/deck", "/teacher/sheets"]
WITH_HINTS = encode_assignment(Assignment(seed="monday", hints=True))


def embedded(response, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', response.get_data(as_text=True))[1])


@pytest.mark.parametrize("path", PAGES)
def test_a_page_allows_nothing_inline_and_nothing_from_elsewhere(client, path):
    response = client.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert response.status_code == 200
    assert "default-src 'none'; script-src 'self';" in policy
    assert policy.endswith("frame-ancestors 'none'")
    assert "unsafe" not in policy
    assert not re.search(r'https?://| style="| on[a-z]+="', response.text)


@pytest.mark.parametrize(
    ("path", "header", "language"),
    [("/", "it-IT", "it"), ("/?lang=en", "it", "en"), ("/?lang=xx", "it", "it"), ("/", "fr", "en")],
)
def test_the_link_chooses_the_language_before_the_browser(client, path, header, language):
    page = client.get(path, headers={"Accept-Language": header}).text
    assert f'<html lang="{language}"' in page
    assert f">{catalogue('pages_home', language)['play']}<" in page


@pytest.mark.parametrize("path", ["/play", "/teacher", "/teacher/sheets"])
def test_a_mistyped_link_says_so_and_starts_no_other_game(client, path):
    response = client.get(f"{path}?a={WITH_HINTS[:-1]}&lang=it")
    assert response.status_code == 400
    assert "lettera sbagliata" in response.text


@pytest.mark.parametrize("path", PAGES)
def test_every_link_carries_the_path_prefix(path):
    client = create_app({"PATCHWORK_PATH_PREFIX": "/games", "PATCHWORK_LOG_LEVEL": "error"})
    client = client.test_client()
    page = client.get(f"/games{path}").text
    links = re.findall(r'(?:href|src|action|data-root)="([^"#]+)', page)
    assert links
    for link in links:
        assert link.startswith("/games/")
        with client.get(link) as response:
            assert response.status_code == 200


def test_a_typed_code_leads_to_its_game_however_it_is_written(client):
    response = client.get("/", query_string={"a": f" {WITH_HINTS.lower()} ", "lang": "it"})
    assert (response.status_code, response.location) == (303, f"/play?a={WITH_HINTS}&lang=it")


def test_a_mistyped_code_stays_text(client):
    response = client.get("/", query_string={"a": '"><b>'})
    assert (response.status_code, "<b>" in response.text) == (400, False)


def test_the_sites_listed_may_frame_a_game_and_nothing_else():
    client = client_with(FRAME_ANCESTORS="https://One.example/, http://two.example:8080")
    for path in [*PAGES, "/play?a=wrong"]:
        listed = "https://one.example http://two.example:8080"
        policy = client.get(path).headers["Content-Security-Policy"]
        assert policy.endswith(listed if path.startswith("/play") else "frame-ancestors 'none'")


def test_free_play_shows_no_grade(client, ask):
    code = embedded(client.get("/play"), "setup")["assignment"]
    assignment = decode_assignment(code)
    attempt = random_attempt(assignment, assignment.lot_of("one"))
    result = ask("/pages/result", {"assignment": code, "player": "one", "game": as_json(attempt)})
    assert not re.search(r"grade|out of 100|/100", result["feedback"])


def test_hints_vanish_when_best_play_is_off(client):
    plain = create_app({"PATCHWORK_BEST_PLAY": "off", "PATCHWORK_LOG_LEVEL": "error"}).test_client()
    assert embedded(client.get(f"/play?a={WITH_HINTS}"), "setup")["hints"]
    assert not embedded(plain.get(f"/play?a={WITH_HINTS}"), "setup")["hints"]
    hidden_option = re.compile(r'hidden="">\s*<input type="checkbox" name="(\w+)"')
    assert hidden_option.findall(client.get("/teacher").text) == []
    assert hidden_option.findall(plain.get("/teacher").text) == ["hints", "best_play"]
    assert plain.post("/pages/hint", json={}).status_code == 404


def test_the_pictures_of_the_scorings_tell_all_three_apart(client):
    examples = embedded(client.get("/teacher"), "facts")["examples"]
    sums = [example["explanation"] for example in examples.values()]
    assert sorted(sums) == ["3×3 + 5 = 14", "4×4 + 1 = 17", "4×4 = 16"]


def test_what_an_lms_gives_a_page_stays_text(app):
    text = '"></script><b>'
    with app.test_request_context():
        play = play_page(BASE_ASSIGNMENT, text, "en", delivery=Delivery("/grade", text))
    assert text.encode() not in play.data
    assert embedded(play, "setup")["delivery"]["ticket"] == text


def test_every_text_that_a_script_names_exists():
    package = files("patchwork_doodle")
    topics = [file.name.removesuffix(".toml") for file in (package / "locales").glob("pages*")]
    known = {key for topic in topics for key in catalogue(topic, "it")}
    source = "".join(file.read_text("utf-8") for file in (package / "web").rglob("*.js"))
    named = set(re.findall(r'say\("([\w.]+)"', source))
    named |= set(re.findall(r'"((?:prompt|progress|picker|sum|sheets)\.[\w.]+)"', source))
    for topic in re.findall(r'confirmed\("(\w+)"', source):
        named |= {f"{topic}.question", f"{topic}.yes", f"{topic}.no"}
    named |= {f"prompt.{room}" for room in get_args(Room) if room != "here"}
    assert len(named) > 50
    assert named <= known


@pytest.mark.parametrize("path", ["/embed", f"/embed?a={WITH_HINTS}", "/embed?a=wrong"])
def test_any_site_may_frame_the_embedded_game(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors" not in headers["Content-Security-Policy"]
    assert "Set-Cookie" not in headers

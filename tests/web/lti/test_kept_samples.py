"""Tickets, comments and a platforms file from earlier releases. Never rewrite a sample."""

import time
from email.message import Message
from pathlib import Path

import orjson
import pytest

from patchwork_doodle.web.lti import connections
from patchwork_doodle.web.lti.transport import Answer
from tests.games import read_cases
from tests.web.lti.lms import DEEP_LINKING, unverified
from tests.web.lti.visitors import cells_of

FOLDER = Path(__file__).parents[2] / "data" / "lti"
KEPT = orjson.loads((FOLDER / "tickets-1.json").read_bytes())
PLATFORMS = orjson.loads((FOLDER / "platforms-1.json").read_bytes())
MOODLE = "https://moodle.school.example"


@pytest.fixture(autouse=True)
def scores(school, monkeypatch):
    """The samples' platform does not exist, so every call to it is answered here."""
    posted = []

    def answer(_platform, url, _headers, body=None):
        document = [
            {"userId": s["userId"], "resultScore": s["scoreGiven"] / 100, "comment": s["comment"]}
            for s in posted[-1:]
        ]
        if "token" in url:
            document = {"access_token": "token"}
        elif body:
            posted.append(orjson.loads(body) | {"url": url})
        return Answer(200, Message(), orjson.dumps(document))

    monkeypatch.setattr(connections, "call", answer)
    monkeypatch.setattr(time, "time", lambda: KEPT["made_at"])
    school.start(platforms=PLATFORMS)
    return posted


@pytest.mark.parametrize("entry", PLATFORMS)
def test_a_registration_still_logs_in(visitor, entry):
    page = visitor.post("/lti/login", {"iss": entry["issuer"], "login_hint": "7"})
    assert page.headers["Location"].startswith(entry["auth_url"])
    assert f"client_id={entry['client_id']}" in page.headers["Location"]


def test_a_login_under_way_goes_on(visitor):
    visitor.cookies[f"__Host-lti-{'0' * 32}"] = "cookie"
    page = visitor.get(f"/lti/cookie-check?state={KEPT['state']}")
    assert page.headers["Location"].startswith(f"{MOODLE}/mod/lti/auth.php")


def test_a_choice_under_way_is_answered(visitor):
    page = visitor.post(
        "/lti/deep-link", {"ticket": KEPT["link"], "assignment": KEPT["assignment"]}
    )
    claims = unverified(page.fields["JWT"])
    (link,) = claims[DEEP_LINKING + "content_items"]
    assert (link["custom"], link["lineItem"]["scoreMaximum"], claims[DEEP_LINKING + "data"]) == (
        {"assignment": KEPT["assignment"]},
        100,
        "opaque",
    )


def test_a_game_under_way_keeps_its_deal_and_its_place_in_the_browser(visitor, scores):
    page = visitor.post("/lti/play", {"ticket": KEPT["play"]})
    assert (page.setup["assignment"], page.setup["player"]) == (KEPT["assignment"], KEPT["player"])
    assert page.setup["kept_as"] == KEPT["assignment"]
    answer = visitor.finish(page, KEPT["game"])
    (score,) = scores
    assert (answer["saved"], score["userId"]) == (True, "7")
    assert f"{score['scoreGiven']} out of 100" in answer["message"]
    assert 0 < score["scoreGiven"] < 55  # five patches, for which the sample's grade was unfair
    assert score["url"].endswith("/lineitems/5/lineitem/scores?type_id=1")


@pytest.mark.parametrize("kept", read_cases("lti/comments-1.jsonl"), ids=["edition 1", "edition 2"])
def test_a_comment_gives_its_game_back_though_the_game_earns_another_grade(visitor, scores, kept):
    scores.append({"userId": "7", "scoreGiven": kept["grade"], "comment": kept["comment"]})
    page = visitor.post("/lti/play", {"ticket": kept["play"]})
    assert cells_of(visitor.best_game(page)) == cells_of(kept["game"])
    visitor.finish(page, kept["game"])
    assert scores[-1]["scoreGiven"] == kept["grade"]


def test_a_preview_stays_a_preview(visitor, scores):
    page = visitor.post("/lti/play", {"ticket": KEPT["preview"]})
    assert "preview" in visitor.finish(page, KEPT["game"])["message"]
    assert not scores

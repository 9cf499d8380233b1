"""Real servers, path prefixes, changing keys, and what must outlive a release."""

import threading
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.web.lti.tickets import lasting_id
from tests.servers import wait_until
from tests.web.lti.lms import LTI, PUPIL_EMAIL, PUPIL_NAME
from tests.web.lti.loopback import fetch
from tests.web.lti.school import SECRET, open_school
from tests.web.lti.visitors import PASSES, Visitor, tidy

CLASS_SIZE = 30
NEW_SECRET = "the-secret-that-comes-next"
OWN_DEALS = encode_assignment(Assignment(seed="quilt", own_deals=True, start_patches=True))


@pytest.fixture
def served(tmp_path):
    with open_school(tmp_path) as school:
        school.serve(replicas=2)
        yield school


def test_a_whole_class_launches_and_finishes_together(served):
    lms, together = served.lms, threading.Barrier(CLASS_SIZE, timeout=120)
    lms.links["link-1"] = {"custom": {"assignment": OWN_DEALS}}

    def take_part(user):
        pupil = Visitor(served)
        form = pupil.log_in(user=user)
        together.wait()
        page = pupil.submit(form)
        game = tidy(page)
        together.wait()
        return pupil.finish(page, game), page.setup["delivery"]["ticket"]

    users = [f"private-sub-{number}" for number in range(CLASS_SIZE)]
    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        answers, tickets = zip(*pool.map(take_part, users), strict=True)

    for user, answer in zip(users, answers, strict=True):
        assert answer["saved"]
        assert f" {lms.gradebook.grade('link-1', user)} out of" in answer["message"]
    assert len(lms.requests_to("jwks")) == len(lms.requests_to("token")) == 2

    Visitor(served).launch({LTI + "version": "private-sub"}, user="private-sub")
    log = "".join(service.log for service in served.services)
    assert "refused: wrong_version" in log
    for private in ("private-sub", PUPIL_NAME, PUPIL_EMAIL, "eyJ", SECRET, tickets[0][-20:]):
        assert private not in log


@pytest.mark.parametrize("route", ["jwks", "scores"])
def test_a_platform_that_hangs_holds_up_nobody_else(tmp_path, route):
    with open_school(tmp_path) as school, ThreadPoolExecutor(1) as pool:
        school.serve(replicas=1)
        lms, pupil, released = school.lms, Visitor(school), threading.Event()
        lms.gates[route] = released
        playing = pool.submit(lambda: pupil.finish(pupil.launch(), PASSES))
        wait_until(lambda: lms.requests_to(route))
        assert fetch("GET", f"{school.tool_url}/lti/jwks").status_code == 200
        released.set()
        assert playing.result()["saved"]


def test_every_step_works_under_a_path_prefix(tmp_path):
    with open_school(tmp_path, "/games/quilt") as school:
        school.start(replicas=2)
        visitor = Visitor(school, {"Sec-Fetch-Dest": "iframe"})
        choice = visitor.launch(role="instructor", deep_linking=True)
        returning = visitor.submit(choice, assignment=OWN_DEALS)
        visitor.submit(returning)
        page, reopening = visitor.launch(), visitor.get(f"{school.tool_url}/lti/play")
        assert page.setup["assignment"] == OWN_DEALS
        assert visitor.finish(page, tidy(page))["saved"]

        assets = choice.assets + returning.assets + page.assets + reopening.assets
        for url in (choice.action, reopening.action, page.setup["delivery"]["url"], *assets):
            assert url.startswith("/games/quilt/")
        assert {visitor.get(url).status for url in assets} == {200}


def test_rotating_keys_breaks_no_game_and_changes_no_deal(school, lms, visitor):
    lms.links["link-1"] = {"custom": {"assignment": OWN_DEALS}}
    login, old, unassigned = visitor.log_in(), visitor.launch(), visitor.launch(link="link-2")
    (old_key,) = visitor.get("/lti/jwks").response.json["keys"]

    school.start(secrets=[NEW_SECRET, SECRET], keys=["tool-2", "tool-1"])
    new_key, kept_key = visitor.get("/lti/jwks").response.json["keys"]
    assert kept_key == old_key
    lms.calls.clear()
    new = visitor.submit(login)
    assert visitor.finish(old, tidy(old))["saved"]
    assertion = lms.requests_to("token")[0].form["client_assertion"]
    assert jwt.get_unverified_header(assertion)["kid"] == new_key["kid"] != old_key["kid"]

    school.start(secrets=[NEW_SECRET], keys=["tool-2"])
    assert visitor.send(old, tidy(old)).status == 403
    assert visitor.finish(new, tidy(old))["saved"]
    assert visitor.launch().setup["player"] == old.setup["player"]
    assert visitor.launch(link="link-2").assignment == unassigned.assignment


def test_a_player_s_id_and_so_their_deal_is_the_same_in_every_release(lms, visitor):
    assert (
        lasting_id("https://lms.example", "è", "1", "2", "3") == "deac8066edb36736753c0802c043f0f9"
    )
    link = (lms.url, "patchwork-client", "deployment-1", "link-1")
    page = visitor.launch()
    assert page.setup["player"] == lasting_id(*link, "pupil-1")
    assert page.assignment == Assignment(seed=lasting_id(*link))

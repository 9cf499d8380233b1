from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.web.lti.clock import skip_ahead
from tests.web.lti.gradebooks import Moodle
from tests.web.lti.lms import CLIENT_ID
from tests.web.lti.visitors import Visitor

IN_A_FRAME = {"Sec-Fetch-Dest": "iframe"}
OLD_IPAD = {"User-Agent": "Mozilla/5.0 (iPad; CPU OS 15_8 like Mac OS X) AppleWebKit/605.1.15"}


def query(page):
    assert page.status == 302, page.text
    return dict(parse_qsl(urlsplit(page.headers["Location"]).query, keep_blank_values=True))


def log_in(visitor, **parameters):
    given = {"iss": visitor.lms.url, "login_hint": "7"} | parameters
    return visitor.get(f"/lti/login?{urlencode(given)}")


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_login_redirects_to_the_platform_with_its_hints_unchanged(school, visitor, method):
    hints = {"login_hint": "è 7+&=%41", "lti_message_hint": '{"cmid":3,"launchid":"a b"}'}
    given = hints | {"iss": school.lms.url, "target_link_uri": "https://elsewhere.example/"}
    page = log_in(visitor, **given) if method == "GET" else visitor.post("/lti/login", given)

    sent = query(page)
    assert page.headers["Location"].startswith(f"{school.lms.url}/auth?")
    assert sent.pop("state") != sent.pop("nonce")
    assert sent == hints | {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": CLIENT_ID,
        "redirect_uri": f"{school.tool_url}/lti/launch",
    }
    assert page.headers["Cache-Control"] == "no-store"


def test_an_absent_message_hint_stays_absent(visitor):
    assert "lti_message_hint" not in query(log_in(visitor))


def test_the_auth_url_keeps_its_own_query(school, visitor):
    school.start(platforms=[school.lms.registration | {"auth_url": f"{school.lms.url}/auth?a=1"}])
    assert query(log_in(visitor))["a"] == "1"


def test_the_client_id_is_needed_only_when_an_issuer_is_shared(school, visitor):
    registration = school.lms.registration
    school.start(platforms=[registration, registration | {"client_id": "another-school"}])
    assert log_in(visitor).refusal == "ambiguous_platform"
    assert query(log_in(visitor, client_id="another-school"))["client_id"] == "another-school"
    assert visitor.launch().status == 200


@pytest.mark.parametrize(
    ("parameters", "code"),
    [
        ({"iss": ""}, "missing_parameter"),
        ({"login_hint": ""}, "missing_parameter"),
        ({"iss": "https://unknown.example"}, "unknown_platform"),
        ({"client_id": "unknown"}, "unknown_platform"),
        ({"lti_message_hint": "x" * 4096}, "too_large"),
    ],
)
def test_a_bad_login_is_refused(visitor, parameters, code):
    assert log_in(visitor, **parameters).refusal == code
    assert not visitor.cookies


def test_the_cookie_can_reach_a_frame_and_ends_at_the_launch(visitor):
    flags = set(log_in(visitor).headers["Set-Cookie"].split("; "))
    assert {"Secure", "HttpOnly", "SameSite=None", "Partitioned", "Max-Age=300"} <= flags

    visitor.cookies.clear()
    deletion = set(visitor.launch().headers["Set-Cookie"].split("; "))
    assert {"Secure", "SameSite=None", "Partitioned", "Max-Age=0"} <= deletion
    assert not visitor.cookies


def test_two_launches_in_two_tabs_both_work(visitor):
    first, second = visitor.log_in(link="one"), visitor.log_in(link="two")
    assert visitor.submit(first).setup["player"] != visitor.submit(second).setup["player"]


def test_a_launch_works_once_and_only_in_the_browser_that_logged_in(school, visitor):
    form = visitor.log_in()
    other = Visitor(school)
    assert other.submit(form).refusal == "no_cookie"
    other.cookies = dict.fromkeys(visitor.cookies, "a-guess")
    assert other.submit(form).refusal == "no_cookie"
    assert visitor.submit(form).status == 200
    assert visitor.submit(form).refusal == "no_cookie"


def test_a_launch_without_its_cookie_offers_a_new_window(visitor):
    form = visitor.log_in()
    visitor.cookies.clear()
    (link,) = visitor.submit(form).links
    assert link["target"] == "_blank"
    assert visitor.submit(visitor.follow(link["href"])).status == 200


@pytest.mark.parametrize("headers", [IN_A_FRAME, OLD_IPAD])
def test_in_a_frame_a_lost_cookie_is_noticed_before_the_hint_is_spent(school, lms, headers):
    lms.gradebook = Moodle()
    visitor = Visitor(school, headers)
    check = visitor.get(lms.login_url()).headers["Location"]
    visitor.cookies.clear()
    page = visitor.follow(check)
    assert page.refusal == "no_cookie"
    assert "Open in a new window" in page.text
    assert not lms.calls
    assert visitor.submit(visitor.follow(page.links[0]["href"])).status == 200


def test_a_login_lasts_five_minutes(visitor, monkeypatch):
    first, second = visitor.log_in(), visitor.log_in()
    skip_ahead(monkeypatch, 280)
    assert visitor.submit(first).status == 200
    skip_ahead(monkeypatch, 25)
    assert visitor.submit(second).refusal == "expired_state"


def test_a_replica_whose_clock_is_behind_takes_the_login(visitor, monkeypatch):
    form = visitor.log_in()
    skip_ahead(monkeypatch, -20)
    assert visitor.submit(form).status == 200


def test_a_state_must_be_ours_and_this_login_s(visitor):
    form, other = visitor.log_in(), visitor.log_in()
    ticket = visitor.launch().setup["delivery"]["ticket"]
    for state in ("made-up", "è.è", f"A{form.fields['state']}", ticket):
        assert visitor.submit(form, state=state).refusal == "bad_state"
    assert visitor.submit(form, state=other.fields["state"]).refusal == "wrong_nonce"

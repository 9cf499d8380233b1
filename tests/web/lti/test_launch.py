import re
import time
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from itsdangerous import URLSafeSerializer

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.locales import catalogue
from patchwork_doodle.web import lti
from tests.web.lti.lms import (
    CLIENT_ID,
    DEEP_LINKING,
    LTI,
    PUPIL_EMAIL,
    PUPIL_NAME,
    SERVICES,
    platform_key,
    unverified,
)
from tests.web.lti.school import open_school
from tests.web.lti.visitors import ABSENT, Visitor

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"

ACCEPTED = {
    "as Open edX sends it": {},
    "several roles": {LTI + "roles": [f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}#Mentor"]},
    "a short role name": {LTI + "roles": ["Learner"]},
    "an unknown role": {LTI + "roles": ["https://school.example/roles#Quilter"]},
    "no role": {LTI + "roles": []},
    "a blank role": {LTI + "roles": [""]},
    "no personal data": {"name": ABSENT, "email": ABSENT},
    "an email without a name": {"name": ABSENT},
    "no context": {LTI + "context": ABSENT},
    "no presentation": {LTI + "launch_presentation": ABSENT},
    "no grade services": {SERVICES: ABSENT},
    "a list of one audience": {"aud": [CLIENT_ID]},
    "no azp": {"azp": ABSENT},
    "another deployment": {LTI + "deployment_id": "deployment-2"},
    "PHP's empty object": {LTI + "custom": []},
    "other custom parameters": {LTI + "custom": {"colour": 3, "assignment": ""}},
    "an unknown claim": {"https://lms.example/claim": {"a": [1]}},
}
REFUSED = {
    "wrong version": ({LTI + "version": "1.1.0"}, "wrong_version"),
    "no version": ({LTI + "version": ABSENT}, "wrong_version"),
    "no message type": ({LTI + "message_type": ABSENT}, "wrong_message_type"),
    "another message type": ({LTI + "message_type": "LtiStartProctoring"}, "wrong_message_type"),
    "no roles": ({LTI + "roles": ABSENT}, "bad_claim"),
    "roles as text": ({LTI + "roles": "Learner"}, "bad_claim"),
    "no deployment": ({LTI + "deployment_id": ABSENT}, "bad_claim"),
    "unknown deployment": ({LTI + "deployment_id": "deployment"}, "unknown_deployment"),
    "no resource link": ({LTI + "resource_link": ABSENT}, "bad_claim"),
    "no resource link id": ({LTI + "resource_link": {"title": "Quilt"}}, "bad_claim"),
    "no sub": ({"sub": ABSENT}, "bad_claim"),
    "blank sub": ({"sub": ""}, "bad_claim"),
    "overlong sub": ({"sub": "x" * 256}, "bad_claim"),
    "no issuer": ({"iss": ABSENT}, "wrong_issuer"),
    "part of the issuer": ({"iss": "http://127.0.0.1"}, "wrong_issuer"),
    "no audience": ({"aud": ABSENT}, "wrong_audience"),
    "another audience": ({"aud": "other"}, "wrong_audience"),
    "an extra audience": ({"aud": [CLIENT_ID, "other"]}, "wrong_audience"),
    "another azp": ({"azp": "other"}, "wrong_audience"),
    "no nonce": ({"nonce": ABSENT}, "wrong_nonce"),
    "another nonce": ({"nonce": "other"}, "wrong_nonce"),
    "no exp": ({"exp": ABSENT}, "bad_claim"),
    "no iat": ({"iat": ABSENT}, "bad_claim"),
    "exp as text": ({"exp": "99999999999"}, "bad_claim"),
    "ancient times": ({"iat": 11111, "exp": 22222}, "expired_token"),
    "an ancient iat": ({"iat": 11111}, "expired_token"),
    "a broken assignment": ({LTI + "custom": {"assignment": "A1XX"}}, "bad_assignment"),
    "another target": ({LTI + "target_link_uri": "https://other.example"}, "wrong_target"),
    "an overlong line item": ({SERVICES: {"lineitem": "x" * 2001}}, "bad_claim"),
}


@pytest.fixture(scope="module")
def shared_school(tmp_path_factory):
    with open_school(tmp_path_factory.mktemp("school")) as school:
        school.start(replicas=2)
        yield school


@pytest.fixture
def pupil(shared_school):
    return Visitor(shared_school)


@pytest.mark.parametrize("claims", ACCEPTED.values(), ids=ACCEPTED)
def test_a_good_launch_opens_the_game(pupil, claims):
    assert pupil.launch(claims).setup["delivery"]["url"] == "/lti/grade"


@pytest.mark.parametrize(("claims", "code"), REFUSED.values(), ids=REFUSED)
def test_a_bad_launch_is_a_page_that_says_why(pupil, claims, code):
    page = pupil.launch(claims)
    assert page.refusal == code
    assert catalogue("lti", "en")[f"refusal.{code}"].partition("{")[0] in page.text
    assert "ticket" not in page.text


def test_a_signed_token_that_is_no_lti_message_is_refused(pupil):
    form = pupil.log_in()
    lti_claims = [name for name in unverified(form.fields["id_token"]) if "://" in name]
    token = pupil.signed(form, dict.fromkeys(lti_claims, ABSENT))
    assert pupil.submit(form, id_token=token).refusal == "wrong_message_type"


@pytest.mark.parametrize(
    ("name", "seconds", "code"),
    [
        ("iat", 2, None),
        ("iat", 50, None),
        ("iat", 70, "early_token"),
        ("nbf", 70, "early_token"),
        ("exp", -50, None),
        ("exp", -70, "expired_token"),
    ],
)
def test_clocks_may_differ_by_a_minute(pupil, name, seconds, code):
    page = pupil.launch({name: int(time.time()) + seconds})
    assert (None if page.status == 200 else page.refusal) == code


@pytest.mark.parametrize(
    ("signing", "code"),
    [
        ({"headers": {}}, "no_key_id"),
        ({"headers": {"kid": "unknown"}}, "unknown_key"),
        ({"key": platform_key("stranger").key.key}, "bad_signature"),
        ({"algorithm": "RS512"}, "wrong_algorithm"),
        ({"algorithm": "HS256", "key": "k" * 32}, "wrong_algorithm"),
        ({"algorithm": "none", "key": ""}, "wrong_algorithm"),
    ],
)
def test_only_the_platform_s_rs256_signature_counts(pupil, signing, code):
    form = pupil.log_in()
    assert pupil.submit(form, id_token=pupil.signed(form, **signing)).refusal == code


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"id_token": ""}, "missing_parameter"),
        ({"state": ""}, "missing_parameter"),
        ({"id_token": "not.a.token"}, "not_a_token"),
        ({"id_token": "è"}, "not_a_token"),
        ({"id_token": "x" * 70_000}, "too_large"),
        ({"id_token": "", "error": "login_required"}, "platform_error"),
    ],
)
def test_a_bad_form_is_refused(pupil, fields, code):
    assert pupil.submit(pupil.log_in(), **fields).refusal == code


def test_the_launch_address_opened_by_hand_explains_itself(pupil):
    assert "opens only from a course" in pupil.get("/lti/launch").text


def test_what_a_platform_says_stays_text(pupil):
    page = pupil.launch({LTI + "deployment_id": "<script>{a}"})
    assert "&lt;script&gt;{a}" in page.text
    assert "call 555" not in pupil.post("/lti/launch", {"error": "call 555"}).text


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 2**40) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["id", "scope", "lineitem", "assignment", "locale", "return_url"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=4,
)
CLAIM_NAMES = [
    *("iss", "aud", "azp", "exp", "iat", "nbf", "sub", "locale", SERVICES),
    *(LTI + name for name in ("roles", "custom", "resource_link", "launch_presentation")),
    *(LTI + name for name in ("version", "message_type", "deployment_id")),
    *(LTI + name for name in ("for_user", "tool_platform", "target_link_uri")),
    "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice",
    DEEP_LINKING + "deep_linking_settings",
]


@settings(max_examples=120)
@given(
    name=st.sampled_from(CLAIM_NAMES),
    value=JSON,
    asked=st.sampled_from([{}, {"deep_linking": True}, {"review": "a"}]),
)
def test_no_claim_of_any_type_breaks_the_service(shared_school, name, value, asked):
    page = Visitor(shared_school).launch({name: value}, role="staff", **asked)
    assert page.status == 200 or page.refusal


def test_every_refusal_in_the_code_has_its_sentence():
    source = "".join(path.read_text() for path in Path(lti.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'RefusalError\("(\w+)"', source))
    assert len(codes) > 20
    assert {f"refusal.{code}" for code in codes} <= set(catalogue("lti", "it"))


def test_without_an_assignment_a_link_s_class_plays_one_base_game(pupil):
    one, again, other = (pupil.launch(user=user) for user in ("pupil-1", "pupil-1", "pupil-2"))
    assert one.assignment.rules == Rules()
    assert one.assignment.edition == 1  # browsers have saved games under such a code
    assert one.assignment.deal(one.lot) == other.assignment.deal(other.lot)
    assert one.setup["player"] == again.setup["player"] != other.setup["player"]
    elsewhere = pupil.launch(link="link-2")
    assert elsewhere.assignment.deal(elsewhere.lot) != one.assignment.deal(one.lot)


def test_the_assignment_may_be_a_pasted_link(pupil):
    assignment = Assignment(seed="pasted", rules=Rules(mode="team"))
    link = f"https://patchwork.example/play?a={encode_assignment(assignment)}"
    assert pupil.launch({LTI + "custom": {"assignment": link}}).assignment == assignment


@pytest.mark.parametrize(
    ("locale", "browser", "language"),
    [("it-IT", "en", "it"), ("it_IT", "en", "it"), ("en", "it", "en"), ("de", "it", "it")],
)
def test_the_launch_s_locale_picks_the_language(shared_school, locale, browser, language):
    pupil = Visitor(shared_school, {"Accept-Language": browser})
    claims = {LTI + "launch_presentation": {"locale": locale}}
    assert pupil.launch(claims).language == language
    assert pupil.launch(claims | {"sub": ABSENT}).language == language


def test_nothing_that_the_browser_keeps_holds_a_name(pupil):
    page = pupil.launch()
    _, ticket = URLSafeSerializer("unknown").loads_unsafe(page.setup["delivery"]["ticket"])
    assert ticket["sub"] == "pupil-1"
    for personal in (PUPIL_NAME, PUPIL_EMAIL):
        assert personal not in page.text + orjson.dumps(ticket).decode()


def test_only_its_own_platform_may_frame_a_launch(school, lms, visitor):
    other = school.another_lms()
    framed = other.registration | {"frame_ancestors": ["https://apps.lms.example/"]}
    school.start(platforms=[lms.registration, framed])
    page = visitor.launch()
    assert page.policy("frame-ancestors") == [lms.url]
    assert "X-Frame-Options" not in page.headers
    assert page.headers["Cache-Control"] == "no-store"

    visitor.lms = other
    assert visitor.launch().policy("frame-ancestors") == [other.url, "https://apps.lms.example"]


def test_a_canvas_school_may_frame_its_launch(pupil):
    presentation = {"return_url": "https://school.canvas.example/courses/1"}
    page = pupil.launch({LTI + "launch_presentation": presentation})
    assert "https://school.canvas.example" in page.policy("frame-ancestors")


def test_a_refusal_shows_in_any_frame(pupil):
    page = pupil.get("/lti/login?iss=https://unknown.example&login_hint=1")
    assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
    assert "X-Frame-Options" not in page.headers


def test_a_ticket_opens_its_game_again(pupil):
    page = pupil.launch()
    again = pupil.post("/lti/play", {"ticket": page.setup["delivery"]["ticket"]})
    assert again.setup == page.setup
    assert again.policy("frame-ancestors") == page.policy("frame-ancestors")
    assert pupil.post("/lti/play", {"ticket": "made-up"}).refusal == "bad_ticket"

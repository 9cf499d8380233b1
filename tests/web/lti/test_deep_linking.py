import re
import time
from dataclasses import replace

import jwt
import pytest

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from tests.web.lti.clock import skip_ahead
from tests.web.lti.lms import CLIENT_ID, DEEP_LINKING, LTI, unverified
from tests.web.lti.visitors import ABSENT

SETTINGS = DEEP_LINKING + "deep_linking_settings"
ASSIGNMENT = Assignment(
    seed="$User.id;\nè",
    rules=Rules(mode="table", scoring="rectangle", actions=("shade", "cut")),
    rubric=Rubric(Weights(10, 20, 70), (Band("Bravo\n$", 50),)),
    own_deals=True,
)


def choose(visitor, claims=None, **fields):
    page = visitor.launch(claims, user="teacher", role="instructor", deep_linking=True)
    assert page.status == 200, page.text
    chosen = {"assignment": encode_assignment(ASSIGNMENT), "title": "Pezze"} | fields
    return visitor.submit(page, **chosen)


def asking(lms, **changes):
    settings = {
        "deep_link_return_url": f"{lms.url}/link-1/link",
        "accept_types": ["ltiResourceLink"],
    }
    return {SETTINGS: settings | changes}


def link_in(page):
    (link,) = unverified(page.fields["JWT"])[DEEP_LINKING + "content_items"]
    return link


def test_the_teacher_s_choice_is_what_a_pupil_plays(lms, visitor):
    page = choose(visitor)
    assert lms.url in page.policy("form-action")
    assert page.policy("frame-ancestors") == [lms.url]
    assert visitor.submit(page).status == 200
    assert visitor.launch().assignment == ASSIGNMENT


def test_the_answer_is_addressed_and_signed_as_the_platform_expects(school, lms, visitor):
    page = choose(visitor, {LTI + "deployment_id": "deployment-2"})
    assert (page.action, list(page.fields)) == (f"{lms.url}/link-1/link", ["JWT"])
    keys = jwt.PyJWKSet.from_dict(visitor.get("/lti/jwks").response.json)
    key = keys[jwt.get_unverified_header(page.fields["JWT"])["kid"]]
    claims = jwt.decode(page.fields["JWT"], key, ["RS256"], audience=lms.url, issuer=CLIENT_ID)
    assert claims["iat"] <= time.time() - 10
    assert claims["nonce"]
    assert claims[LTI + "deployment_id"] == "deployment-2"
    assert claims[LTI + "version"] == "1.3.0"
    assert DEEP_LINKING + "data" not in claims
    assert link_in(page)["url"] == f"{school.tool_url}/lti/launch"


def test_the_link_survives_moodle(visitor):
    link = link_in(choose(visitor))
    assert link["lineItem"] == {"scoreMaximum": 100, "label": "Pezze"}
    ((name, value),) = link["custom"].items()
    assert name == name.lower()
    assert re.fullmatch("[0-9A-Z]+", value)


@pytest.mark.parametrize("data", ['opaque "è"', "", " padded "])
def test_the_platform_s_data_is_echoed(lms, visitor, data):
    page = choose(visitor, asking(lms, data=data))
    assert unverified(page.fields["JWT"])[DEEP_LINKING + "data"] == data


@pytest.mark.parametrize(
    ("typed", "title"), [(" ", "Patchwork Doodle"), (" Classe\n2ª  B ", "Classe 2ª B")]
)
def test_a_title_is_one_tidy_line(visitor, typed, title):
    assert link_in(choose(visitor, title=typed))["title"] == title


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"title": "x" * 256}, "long_title"),
        ({"assignment": ""}, "bad_assignment"),
        ({"old_link": "A1XX"}, "bad_old_link"),
        ({"ticket": "made-up"}, "bad_ticket"),
    ],
)
def test_a_bad_choice_is_refused(visitor, fields, code):
    assert choose(visitor, **fields).refusal == code


def test_a_request_that_cannot_be_answered_is_refused(lms, visitor):
    for claims, code in [
        ({SETTINGS: ABSENT}, "bad_claim"),
        (asking(lms, deep_link_return_url="javascript:alert(1)"), "bad_claim"),
        (asking(lms, deep_link_return_url="http://lms.example/link"), "bad_claim"),
        (asking(lms, data=[[]]), "bad_claim"),
        (asking(lms, accept_types=["file"]), "links_not_accepted"),
    ]:
        assert visitor.launch(claims, role="instructor", deep_linking=True).refusal == code


def test_a_pupil_cannot_set_an_assignment(visitor):
    assert visitor.launch(deep_linking=True).refusal == "not_a_teacher"
    ticket = visitor.launch().setup["delivery"]["ticket"]
    assert choose(visitor, ticket=ticket).refusal == "bad_ticket"


def test_a_teacher_has_two_hours_to_choose(visitor, monkeypatch):
    page = visitor.launch(role="instructor", deep_linking=True)
    code = encode_assignment(ASSIGNMENT)
    skip_ahead(monkeypatch, 7100)
    assert visitor.submit(page, assignment=code).status == 200
    skip_ahead(monkeypatch, 200)
    assert visitor.submit(page, assignment=code).refusal == "expired_ticket"


def test_choosing_again_keeps_the_title_and_description_and_warns_of_a_new_deal(lms, visitor):
    claims = asking(lms, title='La "coperta"', text="Gioca\ncon <calma>.")
    page = visitor.launch(claims, role="instructor", deep_linking=True)
    assert 'value="La &#34;coperta&#34;"' in page.text
    assert page.policy("frame-ancestors") == [lms.url]
    assert ">Are you changing an activity" in page.text
    assert link_in(choose(visitor, claims))["text"] == "Gioca\ncon <calma>."


@pytest.mark.parametrize("form", ["{}", " assignment={} ", "https://patchwork.example/play?a={}"])
def test_the_old_link_keeps_its_deal(visitor, form):
    old = replace(ASSIGNMENT, rubric=Rubric(), edition=1)
    chosen = encode_assignment(replace(ASSIGNMENT, seed="new"))
    page = choose(visitor, assignment=chosen, old_link=form.format(encode_assignment(old)))
    kept = link_in(page)["custom"]["assignment"]
    assert kept == encode_assignment(replace(old, rubric=ASSIGNMENT.rubric))


def test_a_platform_that_takes_no_column_is_offered_none(lms, visitor):
    assert "lineItem" not in link_in(choose(visitor, asking(lms, accept_lineitem=False)))

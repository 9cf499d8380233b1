from html import unescape
from urllib.parse import urlencode

import orjson
import pytest
from werkzeug import Response

from patchwork_doodle.settings import SettingsError
from patchwork_doodle.web.app import create_app
from tests.web.lti.lms import MEMBERS_SCOPE, REGISTRATION_TOKEN, TOOL_CONFIGURATION, json_response
from tests.web.lti.visitors import PASSES

PLATFORM_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-platform-configuration"


@pytest.fixture
def open_to_lms(school, lms):
    school.start(platforms=[], registering=f"{lms.url}/")


def register(visitor, path="/lti/register", **changes):
    asked = {
        "openid_configuration": f"{visitor.lms.url}/configuration",
        "registration_token": REGISTRATION_TOKEN,
    }
    return visitor.get(f"{path}?{urlencode(asked | changes)}")


def entry_in(page):
    return orjson.loads(unescape(page.text.partition("readonly>")[2].partition("</textarea>")[0]))


def test_one_url_gives_an_entry_that_works(school, lms, visitor, open_to_lms):
    page = register(visitor)
    assert page.policy("frame-ancestors") == [lms.url]
    assert visitor.log_in().refusal == "unknown_platform"
    school.start(platforms=[entry_in(page)])
    assert visitor.finish(visitor.launch(), PASSES)["saved"]


def test_names_are_asked_for_only_on_request(school, lms, visitor, open_to_lms):
    register(visitor)
    register(visitor, names="yes")
    plain, named = (request.json for request in lms.requests_to("register"))
    assert plain["redirect_uris"] == [f"{school.tool_url}/lti/launch"]
    assert [MEMBERS_SCOPE in sent["scope"] for sent in (plain, named)] == [False, True]
    assert plain[TOOL_CONFIGURATION]["claims"] == ["iss", "sub"]
    assert named[TOOL_CONFIGURATION]["claims"] == ["iss", "sub", "name"]


def test_moodle_is_asked_for_groups_and_members_even_without_names(lms, visitor, open_to_lms):
    family = {PLATFORM_CONFIGURATION: {"product_family_code": "moodle"}}
    lms.mishaps["configuration"].append(json_response(lms.configuration | family))
    register(visitor)
    sent = lms.requests_to("register")[0].json
    assert MEMBERS_SCOPE in sent["scope"].split()
    assert sent[TOOL_CONFIGURATION]["claims"] == ["iss", "sub"]
    assert sent[TOOL_CONFIGURATION]["custom_parameters"] == {
        "groups": "$Moodle.Person.userGroupIds"
    }


def test_it_is_off_unless_an_origin_is_named(lms, visitor):
    assert register(visitor).refusal == "registration_off"
    assert not lms.calls


def test_no_origin_but_a_named_one_is_called_or_believed(school, lms, visitor, open_to_lms):
    other = school.another_lms()
    for url in (other.url, f"{lms.url}@{other.url[7:]}"):
        page = register(visitor, openid_configuration=f"{url}/configuration")
        assert page.refusal == "origin_not_named"
    for field in ("issuer", "registration_endpoint"):
        lms.mishaps["configuration"].append(json_response(lms.configuration | {field: other.url}))
        assert register(visitor).refusal == "origin_not_named"
    lms.mishaps["configuration"].append(Response(status=302, headers={"Location": other.url}))
    assert register(visitor).refusal == "registration_failed"
    assert not other.calls
    assert not lms.requests_to("register")


def test_a_registration_that_fails_says_why(lms, visitor, open_to_lms):
    lms.mishaps["configuration"].append(json_response(lms.configuration | {"jwks_uri": None}))
    assert "jwks_url" in register(visitor).text
    assert not lms.requests_to("register")
    assert "status 401" in register(visitor, registration_token="spent").text
    for answer in ([], {}):
        lms.mishaps["register"].append(json_response(answer))
        assert register(visitor).refusal == "registration_failed"
    assert register(visitor, registration_token="a\r\nb").refusal == "not_a_registration"
    assert visitor.get("/lti/register").refusal == "not_a_registration"
    for path in ("/lti/launch", "/lti/login"):
        assert "/lti/register" in register(visitor, path).text


def test_canvas_gives_no_deployment_and_keeps_its_gradebook_on_the_school_s_domain(
    school, lms, visitor
):
    domain = lms.url.replace("127.0.0.1", "localhost")
    school.start(registering=f"{domain},{lms.url}")
    lms.mishaps["register"].append(json_response({"client_id": "42"}))
    page = register(visitor, openid_configuration=f"{domain}/configuration")
    assert entry_in(page)["origins"] == [domain]
    assert "gave no deployment id" in page.text


@pytest.mark.parametrize("origins", ["*", "http://lms.example", "https://lms.example/moodle"])
def test_the_setting_takes_only_origins(school, origins):
    with pytest.raises(SettingsError, match="REGISTRATION_ORIGINS must list"):
        create_app(school.settings(registering=origins))

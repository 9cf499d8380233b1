"""Fetching a platform's key set."""

import time

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm
from werkzeug import Response

from patchwork_doodle.web.lti import connections, transport
from tests.web.lti.clock import skip_ahead
from tests.web.lti.lms import json_response, platform_key


@pytest.fixture(autouse=True)
def _no_pause(monkeypatch):
    monkeypatch.setattr(connections, "REFETCH_SECONDS", 0)


def jwk(lms):
    return lms.key.get_public_jwk()["keys"][0]


def test_open_edx_s_key_works_without_alg_or_use(lms, visitor):
    assert not {"alg", "use"} & set(jwk(lms))
    assert visitor.launch().status == 200
    assert lms.requests_to("jwks")[0].user_agent.string.startswith("patchwork-doodle/")


def test_keys_are_kept_for_ten_minutes(lms, visitor, monkeypatch):
    visitor.launch()
    visitor.launch()
    assert len(lms.requests_to("jwks")) == 1
    skip_ahead(monkeypatch, 601)
    lms.mishaps["jwks"].append(json_response({"keys": []}))
    assert visitor.launch().refusal == "unknown_key"


def test_a_platform_s_new_key_works_at_once(lms, visitor):
    visitor.launch()
    lms.key = platform_key("platform-2")
    assert visitor.launch().status == 200


def test_an_unknown_key_waits_for_its_turn_to_be_looked_up(lms, visitor, monkeypatch):
    pauses = []
    monkeypatch.setattr(connections, "REFETCH_SECONDS", 30)
    monkeypatch.setattr(connections.gevent, "sleep", pauses.append)
    visitor.launch()
    lms.key = platform_key("platform-2")
    assert visitor.launch().status == 200
    assert pauses == [pytest.approx(30, abs=10)]


def test_useless_keys_spoil_no_other(lms, visitor):
    useless = [7, {"kty": "EC", "kid": "a"}, {"kty": "RSA", "kid": "b", "n": "", "e": "!"}]
    lms.mishaps["jwks"].append(json_response({"keys": [*useless, jwk(lms)]}))
    assert visitor.launch().status == 200


def test_a_weak_key_or_one_for_another_use_signs_nothing(lms, visitor):
    weak = RSAAlgorithm.to_jwk(rsa.generate_private_key(65537, 1024).public_key(), as_dict=True)
    for change in ({"use": "enc"}, {"alg": "RS512"}, weak):
        lms.mishaps["jwks"].append(json_response({"keys": [jwk(lms) | change]}))
        assert visitor.launch().refusal == "unknown_key"


def dripping():
    for _ in range(20):
        time.sleep(0.05)
        yield b" "


@pytest.mark.parametrize(
    ("answer", "logged"),
    [
        (lambda: Response(status=500), "status 500"),
        (lambda: Response(status=302, headers={"Location": "/jwks"}), "status 302"),
        (lambda: Response("<html>"), "not JSON"),
        (lambda: json_response([]), "lists no keys"),
        (lambda: Response(b" " * (transport.MAX_ANSWER_BYTES + 1)), "too large"),
    ],
)
def test_a_failed_fetch_refuses_only_that_launch(lms, visitor, caplog, answer, logged):
    lms.mishaps["jwks"].append(answer())
    assert visitor.launch().refusal == "no_key_set"
    assert logged in caplog.text
    assert len(lms.requests_to("jwks")) == 1
    assert visitor.launch().status == 200


def silent(environ, start_response):
    time.sleep(1)
    return Response()(environ, start_response)


@pytest.mark.parametrize("answer", [lambda: silent, lambda: Response(dripping())])
def test_a_slow_platform_is_given_up_on(lms, visitor, caplog, monkeypatch, answer):
    monkeypatch.setattr(transport, "CALL_SECONDS", 0.2)
    lms.mishaps["jwks"].append(answer())
    assert visitor.launch().refusal == "no_key_set"
    assert "TimeoutError" in caplog.text


def test_one_platform_s_key_does_not_sign_for_another(school, lms, visitor):
    other = school.another_lms()
    other.key = platform_key("platform-2")
    school.start(platforms=[lms.registration, other.registration])
    form = visitor.log_in()
    visitor.lms = other
    assert visitor.launch().status == 200
    assert visitor.submit(form, id_token=visitor.signed(form)).refusal == "unknown_key"

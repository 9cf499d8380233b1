import pytest
from flask import Response
from werkzeug.test import Client

from patchwork_doodle.web.server.quick_flask import JsonResponse

CONTENT = b'{"score":9}\n'

CHANGES = {
    "none": lambda response: None,
    "new data": lambda response: response.set_data("{}"),
    "a stream of text": lambda response: setattr(response, "response", iter([CONTENT.decode()])),
    "no content": lambda response: setattr(response, "status_code", 204),
    "not modified": lambda response: setattr(response, "status_code", 304),
    "a location": lambda response: response.headers.add("Location", "/città"),
    "a cookie": lambda response: response.set_cookie("a", "b"),
    "frozen": lambda response: response.freeze(),
}


def sent(response, method):
    received = Client(response).open(method=method, buffered=True)
    return received.status, list(received.headers), received.data


def test_it_has_all_that_a_response_has():
    assert vars(Response()).keys() <= vars(JsonResponse(CONTENT)).keys()


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_it_is_sent_as_an_ordinary_response_is(change, method):
    quick, ordinary = JsonResponse(CONTENT), Response(CONTENT, mimetype="application/json")
    change(quick)
    change(ordinary)
    assert sent(quick, method) == sent(ordinary, method)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_callback_runs_once_when_the_server_closes_the_response(method):
    calls = []
    response = JsonResponse(CONTENT)
    response.call_on_close(lambda: calls.append("closed"))
    with Client(response).open(method=method):
        assert calls == []
    assert calls == ["closed"]

import io

import pytest

from tests.clients import refusal
from tests.games import BLANK

ROUND, PLACE = "/v1/scores/round", "/v1/placements/validate"
ONE_CELL = {"grid": BLANK, "patch": "P1"}


class ServersOwnError(Exception):
    pass


@pytest.mark.parametrize("length", ["10", "100000", ""], ids=["small", "large", "chunked"])
@pytest.mark.parametrize(
    ("error", "status"), [(ServersOwnError, 400), (ConnectionResetError, 400), (TimeoutError, 408)]
)
def test_a_body_that_cannot_be_read_is_refused_under_any_server(client, error, status, length):
    class BrokenStream(io.BytesIO):
        def read(self, size):
            raise error

    body = {"wsgi.input": BrokenStream(), "wsgi.input_terminated": True, "CONTENT_LENGTH": length}
    response = client.post(ROUND, content_type="application/json", environ_overrides=body)
    assert response.json["status"] == response.status_code == status


def test_an_oversized_body_is_told_its_limit(client):
    response = client.post(ROUND, data=b" " * 300_000, content_type="application/json")
    assert "256 KiB" in refusal(response, 413)["detail"]


@pytest.mark.parametrize(
    ("header", "word"),
    [
        ("it-IT,it;q=0.9,en;q=0.8", "pezza"),
        ("de, IT-ch;q=0.5", "pezza"),
        ("en-GB, it;q=0.9", "patch"),
        ("it;q=0", "patch"),
        (";;q=,*", "patch"),
    ],
)
def test_the_language_is_negotiated(ask, header, word):
    assert word in ask(PLACE, {**ONE_CELL, "cells": []}, header)["violations"][0]["message"]

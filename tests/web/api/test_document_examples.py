"""The spec's examples of answers that are not JSON are what a client gets."""

import pytest

from tests.contract.test_spec import SPEC


@pytest.mark.parametrize(
    ("route", "media_type"),
    [
        ("/v1/grades/file?format=csv", "text/csv"),
        ("/v1/pictures", "application/octet-stream"),
        ("/v1/pictures/patch", "application/octet-stream"),
        ("/v1/pictures/cut", "application/octet-stream"),
    ],
)
def test_the_example_request_gets_the_example_document(client, route, media_type):
    operation = SPEC["paths"][route.partition("?")[0]]["post"]
    body = operation["requestBody"]["content"]["application/json"]["example"]
    response = client.post(route, json=body, headers={"Accept": media_type})
    assert response.text == operation["responses"]["200"]["content"][response.mimetype]["example"]
    assert response.mimetype == media_type

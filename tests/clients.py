"""Test clients of the app, and a check of their refusals."""

from patchwork_doodle.web.app import create_app


def client_with(**settings):
    return create_app(
        {f"PATCHWORK_{name}": value for name, value in settings.items()}
    ).test_client()


def refusal(response, status):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json["status"] == status
    return response.json

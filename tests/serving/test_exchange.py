import io

import pytest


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
    response = client.post(
        "/v1/scores/round", content_type="application/json", environ_overrides=body
    )
    assert response.json["status"] == response.status_code == status

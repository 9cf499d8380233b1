import pytest
import yaml

from tests.clients import client_with


def test_under_a_prefix_paths_work_stripped_or_not_and_links_carry_it():
    client = client_with(PATH_PREFIX="/games/doodle/")
    assert client.get("/games/doodle/v1/cards").json == client.get("/v1/cards").json
    assert yaml.safe_load(client.get("/openapi.yaml").text)["servers"] == [{"url": "/games/doodle"}]
    assert "/games/doodle/play" in client.get("/").text


@pytest.mark.parametrize(
    ("proxies", "origin"), [("0", "http://localhost"), ("1", "https://school.example")]
)
def test_forwarded_headers_count_only_behind_a_declared_proxy(proxies, origin):
    client = client_with(PATH_PREFIX="/doodle", PROXY_COUNT=proxies)
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "school.example"}
    assert client.get("/doodle", headers=headers).location == f"{origin}/doodle/"

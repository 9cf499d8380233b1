import pytest
import yaml

from tests.clients import client_with

OLD_KEY, NEW_KEY = "an-old-key-of-some-length", "a-new-key-of-some-length"
ORIGIN = "https://app.example"


@pytest.fixture(scope="module")
def guarded():
    return client_with(API_KEYS=f"{OLD_KEY}, {NEW_KEY}", CORS_ORIGINS=f"{ORIGIN}/")


@pytest.mark.parametrize(
    ("key", "status"), [(OLD_KEY, 200), (NEW_KEY, 200), (NEW_KEY[:-1], 401), ("", 401), ("é", 401)]
)
def test_any_listed_key_opens_the_api(guarded, key, status):
    assert guarded.get("/v1/cards", headers={"X-API-Key": key}).status_code == status


def test_every_v1_route_asks_for_a_key_and_the_spec_says_so(guarded):
    paths = yaml.safe_load(guarded.get("/openapi.yaml").text)["paths"]
    for path, operations in paths.items():
        for method, operation in operations.items():
            is_closed = guarded.open(path, method=method).status_code == 401
            assert (
                is_closed == path.startswith("/v1/") == (operation["security"] == [{"ApiKey": []}])
            )


@pytest.mark.parametrize("path", ["/", "/play", "/teacher", "/docs"])
def test_the_pages_stay_open(guarded, path):
    assert guarded.get(path).status_code == 200


def test_a_listed_origin_may_call_and_read_refusals(guarded):
    preflight = guarded.options("/v1/deals", headers={"Origin": ORIGIN})
    assert preflight.status_code == 200
    assert "X-API-Key" in preflight.headers["Access-Control-Allow-Headers"]
    refused = guarded.post("/v1/deals", headers={"Origin": ORIGIN})
    assert refused.headers["Access-Control-Allow-Origin"] == ORIGIN
    assert "Origin" in refused.vary
    assert "Gradebook-Notices" in refused.headers["Access-Control-Expose-Headers"]


def test_no_other_origin_may(guarded, client):
    for response in (
        guarded.options("/v1/deals", headers={"Origin": f"{ORIGIN}.evil.example"}),
        client.options("/v1/deals", headers={"Origin": ORIGIN}),
    ):
        assert "Access-Control-Allow-Origin" not in response.headers


def test_one_setting_turns_best_play_off():
    client = client_with(BEST_PLAY="off")
    assert client.post("/v1/games/solve", json={"deal": {}}).status_code == 404
    assert client.post("/v1/games/hint", json={"deal": {}}).status_code == 404
    assert "/v1/games/solve" not in client.get("/openapi.yaml").text

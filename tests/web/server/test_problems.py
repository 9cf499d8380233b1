from tests.clients import refusal

ROUND = "/v1/scores/round"


def test_other_refusals_are_problems_too(client):
    refusal(client.post(ROUND, data="{}"), 415)
    refusal(client.get("/v1/nothing"), 404)
    wrong_method = client.get(ROUND)
    refusal(wrong_method, 405)
    assert "POST" in wrong_method.headers["Allow"]

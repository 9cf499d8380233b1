import json

from tests.browser.pupil import settle


def test_a_second_visit_to_the_play_page_makes_two_requests(visit, service):
    marked = {"X-Request-ID": "two-visits"}

    def routes_asked():
        lines = (line for line in service.log.splitlines() if "two-visits" in line)
        return [json.loads(line)["route"] for line in lines]

    page = visit("/play", extra_http_headers=marked)
    settle(page)
    first = routes_asked()
    again = page.context.new_page()
    again.goto("/play")
    settle(again)
    assert len(first) > 20
    assert routes_asked()[len(first) :] == ["/play", "/pages/game"]

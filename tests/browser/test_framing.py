"""A game in another site's frame."""

from playwright.sync_api import expect

from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment
from tests.attempts import random_attempt, so_far
from tests.browser.pupil import go_on_as, keeping, link_to, stored
from tests.clients import client_with

ASSIGNMENT = Assignment(seed="monday")
ATTEMPT = random_attempt(ASSIGNMENT)
LISTEN = "heard = []; addEventListener('message', ({origin, data}) => heard.push({origin, data}));"


def test_a_listed_parent_hears_the_code_and_the_total_and_no_other_origin_does(visit, service):
    ours, app, other, stranger = (
        service.url.replace("127.0.0.1", f"{name}.localhost")
        for name in ("game", "app", "other", "stranger")
    )
    client = client_with(FRAME_ANCESTORS=f"{other}, {app}")
    has_policy = True

    def serve(route):
        """Every site here is made up, and answered from this process."""
        sent = route.request
        if not sent.url.startswith(ours):
            frame = f'<iframe src="{ours}{link_to(ASSIGNMENT)}" width=900 height=600>'
            return route.fulfill(body=frame, content_type="text/html")
        headers = {"Content-Type": "application/json"} if sent.post_data else {}
        with client.open(sent.url, method=sent.method, data=sent.post_data, headers=headers) as got:
            headers = dict(got.headers) if has_policy else {"Content-Type": got.content_type}
            return route.fulfill(status=got.status_code, headers=headers, body=got.data)

    page = visit("/healthz", script=f"{LISTEN} {keeping(stored(ASSIGNMENT, so_far(ATTEMPT, 18)))}")
    page.context.route("**", serve)

    def heard_by(site):
        page.goto(site)
        game = page.frames[1]
        expect(game.locator("#naming")).to_be_visible()
        assert page.evaluate("heard") == []
        go_on_as(game)
        expect(game.locator("#feedback")).not_to_be_empty()
        game.evaluate("parent.postMessage('last', '*')")
        page.wait_for_function("heard.at(-1)?.data === 'last'")
        return page.evaluate("heard")[:-1]

    (message,) = heard_by(app)
    code, result = message["data"]["code"], finish(ASSIGNMENT, 0, ATTEMPT).grade()
    data = {"type": "patchwork-doodle:finished", "code": code}
    data |= {"total": result.total, "grade": result.grade}
    assert message == {"origin": ours, "data": data}
    assert decode_handin(code).attempt == ATTEMPT

    has_policy = False  # as behind a proxy that drops the header
    assert heard_by(stranger) == []

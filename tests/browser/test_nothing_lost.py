"""Work survives a step that is taken at an awkward moment."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from patchwork_doodle.assignments.links import encode_assignment
from tests.attempts import encode_handin, random_attempt
from tests.browser.teacher import BASE, code_for, columns, desk, list_class, paste_codes

PARENT = """<iframe src="%s" width="1000" height="600"></iframe><script>
  var finished = [];
  addEventListener("message", ({ source, data }) => {
    const start = { type: "patchwork-doodle:start", code: "%s" };
    if (data.type.endsWith(":ready")) source.postMessage(start, "*");
    if (data.type.endsWith(":finished")) finished.push(data.code);
  });
</script>"""


def test_playing_again_first_reports_a_game_whose_grade_did_not_come(visit, service):
    code = encode_handin(BASE, 0, random_attempt(BASE, 0))
    page = visit("/healthz", site=service.url.replace("127.0.0.1", "localhost"))
    page.route("**/pages/result", lambda route: route.abort(), times=1)
    page.set_content(PARENT % (f"{service.url}/embed?a={encode_assignment(BASE)}", code))
    game = page.frame_locator("iframe")
    expect(game.locator("#retry")).to_be_visible()
    game.locator("#again").click()
    expect(game.locator("#placing")).to_be_visible()
    assert page.evaluate("finished") == [code]


def test_a_lesson_that_moves_to_another_class_keeps_the_teacher_s_own_grade(visit):
    page = desk(visit, BASE, "play")
    page.click("#new-class")
    list_class(page, "3 B", "Ada Ant")
    page.locator("#classes a:not([aria-current])").click()
    list_class(page, "3 A", "Ada Ant")
    page.click("#to-mark")
    paste_codes(page, f"Ada Ant {code_for(BASE, 1)}")
    page.click("#grades button")
    page.fill("#override-grade", "43")
    page.click("#override .primary")
    page.click("#to-rules")
    page.select_option("#lesson-class", label="3 B")
    page.click("#to-mark")
    assert columns(page, "Name", "Grade") == [("Ada Ant", "43")]


def test_trying_a_hand_in_again_removes_no_lesson_that_was_prepared_meanwhile(visit):
    page = visit("/healthz")
    page.route("**/pages/game-of-code", lambda route: route.abort(), times=1)
    page.goto(f"/teacher#{urlencode({'name': 'Ada', 'code': code_for(BASE, 1)})}")
    expect(page.locator("#retry-hand-in")).to_be_visible()
    page.click("#close-collecting")
    page.fill("#lesson-title", "Fractions")
    page.click("#to-mark")
    page.click("#show-hand-ins")
    page.click("#retry-hand-in")
    expect(page.locator("#collected b")).to_have_text(["Ada"])
    expect(page.locator("#lessons")).to_contain_text("Fractions")

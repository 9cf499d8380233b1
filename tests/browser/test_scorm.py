"""A SCORM package on one site and the service on another, under an API like Moodle 4.5's."""

import io
import json
import mimetypes
import zipfile
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response

from patchwork_doodle.assignments.attempts import Attempt, finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.reports.scorm import scorm_package
from patchwork_doodle.rules.game import Turn
from tests.attempts import encode_handin
from tests.browser.pupil import play_game, settle, sewn_cells
from tests.web.lti.loopback import serving
from tests.web.lti.visitors import tidy_game

QUILT = Assignment(seed="quilt", own_deals=True)
SCORE, STATUS, DATA = "cmi.core.score.raw", "cmi.core.lesson_status", "cmi.suspend_data"
RESPONSE, MODE = "cmi.interactions.0.student_response", "cmi.core.lesson_mode"
NEW_ATTEMPT = {"cmi.core.student_id": "ada.ant", STATUS: "not attempted", MODE: "normal"}
# It stores what it is given in every mode, and an attempt that ends untouched is completed.
PLAYER = """<!doctype html><html lang="%s"><script>
  const cmi = %s;
  var stored = { ...cmi }, isDown = false;
  var API = {
    LMSInitialize: () => "true",
    LMSGetValue: (name) => cmi[name] ?? "",
    LMSSetValue: (name, value) => String(value.length <= 4096 && (cmi[name] = value) !== null),
    LMSCommit: () => String(!isDown && Boolean(stored = { ...cmi })),
    LMSFinish() {
      const status = "cmi.core.lesson_status";
      if (cmi[status] === "not attempted") cmi[status] = "completed";
      return API.LMSCommit();
    },
  };
</script><iframe name="package" src="index.html" width="1000" height="680"></iframe>"""


def code_of(drawn, turns=18):
    """A tidy game that draws so many patches, and then passes."""
    played = [Turn(turn["cells"]) for turn in tidy_game(QUILT, 7)["turns"][:drawn]]
    attempt = Attempt((*played, *[Turn()] * (turns - drawn)))
    return encode_handin(QUILT, 7, attempt)


def grade_of(code):
    return finish(*decode_handin(code)).grade().grade


@pytest.fixture
def enter(visit, service):
    """Opens the activity in a new browser, with what the LMS holds for the attempt."""
    package = zipfile.ZipFile(io.BytesIO(scorm_package(QUILT, service.url, local=True)))

    @Request.application
    def lms(request):
        if (name := request.path[1:]) in package.namelist():
            return Response(package.read(name), mimetype=mimetypes.guess_type(name)[0])
        facts = (request.args.get("lang"), request.args.get("cmi"))
        return Response(PLAYER % facts, mimetype="text/html")

    with serving(lms) as port:

        def enter(cmi=None, lang="en"):
            query = urlencode({"lang": lang, "cmi": json.dumps(NEW_ATTEMPT | (cmi or {}))})
            return visit(f"/?{query}", site=f"http://localhost:{port}")

        yield enter


def game_in(page):
    page.frame_locator("[name=package]").frame_locator("iframe").locator("#board").wait_for()
    game = page.frame("package").child_frames[0]
    settle(game)
    return game


def banner(page):
    return page.frame("package").get_by_role("status")


def leave(page):
    page.frame("package").goto("about:blank")
    return page.evaluate("stored")


def before_last_turn(drawn, best=None):
    """An attempt with a game under way, and perhaps a finished one."""
    saved = {"latest": code_of(drawn, 17)}
    if not best:
        return {DATA: json.dumps(saved), STATUS: "incomplete"}
    saved |= {"best": best, "grade": grade_of(best)}
    return {
        DATA: json.dumps(saved),
        STATUS: "completed",
        SCORE: str(grade_of(best)),
        RESPONSE: best,
    }


def test_a_game_resumes_in_another_browser_and_each_pupil_keeps_her_own_deal(enter):
    lots = []
    for student in ("ada.ant", "bruno.bear", "ada.ant"):
        page, sent = enter({"cmi.core.student_id": student}), []
        page.on("request", lambda request, sent=sent: sent.append(request.post_data or ""))
        play_game(game := game_in(page), turns=1)
        cells, stored = sewn_cells(game), leave(page)
        lots.append(decode_handin(json.loads(stored[DATA])["latest"]).lot)
        assert sent
        assert student not in "".join(sent)
    assert lots[0] == lots[2] != lots[1]
    assert (stored[STATUS], SCORE in stored) == ("incomplete", False)
    assert sewn_cells(game_in(enter(stored))) == cells != []


@pytest.mark.parametrize(("earlier", "mode"), [(None, "normal"), (3, "review"), (14, "normal")])
def test_the_lms_ends_with_the_best_game_s_grade_and_code(enter, earlier, mode):
    best = earlier and code_of(earlier)
    page = enter(before_last_turn(8, best) | {MODE: mode})
    play_game(game_in(page))
    expect(banner(page)).to_contain_text("saved in your course")
    stored = leave(page)
    assert (stored[STATUS], stored[SCORE]) == ("completed", str(grade_of(stored[RESPONSE])))
    assert (stored[RESPONSE] == best) == (earlier == 14)

    review = enter(stored | {MODE: "review"})
    assert settle(game_in(review)) == "ending"
    expect(banner(review)).to_contain_text("new attempt")
    assert leave(review) == stored | {MODE: "review"}


def test_a_preview_leaves_no_grade_and_completes_nothing(enter):
    page = enter({MODE: "browse"})
    play_game(game_in(page))
    expect(banner(page)).to_contain_text("only a try")
    assert leave(page) == NEW_ATTEMPT | {MODE: "browse", STATUS: "browsed"}


def test_a_game_that_the_lms_did_not_take_is_not_called_saved(enter):
    page = enter(before_last_turn(8))
    game = game_in(page)
    page.evaluate("isDown = true")
    play_game(game)
    expect(banner(page)).to_contain_text("did not save")


def test_a_service_out_of_reach_is_told_in_the_course_s_language(enter):
    page = enter(lang="it-IT")
    page.route("**/embed?*", lambda route: route.abort())
    page.clock.install()
    page.reload()
    expect(banner(page)).to_contain_text("Sto preparando")
    page.clock.run_for(16_000)
    expect(banner(page)).to_contain_text("il gioco non si apre")
    page.unroute("**/embed?*")
    page.frame("package").get_by_role("button", name="Riprova").click()
    assert game_in(page).locator("html").get_attribute("lang") == "it"


def test_the_teacher_s_page_says_why_a_laptop_gives_no_package(visit):
    page = visit("/teacher#play")
    page.locator("#scorm").click()
    expect(page.locator("#scorm-trouble")).to_contain_text("Someone must host the service")

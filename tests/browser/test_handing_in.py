"""Three children share a tablet, the bell stops one, and all reach the teacher's gradebook."""

import csv
import io
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from patchwork_doodle.assignments.attempts import submission_of
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.grading.classes import grade_submission
from tests.attempts import as_json, encode_handin, random_attempt, so_far
from tests.browser.pupil import (
    code_in,
    give_name,
    go_on_as,
    hand_in,
    play_game,
    press,
    qr_text,
    resumed,
    settle,
)
from tests.browser.teacher import (
    BASE,
    at_rest,
    columns,
    desk,
    give_file,
    linked,
    list_class,
    paste_codes,
)

CLASS = "Ada Ant\nBruno Bee\nCarla Cat\nDario Dog"
FORM = "https://docs.google.com/forms/d/e/made-up/viewform?usp=pp_url&entry.1=NOME&entry.2=CODICE"
# A camera that sees whatever `hold` draws: a little askew, soft, and dim.
CAMERA = """
const scene = Object.assign(document.createElement("canvas"), {width: 960, height: 540});
window.hold = (path) => {
  const pen = scene.getContext("2d");
  pen.reset();
  pen.fillStyle = "#b8c0c8";
  pen.fillRect(0, 0, 960, 540);
  pen.setTransform(6, 0.8, -0.9, 5.6, 350, 110);
  pen.filter = "blur(1px)";
  pen.fillStyle = "#384048";
  pen.fill(new Path2D(path));
};
if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => {
  hold("");
  return (window.stream = scene.captureStream());
};"""


def reopened(page, address=None):
    """The tab is closed, and its address opened in a new one."""
    tab, address = page.context.new_page(), address or page.url
    page.close()
    tab.goto(address)
    return tab


def lesson_of_three(visit, way):
    teacher = desk(visit, BASE, "play", script=CAMERA)
    list_class(teacher, "3 B", CLASS)
    teacher.click("#to-play")
    if way == "form":
        teacher.click("#by-form summary")
        teacher.fill("#form-link", FORM.replace("docs.google.com", "school.example"))
        expect(teacher.locator("#form-status")).to_contain_text("nor will any other site")
        teacher.fill("#form-link", FORM)
        expect(teacher.locator("#form-status")).to_contain_text("now open this form")
    link = teacher.input_value("#link")
    teacher.click("#to-mark")
    return teacher, link


def fast_forward(tablet, name, attempt):
    """Put most of a game where the child's own moves would be. One child plays every turn."""
    script = """([name, game]) => {
      const games = JSON.parse(localStorage["patchwork-doodle/games"]);
      Object.assign(Object.values(games).find((kept) => kept.name === name), {game, seen: 2});
      localStorage["patchwork-doodle/games"] = JSON.stringify(games);
    }"""
    tablet.evaluate(script, [name, as_json(attempt)])


@pytest.mark.parametrize("way", ["camera", "link", "pasted links", "form"])
def test_three_children_on_one_tablet_reach_the_gradebook(visit, service, way):
    teacher, play_link = lesson_of_three(visit, way)
    tablet = visit(play_link, "tablet")
    # The form is made up, and answered from this process.
    tablet.context.route("https://docs.google.com/**", lambda route: route.fulfill(body="A form"))
    links, responses = {}, [["Timestamp", "Nome", "Codice"]]

    def collect(name, listed):
        if way == "form":
            with tablet.context.expect_page() as opened:
                links[listed] = hand_in(tablet)
            opened.value.wait_for_url("https://docs.google.com/**")
            answers = parse_qs(urlsplit(opened.value.url).query)
            assert (answers["entry.1"], answers["usp"]) == ([name], ["pp_url"])
            responses.append(["2026/03/09 10:00:00", name, *answers["entry.2"]])
            opened.value.close()
        else:
            links[listed] = hand_in(tablet)
        if way == "camera":
            teacher.evaluate("d => hold(d)", tablet.locator("#hand-in-qr path").get_attribute("d"))
            expect(teacher.locator("#collecting-status")).to_have_text(f"{listed} has handed in.")
        if way == "link":
            tab = teacher.context.new_page()
            tab.goto(links[listed])
            expect(tab.locator("#collecting-status")).to_have_text(f"{listed} has handed in.")
            assert "name=" not in tab.url
            tab.close()

    if way == "camera":
        teacher.click("#start-camera")
        teacher.wait_for_function("() => window.stream")
    is_short = way in ("camera", "link")  # with a file, the teacher is asked about a short name
    ada, bruno, carla = ["ada", "B.B.", "Carla C"] if is_short else CLASS.splitlines()[:3]

    # Ada's tab is closed before her last turn, and she finishes after the others.
    give_name(tablet, ada)
    fast_forward(tablet, ada, so_far(random_attempt(BASE, seed=1), 17))
    tablet = reopened(tablet)
    go_on_as(tablet, ada)
    collect(ada, "Ada Ant")
    press(tablet, "#handed-in")

    give_name(tablet, bruno)
    fast_forward(tablet, bruno, so_far(random_attempt(BASE, seed=2), 17))
    tablet.reload()
    play_game(tablet)
    tablet = reopened(tablet)
    go_on_as(tablet, bruno)
    collect(bruno, "Bruno Bee")
    press(tablet, "#handed-in")

    give_name(tablet, carla)
    play_game(tablet, turns=2)
    collect(carla, "Carla Cat")
    tablet = reopened(tablet)
    at_the_bell = links["Ada Ant"]
    go_on_as(tablet, ada)
    play_game(tablet)
    collect(ada, "Ada Ant")

    if way == "camera":
        expect(teacher.locator("#ticks .filed span")).to_have_text(CLASS.splitlines()[:3])
        teacher.click("#close-collecting")
        teacher.wait_for_function("() => !stream.active")
    if way == "pasted links":
        paste_codes(teacher, "\n".join([*links.values(), at_the_bell]))
    if way == "form":
        sheet = io.StringIO()
        csv.writer(sheet).writerows(responses)
        give_file(teacher, sheet.getvalue(), "responses.csv")
    expect(teacher.locator("#unfinished-list b")).to_have_text(["Carla Cat"])
    teacher = reopened(teacher)
    teacher.locator("#unfinished-list input").check()
    at_rest(teacher)
    assert sorted(columns(teacher, "Name", "Grade"))[:3] == [
        (name, str(grade_of(link))) for name, link in links.items()
    ]
    assert not re.search("Ada|Bruno|Carla|PD[12]-", service.log)


def grade_of(link):
    handin = decode_handin(code_in(link))
    submission = replace(submission_of(*handin, "Pupil"), last_turn=len(handin.attempt.turns))
    return grade_submission(handin.assignment.exercise(0), submission).grade


def link_of(name, assignment=BASE, seed=0):
    code = encode_handin(assignment, 0, random_attempt(assignment, seed=seed))
    return f"/teacher#{urlencode({'name': name, 'code': code})}"


def opening(teacher, link):
    tab = teacher.context.new_page()
    tab.goto(link)
    return tab


def test_a_link_is_filed_once_in_its_own_lesson_and_a_doubtful_name_is_asked_about(visit):
    teacher = desk(visit, BASE, "play")
    list_class(teacher, "3 B", f"{CLASS}\nAda Zebra\nMartana Mole")
    teacher.click("#new-lesson")
    tabs = [opening(teacher, link_of("Dario")) for _ in range(2)]
    for tab in tabs:
        expect(tab.locator("#ticks .filed span")).to_have_text(["Dario Dog"])
        expect(tab.locator("#collected li")).to_have_count(1)
        assert linked(tab) == BASE
        tab.close()
    for seed, name in enumerate(["Marta", "DD", "Ada"], start=1):
        tab = opening(teacher, link_of(name, seed=seed))
        expect(tab.locator("#collecting-status")).to_contain_text("Choose below whose it is")
    tab.get_by_label("Who is Ada?").first.select_option(label="Ada Zebra")
    expect(tab.locator("#ticks .filed span")).to_have_text(["Dario Dog", "Ada Zebra"])


def test_a_phone_with_no_desk_collects_and_a_lost_connection_loses_nothing(
    visit, check_accessibility
):
    phone = visit("/healthz", "phone", permissions=["clipboard-read", "clipboard-write"])
    phone.route("**/pages/game-of-code", lambda route: route.abort(), times=1)
    phone.goto(link_of("Nicolò D'Anna & <b>"))
    phone.click("#retry-hand-in")
    expect(phone.locator("#collected b")).to_have_text(["Nicolò D'Anna & <b>"])
    expect(phone.locator("#lessons option")).to_have_count(1)
    check_accessibility(phone)
    phone.click("#copy-hand-ins")
    expect(phone.locator("#collecting-status")).to_contain_text("Copied")
    laptop = desk(visit, BASE, "mark")
    paste_codes(laptop, phone.evaluate("navigator.clipboard.readText()"))
    assert columns(laptop, "Name") == [("Nicolò D'Anna & <b>",)]

    phone = reopened(phone, link_of("Ada")[:-1])
    expect(phone.locator("#collecting-status")).to_contain_text("wrong or missing")


def test_a_child_hands_in_with_no_network_and_her_name_is_never_sent(visit):
    page = resumed(visit, BASE, so_far(random_attempt(BASE), 3))
    sent = []
    page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    play_game(page, turns=1)
    settle(page)
    page.context.set_offline(True)
    link = hand_in(page)
    assert (qr_text(page), len(decode_handin(code_in(link)).attempt.turns)) == (link, 4)
    assert [("Ada" in each) for each in sent] == [False]

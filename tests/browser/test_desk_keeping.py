"""Nothing that the teacher did changes or goes unasked, even if the browser forgets it."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle.grading.rubric import Rubric, Weights
from tests.browser.teacher import (
    BASE,
    KEPT,
    at_rest,
    code_for,
    columns,
    desk,
    download,
    linked,
    list_class,
    paste_codes,
    trace,
)

# Keeps hold of each connection, so that a test can drop it with no event, as Safari does.
WATCH_CONNECTIONS = """{
    window.connections = [];
    const open = IDBFactory.prototype.open;
    IDBFactory.prototype.open = function (...given) {
        if (window.isDown) throw new DOMException("", "UnknownError");
        const opening = open.apply(this, given);
        opening.addEventListener("success", () => connections.push(opening.result));
        return opening;
    };
}"""
DROP_CONNECTIONS = "connections.forEach(each => each.close())"


def test_every_download_leaves_a_file_from_which_the_lesson_opens_again(visit):
    page = desk(visit, BASE, "rules")
    list_class(page, "2A", "Ada </script>\nBo, bo@school.example")
    page.click("#to-mark")
    paste_codes(page, f"Bo {code_for(BASE, 1)}")
    page.locator("#grades button").last.click()
    page.fill("#override-grade", "42")
    page.fill("#override-comment", "Più </script> attenzione")
    page.click("#override .primary")
    downloads = []
    page.on("download", lambda each: downloads.append(each))
    expected = columns(page, "Email", "Grade", "Feedback")
    expect(page.locator("#download-status")).to_contain_text("saved to a file too")
    files = [download(page, f"#download-{format}") for format in ("html", "xlsx")]
    (beside,) = (each for each in downloads if each.suggested_filename.endswith(".json"))

    for file in [beside, *files]:
        other = visit("/teacher#mark")
        other.set_input_files("#file", file.path())
        expect(other.locator("#classes a")).to_have_text(["2A"])
        other.click("#to-mark")
        assert columns(other, "Email", "Grade", "Feedback") == expected


def test_weights_changed_on_one_computer_and_a_title_on_another_both_stay(visit):
    school = desk(visit, BASE, "class")
    home = visit("/teacher#class")
    home.set_input_files("#class-file", download(school, "#save-class").path())
    expect(home.locator("#saving-status.good")).to_be_visible()
    for page in (home, school):
        page.click("#to-rules")
    home.click("#more > summary")
    home.locator("[data-weight]").first.fill("7")
    home.click("#to-class")
    school.fill("#lesson-title", "Later")
    school.click("#to-class")
    school.set_input_files("#class-file", download(home, "#save-class").path())
    expect(school.locator("#saving-status.good")).to_be_visible()
    expect(school.locator("#lessons")).to_contain_text("Later")
    assert linked(school).rubric.weights.rules == 7


def test_a_bookmark_with_other_weights_outlasts_the_opening_of_an_older_saved_class(visit):
    saved = download(desk(visit, BASE, "class"), "#save-class").path()
    reweighed = replace(BASE, rubric=Rubric(Weights(7, 1, 1)))
    page = desk(visit, reweighed, "class")
    page.set_input_files("#class-file", saved)
    expect(page.locator("#saving-status.good")).to_be_visible()
    page.locator("#classes a:not([aria-current])").click()
    assert linked(page) == reweighed


def test_her_word_from_two_tabs_outlasts_a_corrected_code_and_a_changing_class_list(visit):
    page = desk(visit, BASE, "mark", script="BroadcastChannel.prototype.postMessage = () => {}")
    paste_codes(page, f"Ada {code_for(BASE, 1)}")
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        tab.click("#grades button")
    for tab, field, value in [(page, "grade", "42"), (other, "comment", "Brava")]:
        tab.fill(f"#override-{field}", value)
        tab.click("#override .primary")
    other.close()
    page.reload()

    def marks():
        rows = columns(page, "Name", "Grade", "Feedback")
        return [(name, grade, "Brava" in feedback) for name, grade, feedback in rows]

    page.click("[data-action='paste.correct']")
    page.fill("#files textarea", f"Ada {code_for(BASE, 2)}")
    page.click("#files .primary")
    expect(page.locator("#files textarea")).to_have_count(0)
    list_class(page, "2A", "Ada")
    page.click("#to-mark")
    page.click("#grades button")
    page.fill("#override-grade", "43")
    page.click("#override .primary")
    assert marks() == [("Ada", "43", True)]

    # Her work keeps its grade when she leaves the list, and a new namesake does not get it.
    page.click("#to-class")
    page.get_by_label("Take pupil 1 off the list").click()
    page.click(".question [value=yes]")
    expect(page.locator("#register")).to_be_hidden()
    list_class(page, "2A", "Ada, new@school.example")
    page.click("#to-mark")
    assert marks() == [("Ada", "43", True)]
    expect(page.locator("#stranger-list select")).to_have_value("")


@pytest.mark.parametrize("name", ["class-2.patchwork.json", "report-2.html", "gradebook-2.xlsx"])
def test_a_lesson_saved_in_version_2_opens_whole(visit, name):
    page = visit("/teacher#class")
    page.set_input_files("#class-file", KEPT / name)
    expect(page.locator("#classes a")).to_have_text(["2A"])
    page.click("#to-mark")
    expect(page.locator("#grades button")).to_have_text(
        [
            re.compile(r"Finch Fay \d+$"),
            "Gecko Gil 90* with your comment",
            re.compile(r"Heron Hal \d+$"),
            "Impala Ivy excused*",
        ]
    )


def test_an_edit_of_codes_that_is_left_half_way_changes_nothing(visit):
    page = desk(visit, BASE, "mark")
    paste_codes(page, f"Ada {code_for(BASE, 1)}")
    page.click("[data-action='paste.correct']")
    page.fill("#files textarea", "half")
    paste_codes(page, f"Bo {code_for(BASE, 2)}")
    assert columns(page, "Name") == [("Ada",), ("Bo",)]
    page.fill("#files textarea", f"Cy {code_for(BASE, 1)}")
    page.click("#files .primary")
    expect(page.locator("#files li")).to_have_count(2)
    assert columns(page, "Name") == [("Cy",), ("Bo",)]


def test_a_sum_that_is_no_number_is_asked_about_until_it_is_mended(visit):
    page = desk(visit, BASE, "mark")
    page.click("#copy-sheet")
    trace(page, [(0, 0), (0, 2), (1, 2)])
    page.locator("[name=claim]").last.press_sequentially("8-")
    page.reload()
    page.click("#pupils .doubted")
    expect(page.locator("#review-doubts")).to_contain_text("“8-” is not a whole number")
    total = page.locator("#review [name=claim]").last
    total.fill("8,5")
    page.click("#review-accept")
    expect(page.locator("#review-doubts")).to_contain_text("“8,5” is not a whole number")
    total.fill("−8")
    page.click("#review-accept")
    at_rest(page)
    page.click("#pupils .copied")
    expect(page.locator("#copying [name=claim]").last).to_have_value("-8")


@pytest.mark.parametrize("stays_down", [False, True])
def test_work_outlasts_a_lost_connection_to_the_database(visit, stays_down):
    page = visit("/teacher#class", script=WATCH_CONNECTIONS)
    page.evaluate(f"window.isDown = {json.dumps(stays_down)}; {DROP_CONNECTIONS}")
    page.fill("#class-name", "2A")
    page.fill("#names", "Not added yet")
    expect(page.locator("#found")).to_be_visible()
    expect(page.locator("#not-kept")).to_be_visible(visible=stays_down)
    page.reload()
    expect(page.locator("#classes a")).to_have_text(["2A"])
    expect(page.locator("#names")).to_have_value("Not added yet")


def test_the_turn_that_the_projector_reached_is_offered_as_the_last(visit):
    page = desk(visit, BASE, "play")
    page.click("#project")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.reload()
    page.click("#to-mark")
    page.get_by_role("button", name="They stopped after turn 4").click()
    expect(page.locator("#last-turn")).to_have_value("4")
    expect(page.locator("#stopped")).to_be_hidden()

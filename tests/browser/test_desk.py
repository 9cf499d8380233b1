"""Classes and lessons: kept apart, kept for good, and carried to another computer."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.links import decode_assignment, encode_assignment
from tests.attempts import random_attempt
from tests.browser import chromium
from tests.browser.conftest import PATIENCE_MS
from tests.browser.teacher import (
    BASE,
    KEPT,
    at_rest,
    code_for,
    columns,
    desk,
    download,
    give_file,
    linked,
    list_class,
    paste_codes,
    report,
    sheet_for,
    trace,
)

SAVED_CLASS = KEPT / "class-1.patchwork.json"
# What the first release gave the sheets of its desk.
RELEASED_TOTALS = [("Pupil One", "-3"), ("Pupil 2", "-1"), ("Pupil One", "-18")]
MATCHED = {"pupil", "changed"}  # what storing a sheet's match changes
KEEP_RECORDS = """records => new Promise(resolve => {
    const opening = indexedDB.open("patchwork-doodle-desk", 1);
    opening.onupgradeneeded = () => {
        const table = opening.result.createObjectStore("records", {keyPath: "id"});
        records.forEach(record => table.put(record));
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
FILE_WORK = """async work => {
    const main = document.querySelector("script[src*='desk/main']").src;
    const {fileWork} = await import(new URL("filing.js", main));
    const {lesson, pupil, isNew} = await fileWork(work);
    return [lesson.choice.seed, pupil?.name ?? null, isNew];
}"""
# Writes wait behind this transaction, as they would for a slow disk, until `isBusy` is unset.
KEEP_BUSY = """() => new Promise(resolve => {
    window.isBusy = true;
    indexedDB.open("patchwork-doodle-desk").onsuccess = ({target}) => {
        const table = target.result.transaction("records", "readwrite").objectStore("records");
        const go = () => {
            if (isBusy) table.count().onsuccess = go;
        };
        resolve(go());
    };
})"""


def switch_to(page, name):
    page.locator("#classes").get_by_role("link", name=name).click()


def term_table(page):
    page.click("#to-term")
    expect(page.locator("#term")).to_be_visible()
    return [
        [" ".join(text.split()) for text in row.locator("th, td").all_inner_texts()]
        for row in page.locator("#term tbody tr").all()
    ]


def test_two_classes_outlive_a_restart_and_are_marked_rightly_in_two_tabs(
    browser, service, tmp_path
):
    faults = []

    def start_browser():
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium.PATH, args=chromium.ARGUMENTS, base_url=service.url
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        return context

    games = {}
    with start_browser() as context:
        page = context.pages[0]
        page.goto("/teacher")
        for name, rule in [("2A", "Best rectangle"), ("2B", "Die and pawn")]:
            if games:
                page.dblclick("#new-class")
            list_class(page, name, f"Pupil {name}, {name}@school.example")
            page.get_by_label(rule).check()
            page.click("#to-play")
            page.click("#copy-link")
            games[name] = linked(page)
        # Once another page can read the last change, it is on the disk.
        witness = context.new_page()
        witness.goto("/teacher#mark")
        expect(witness.locator("[name=source][value=page]")).to_be_checked()
    assert (games["2A"].rules, games["2B"].rules) == (
        Rules(scoring="rectangle"),
        Rules(mode="table"),
    )

    with start_browser() as context:
        tabs = {"2B": context.pages[0], "2A": context.new_page()}
        for name, tab in tabs.items():
            tab.goto("/teacher#mark")
            expect(tab.locator("#classes a")).to_have_text(["2A", "2B"])
            switch_to(tab, name)
        for name, tab in tabs.items():
            work = [{"id": f"pupil {name}", "sheet": sheet_for(games[name], 1)}]
            give_file(tab, {"submissions": work})
            expect(report(tab)).to_contain_text(f"Pupil {name}")
        # Each tab now marks the other's class, and so in the other order.
        for name, tab in zip(reversed(tabs), tabs.values(), strict=True):
            switch_to(tab, name)
            total = finish(games[name], 0, random_attempt(games[name], 0, 1)).positions[-1].total
            assert columns(tab, "Email", "Verdict", "Total") == [
                (f"{name}@school.example", "legal", str(total))
            ]
    assert faults == []


def test_two_tabs_on_one_lesson_keep_each_others_work_even_when_one_is_not_told(visit):
    page = desk(visit, BASE, "mark", script="BroadcastChannel.prototype.postMessage = () => {}")
    other = page.context.new_page()
    other.goto(page.url)
    assert linked(other) == BASE
    for tab, name in [(page, "Ada"), (other, "Bo")]:
        tab.click("#copy-sheet")
        tab.fill("#pupil", name)
        trace(tab, [(0, 0), (0, 2), (1, 2)])
        tab.click("#copy-close")
        at_rest(tab)
    page.select_option("#last-turn", "1")
    other.get_by_label("Grades on the children's cards").check()
    expect(other.locator("#last-turn")).to_have_value("1")
    page.reload()
    expect(page.get_by_label("Grades on the children's cards")).to_be_checked()
    assert columns(page, "Name", "Rules") == [("Ada", "100"), ("Bo", "100")]


@pytest.mark.parametrize("has_another_tab", [False, True])
def test_work_outlasts_a_page_that_is_left_before_the_disk_has_it(visit, has_another_tab):
    page = desk(visit, BASE, "rules")
    page.click("#new-lesson")
    page.reload()
    expect(page.locator("#lessons option")).to_have_count(2)
    other = page.context.new_page()
    other.goto(page.url if has_another_tab else "/healthz")
    if has_another_tab:
        expect(other.locator("#lessons option")).to_have_count(2)
    other.evaluate(KEEP_BUSY)

    page.click("#remove-lesson")
    page.click(".question [value=yes]")
    expect(page.locator("#lessons option")).to_have_count(1)
    page.fill("#lesson-title", "Squares")
    list_class(page, "2A", "Pupil One")
    if has_another_tab:  # a later change to another field of the same lesson
        other.select_option("#lessons", index=1)
        other.fill("#lesson-date", "2026-03-09")
    page.goto("/healthz")
    other.evaluate("isBusy = false")

    if not has_another_tab:
        other.goto("/teacher")
    name = "9 Mar 2026 · Squares" if has_another_tab else re.compile("Squares$")
    expect(other.locator("#lessons option")).to_have_text([name])
    expect(other.locator("#classes a")).to_have_text(["2A"])
    expect(other.locator("#pupil-count")).to_have_text("1")
    other.wait_for_function("() => !JSON.stringify(localStorage).includes('Pupil')")


def test_a_bookmark_opens_its_own_lesson_and_a_new_lesson_has_new_cards(visit):
    old = replace(BASE, rules=Rules(scoring="rectangle"))
    page = desk(visit, old, "mark")
    paste_codes(page, f"Ada {code_for(old, 1)}")
    expect(report(page)).to_contain_text("Ada")
    page.dblclick("#new-lesson")
    expect(page.locator("#lessons option")).to_have_count(2)
    new = linked(page)
    assert new.seed != old.seed
    assert new == replace(old, seed=new.seed)

    page.goto(f"/teacher?a={encode_assignment(replace(old, seed='other'))}#mark")
    expect(page.locator("#lessons option")).to_have_count(3)
    expect(page.locator("#files li")).to_have_count(0)
    page.goto(f"/teacher?a={encode_assignment(old)}#mark")
    assert columns(page, "Name") == [("Ada",)]
    page.click("#to-rules")
    page.click("#remove-lesson")
    page.click(".question [value=yes]")
    expect(page.locator("#lessons option")).to_have_count(2)


def test_the_first_releases_desk_opens_as_a_lesson(visit):
    page = visit("/healthz")
    kept = (KEPT / "unversioned.json").read_text()
    page.evaluate("kept => localStorage.setItem('patchwork-doodle/teacher', kept)", kept)
    page.goto("/teacher#mark")
    assert linked(page) == decode_assignment(json.loads(kept)["given"])
    assert columns(page, "Name", "Total") == RELEASED_TOTALS
    expect(report(page)).to_contain_text("Handed in more than once")

    page.reload()
    expect(page.locator("#pupils li")).to_have_count(3)
    page.click("#to-class")
    page.click("#forget")
    page.click(".question [value=yes]")
    other = page.context.new_page()
    other.goto("/teacher#mark")
    expect(other.locator("#copy-sheet")).to_be_visible()
    expect(other.locator("#pupils li")).to_have_count(0)
    assert "Pupil" not in json.dumps(page.context.storage_state(indexed_db=True))


def check_kept_class(page):
    """Its first lesson is the first release's desk. The second has a code and a short game."""
    one, two, three = term_table(page)
    assert one[:2] == ["Pupil One", "82 87 · 100 · 0"]
    assert two == ["Pupil Two", "52 93 · 0 · 0", "absent", "52 93 · 0 · 0"]  # it has no sums
    assert three[:2] == ["Pupil Three", ""]
    assert [one[2], three[2]] == ["96 100 · 100 · 65", "94 100 · 100 · 45"]


def test_a_desk_of_version_1_opens_whole(visit):
    page = visit("/healthz")
    page.evaluate(KEEP_RECORDS, json.loads((KEPT / "records-1.json").read_text()))
    page.goto("/teacher")
    check_kept_class(page)
    page.emulate_media(media="print")
    expect(page.locator(".switcher")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


@pytest.mark.parametrize("kept", ["database", "file"])
def test_old_work_stays_with_its_pupil_when_names_are_changed_at_the_first_visit(visit, kept):
    page = visit("/healthz" if kept == "database" else "/teacher#class")
    if kept == "database":
        page.evaluate(KEEP_RECORDS, json.loads((KEPT / "records-1.json").read_text()))
        page.goto("/teacher#class")
    else:
        page.set_input_files("#class-file", SAVED_CLASS)
    page.get_by_label("Name 1").fill("Renamed")
    page.get_by_label("Name 3").fill("Pupil One")
    page.reload()
    one, _, three = term_table(page)
    assert one[:3] == ["Renamed", "82 87 · 100 · 0", "96 100 · 100 · 65"]
    assert three[:3] == ["Pupil One", "", "94 100 · 100 · 45"]


def test_a_code_is_filed_once_for_its_pupil_in_the_lesson_of_its_game(visit):
    page = desk(visit, BASE, "rules")
    list_class(page, "2A", "Ada Made-Up\nBo Invented")
    expect(page.locator("#pupil-count")).to_have_text("2")
    page.click("#new-class")

    def file_work(name, code):
        return page.evaluate(FILE_WORK, {"name": name, "code": code})

    assert file_work("made-up ada", code_for(BASE, 1)) == [BASE.seed, "Ada Made-Up", True]
    assert file_work("made-up ada", code_for(BASE, 1)) == [BASE.seed, "Ada Made-Up", False]
    assert file_work("B.", code_for(BASE, 2)) == [BASE.seed, None, True]
    assert file_work("Cy", code_for(replace(BASE, seed="other"), 1)) == ["other", None, True]
    switch_to(page, "2A")
    page.get_by_label("Name 1").fill("Ada Renamed")
    page.click("#to-mark")
    page.locator("#stranger-list select").select_option(label="Bo Invented")
    assert columns(page, "Name", "Verdict") == [("Ada Renamed", "legal"), ("Bo Invented", "legal")]


def test_her_word_on_each_member_of_a_team_outlasts_a_closed_tab(visit, check_accessibility):
    team = replace(BASE, rules=Rules(mode="team"))
    page = desk(visit, team, "rules")
    list_class(page, "2A", "Ada\nBo\nCy\nDi")
    page.click("#to-mark")
    paste_codes(page, f"Owls {code_for(team, 1)}")
    for number, name in enumerate(["Ada", "Bo", "Cy"], 1):
        page.get_by_label(f"Owls: pupil {number}").select_option(label=name)
    grades = page.locator("#grades button")
    grades.filter(has_text="Bo").click()
    page.locator("#override-grade").press_sequentially("150")
    page.keyboard.press("Enter")
    expect(page.locator("#override-grade:invalid")).to_be_visible()
    page.fill("#override-grade", "15")
    check_accessibility(page)
    page.fill("#override-comment", "Well explained!")
    page.reload()
    grades.filter(has_text="Cy").click()
    page.get_by_label("Excuse this work").check()
    page.click("#override .primary")

    (_, computed), *others = columns(page, "Name", "Grade")
    assert others == [("Bo", "15"), ("Cy", "")]
    expect(report(page)).to_contain_text("Well explained!")
    table = [row[1].partition(" ")[0] for row in term_table(page)]
    assert table == [computed, "15*", "excused*", ""]


def test_a_saved_class_opens_on_another_computer_and_undoes_no_later_work(visit):
    saved = json.loads(SAVED_CLASS.read_text())
    bookmark = next(each["given"] for each in saved["records"] if each.get("given"))
    page = visit(f"/teacher?a={bookmark}#class")  # its stand-in class gives way to the real one
    for content, trouble in [
        ("Name,Code", "not a saved class"),
        (SAVED_CLASS.read_text()[:500], "damaged"),
        (saved | {"records": saved["records"][1:]}, "damaged"),
        (saved | {"records": [each | {"sheet": []} for each in saved["records"]]}, "damaged"),
        (saved | {"version": 3}, "newer version"),
    ]:
        expect(page.locator("#class-file")).to_have_value("")
        give_file(page, content, selector="#class-file")
        expect(page.locator("#saving-status.trouble")).to_contain_text(trouble)
    page.set_input_files("#class-file", SAVED_CLASS)
    expect(page.locator("#classes a")).to_have_text(["2A"])
    again = json.loads(download(page, "#save-class").path().read_text())
    kept = {each["id"]: each for each in again["records"]}
    for record in saved["records"]:
        if record["kind"] != "alias":
            assert kept[record["id"]].keys() >= record.keys()
            assert all(kept[record["id"]][name] == record[name] for name in record.keys() - MATCHED)

    page.fill("#class-name", "3A")
    page.set_input_files("#class-file", SAVED_CLASS)
    expect(page.locator("#class-file")).to_have_value("")
    expect(page.locator("#classes a")).to_have_text(["3A"])
    check_kept_class(page)


def test_a_class_list_is_read_as_it_is_pasted_in_a_browser_that_keeps_nothing(visit):
    blocked = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
    page = visit("/teacher#class", script=blocked)
    expect(page.locator("#not-kept")).to_be_visible()
    page.fill(
        "#names", "Classe 2A\nN.\tCognome\tNome\tVoto\n1\tScuola\tAda\t8\n2\tD'Ove\tNiccolò\t9"
    )
    ticks = page.locator("#found-names input")
    expect(ticks).to_have_count(4)
    assert [tick.is_checked() for tick in ticks.all()] == [False, False, True, True]
    expect(page.locator("#register")).to_be_hidden()
    page.dblclick("#add-names")
    page.fill("#names", "d'ove niccolò n@school.example\nScuola Bo\nNot Mine")
    page.get_by_role("checkbox", name="Scuola Bo").check()
    page.get_by_role("checkbox", name="Not Mine").uncheck()
    page.click("#add-names")
    fields = "rows => rows.map(row => [...row.querySelectorAll('input')].map(box => box.value))"
    assert page.locator("#register li").evaluate_all(fields) == [
        ["Scuola Ada", "", ""],
        ["D'Ove Niccolò", "n@school.example", ""],
        ["Scuola Bo", "", ""],
    ]
    assert "Niccolò" in download(page, "#save-unkept").path().read_text(encoding="utf-8")

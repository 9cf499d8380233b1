"""One lesson, from the choice of rules to the gradebook."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.reports.qr import modules_path, qr_modules
from tests.attempts import random_attempt
from tests.browser.teacher import (
    BASE,
    at_rest,
    code_for,
    columns,
    desk,
    download,
    give_file,
    gradebook,
    linked,
    list_class,
    paste_codes,
    report,
    sheet_for,
)
from tests.class_files.builders import SAMPLE_CLASS

TABLE = replace(BASE, rules=Rules(mode="table"))


def test_every_choice_reaches_the_link_and_is_still_there_on_another_day(visit):
    page = visit("/teacher")
    page.click("#more summary")
    for name in ("Die and pawn", "Best rectangle", "Cut Cut", "Neighbour", "Eight cards", "A cut"):
        page.get_by_label(re.compile(f"^\\s*{name}")).check()
    page.get_by_label("Start patch").check()
    page.get_by_label("Good play").fill("5")
    page.get_by_label("Use my own words").check()
    page.get_by_label("Word 1").fill("Splendid")
    page.click("#rules-step .primary")
    for name in ("Different cards", "Pupils work out", "Allow hints"):
        page.get_by_label(name).check()
    chosen = linked(page)
    assert chosen == Assignment(
        seed=chosen.seed,
        rules=Rules(mode="table", scoring="rectangle", actions=("cut", "neighbour"), cut="partial"),
        circle_size=8,
        rubric=chosen.rubric,
        **dict.fromkeys(["own_deals", "own_sums", "hints", "start_patches"], True),
    )
    assert chosen.rubric.weights == Weights(50, 30, 5)
    assert chosen.rubric.bands[:2] == (Band("Splendid", 95), Band("Very good", 85))
    page.goto("/teacher#play")
    assert linked(page) == chosen


def test_a_change_after_the_link_was_given_out_is_pointed_out_and_can_be_undone(visit):
    page = desk(visit, BASE, "play")
    page.click("#copy-link")
    page.get_by_label("Allow hints").check()
    assert linked(page).hints
    page.get_by_role("button", name="Go back to the game as given").click()
    expect(page.locator("#link")).to_have_value(re.compile(encode_assignment(BASE)))
    expect(page.locator("#changed")).to_be_hidden()


def test_the_link_and_its_qr_code_hold_the_address_that_the_service_gives(visit):
    page = desk(visit, BASE, "play")
    expect(page.locator("#only-here")).to_be_visible()

    def as_on_a_school_network(route):
        answer = route.fetch()
        told = 'id="pupils-origin">"http://laptop.example:8981"'
        route.fulfill(response=answer, body=answer.text().replace('id="pupils-origin">null', told))

    page.route("**/teacher?*", as_on_a_school_network)
    page.reload()
    link = f"http://laptop.example:8981/play?a={encode_assignment(BASE)}"
    expect(page.locator("#link")).to_have_value(link)
    expect(page.locator("#only-here")).to_be_hidden()
    page.click("#show-qr")
    expect(page.locator("#qr-code path")).to_have_attribute("d", modules_path(qr_modules(link)))
    expect(page.locator("#qr-code svg")).to_be_in_viewport(ratio=1)


def test_a_grade_that_counts_nothing_is_refused_at_its_field(visit):
    page = desk(visit, BASE, "rules")
    page.click("#more summary")
    for field in page.locator("[data-weight]").all():
        field.fill("0")
    page.click("#more summary")
    page.click("#rules-step .primary")
    expect(page.get_by_label("Following the rules")).to_be_focused()
    expect(page.locator("#play-step")).to_be_hidden()


def test_the_projector_shows_the_links_cards_one_at_a_time_and_stops_to_count(visit):
    page = desk(visit, BASE, "play")
    page.click("#project")
    for turn, card in enumerate(BASE.deal(0).cards, start=1):
        expect(page.locator(".large-card")).to_have_text([card.name])
        page.keyboard.press("ArrowRight")
        if turn % 6 == 0:
            expect(page.locator("#slide-title")).to_have_text(f"End of round {turn // 6}")
            page.keyboard.press("PageDown")


@pytest.mark.parametrize(("mode", "shown"), [("team", ".hand"), ("table", ".circle")])
def test_the_projector_shows_all_six_cards_of_the_other_modes(visit, mode, shown):
    page = desk(visit, replace(BASE, rules=Rules(mode=mode)), "play")
    page.click("#project")
    expect(page.locator(f"#slide {shown} .small-card")).to_have_count(6)
    expect(page.locator(f"#slide {shown}")).to_be_in_viewport(ratio=1)


def test_circles_and_rolls_are_picked_for_the_table_and_slips_are_corrected(visit):
    page = desk(visit, TABLE, "mark")
    page.get_by_label("I drew them from a deck").check()
    give_file(page, {"submissions": [{"id": "Pupil", "sheet": sheet_for(TABLE, 0)}]})
    expect(page.locator("#marking")).to_contain_text("still to be picked")
    circle = TABLE.deal(0).circles[0]
    cards = [card.name for card in circle.cards]
    page.dblclick("#picker-options [value=P23]")
    for value in [*cards[1:], *circle.rolls[:3]]:
        page.click(f"#picker-options [value='{value}']")
    page.locator("#picked button").first.click()
    page.click(f"#picker-options [value={cards[0]}]")
    with page.expect_request("**/pages/lesson") as asked:
        page.click("#stop-here")
    sent = asked.value.post_data_json["lesson"]
    assert (sent["cards"], sent["rolls"], sent["last_turn"]) == (cards, [*circle.rolls[:3]], 3)


def test_a_wrong_card_that_the_class_points_to_is_corrected_in_one_step(visit):
    played = [card.name for card in BASE.deal(0).cards]
    unused = next(name for number in range(24, 0, -1) if (name := f"P{number}") not in played)
    work = [{"id": f"Pupil {seed}", "sheet": sheet_for(BASE, seed)} for seed in range(6)]
    page = desk(visit, BASE, "mark")
    page.get_by_label("I drew them from a deck").check()
    for name in [played[0], unused, *played[2:]]:
        page.dispatch_event(f"#picker-options [value={name}]", "click")
    give_file(page, {"submissions": work})
    page.click("#to-term")
    expect(page.locator("#term-troubles")).to_contain_text(played[1])
    page.get_by_role("button", name="Open the lesson").click()
    page.locator("[data-code=card_suspect] button").click()
    expect(page.locator("#picked button").nth(1)).to_have_accessible_name(re.compile(played[1]))
    assert set(columns(page, "Verdict")) == {("legal",)}
    expect(page.locator("#notices")).to_be_hidden()


def test_a_dropped_file_of_codes_gives_a_report_and_a_gradebook(visit):
    codes = [code_for(BASE, 1), code_for(BASE, 1), code_for(TABLE, 1)]
    lines = [
        f"2/16/2026 7:37:57,Pupil {name},{code}" for name, code in zip("ABC", codes, strict=True)
    ]
    page = visit("/teacher#mark")
    expect(page.locator("#link")).not_to_have_value("")
    dropped = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "answers.csv"));
            return transfer;
        }""",
        "\n".join(["Timestamp,Name,Your code", *lines]),
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    frame = page.frame_locator("#report")
    expect(report(page)).to_contain_text("another assignment than the rest")
    expect(report(page)).to_contain_text(re.compile("Pupil A.{1,5}Pupil B"))
    page.frames[1].wait_for_load_state()  # only then are its links looked after
    frame.get_by_role("link", name="Pupil B").first.click()
    expect(frame.get_by_role("heading", name="Pupil B")).to_be_in_viewport()
    total = finish(BASE, 0, random_attempt(BASE, 0, 1)).positions[-1].total
    assert [row["Total"] for row in gradebook(page)] == [str(total), str(total), ""]
    for button in ("#download-xlsx", "#workbook"):
        saved = download(page, button)
        assert saved.suggested_filename.endswith(".xlsx")
        assert saved.path().read_bytes().startswith(b"PK")


def test_codes_are_held_to_the_lessons_game_and_outlive_a_change_of_weights(visit):
    page = desk(visit, TABLE, "mark")
    list_class(page, "2A", "Made-Up Ada, ada@school.example\nBo Invented; 007\nCy Sample")
    page.click("#to-mark")
    own, stray = code_for(TABLE, 1), code_for(BASE, 1)
    paste_codes(page, f"ada made-up: {own}\nBobby {own}\nPupil C, {stray.lower()}")
    paste_codes(page, f"Bobby {code_for(TABLE, 2)}\nCy Sample {own[:-1]}")
    expect(report(page)).to_contain_text("than yours")
    expect(report(page)).to_contain_text("2A · ")
    expect(page.locator(".chip.unreadable")).to_contain_text("Cy Sample")
    page.locator("#strangers").get_by_label("Bobby").first.select_option(label="Bo Invented")
    at_rest(page)

    page.click("#reweigh")
    page.get_by_label("Good play").fill("0")
    page.click("#to-mark")
    expect(page.locator("#changed")).to_be_hidden()
    page.click("#for-lms summary")
    page.fill("#column-title", "Quilts")
    page.fill("#column-maximum", "10")
    expect(page.locator("#gradebook-notices [data-code=no_grade]")).to_contain_text("Pupil C")
    grade = int(gradebook(page)[0]["Rules"]) / 10  # the only part that still counts
    rows = gradebook(page, "moodle")
    assert [
        (row["Name"], row["Email address"], row["ID number"], float(row["Quilts"])) for row in rows
    ] == [
        ("Made-Up Ada", "ada@school.example", "", grade),
        ("Bo Invented", "", "007", grade),
        ("Bobby", "", "", int(gradebook(page)[3]["Rules"]) / 10),
    ]


def test_a_file_of_grids_is_marked_by_the_rules_and_the_rubric_on_the_page(visit):
    rubric = Rubric(Weights(100, 0, 0), (Band("Spot on, really", 85), Band("Again", 0)))
    assignment = replace(TABLE, own_deals=True, circle_size=8, rubric=rubric)
    sheets = [sheet_for(each, 0) for each in (replace(assignment, own_deals=False), BASE)]
    page = desk(visit, assignment, "mark")
    give_file(page, {"submissions": [{"id": "Pupil", "sheet": sheet} for sheet in sheets]})
    marked = columns(page, "Verdict", "Band")
    assert marked == [("legal", "Spot on, really"), ("illegal", "Again")]


def test_a_files_own_cards_win_unless_she_says_otherwise_and_the_report_prints_whole(visit):
    page = desk(visit, BASE, "mark")
    # Two pupils are enough, and each is slow to grade against the wrong cards.
    blocks = SAMPLE_CLASS.read_text(encoding="utf-8").split("\nPupil,")
    give_file(page, "\nPupil,".join(blocks[:3]), "class.csv")
    expect(page.locator("#notices")).to_contain_text("the file was followed")
    by_file = columns(page, "Rules")
    assert ("100",) in by_file

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#report")).to_be_hidden()
    expect(page.locator("body > main [id^=pupil-]:visible")).to_have_count(len(by_file))
    page.emulate_media(media="print")
    expect(page.locator("#pupil-1")).to_have_css("break-inside", "avoid")
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")

    page.get_by_label("Use this lesson's cards").check()
    assert ("100",) not in columns(page, "Rules")
    with page.expect_response("**/pages/lesson") as answered:
        page.get_by_label("Grades on the children's cards").check()
    assert answered.value.request.post_data_json["options"]["show_grades"]


def test_a_file_is_kept_once_and_a_corrected_one_replaces_it(visit):
    page = desk(visit, BASE, "mark")
    for name in ("Ada", "Ada", "Bo"):
        expect(page.locator("#file")).to_have_value("")
        give_file(page, f"Name,Code\n{name},{code_for(BASE, 1)}", "answers.csv")
    page.click(".question [value=yes]")
    expect(report(page)).to_contain_text("Bo")
    assert columns(page, "Name") == [("Bo",)]


def test_a_file_that_cannot_be_read_is_explained_in_the_teachers_language(visit):
    page = desk(visit, BASE, "mark", locale="it-IT")
    photo = {"name": "photo.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\0\0"}
    page.set_input_files("#file", photo)
    expect(page.get_by_text("photo.png: Questo file è danneggiato")).to_be_visible()
    workbook = {"name": "3B.xlsx", "mimeType": "application/zip", "buffer": b"PK\3\4\0\0"}
    page.set_input_files("#file", workbook)
    expect(page.locator("#file-status.trouble")).to_contain_text("cartella di lavoro è danneggiata")
    expect(page.locator("#files li")).to_have_count(0)
    expect(page.locator("#results")).to_be_hidden()


def test_every_screen_is_accessible_and_fits_a_phone(visit, check_accessibility):
    page = visit("/teacher", "phone")
    list_class(page, "2A", "Ada Ant\nPupil Two")
    page.set_input_files("#file", SAMPLE_CLASS)
    page.click("#for-lms summary")
    steps = [
        [],
        ["#to-term", "#term"],
        ["#to-class"],
        ["#to-rules", "#more summary", "[name=own_bands]", "[value=table]"],
        ["#to-play"],
        ["#project"],
        ["#close-projector", "#to-mark", "[value=picked]", "[value=P3]"],
        ["#copy-sheet"],
    ]
    for clicks in steps:
        for selector in clicks:
            page.click(selector)
        linked(page)  # or the page might change while axe reads it
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

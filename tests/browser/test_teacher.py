"""The teacher's tools, from the choice of rules to the gradebook."""

import csv
import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.handins import encode_handin
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import as_json, random_attempt
from tests.browser.pupil import drag
from tests.games import as_sheet

# It deals ###/..#, the U, and the domino.
BASE = Assignment(seed="s383")
TABLE = replace(BASE, rules=Rules(mode="table"))


def desk(visit, assignment, step, **options):
    page = visit(f"/teacher?a={encode_assignment(assignment)}#{step}", **options)
    expect(page.locator("#link")).not_to_have_value("")
    return page


def linked(page):
    expect(page.locator("#link")).not_to_have_value("")
    return decode_assignment(page.input_value("#link"))


def code_for(assignment, seed):
    return encode_handin(assignment, 0, random_attempt(assignment, 0, seed))


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value


def gradebook(page):
    text = download(page, "#download-csv").path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def stroke_through(cells):
    """A way through a patch from cell to neighbouring cell, doubling back where it branches."""
    left, way = set(cells), []

    def walk(cell):
        left.discard(cell)
        way.append(cell)
        for other in sorted(left):
            if other in left and abs(other[0] - cell[0]) + abs(other[1] - cell[1]) == 1:
                walk(other)
                way.append(cell)

    walk(min(cells))
    return way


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
    page.click("#shuffle")
    assert linked(page).seed != BASE.seed
    page.get_by_role("link", name="Go back to the last one").click()
    expect(page.locator("#link")).to_have_value(re.compile(encode_assignment(BASE)))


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


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_deck_and_the_sheets_fit_their_pages(visit, paper):
    code = encode_assignment(replace(TABLE, rules=Rules(actions=ACTIONS), start_patches=True))
    for name, picture, count, page_count in [("deck", ".patch", 34, 3), ("sheets", ".box", 10, 1)]:
        page = visit(f"/teacher/{name}?a={code}&lang=it")
        expect(page.locator(picture)).to_have_count(count)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == page_count


def test_a_paper_sheet_takes_one_stroke_a_patch_and_is_marked_by_the_cards_picked(visit):
    assignment = replace(BASE, own_sums=True)
    attempt = random_attempt(assignment)
    page = visit("/teacher#mark")
    sent = []
    page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    page.get_by_label("I drew them from a deck").check()
    for card in assignment.deal(0).cards:
        page.click(f"#picker-options [value={card.name}]")
    page.click("#copy-sheet")
    page.keyboard.type("<b>Pupil One")
    for turn in attempt.turns:
        if turn.cells:
            drag(page, "#copy-board", stroke_through(turn.cells))
        else:
            page.click("#copy-skip")
    for field, number in zip(page.locator("[name=claim]").all(), attempt.sums, strict=True):
        field.fill(str(number))
    page.keyboard.press("Enter")
    expect(page.locator("#pupil")).to_have_value("")
    page.reload()
    expect(page.locator("#pupils li")).to_have_text(["<b>Pupil One"])
    assert not any("Pupil" in request for request in sent)

    page.click("#mark-sheets")
    expect(page.frame_locator("#report").locator("body")).to_contain_text("<b>Pupil One")
    [row] = gradebook(page)
    assert (row["Total"], row["Rules"], row["Sums"]) == (str(attempt.sums[-1]), "100", "100")

    page.click("#unpick")
    expect(page.locator("#results")).to_be_hidden()
    page.click("#forget")
    page.click(".question [value=yes]")
    expect(page.locator("#pupils")).to_be_hidden()
    assert "Pupil" not in page.evaluate("JSON.stringify(localStorage)")


def test_tracing_copes_with_short_patches_slips_shading_and_keys(visit):
    page = desk(visit, replace(BASE, rules=Rules(actions=("shade",))), "mark")
    page.click("#copy-sheet")
    drag(page, "#copy-board", [(0, 0), (0, 1)])  # half of the first card, and no more
    drag(page, "#copy-board", [(2, 0), (1, 0), (1, 2), (2, 2), (3, 2)])  # the U, and a slip
    drag(page, "#copy-board", [(3, 2)])
    page.click("#copy-shade")
    drag(page, "#copy-board", [(4, 0)])
    drag(page, "#copy-board", [(8, 0), (8, 5)])
    page.click("#copy-undo")
    page.focus("#copy-board")
    for key in ["ArrowRight"] * 3 + ["Space", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    page.click("#copy-close")
    with page.expect_request("**/pages/sheets") as asked:
        page.click("#mark-sheets")
    sheet = asked.value.post_data_json["work"]["submissions"][0]["sheet"]
    assert ["".join(mark or "." for mark in row).rstrip(".") for row in sheet] == [
        *["11.33", "222", "2.2", "", "2*"],
        *[""] * 4,
    ]


def test_circles_and_rolls_are_picked_for_the_table_and_a_slip_is_corrected(visit):
    page = desk(visit, TABLE, "mark")
    page.get_by_label("I drew them from a deck").check()
    page.click("#copy-sheet")
    page.keyboard.type("Pupil One")
    page.click("#copy-close")
    page.click("#mark-sheets")
    expect(page.locator("#marking")).to_contain_text("still to be picked")
    circles = [
        {"cards": [card.name for card in circle.cards], "rolls": list(circle.rolls)}
        for circle in TABLE.deal(0).circles
    ]
    first, *rest = [value for circle in circles for value in circle["cards"] + circle["rolls"]]
    for value in ["P23", *rest]:
        page.click(f"#picker-options [value='{value}']")
    page.locator("#picked button").first.click()
    page.click(f"#picker-options [value={first}]")
    with page.expect_request("**/pages/sheets") as asked:
        page.click("#mark-sheets")
    assert asked.value.post_data_json["work"]["deal"] == {"circles": circles}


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
    report = page.frame_locator("#report")
    expect(report.locator("body")).to_contain_text("another assignment than the rest")
    expect(report.locator("body")).to_contain_text(re.compile("Pupil A.{1,5}Pupil B"))
    report.get_by_role("link", name="Pupil B").first.click()
    expect(report.get_by_role("heading", name="Pupil B")).to_be_in_viewport()
    total = finish(BASE, 0, random_attempt(BASE, 0, 1)).positions[-1].total
    assert [row["Total"] for row in gradebook(page)] == [str(total), str(total), ""]
    for button in ("#download-xlsx", "#workbook"):
        saved = download(page, button)
        assert saved.suggested_filename.endswith(".xlsx")
        assert saved.path().read_bytes().startswith(b"PK")


def test_pasted_codes_are_held_to_the_teachers_assignment(visit):
    page = desk(visit, TABLE, "mark")
    page.get_by_text("Or paste the codes").click()
    stray = code_for(BASE, 1)
    page.fill(
        "#pasted", f"Pupil A: {code_for(TABLE, 1)}\nPupil B {stray}\nPupil C, {stray.lower()}"
    )
    page.click("#paste button")
    expect(page.frame_locator("#report").locator("body")).to_contain_text("than yours")
    graded = [(row["Name"], bool(row["Total"])) for row in gradebook(page)]
    assert graded == [("Pupil A", True), ("Pupil B", False), ("Pupil C", False)]


def test_a_file_of_grids_is_marked_by_the_rules_and_the_rubric_on_the_page(visit):
    rubric = Rubric(Weights(100, 0, 0), (Band("Spot on, really", 100), Band("Again", 0)))
    assignment = replace(TABLE, own_deals=True, circle_size=8, rubric=rubric)
    on_paper = replace(assignment, own_deals=False)
    sheets = [as_sheet(as_json(random_attempt(each))["turns"]) for each in (on_paper, BASE)]
    content = json.dumps({"submissions": [{"id": "Pupil", "sheet": sheet} for sheet in sheets]})
    page = desk(visit, assignment, "mark")
    file = {"name": "class.json", "mimeType": "application/json", "buffer": content.encode()}
    page.set_input_files("#file", file)
    assert [row["Band"] for row in gradebook(page)] == ["Spot on, really", "Again"]


def test_a_file_that_cannot_be_read_is_explained_in_the_teachers_language(visit):
    page = desk(visit, BASE, "mark", locale="it-IT")
    photo = {"name": "photo.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\0\0"}
    page.set_input_files("#file", photo)
    expect(page.locator("#marking.trouble")).to_contain_text(re.compile(r"\b(è|il|un)\b"))
    expect(page.locator("#results")).to_be_hidden()

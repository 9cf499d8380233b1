"""A teacher who pastes links or a list again, moves a lesson, or takes a photo again."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment
from tests.attempts import encode_handin, random_attempt, so_far
from tests.browser.photographer import LESSON, as_file, desk_with_list, press
from tests.browser.teacher import BASE, at_rest, code_for, desk, linked, list_class, paste_codes


def link_of(name, code):
    return f"https://school.example/teacher#{urlencode({'name': name, 'code': code})}"


def give_grade(page, name, grade):
    at_rest(page)
    page.locator("#grades button", has_text=name).click()
    page.fill("#override-grade", grade)
    page.click("#override .primary")


def test_pasted_links_are_filed_like_opened_ones_and_the_rest_stays_in_the_box(visit):
    page = desk(visit, BASE, "play")
    list_class(page, "3 B", "Ant Ada\nBee Bruno\nCat Carla")
    page.click("#new-lesson")
    page.click("#to-mark")
    paste_codes(page, f"Here it is: {link_of('ada', code_for(BASE, 1))}.")
    expect(page.locator("#file-status")).to_contain_text("Ant Ada has handed in.")
    assert linked(page) == BASE
    paste_codes(page, f"Cat Carla {code_for(BASE, 3)}")

    unused = f"12 Jan\n{link_of('Dario', code_for(BASE, 4)[:-1])}"
    page.fill("#pasted", f"{link_of('Bruno', code_for(BASE, 2))}\n{unused}")
    page.click("#paste button")
    expect(page.locator("#pasted")).to_have_value(unused)
    expect(page.locator("#file-status")).to_contain_text("Dario: ")
    page.click("#show-hand-ins")
    expect(page.locator("#ticks .filed span")).to_have_text(["Ant Ada", "Bee Bruno", "Cat Carla"])


def test_a_list_pasted_again_with_first_names_first_adds_only_its_emails(visit):
    page = desk(visit, BASE, "play")
    list_class(page, "3 B", "D'OVE NICCOLO'\nANT ADA")
    list_class(page, "3 B", "Ada Ant a@school.example\nNiccolò D'Ove n@school.example")
    expect(page.locator("#pupil-count")).to_have_text("2")
    expect(page.get_by_label("Email 1")).to_have_value("n@school.example")


def test_the_owner_that_she_chose_at_the_bell_holds_for_the_finished_game(visit):
    page = desk(visit, BASE, "play")
    list_class(page, "3 B", "Ant Ada\nZebra Ada")
    page.click("#to-mark")
    paste_codes(page, link_of("Ada", encode_handin(BASE, 0, so_far(random_attempt(BASE, 0, 1), 4))))
    page.select_option("#stranger-list select", label="Zebra Ada")
    page.click("#to-term")
    expect(page.locator("#term tbody tr").last).to_contain_text("not finished")
    page.click("#to-mark")
    paste_codes(page, link_of("Ada", code_for(BASE, 1)))
    expect(page.locator("#file-status")).to_have_text("Zebra Ada has handed in.")


def test_a_lesson_that_moves_keeps_its_teams_and_every_decision_of_hers(visit):
    teams = Assignment(seed="teams", rules=Rules(mode="team"))
    page = desk(visit, teams, "play")
    page.click("#new-class")
    list_class(page, "3 B", "Ant Ada")
    page.locator("#classes a:not([aria-current])").click()
    list_class(page, "3 A", "Ada Ant\nBruno Bee\nCarla Cat")
    page.click("#to-mark")
    paste_codes(page, f"Wolves {code_for(teams, 1)}")
    page.locator("#team-list select").select_option(label="Ada Ant")
    page.locator("#team-list select").nth(1).select_option(label="Bruno Bee")
    give_grade(page, "Ada Ant", "43")
    give_grade(page, "Carla Cat", "8")
    expect(page.locator("#override-scale")).to_contain_text("type 80")
    at_rest(page)
    chips = page.locator("#grades button")
    teams_grade = chips.nth(1).locator("b").inner_text()

    page.click("#to-rules")
    page.select_option("#lesson-class", label="3 B")
    page.click("#to-mark")
    expect(chips).to_have_text(["Ant Ada 43*", "Carla Cat 8*"])
    list_class(page, "3 B", "Bee Bruno\nCat Carla")
    page.click("#to-mark")
    expect(chips).to_have_text(["Ant Ada 43*", f"Bee Bruno {teams_grade}", "Cat Carla 8*"])


def test_any_new_photo_of_a_named_sheet_clears_its_notice_and_one_tap_clears_another(visit):
    page, (key,) = desk_with_list(visit, ["Ada Ant"])
    whole = on_page(neat_sheet(1, LESSON, pupil_key=key)[0])
    quarter = whole.shape[1] // 4

    def give(*pictures):
        files = [as_file("image.jpg", scans.jpeg_of(each)) for each in pictures]
        page.set_input_files("#photo-files", files)

    notices = page.locator("#photo-questions li b")
    give(whole[:, quarter:], whole[:90, :90])
    expect(notices).to_have_text(["Ada Ant (image.jpg)", "image.jpg"])
    give(whole)
    expect(notices).to_have_text(["image.jpg"])
    press(page, '[data-action="photos.dismiss"]')
    expect(notices).to_have_count(0)

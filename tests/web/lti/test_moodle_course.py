"""Three pupils in two groups, and what teachers do to a course, as Moodle 4.5 behaves."""

import csv
import io
from dataclasses import replace

import pytest
from werkzeug import Response

from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.web.lti import grade_sync
from tests.web.lti.gradebooks import Canvas, Moodle
from tests.web.lti.lms import LTI
from tests.web.lti.school import open_school
from tests.web.lti.visitors import Visitor, cells_of, tidy

QUILT = Assignment(seed="quilt", own_deals=True, start_patches=True)
NAMES = {"ada": "Ada Ant", "bruno": "Bruno Bear", "carla": "Carla Cat"}
GROUPS = {"ada": "1", "bruno": "1,3", "carla": "2", "hugo": "1"}
EDITOR = {"user": "tina", "role": "instructor"}
HELPER = {"user": "hugo", "role": "instructor"}
ADA = ("link-1", "ada")
MEMBERS = [
    *(
        {"user_id": who, "name": name, "ext_user_username": f"{who}.login", "roles": ["Learner"]}
        for who, name in NAMES.items()
    ),
    {"user_id": "hugo", "name": "Hugo Helper", "roles": ["Learner"]},  # a non-editing teacher
    {"user_id": "tina", "name": "Tina Teacher", "roles": ["Instructor"]},
]


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with open_school(tmp_path_factory.mktemp("school")) as opened:
        opened.start()
        yield opened


@pytest.fixture
def lms(school):
    school.lms.begin_afresh()
    school.lms.members = MEMBERS
    for link in ("link-1", "restored"):
        school.lms.links[link] = {"custom": {"assignment": encode_assignment(QUILT)}}
    return school.lms


@pytest.fixture
def moodle(lms, monkeypatch):
    lms.gradebook = Moodle()
    lms.gradebook.groups = dict(GROUPS)
    monkeypatch.setattr(grade_sync, "wait_for_a_later_timestamp", lms.gradebook.let_time_pass)
    return lms.gradebook


@pytest.fixture
def play(school):
    def play(user, turns=6, **launch):
        """In a browser of her own. Returns the game's cells."""
        page = Visitor(school).launch(user=user, **launch)
        Visitor(school).finish(page, game := tidy(page, turns))
        return cells_of(game)

    return play


def names_on(page):
    return [who for who, name in NAMES.items() if name in page.text]


def ask_class(visitor, page, **fields):
    return visitor.post("/lti/class", {"ticket": page.forms["/lti/class"]["ticket"]} | fields)


def test_a_confined_teacher_gets_her_own_group_by_every_road(moodle, visitor, play):
    games = {user: play(user) for user in NAMES}
    assert names_on(visitor.launch(**EDITOR)) == list(NAMES)
    page = visitor.launch(**HELPER)
    assert (names_on(page), page.games) == (["ada", "bruno"], [games["ada"], games["bruno"]])
    assert "only games that were saved by pupils of your own groups" in page.text
    for format in ("html", "csv", "moodle", "canvas"):
        file = ask_class(visitor, page, format=format)
        assert names_on(file) == ["ada", "bruno"]
        assert ".login" not in file.text
    assert visitor.launch(**HELPER, review="bruno").games == [games["bruno"]]
    for review in (
        visitor.launch(**HELPER, review="carla"),
        ask_class(visitor, page, pupil="carla"),
    ):
        assert (names_on(review), review.games) == ([], [])


def test_where_moodle_does_not_say_less_is_shown_with_the_reason(lms, moodle, visitor, play):
    play("ada")
    moodle.groups |= {"hugo": "", "tina": "2"}
    pages = {"non-editing": visitor.launch(**HELPER), "in a group": visitor.launch(**EDITOR)}
    moodle.groups["tina"] = ""
    lms.mishaps["members"].append(Response(status=503))
    pages["list of members"] = visitor.launch(**EDITOR)
    for reason, page in pages.items():
        assert (names_on(page), page.games) == ([], [])
        assert reason in page.text
        assert "Nobody has finished" not in page.text
    lms.links["link-1"]["custom"]["confined"] = "false"
    assert names_on(visitor.launch(**HELPER)) == list(NAMES)


def test_a_pupil_who_changes_group_takes_her_game_along(moodle, visitor, play):
    play("ada")
    moodle.groups["ada"] = "2"
    play("ada")  # as opening the activity does
    assert names_on(visitor.launch(**HELPER)) == []


def test_a_classmate_s_stamps_put_nobody_in_a_group(moodle, visitor, play):
    play("ada"), play("carla")
    moodle.edit_comment("link-1", "carla", moodle.comment(*ADA))
    assert names_on(visitor.launch(**HELPER)) == ["ada"]


def test_canvas_says_who_is_confined_and_a_platform_that_does_not_shows_less(lms, visitor, play):
    lms.gradebook = Canvas()
    lms.gradebook.groups = dict(GROUPS)
    play("ada"), play("carla")
    assert names_on(visitor.launch(**HELPER)) == ["ada"]
    assert names_on(visitor.launch(**EDITOR)) == list(NAMES)
    lms.links["link-1"]["custom"] |= {"confined": "$Canvas.course.sectionRestricted", "groups": ""}
    for family in ("canvas", "another"):
        page = visitor.launch({LTI + "tool_platform": {"product_family_code": family}}, **EDITOR)
        assert names_on(page) == []
        assert "did not tell the game" in page.text


def test_a_restored_course_has_its_games_and_each_pupil_her_deal(moodle, visitor, play):
    games = [play(user) for user in NAMES]
    lot = visitor.launch(user="ada").lot
    moodle.restore("link-1", "restored")
    assert visitor.launch(**EDITOR, link="restored").games == games
    page = visitor.launch(user="ada", link="restored")
    assert (page.lot, cells_of(visitor.best_game(page))) == (lot, games[0])
    better = play("ada", 12, link="restored")
    assert visitor.launch(**HELPER, link="restored").games == [better]


def test_after_a_restore_her_browser_still_mends_an_emptied_comment(moodle, visitor, play):
    game = play("ada")
    moodle.restore("link-1", "restored")
    player = visitor.launch(user="ada", link="restored").setup["player"]
    moodle.hide("restored", "ada")
    page = visitor.launch(user="ada", link="restored")
    assert page.setup["player"] == player  # under which the browser keeps her game
    assert visitor.finish(page, tidy(page, 6))["saved"]
    assert visitor.launch(**HELPER, link="restored").games == [game]

    moodle.hide("restored", "ada")
    visitor.cookies = {name: f"1{value}" for name, value in visitor.cookies.items()}
    assert "#lot=" not in visitor.launch(user="ada", link="restored").setup["player"]


def test_a_hidden_grade_gets_its_game_back_from_her_browser(moodle, visitor, play):
    game = play("ada")
    moodle.hide(*ADA)
    page = visitor.launch(**EDITOR)
    assert "a grade without its game" in page.text
    assert "Nobody has finished" not in page.text
    play("ada")
    assert visitor.launch(**EDITOR).games == [game]


def test_a_better_game_beneath_an_override_is_announced_and_has_two_ways_back(
    moodle, visitor, play
):
    first = play("ada")
    text = visitor.launch(**EDITOR).text
    assert "so this page cannot show it" in text  # since an override may leave no sign
    assert "may be missing" not in text
    moodle.override(*ADA, moodle.grade(*ADA))
    moodle.edit_comment(*ADA, comment := f"<p>{moodle.comment(*ADA)}</p><p>Well done</p>")
    page = visitor.launch(user="ada")
    told = visitor.finish(page, best := tidy(page))["message"]
    view = visitor.launch(**EDITOR)
    assert (view.games, "may be missing for: Ada Ant." in view.text) == ([first], True)

    moodle.edit_comment(*ADA, f"<p>{told.partition('this line: ')[2]}</p>{comment}")
    assert visitor.launch(**HELPER).games == [cells_of(best)]

    moodle.edit_comment(*ADA, None)  # as unticking "Overridden" does
    moodle.overrides.clear()
    assert visitor.finish(page, best)["saved"]
    assert visitor.launch(**EDITOR).games == [cells_of(best)]


def test_a_pupil_whose_grade_was_emptied_is_not_said_to_have_no_game(moodle, visitor, play):
    play("ada")
    moodle.override(*ADA, None)
    text = visitor.launch(**EDITOR).text
    assert "may be missing for: Ada Ant." in text
    assert "Nobody has finished" not in text


def test_importing_our_own_file_erases_no_game(moodle, visitor, play):
    games = [play(user) for user in NAMES]
    page = visitor.launch(**EDITOR)
    assert "map from “Username”" in page.text
    file = ask_class(visitor, page, format="moodle", column_title="Quilt")
    for row in csv.DictReader(io.StringIO(file.text)):
        user = row["Username"].removesuffix(".login")
        moodle.edit_comment("link-1", user, row["Feedback"])
        moodle.override("link-1", user, 100)
    assert visitor.launch(**EDITOR).games == games
    assert visitor.launch(**HELPER).games == games[:2]


def test_a_game_of_other_cards_is_still_shown_for_what_it_is(lms, moodle, visitor, play):
    game = play("ada")
    lms.links["link-1"]["custom"]["assignment"] = encode_assignment(replace(QUILT, seed="new"))
    page = visitor.launch(**EDITOR)
    assert page.games == visitor.launch(**EDITOR, review="ada").games == [game]
    assert "played with other cards or rules" in page.text
    assert "Nobody has finished" not in page.text

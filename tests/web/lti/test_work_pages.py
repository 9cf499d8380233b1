"""The teacher's view and review launches: what each shows, and to whom."""

import csv
import io
import re
from html import unescape

import pytest
from itsdangerous import URLSafeSerializer
from werkzeug import Response

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric
from patchwork_doodle.web.lti import classes
from tests.web.lti.clock import skip_ahead
from tests.web.lti.gradebooks import Canvas
from tests.web.lti.lms import LTI, SCORE_SCOPE, SERVICES, json_response
from tests.web.lti.school import open_school
from tests.web.lti.visitors import ABSENT, Visitor, cells_of, tidy

VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
TEACHER = {"user": "teacher", "role": "instructor"}
ASSIGNMENT = Assignment(
    seed="quilt",
    rules=Rules(mode="team", scoring="rectangle", actions=("cut",)),
    rubric=Rubric(bands=(Band("<Super>", 0),)),
    own_deals=True,
    start_patches=True,
)
NAMES = {"7": "Zoe Prova", "8": "<i>Ugo</i> Prova", "9": "=Ada Prova"}
MEMBERS = [
    *({"user_id": who, "name": name, "roles": ["Learner"]} for who, name in NAMES.items()),
    {"user_id": "10", "given_name": "Ivo", "family_name": "Assente", "roles": ["Learner"]},
    {"user_id": "11", "name": "Eva Partita", "roles": ["Learner"], "status": "Inactive"},
    {"user_id": "teacher", "name": "Maestra Esempio", "roles": ["Instructor"]},
    "garbled",
]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A school where three pupils have played, and their games."""
    with open_school(tmp_path_factory.mktemp("school")) as school:
        school.start(replicas=2)
        school.lms.gradebook = Canvas()  # whose lists come in pages
        school.lms.links["link-1"] = {"custom": {"assignment": encode_assignment(ASSIGNMENT)}}
        games = {}
        for turns, user in enumerate(NAMES, start=3):
            page = Visitor(school).launch(user=user)
            Visitor(school).finish(page, game := tidy(page, turns))
            games[user] = cells_of(game)
        yield school, games


@pytest.fixture
def school(played):
    played[0].lms.members = MEMBERS
    return played[0]


@pytest.fixture
def games(played):
    return played[1]


def download(visitor, page, **fields):
    return visitor.post("/lti/class", {"ticket": page.forms["/lti/class"]["ticket"]} | fields)


def test_a_teacher_sees_the_rules_the_report_and_every_pupil_by_name(lms, visitor, games):
    page = visitor.launch(**TEACHER)
    assert page.games == [games["8"], games["9"], games["7"]]
    for words in ("In teams", "Best rectangle", "Cut", "Start patch", "&lt;Super&gt;, from 0"):
        assert words in page.text
    assert f"/play?a={encode_assignment(ASSIGNMENT)}" in page.text
    assert all(name in unescape(page.embedded) for name in NAMES.values())
    assert "<i>" not in page.text + page.embedded
    assert "3 of 4" in page.text
    assert "Ivo Assente" in page.text
    assert "Maestra" not in page.text
    assert not re.search(r"(?<![\w.-])Eva(?![\w-])|Partita", page.text)  # a ticket may spell Eva
    assert page.policy("frame-ancestors") == [lms.url]
    assert page.headers["Cache-Control"] == "no-store"
    for form in page.forms.values():
        assert "Prova" not in str(URLSafeSerializer("unknown").loads_unsafe(form["ticket"]))


@pytest.mark.parametrize(
    ("members", "mishap", "told"),
    [
        (None, None, "ask the administrator to turn on"),
        ([{"user_id": "7", "roles": ["Learner"]}], None, "ask the administrator to turn on"),
        (MEMBERS, Response(status=403), "did not give"),
        (MEMBERS, json_response([]), "did not give"),
    ],
)
def test_without_names_the_report_works_and_says_how_to_get_them(
    lms, visitor, members, mishap, told
):
    lms.members = members
    lms.mishaps["members"].extend([mishap] if mishap else [])
    page = visitor.launch(**TEACHER)
    assert len(page.games) == 3
    assert "User 7" in page.embedded
    assert told in page.text


def test_names_are_not_fetched_from_another_host(school, visitor):
    other = school.another_lms()
    service = {"context_memberships_url": f"{other.url}/members"}
    claims = {"https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice": service}
    assert "User 7" in visitor.launch(claims, **TEACHER).text
    assert not other.calls


def test_the_downloads_hold_the_grades_that_were_sent(lms, visitor):
    page = visitor.launch(**TEACHER)
    file = download(visitor, page, format="moodle", column_title="Pezze", column_maximum="1000")
    rows = list(csv.DictReader(io.StringIO(file.text)))
    assert [float(row["Pezze"]) for row in rows] == [
        10 * lms.gradebook.grade("link-1", user) for user in "897"
    ]
    assert file.headers["Cache-Control"] == "no-store"
    for format in ("html", "csv"):
        file = download(visitor, page, format=format)
        assert "Zoe Prova" in file.text
        assert file.headers["Content-Disposition"].endswith(f".{format}")
    for bad in ({"format": "pdf"}, {"format": "moodle", "column_maximum": "ten"}):
        assert download(visitor, page, **bad).refusal == "bad_download"


def test_two_pupils_of_one_name_stay_two(lms, visitor):
    lms.members = [{"user_id": who, "name": "Ada Prova", "roles": ["Learner"]} for who in "78"]
    page = visitor.launch(**TEACHER)
    assert "Ada Prova (7)" in page.embedded
    assert download(visitor, page, format="canvas").text.count("Ada Prova") == 2


def test_a_large_course_comes_in_parts(visitor, games, monkeypatch):
    monkeypatch.setattr(classes, "PUPILS_PER_PART", 2)
    page = visitor.launch(**TEACHER)
    assert page.games == [games["8"], games["9"]]
    assert download(visitor, page, part="1").games == [games["7"]]
    assert download(visitor, page, part="99").games == page.games


def test_a_gradebook_that_cannot_be_read_leaves_the_rules_and_says_why(lms, visitor):
    lms.mishaps["results"].extend([Response(status=503), Response(status=403)])
    blind = {"scope": [SCORE_SCOPE], "lineitem": f"{lms.url}/lineitems/link-1"}
    for claims, told in [
        (None, "not answering"),
        (None, "did not let the game read"),
        ({SERVICES: blind}, "result.readonly"),
        ({SERVICES: ABSENT}, "takes no grades"),
    ]:
        page = visitor.launch(claims, **TEACHER)
        assert told in page.text
        assert "Best rectangle" in page.text
        assert visitor.try_out(page).assignment == ASSIGNMENT


def test_a_teacher_reviews_anyone_and_a_pupil_only_herself(visitor, games):
    for user in NAMES:
        page = visitor.launch(**TEACHER, review=user)
        assert page.games == [games[user]]
        assert NAMES[user] in unescape(page.embedded)
        assert "Super" in page.embedded
        page = visitor.launch(user="7", review=user)
        assert page.games == [games["7"]]
        assert "Prova" not in page.text
        assert "Super" not in page.embedded
    assert "no work to show" in visitor.launch(user="10", review="7").text
    assert "no work to show" in visitor.launch(**TEACHER, review="10").text
    assert len(visitor.launch(**TEACHER, review="").games) == 3
    assert visitor.launch(user="7", review="").games == [games["7"]]


@pytest.mark.parametrize(
    ("roles", "may_see"),
    [
        (["Instructor"], True),
        ([VOCABULARY + "membership/Instructor#TeachingAssistant"], True),
        ([VOCABULARY + "membership#Mentor"], False),
        ([VOCABULARY + "membership#ContentDeveloper"], False),
        ([VOCABULARY + "institution/person#Instructor"], False),
        ([VOCABULARY + "institution/person#Administrator"], False),
        ([VOCABULARY + "membership#Mentor", VOCABULARY + "institution/person#Instructor"], False),
        ([VOCABULARY + "membership/Learner#Instructor"], False),
        (["Learner/Instructor"], False),
        (["Instructor", TEST_USER], False),
        ([VOCABULARY + "system/person#Administrator"], False),
        (["Administrator"], True),
        (["Manager"], True),
        (["TeachingAssistant"], True),
        (["Instructor", "Student"], False),
        (["Learner", "Instructor"], False),
        ([], False),
    ],
)
def test_only_a_teacher_of_this_course_sees_others_work(visitor, roles, may_see):
    claims = {LTI + "roles": roles}
    assert bool(visitor.launch(claims, user="10", review="7").games) == may_see
    assert ("Zoe" in visitor.launch(claims, user="10").text) == may_see


def test_no_ticket_but_a_teacher_s_fresh_one_opens_the_class(visitor, games, monkeypatch):
    page = visitor.launch(**TEACHER)
    for ticket in (
        visitor.launch(user="7").setup["delivery"]["ticket"],
        page.forms["/lti/play"]["ticket"],
    ):
        assert download(visitor, page, ticket=ticket, pupil="8").refusal == "bad_ticket"
    assert download(visitor, page, pupil="8").games == [games["8"]]
    skip_ahead(monkeypatch, 7300)
    assert download(visitor, page).refusal == "expired_ticket"


def test_speedgrader_shows_the_submission_to_its_pupil_and_her_teacher_alone(lms, visitor, games):
    first, second, _ = (
        score["https://canvas.instructure.com/lti/submission"]["submission_data"]
        for score in lms.gradebook.scores.values()
    )
    # Such a launch may name neither the assignment nor its column.
    bare = {"target": first, "link": "speedgrader", "claims": {SERVICES: ABSENT}}
    assert visitor.launch(**TEACHER, **bare).games == [games["7"]]
    assert visitor.launch(user="7", **bare).games == [games["7"]]
    assert visitor.launch(user="8", **bare).games == []
    assert visitor.launch(user="8", target=first).games == [games["8"]]
    passed_off = second.replace("for_user=8", "for_user=7")
    assert visitor.launch(**TEACHER, target=passed_off).games == [games["7"]]

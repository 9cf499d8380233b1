"""A lesson from the teacher's desk: its sheets, its files, its class list, its blank workbook."""

import base64
import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest

from patchwork_doodle import Deal, Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.grading.rubric import Band, Rubric
from patchwork_doodle.schemas.assignments import dump_assignment
from patchwork_doodle.web.app import create_app
from tests.attempts import as_json, encode_handin, random_attempt, so_far
from tests.class_files.builders import GRID, as_csv, read, saved
from tests.games import as_sheet

RUBRIC = Rubric(bands=(Band("Bene, bravo = 10; sì", 0),))
MONDAY = Assignment(seed="monday", rules=Rules(actions=("cut",)), rubric=RUBRIC)
CARDS = [card.name for card in MONDAY.deal(0).cards]
SHEET = as_sheet(as_json(random_attempt(MONDAY))["turns"])


def post(client, assignment=MONDAY, options=None, **lesson):
    lesson = {"assignment": dump_assignment(assignment), "source": "page", **lesson}
    options = {"format": "rows", **(options or {})}
    return client.post("/pages/lesson", json={"lesson": lesson, "options": options})


def results(client, **lesson):
    return post(client, options={"format": "json"}, **lesson).json["results"]


def file(content, id="file", **fields):
    content = content.encode() if isinstance(content, str) else content
    return {"id": id, "content": base64.b64encode(content).decode(), **fields}


def grids(*rows):
    return file(as_csv([*rows, ["Name", "Grid", "White cells"], ["Ada", GRID, 3]]))


def sheet(name="Ada", pupil=None, **fields):
    return {
        "id": pupil or name,
        "pupil": pupil,
        "submission": {"id": name, "sheet": SHEET, **fields},
    }


def code(assignment=MONDAY):
    return encode_handin(assignment, 0, random_attempt(assignment))


@pytest.mark.parametrize("source", ["page", "picked", "unknown"])
def test_a_file_is_marked_with_the_bands_as_the_teacher_wrote_them(client, source):
    work = {"deal": {"cards": CARDS}, "submissions": [{"id": "Ada", "sheet": SHEET}]}
    (result,) = results(client, source=source, files=[file(json.dumps(work))])
    assert result["band"] == "Bene, bravo = 10; sì"


@pytest.mark.parametrize("source", ["page", "picked", "unknown"])
def test_a_files_own_rules_win_unless_the_teacher_says_otherwise(client, source):
    def scores(*rows, **lesson):
        assignment = replace(MONDAY, rules=Rules(scoring="largest_rectangle"))
        lesson |= {"assignment": assignment, "source": source, "files": [grids(*rows)]}
        marked = post(client, options={"format": "json"}, **lesson).json
        codes = [notice["code"] for notice in marked["notices"]]
        return marked["results"][0]["round_scores"], "terms_differ" in codes

    by_lesson, differs = scores()
    assert not differs
    by_file, differs = scores(["Scoring", "quadrato"])
    assert differs
    assert by_file != by_lesson
    assert scores(["Scoring", "quadrato"], prevails=True) == (by_lesson, True)


def test_sheets_files_and_codes_make_one_class_and_a_bad_file_spoils_no_other(client):
    files = [file(b"%PDF-1.7", "scan"), file(f"Bo {code()}", "codes", pasted=True), grids()]
    marked = post(client, sheets=[sheet("Cy")], files=files).json
    assert [(row["name"], row["origin"]) for row in marked["rows"]] == [
        ("Cy", "Cy"),
        ("Bo", "codes"),
        ("Ada", "file"),
    ]
    assert list(marked["problems"]) == ["scan"]


def test_each_files_pupils_are_marked_by_that_files_cards(client):
    other = replace(MONDAY, seed="tuesday")
    work = {
        "deal": {"cards": [card.name for card in other.deal(0).cards]},
        "submissions": [{"id": "Bo", "sheet": as_sheet(as_json(random_attempt(other))["turns"])}],
    }
    rows = post(client, sheets=[sheet()], files=[file(json.dumps(work))]).json["rows"]
    assert [row["verdict"] for row in rows] == ["legal", "legal"]


def test_cards_that_came_from_a_file_are_corrected_in_that_file(client):
    wrong = {
        "deal": {"cards": ["#########", *CARDS[1:]]},
        "submissions": [{"id": "Ada", "sheet": SHEET}],
    }
    before = post(client, files=[file(json.dumps(wrong))]).json
    after = post(client, files=[file(json.dumps(wrong), correction={"cards": CARDS})]).json
    assert (before["cards_from"], before["rows"][0]["verdict"]) == ("file", "illegal")
    assert after["rows"][0]["verdict"] == "legal"
    assert post(client, files=[grids()]).json["cards_from"] is None


@pytest.mark.parametrize(
    ("claimed", "ticked", "counts"),
    [({}, None, False), ({"total": 1}, None, True), ({"total": 1}, False, False), ({}, True, True)],
)
def test_a_blank_sum_counts_once_any_sheet_has_one(client, claimed, ticked, counts):
    sheets = [sheet("Ada"), sheet("Bo", claimed=claimed)]
    files = [file(f"Cy,{code()}")]
    marked = post(client, sheets=sheets, files=files, own_sums=ticked).json
    ada, _, cy = (row["parts"][1] for row in marked["rows"])
    assert (marked["own_sums"], ada is not None) == (counts, counts)
    assert cy is None  # the play page asked for none


def test_a_game_cut_short_ends_there_for_all_but_those_who_left_sooner(client):
    def first(turn_count):
        return as_sheet(as_json(random_attempt(MONDAY))["turns"][:turn_count])

    sheets = [sheet(sheet=first(12)), sheet("Bo", sheet=first(7), last_turn=7)]
    marked = results(client, sheets=sheets, last_turn=12)
    assert [each["round_scores"].count(None) for each in marked] == [1, 2]
    assert [each["rank"] for each in marked] == [1, None]


def matches(**pupils_by_work):
    return [{"work": work, "pupils": list(pupils)} for work, pupils in pupils_by_work.items()]


PUPILS = [
    {"id": "a", "name": "Made-Up Ada", "email": "ada@school.example"},
    {"id": "b", "name": "Bo Twin", "id_number": "007"},
    {"id": "c", "name": "Bo Twin", "email": "bo@school.example"},
    {"id": "d", "name": "Niccolò D'Esempio"},
]


@pytest.mark.parametrize(
    ("name", "email", "owner"),
    [
        ("ada MADE UP", "", "a"),
        ("Ada Made-Up", "parent@home.example", "a"),
        ("Adina", "ADA@school.example", "a"),
        ("Ada", "", None),
        ("Bo Twin", "", None),
        ("Bo Twin", "bo@school.example", "c"),
        ("Ada Made-Up", "bo@school.example", None),
        ("Niccolo' d’Esempio", "", "d"),
        ("Nico", "", "d"),
    ],
)
def test_work_goes_to_a_listed_pupil_only_when_that_is_sure(client, name, email, owner):
    files = [file(as_csv([["Name", "Email", "Code"], [name, email, code()]]))]
    (row,) = post(client, pupils=PUPILS, files=files, matches=matches(Nico="d")).json["rows"]
    assert (row["pupil"], row["written"]) == (owner, name)


def test_two_children_who_type_one_name_can_be_given_to_different_pupils(client):
    def rows(*games, **said):
        pupils = [{"id": id, "name": id} for id in "ab"]
        stored = matches(**{key: id for id, keys in said.items() for key in keys})
        files = [file("\n".join(f"Marco {code(game)}" for game in games), pasted=True)]
        return post(client, pupils=pupils, files=files, matches=stored).json["rows"]

    tuesday = replace(MONDAY, seed="tuesday")
    first = rows(MONDAY)[0]["keys"]
    assert first == ["#9309082113c86903", "Marco"]  # desks keep these, so they may never change
    assert rows(tuesday, a=first)[0]["pupil"] == "a"  # the file was corrected
    second, known = rows(tuesday, MONDAY, a=first)
    assert (second["pupil"], known["pupil"]) == (None, "a")
    both = rows(MONDAY, tuesday, a=first, b=second["keys"])
    assert [row["pupil"] for row in both] == ["a", "b"]


@pytest.mark.parametrize(("stored", "owner"), [("a", "a"), ("", None), ("z", "d")])
def test_a_stored_match_prevails_over_the_name_unless_it_is_to_another_class(client, stored, owner):
    codes = [{"id": "kept", "name": "Niccolò D'Esempio", "code": code()}]
    (row,) = post(client, pupils=PUPILS, codes=codes, matches=matches(kept=stored)).json["rows"]
    assert (row["pupil"], row["verdict"]) == (owner, "legal")


def test_a_name_matched_earlier_does_not_claim_work_that_is_surely_a_namesakes(client):
    files = [file(as_csv([["Name", "Email", "Code"], ["Bo Twin", "bo@school.example", code()]]))]
    stored = matches(**{"Bo Twin": "b"})
    assert post(client, pupils=PUPILS, files=files, matches=stored).json["rows"][0]["pupil"] == "c"


def test_listed_namesakes_and_unnamed_sheets_are_never_one_child(client):
    pupils = [{"id": id, "name": "Pupil 1"} for id in "ab"]
    unnamed = [sheet("Pupil 1") | {"id": id, "unnamed": True} for id in "xy"]
    lesson = {"pupils": pupils, "sheets": [sheet("Pupil 1", "a"), sheet("Pupil 1", "b"), *unnamed]}
    marked = post(client, **lesson).json
    assert [row["person"] for row in marked["rows"]] == list("abxy")
    assert "handed_in_twice" not in [notice["code"] for notice in marked["notices"]]
    assert post(client, options={"format": "canvas"}, **lesson).text.count("Pupil 1") == 4


def test_a_teams_grade_reaches_each_member_who_is_not_said_to_have_copied(client):
    files = [file(as_csv([["Name", "Email", "Code"], ["Owls", "typist@school.example", code()]]))]
    lesson = {"pupils": PUPILS, "files": files, "matches": matches(Owls="abd")}
    lines = post(client, options={"format": "canvas"}, **lesson).text.splitlines()[2:]
    grade = str(results(client, files=files)[0]["grade"])
    assert [line.split(",") for line in lines] == [
        ["Made-Up Ada", "", "", "ada@school.example", "", grade],
        ["Bo Twin", "", "007", "", "", grade],
        ["Niccolò D'Esempio", "", "", "", "", grade],
    ]
    assert post(client, options={"format": "json"}, **lesson).json["summary"]["identical"] == []


def test_her_grade_comment_and_excuse_reach_the_report_the_cards_and_every_gradebook(client):
    overrides = [
        {"about": "a", "grade": 0, "comment": "=Try <b>again</b>"},
        {"about": "b", "grade": 70, "excused": True},
        {"about": "d", "grade": 88},
    ]
    sheets = [sheet("Ada", "a"), sheet("Ada", "a") | {"id": "again"}, sheet("Bo", "b")]
    lesson = {"pupils": PUPILS, "sheets": sheets, "overrides": overrides}

    def answer(format):
        return post(client, options={"format": format, "show_grades": True}, **lesson)

    def table(format, *columns):
        rows = csv.DictReader(answer(format).text.lstrip("\ufeff").splitlines())
        return [tuple(row[column] for column in columns) for row in rows]

    computed = results(client, sheets=[sheet()])[0]["grade"]
    changed = ("0", f"Grade given by the teacher, in place of {computed}.")
    assert table("csv", "Grade", "Teacher's decision") == [
        changed,
        changed,
        ("", "Excused by the teacher."),
        ("88", "Grade given by the teacher."),
    ]
    assert table("canvas", "Patchwork Doodle")[1:] == [("0",), ("EX",), ("88",)]
    ada, nico = table("moodle", "Patchwork Doodle", "Feedback")
    assert (ada[0], nico) == ("0", ("88", "Your teacher gave this grade."))
    assert "Your teacher says: “=Try <b>again</b>”" in ada[1]
    marked = answer("page").json
    assert [row["grade"] for row in marked["rows"]] == [0, 0, None, 88]
    assert "excused" in [notice["code"] for notice in marked["gradebook_notices"]]
    table, *cards = marked["report"].split("<article")
    assert all(text in table for text in ("<b>0*</b>", "<b>88*</b>", "excused", changed[1]))
    assert "=Try &lt;b&gt;again" in cards[0]
    assert "/100" not in cards[2]
    assert "88/100 · Bene, bravo = 10; sì · from your teacher" in cards[3]
    assert "away" not in cards[3]


def test_an_override_follows_its_work_to_a_pupil_unless_she_has_one_of_her_own(client):
    def grade(*overrides):
        lesson = {"pupils": PUPILS, "sheets": [sheet("Ada", "a") | {"id": "kept"}]}
        return post(client, overrides=overrides, **lesson).json["rows"][0]["grade"]

    earlier = {"about": "kept", "grade": 1}
    assert grade(earlier) == 1
    assert grade(earlier, {"about": "a", "grade": 2}) == 2
    assert grade(earlier, {"about": "a"}) == grade()


@pytest.mark.parametrize("source", ["unknown", "picked"])
def test_codes_of_another_game_are_pointed_out_though_no_link_was_given(client, source):
    def warned(game):
        files = [file(f"Ada {code(game)}", pasted=True)]
        notices = post(client, source=source, cards=CARDS, files=files).json["notices"]
        return "other_game" in [notice["code"] for notice in notices]

    assert (warned(MONDAY), warned(replace(MONDAY, seed="tuesday"))) == (False, True)


@pytest.mark.parametrize("source", ["page", "unknown"])
def test_with_own_deals_the_report_shows_no_cards_that_nobody_played(client, source):
    game = replace(MONDAY, own_deals=True)
    codes = [f"P{lot} {encode_handin(game, lot, random_attempt(game, lot))}" for lot in (1, 2)]
    lesson = {"source": source, "files": [file("\n".join(codes), pasted=True)]}
    report = post(client, game, {"format": "html"}, **lesson).text
    assert "Pupils had cards of their own" in report
    assert '<ol class="cards"' not in report
    assert "no_cards" not in report


@pytest.mark.parametrize("format", ["page", "html"])
def test_the_report_and_each_card_name_the_lesson(client, format):
    answer = post(client, options={"format": format, "caption": "2<A>"}, sheets=[sheet()])
    assert (answer.json["report"] if format == "page" else answer.text).count("2&lt;A&gt;") == 2


def test_the_class_lists_identifiers_reach_the_gradebook(client):
    options = {"format": "canvas", "column_title": "Quilts", "column_maximum": 10}
    sheets = [sheet("Bo Twin", "b"), sheet("Bo Twin", "c")]
    lines = post(client, options=options, pupils=PUPILS, sheets=sheets).text.splitlines()
    assert [line.rpartition(",")[2] for line in lines[:2]] == ["Quilts", "10"]
    assert [line.split(",")[2:4] for line in lines[2:]] == [["007", ""], ["", "bo@school.example"]]


@pytest.mark.parametrize(
    ("lesson", "status"),
    [
        ({"source": "elsewhere"}, 422),
        ({"rolls": [4]}, 422),
        ({"files": [{"id": "file", "content": "é"}]}, 422),
        ({"files": [{"id": "file", "content": 7}]}, 422),
        ({"files": [file(bytes(2**21 + 1))] * 2}, 422),
        ({"sheets": [sheet()] * 300, "files": [grids()]}, 413),
        ({}, 200),
    ],
)
def test_a_lesson_that_makes_no_sense_or_is_too_large_is_refused(client, lesson, status):
    assert post(client, options={"format": "page"}, **lesson).status_code == status


def test_the_page_follows_the_services_settings():
    settings = {"PATCHWORK_BEST_PLAY": "off", "PATCHWORK_PUPILS_URL": "http://laptop.example:8981"}
    plain = create_app(settings | {"PATCHWORK_LOG_LEVEL": "error"}).test_client()
    assert post(plain, options={"best_play": True}).status_code == 403
    assert 'id="pupils-origin">"http://laptop.example:8981"' in plain.get("/teacher").text


@pytest.mark.parametrize(("link", "status"), [("x" * 2000, 200), ("x" * 2001, 422), ("è", 422)])
def test_a_qr_code_holds_any_link_that_is_taken(client, link, status):
    assert client.post("/pages/qr", json={"link": link}).status_code == status


def blank_workbook(client, source, **picks):
    desk = json.dumps({"assignment": encode_assignment(MONDAY), "source": source, **picks})
    return client.get("/pages/workbook", query_string={"desk": desk})


@pytest.mark.parametrize(
    ("source", "deal"),
    [("page", Deal.from_seed("monday")), ("picked", Deal.from_cards(["P7"])), ("unknown", None)],
)
def test_the_workbook_holds_what_is_on_the_desk(client, source, deal):
    workbook = openpyxl.load_workbook(io.BytesIO(blank_workbook(client, source, cards=["P7"]).data))
    workbook["1"]["B1"] = "Ada"
    exercise = read(saved(workbook)).exercise
    assert (exercise.deal, exercise.rules.actions, exercise.rubric) == (deal, ("cut",), RUBRIC)


@pytest.mark.parametrize("text", ["", "[]", "{", "{}"])
def test_a_workbook_for_no_lesson_is_refused(client, text):
    assert client.get("/pages/workbook", query_string={"desk": text}).status_code == 422


def test_unfinished_work_waits_for_the_teachers_word_on_that_hand_in(client):
    turns = as_json(random_attempt(MONDAY))["turns"]
    work = [{"id": "Ada", "turns": turns[:8]}, {"id": "Bo", "turns": turns[:6]}]
    content = json.dumps([*work, {"id": "Cy", "turns": turns}])

    def states(rows):
        return [(row["unfinished"], row["turn_count"], row["grade"] is None) for row in rows]

    rows = post(client, files=[file(content)]).json["rows"]
    assert states(rows) == [(True, 8, True), (True, 6, True), (False, 18, False)]
    word = {"fingerprint": rows[0]["keys"][0], "turn": 8}
    rows = post(client, files=[file(content, last_turns=[word])]).json["rows"]
    assert states(rows) == [(False, 8, False), (True, 6, True), (False, 18, False)]


def test_fingerprints_never_change_and_tell_coloured_namesakes_apart(client):
    def fingerprint(**work):
        handed_in = file(json.dumps([{"id": "Marco", **work}]))
        return post(client, files=[handed_in]).json["rows"][0]["keys"][0]

    def with_first_row(*labels):
        return fingerprint(sheet=[[*labels, *[""] * 9][:9], *[[""] * 9] * 8])

    assert with_first_row(1, 1, "2*", "x", "S") == "#f671325cb2d3a741"
    assert with_first_row("x", "x") == "#4f8b3c3ad8345707"
    assert with_first_row("red", "blue") == fingerprint(grid=["##.......", *["." * 9] * 8])
    assert with_first_row("red", "blue") != with_first_row("red", "blue", "blue")


def own_shapes(first):
    """A file whose cards are two home-made shapes of about 60 cells each."""
    cards = ["/".join(["#" * 9] * 6 + ["#" * count]) for count in (first, first + 1)]
    return file(as_csv([["Cards", " ".join(cards)], ["Name", "Grid"], ["Ada", GRID]]))


@pytest.mark.parametrize(
    "files",
    [
        [file(as_csv([["Name", "Grid"], *[["Ada", GRID]] * 151]))] * 2,
        [file(as_csv([["Name", "Grid"], ["Ada", GRID, *["word"] * 10_001]]))] * 2,
        [own_shapes(1), own_shapes(3), own_shapes(5)],
    ],
    ids=["pupils", "words", "shapes"],
)
def test_a_lessons_files_together_have_the_limits_of_one(client, files):
    assert post(client, files=files[:1]).json["problems"] == {}
    assert post(client, files=files).status_code == 413


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("class-list", {"text": "Ada\n" * 300}, 200),
        ("class-list", {"text": "Ada\n" * 301}, 422),
        ("class-list", {"text": "x" * 50_001}, 422),
        ("saved-lesson", {"content": file(b"PK\x03\x04 cut short")["content"]}, 200),
        ("game-of-code", {"code": "PD1-WRONG"}, 422),
    ],
)
def test_what_the_page_has_read_for_it_is_limited_and_may_be_damaged(client, route, body, status):
    assert client.post(f"/pages/{route}", json=body).status_code == status


def test_an_override_given_at_the_bell_holds_for_the_finished_game(client):
    attempt = random_attempt(MONDAY)
    codes = [
        {"id": id, "name": "Zoe", "code": encode_handin(MONDAY, 0, played)}
        for id, played in [("bell", so_far(attempt, 4)), ("end", attempt)]
    ]
    [row] = post(client, codes=codes, overrides=[{"about": "bell", "grade": 43}]).json["rows"]
    assert (row["origin"], row["grade"]) == ("end", 43)


def test_an_override_outlives_its_pupil_s_place_on_the_list(client):
    overrides = [
        {"about": "gone", "name": "Zoe", "grade": 43},
        {"about": "gone too", "name": "Yan"},
    ]
    [row] = post(client, pupils=PUPILS, overrides=overrides).json["rows"]
    assert (row["name"], row["pupil"], row["grade"]) == ("Zoe", None, 43)

"""Files as forms, LMSs and spreadsheet programs export them."""

import json

import pytest

from patchwork_doodle.grading.submissions import Claimed, LastGrid, RoundGrids
from tests.class_files.builders import (
    CODES,
    GRID,
    GRIDS,
    MARKS,
    SAMPLES,
    SHEET,
    as_csv,
    as_xlsx,
    new_workbook,
    notices,
    read,
    refusal,
    saved,
    squares,
    works,
    write_rows,
    zipped,
)

EXPORTS = SAMPLES / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_right_answer(client, name):
    expected = EXPECTED[name]
    query = {"cards": expected["options"][1]} if expected["options"] else {}
    content = (EXPORTS / name).read_bytes()
    results = client.post("/v1/grades/file", data=content, query_string=query).json["results"]
    assert [
        {
            "id": result["id"],
            "verdict": result["verdict"],
            "total": result["total"],
            "claimed_total": next(
                (claim["claimed"] for claim in result["claims"] if claim["item"] == "total"), None
            ),
        }
        for result in results
    ] == expected["pupils"]
    if kept := expected.get("moodle_export_holds"):
        query["format"] = "moodle"
        assert f",{kept}," in client.post("/v1/grades/file", data=content, query_string=query).text


def form(answers):
    return as_csv([list(answers), *[list(answers.values())] * 2])


def marked(question, answer, points="{} [Score]", feedback="{} [Feedback]"):
    return {question: answer, points.format(question): "1", feedback.format(question): ""}


TIME, WORK = "2026/03/02 9:05:11", {"Name": "Ada", "Grid": GRID}
QUIZZES = {
    "Google": {"Timestamp": TIME, "Total score": "1.00 / 2", **WORK, **marked("Total", 37)},
    "Google, it": {
        "Informazioni cronologiche": TIME,
        "Punteggio totale": "0.00 / 0",
        **WORK,
        **marked("Totale", 37, "{} [Punteggio]"),
    },
    "Google's sheet": {"Timestamp": TIME, "Email": "a@b.example", "Score": 2, **WORK, "Total": 37},
    "Microsoft": {
        "Start time": TIME,
        "Total points": 2,
        **WORK,
        **marked("Total score", 37, "Points - {}", "Feedback - {}"),
    },
    "Microsoft, it": {
        "Ora di inizio": TIME,
        "Totale punti": 2,
        **WORK,
        **marked("Totale", 37, "Punti - {}", "Commenti - {}"),
        **marked("Round 1", "", "Punti - {}", "Commenti - {}"),
    },
    "Canvas": {
        "name": "Ada",
        "4701: Paste your grid": GRID,
        "1.0": "1.0",
        "4702: What is your total?": 37,
        "n correct": 2,
        "score": "2.0",
    },
    "Moodle": {
        "Nome": "Ada",
        "Punteggio/1,00": "0,50",
        "Domanda 1": f"{GRIDS[0]}",
        "Risposta 1": GRID,
        "Risposta corretta 1": GRIDS[1],
        "Domanda 2": "Qual è il tuo totale?",
        "Risposta 2": 37,
    },
    "Moodle's worksheet": {
        "Nome completo": "Ada",
        "Ultima modifica (consegna)": "lunedì, 2 marzo",
        "Testo online": f"<p>{GRID.replace('/', '<br>')}</p>",
        "Totale": "<p>37</p>",
    },
    "numbered questions": {"1. Your name": "Ada", "2. Your grid": GRID, "3. Your total": 37},
    "no quiz": {"Timestamp": TIME, **WORK, "Score": 37},
}


@pytest.mark.parametrize("tool", QUIZZES)
def test_a_tools_own_marks_are_not_the_pupils_sums(tool):
    ada = read(form(QUIZZES[tool])).submissions[0]
    assert (ada.id, type(ada.work), ada.claimed) == ("Ada", LastGrid, Claimed(total=37))


def test_a_dash_among_a_quizs_marks_does_not_make_them_totals():
    rows = [["Timestamp", "Score", "Name", "Grid"], [TIME, "-", "Ada", GRID], [TIME, 2, "Bo", GRID]]
    assert [each.claimed for each in read(as_csv(rows)).submissions] == [Claimed()] * 2


def test_a_score_that_was_left_out_is_told():
    assert "“Score”" in notices(form(QUIZZES["Google's sheet"]))["quiz_score"]
    assert not notices(form(QUIZZES["no quiz"]))


def test_three_responses_are_still_three_rounds_and_an_average_is_no_pupil():
    rows = [["Name", *(f"Response {n}" for n in "123")], ["Ada", *GRIDS], ["Overall average", "-"]]
    assert [type(work) for _, work in works(as_csv(rows))] == [RoundGrids]


ACCENTED = ["Niccolò", "Noè Prova", "Lucà", "Mimì Pù", "NICCOLÒ FINTO", "José Muñoz", "Zoë Müller"]


@pytest.mark.parametrize("name", ACCENTED)
def test_one_accent_is_enough_in_windows_text(name):
    assert works(as_csv([["Nome", "Griglia"], [name, GRID]], ";", "cp1252"))[0][0] == name


@pytest.mark.parametrize("names", [ACCENTED, *([name] for name in ACCENTED[:5])])
def test_italian_names_from_an_old_mac(names):
    rows = [["Nome", "Griglia"], *([name, GRID] for name in names)]
    assert [name for name, _ in works(as_csv(rows, ";", "mac_roman"))] == names


@pytest.mark.parametrize(
    "name", ["Ada D’Angelo", "Ada dell’Orso", "Miloš", "Ada “Didi” Ant", "Søren"]
)
def test_windows_text_is_not_taken_for_another(name):
    rows = [
        ["3ª B – lunedì"] * (name == "Søren"),
        ["Nome", "Griglia"],
        [name, GRID.replace("...", "…")],
    ]
    assert works(as_csv(rows, ";", "cp1252"))[0][0] == name


@pytest.mark.parametrize("sign", "\u200c\u200d\ufe0f\u2063\u034f\u061c\u180e\u00a0\u202f")
def test_invisible_signs_are_passed_over(sign):
    rows = [
        [f"Name{sign}", f"Total{sign}", "Work"],
        [f"Ada{sign}", f"{sign}3{sign}", GRID],
        ["Bea", "", CODES[0] + sign],
    ]
    ada, bea = read(as_csv(rows)).submissions
    assert (ada.id, ada.claimed.total, bea.handin) == ("Ada", 3, CODES[0])
    assert works(as_csv([["Ada"], *([f"{n}{sign}" for n in row] for row in MARKS)])) == [
        ("Ada", SHEET)
    ]


def test_a_joiner_that_shapes_a_name_stays():
    name = "\u0646\u0627\u0645\u200c\u0647\u0627"
    assert works(as_csv([[name, GRID]]))[0][0] == name


@pytest.mark.parametrize("typed", ["007", '="007"', "'007"])
def test_an_id_keeps_its_zeros(typed):
    assert read(form(WORK | {"Matricola": typed})).submissions[0].contact.id_number == "007"


@pytest.mark.parametrize(
    ("label", "typed", "read_as"),
    [
        ("Total", "2-", Claimed(total=-2)),
        ("Total", "(-2)", Claimed(total=-2)),
        ("Total", "(0)", Claimed(total=0)),
        ("White cells", "(2)", Claimed(empty_cells=2)),
        ("Total", "(2)", "“(2)” could mean 2 or -2."),
        ("Round 1", "9-", "“9-” ends in a minus"),
        ("Total", "3-2", "“3-2” is not a whole number"),
    ],
)
def test_a_sum_with_brackets_or_a_minus_after_it(label, typed, read_as):
    ada = read(form(WORK | {label: typed})).submissions[0]
    assert ada.claimed == read_as or read_as in ada.work.reason.say("en")


def test_numbers_summary_and_table_titles_are_nobodys():
    workbook, summary, *tabs = new_workbook(
        "Riepilogo esportazione", "Ada - Tabella 1", "Foglio 2 - Bruno"
    )
    write_rows(
        summary, [["Nome foglio di Numbers", "Nome foglio Excel"], ["Ada", "Ada - Tabella 1"]]
    )
    for tab in tabs:
        write_rows(tab, [["Tabella 1"], *squares(MARKS)])
    assert works(saved(workbook)) == [("Ada", SHEET), ("Bruno", SHEET)]


CLASS = as_csv([["Name", "Grid"], ["Ada", GRID]])


@pytest.mark.parametrize(
    "content", [CLASS, as_xlsx([["Name", "Grid"], ["Ada", GRID]])], ids=["csv", "xlsx"]
)
def test_a_zip_of_one_class_file(content):
    files = {"3B/": "", "3B/work.CSV": content, "__MACOSX/3B/._work.CSV": "x", "3B/.DS_Store": "x"}
    assert works(zipped(files)) == works(CLASS)


@pytest.mark.parametrize(
    ("files", "code", "cause"),
    [
        ({"a.csv": CLASS, "b.csv": CLASS}, "unsupported", "a.csv and b.csv"),
        ({"a.jpg": "x"}, "unsupported", "holds no CSV"),
        ({"a.csv": zipped({"a.csv": CLASS})}, "unsupported", "cannot be read"),
        ({"Index/Document.iwa": "x"}, "unsupported", "In Numbers"),
        ({"a.csv": b" " * (2**22 + 1)}, "too_large", "4 MiB"),
        ({f"A_{n}_assignsubmission_file/a.jpg": "" for n in range(301)}, "too_large", "300"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_graded(files, code, cause):
    found, message = refusal(zipped(files))
    assert (found, cause in message) == (code, True)


def test_moodles_submissions_of_every_kind():
    own_file = as_xlsx([["Weight of the play", 100], ["Name", "Grid"], ["me", GRID]])
    content = zipped(
        {
            "Ada Ant_1_assignsubmission_file_/game.xlsx": own_file,
            "Ada Ant_1_assignsubmission_file_/cat.jpg": "x",
            "Ada Ant_2_assignsubmission_onlinetext_onlinetext.html": f"<p>Ciao!</p>{CODES[0]}",
            "Bruno Bear_3_assignsubmission_file/photo.jpg": "x",
            "Clara Cat_4_assignsubmission_onlinetext/onlinetext.html": "<body></body>",
        }
    )
    ada, namesake, bruno, clara = works(content)
    assert (ada, namesake) == (
        ("Ada Ant", works(CLASS)[0][1]),
        ("Ada Ant", works(CODES[0].encode())[0][1]),
    )
    assert bruno[1].startswith("File “photo.jpg”. This kind of file")
    assert clara == ("Clara Cat", "File “onlinetext.html”. No work was handed in.")
    assert read(content).exercise.rubric.weights.play == 20
    assert "Ada Ant: cat.jpg" in notices(content)["files_skipped"]

"""What a school's files hold besides the game: parents' addresses, marks, and web pages."""

import pytest

from tests.class_files.builders import (
    CODES,
    GRID,
    GRIDS,
    as_csv,
    as_xlsx,
    notices,
    read,
    refusal,
    works,
)

HOME = "moth.home@example.org"


def emails(rows):
    return [(each.id, each.contact.email) for each in read(as_csv(rows)).submissions]


@pytest.mark.parametrize(
    "header",
    [
        "Parent's email",
        "Parent/Guardian E-mail Address",
        "Email of the student's mother",
        "Family email",
        "Email del genitore",
        "E-mail di un genitore dell'alunno",
        "Email papà",
    ],
)
def test_a_parents_address_is_not_the_pupils(header):
    assert emails([[header, "Name", "Grid"], [HOME, "Milo", GRID]]) == [("Milo", "")]
    rows = [[header, "Pupil's email", "Name", "Grid"], [HOME, "milo@example.org", "Milo", GRID]]
    assert emails(rows) == [("Milo", "milo@example.org")]


@pytest.mark.parametrize(
    ("parent", "pupil"),
    [
        ("Parent's name", "Your child's name"),
        ("Parent/guardian full name", "Parents: what is the pupil's name?"),
        ("Nome e cognome del genitore", "Nome e cognome di suo figlio"),
    ],
)
def test_a_parents_name_is_not_the_pupils(parent, pupil):
    assert emails([[parent, pupil, "Grid"], ["Ma Moth", "Milo Moth", GRID]]) == [("Milo Moth", "")]


@pytest.mark.parametrize("header", ["Email Address", "Nome utente"])
def test_brothers_and_sisters_with_one_address_each_get_a_grade(header):
    rows = [["Milo Moth", HOME, GRID], ["Tess", "t@example.org", GRID], ["Mina Moth", HOME, GRID]]
    content = as_csv([["Name", header, "Grid"], *rows])
    group = read(content)
    assert [any(each.contact) for each in group.submissions] == [False, True, False]
    assert "Milo Moth and Mina Moth gave one email" in notices(content)["shared_address"]
    assert "handed_in_twice" not in [each.code for each in group.grade().notices]


def test_one_pupil_keeps_an_address_however_the_name_is_typed():
    names = ["Milo Moth", "moth milo", "Milo", ""]
    found = emails([["Name", "Email", "Grid"], *([name, HOME, GRIDS[0]] for name in names)])
    assert [email for _, email in found] == [HOME] * 4


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Spelling", "Maths", "Total"], ["Jo", 14, 12, 26], ["Kit", 18, 19, 37]],
        [["Alunno", "Scheda 1", "Totale"], ["Jo", "7,5", 8], ["Kit", 8, 8]],
        [["Name", "Grid"], ["Jo", ""], ["Kit", "-"]],
        [["Nome", "Risposta"], ["Jo", "boh"], ["Kit", ""]],
        [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
        [["Rainfall"], *([year, year % 17, year % 13] for year in range(30, 60))],
    ],
)
def test_a_table_with_no_game_is_refused(save, rows):
    code, message = refusal(save(rows))
    assert (code, "table of marks" in message) == ("no_pupils", True)


PAGE = f"<html><body><table><tr><td>Ada</td><td>{GRID}</td></tr></table></body></html>"
MIME = (
    'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="part"\r\n\r\n--part\r\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        f'<?xml version="1.0"?>\n<!DOCTYPE html>\n{PAGE}',
        '<html><frameset><frame src="class_files/sheet001.htm"></frameset></html>',
        MIME + PAGE,
        MIME.replace("\n", "") + PAGE,
        f"From: <Saved by a browser>\r\nSubject: 3B,\r\n again\r\n{MIME}PGh0bWw+",
    ],
)
def test_a_web_page_is_refused_as_one(text, encoding):
    code, message = refusal(text.encode(encoding))
    assert (code, "web page" in message) == ("unsupported", True)


def test_other_markup_is_no_web_page():
    _, message = refusal(b'<?xml version="1.0"?><Workbook><Table></Table></Workbook>')
    assert "web page" not in message
    assert len(works(f"<p>Ada: {CODES[0]}</p>".encode())) == 1

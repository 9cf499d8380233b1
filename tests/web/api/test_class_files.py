import io
import tempfile
from zipfile import ZIP_STORED

import openpyxl
import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from patchwork_doodle import Deal, Rules
from patchwork_doodle.web.app import create_app
from tests.class_files.builders import (
    CARDS,
    EXPECTED,
    GRID,
    MARKS,
    SAMPLE_CLASS,
    SAMPLES,
    as_csv,
    read,
    saved,
    with_parts,
)
from tests.games import as_sheet, play

ROUTE = "/v1/grades/file"
CLASS = SAMPLE_CLASS.read_bytes()


def post(client, content, language="en", **options):
    headers = {"Accept-Language": language}
    return client.post(
        ROUTE, data=content, query_string=options, headers=headers, content_type="text/csv"
    )


@pytest.mark.parametrize("name", EXPECTED["results"])
def test_each_way_of_saving_the_class_reads_with_only_the_cards(client, name):
    results = post(client, (SAMPLES / name).read_bytes(), cards=EXPECTED["cards"]).json["results"]
    for result, expected in zip(results, EXPECTED["results"][name], strict=True):
        assert result == result | expected


def test_a_file_gets_the_same_answer_as_json_does(client, ask):
    body = {"deal": {"cards": CARDS.split()}, "submissions": [{"id": "Ada", "sheet": MARKS}]}
    answer = ask("/v1/grades", body)
    assert post(client, as_csv([["Ada"], *MARKS]), cards=CARDS.replace("P", "")).json == answer
    assert client.post(ROUTE, json=body).json == answer


@pytest.mark.parametrize(
    "kind", [None, "application/x-www-form-urlencoded", "application/vnd.ms-excel"]
)
def test_the_body_is_the_file_whatever_its_type(client, kind):
    assert client.post(ROUTE, data=CLASS, content_type=kind).json["summary"]["count"] == 12


def test_a_form_takes_options_too_and_they_prevail(client):
    form = {"file": (io.BytesIO(CLASS), "3B.csv"), "bands": "Bene=0", "language": "it"}
    answer = client.post(ROUTE, data=form, query_string={"bands": "No=0", "rules_weight": 0}).json
    expected = post(client, CLASS, "it", bands="Bene=0", rules_weight=0).json
    assert answer == expected != post(client, CLASS, "it", bands="Bene=0").json
    assert answer["results"][0]["band"] == "Bene"


@pytest.mark.parametrize("seed", range(3))
def test_a_table_deal_as_options(client, seed):
    game = play(seed, Rules(mode="table", actions=("neighbour",)))
    circles = game["deal"]["circles"]
    options = {
        key: " ".join(str(item) for circle in circles for item in circle[key])
        for key in ("cards", "rolls")
    }
    answer = post(
        client, as_csv([["Ada"], *as_sheet(game["turns"])]), actions="neighbour", **options
    )
    assert answer.json["results"][0]["verdict"] == "legal"


@pytest.mark.parametrize(
    ("format", "media_type", "start"),
    [
        ("html", "text/html", b"<!"),
        ("csv", "text/csv", b"\xef\xbb\xbfName,"),
        ("moodle", "text/csv", b"Name,Email address"),
        ("canvas", "text/csv", b"Student,ID"),
        ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", b"PK"),
    ],
)
def test_other_formats(client, format, media_type, start):
    response = post(client, CLASS, format=format)
    assert (response.mimetype, response.data[: len(start)]) == (media_type, start)
    assert ("Content-Disposition" in response.headers) == (format != "html")


@pytest.mark.parametrize(
    ("content", "status", "detail"),
    [
        (b"PK\x03\x04", 400, "Questa cartella di lavoro è danneggiata"),
        (b"%PDF-1.7", 415, "Questo file è un'immagine o un PDF"),
        (b"", 422, "Il file è vuoto."),
        (b"Carte,99", 422, "Cella B1. «99» non è una carta"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_in_the_teachers_language(
    client, content, status, detail
):
    response = post(client, content, "it", format="xlsx")
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json["detail"].startswith(detail)


def test_a_mistyped_assignment_is_not_found(client):
    assert post(client, CLASS, assignment="nonsense").status_code == 404
    assert client.get("/v1/grades/workbook?assignment=nonsense").status_code == 404


def test_rolls_outside_table_mode_are_a_bad_deal_and_are_not_ignored(client):
    result = post(client, CLASS, mode="team", rolls="1 2").json["results"][0]
    assert [violation["code"] for violation in result["violations"]] == ["bad_deal"]


@pytest.mark.parametrize("content", [b"x" * 5_000_000, as_csv([["Ada", GRID]] * 301)], ids=len)
def test_past_a_limit_it_is_too_large_in_the_teachers_language(client, content):
    for response in (
        post(client, content, "it"),
        client.post(f"{ROUTE}?language=it", data=content),
    ):
        assert (response.status_code, response.json["detail"][:7]) == (413, "Il file")


@pytest.mark.parametrize(
    ("query", "pointer", "detail"),
    [
        ("cards=P7+P25", "/cards", "'P25' is not a card"),
        ("cards=" + "1," * 25, "/cards", "25 items"),
        ("rolls=1+4", "/rolls", "'4' is not a roll"),
        ("actions=cut,jump", "/actions", "'jump' is not one of"),
        ("bands=Good", "/bands", "'Good' is not a band"),
        ("play_weight=1.5", "/play_weight", "whole number"),
        ("best_play=yes", "/best_play", "true or false"),
        ("card=P7", "/card", "Unknown"),
        ("seed=a&seed=b", "/seed", "more than once"),
    ],
)
def test_a_bad_option_is_refused_by_name(client, query, pointer, detail):
    response = client.post(f"{ROUTE}?{query}", data=CLASS)
    (error,) = response.json["errors"]
    assert (response.status_code, error["pointer"]) == (422, pointer)
    assert detail in error["detail"]


def test_a_request_without_a_file(client):
    form = "multipart/form-data"
    assert client.post(ROUTE).status_code == 422
    assert client.post(ROUTE, data=CLASS, content_type=f"{form}; boundary=x").status_code == 400
    answer = client.post(ROUTE, data={"seed": "a"}, content_type=form).json
    assert answer["errors"][0]["pointer"] == "/file"


def test_best_play_is_there_only_if_asked_for_and_allowed(client):
    content = as_csv([["Cards", CARDS], ["Ada"], *MARKS])
    plain, best = (
        post(client, content, format="html", best_play=b).text for b in ("false", "true")
    )
    assert len(best) > len(plain)
    without = create_app(
        {"PATCHWORK_BEST_PLAY": "off", "PATCHWORK_LOG_LEVEL": "warning"}
    ).test_client()
    response = post(without, content, format="html", best_play="true")
    assert (response.status_code, "turned off" in response.json["detail"]) == (403, True)
    assert post(without, content, format="html").text == plain


def test_the_blank_workbook_is_filled_in_with_the_options(client):
    query = {"seed": "monday", "scoring": "rectangle", "pupil_count": 2, "language": "it"}
    workbook = openpyxl.load_workbook(
        io.BytesIO(client.get("/v1/grades/workbook", query_string=query).data)
    )
    assert workbook.sheetnames == ["Partita", "1", "2"]
    workbook["1"]["B5"] = 1
    exercise = read(saved(workbook)).exercise
    assert (exercise.deal, exercise.rules) == (Deal.from_seed("monday"), Rules(scoring="rectangle"))


def test_neither_an_upload_nor_a_download_touches_the_disk(client, monkeypatch):
    padded = with_parts(
        (SAMPLES / "tab-per-pupil.xlsx").read_bytes(), {"picture": bytes(2**20)}, ZIP_STORED
    )
    boundary, body = encode_multipart(
        {"file": FileStorage(io.BytesIO(padded), "3B.xlsx"), "format": "xlsx"}
    )
    monkeypatch.setattr(tempfile, "tempdir", "/no such folder")
    response = client.post(
        ROUTE, data=body, content_type=f'multipart/form-data; boundary="{boundary}"'
    )
    assert response.data.startswith(b"PK")
    assert client.get("/v1/grades/workbook?pupil_count=1").data.startswith(b"PK")


def test_home_made_shapes_in_pupils_own_deals_are_limited(client):
    def post(pupil_count):
        blocks = ("/".join(["#" * 9] * height) for height in range(1, pupil_count + 1))
        rows = "".join(f"Pupil,P1 {block},11R+\n" for block in blocks)
        return client.post("/v1/grades/file", data=f"Name,Cards,Log\n{rows}")

    assert post(4).status_code == 200
    assert (post(5).status_code, "120 cells" in post(5).json["detail"]) == (413, True)


@pytest.mark.parametrize("format", ["csv", "xlsx", "moodle", "canvas"])
def test_a_gradebooks_header_says_that_something_was_left_out(client, format):
    content = as_csv([["Ada"], *MARKS, ["Bruno"], ["Clara"], ["Dario"], *MARKS])
    answer = post(client, content, format=format, cards=CARDS)
    assert answer.headers["Gradebook-Notices"].split(", ").count("line_skipped") == 1

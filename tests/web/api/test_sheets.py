import io
import sys

import pytest

from bench import scans
from bench.photos.simulator import neat_sheet, on_page
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.photos.file_limits import MAX_FILE_BYTES
from patchwork_doodle.schemas.photos import PROBLEM_CODES
from patchwork_doodle.schemas.records import dump_deal
from patchwork_doodle.schemas.sheets import parse_sheet
from tests.clients import refusal

READ = "/v1/sheets/read"
LESSON = Assignment(seed="pile")


@pytest.fixture(scope="module")
def faulty():
    picture, work = neat_sheet(2, LESSON, "too_few")
    return scans.jpeg_of(on_page(picture)), work


def test_a_reading_is_a_submission_and_its_doubt_costs_nothing(client, ask, faulty):
    content, work = faulty
    answer = client.post(READ, data=content, query_string={"language": "it"}).json
    [read] = answer["sheets"]
    assert (read["page"], read["code"]) == (1, encode_assignment(LESSON))
    assert read["assignment"]["seed"] == "pile"
    assert parse_sheet(read["sheet"]) == work.sheet
    [doubt] = [each for each in read["doubts"] if each["code"] == "faulty_patch"]
    assert "errore" in doubt["message"]

    settled = {"id": "a", "sheet": read["sheet"], "claimed": read["claimed"]}
    body = {"deal": dump_deal(LESSON.deal(0))}
    submissions = [settled, settled | {"doubts": read["doubts"]}]
    sure, unsure = ask("/v1/grades", body | {"submissions": submissions})["results"]
    assert sure["violations"]
    assert not unsure["violations"]


def test_options_prevail_over_the_qr_code(client, faulty):
    """The pupil's sums are right for squares, which is what the code says."""
    for options, are_sums_wrong in (("", False), ("?scoring=rectangle", True)):
        [read] = client.post(READ + options, data=faulty[0]).json["sheets"]
        assert ("wrong_sum" in [doubt["code"] for doubt in read["doubts"]]) == are_sums_wrong


def test_a_file_that_cannot_be_read_is_an_answer(client):
    answer = client.post(READ, data=b"hello", headers={"Accept-Language": "it"}).json
    [problem] = answer.pop("problems")
    assert (answer, problem["page"], problem["code"]) == ({"sheets": []}, None, "unsupported")
    assert problem["message"].startswith("Questo non è")
    assert problem["code"] in PROBLEM_CODES


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("corners=1,2,3", 422),
        ("corners=nan" + ",1" * 7, 422),
        ("bands=A=0", 422),
        ("assignment=A", 404),
    ],
)
def test_bad_options_are_refused(client, query, status):
    refusal(client.post(f"{READ}?{query}", data=b"x"), status)


def test_a_form_is_refused_rather_than_read_without_its_options(client):
    form = {"file": (io.BytesIO(scans.pdf_of([scans.stream(b"")])), "a.pdf"), "seed": "pile"}
    assert "--data-binary" in refusal(client.post(READ, data=form), 415)["detail"]


def test_an_oversized_file_is_told_what_to_do(client):
    length = {"CONTENT_LENGTH": str(MAX_FILE_BYTES + 1)}
    response = client.post(READ, data=b"x", environ_overrides=length)
    assert "40 MiB. Scan at 200 dpi" in refusal(response, 413)["detail"]


@pytest.mark.parametrize("library", ["cv2", "PIL", "pypdfium2", "zxingcpp"])
def test_without_the_extra_it_says_how_to_get_it(client, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    assert "[photos]" in refusal(client.post(READ, data=b"x"), 501)["detail"]

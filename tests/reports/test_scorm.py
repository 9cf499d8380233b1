"""The SCORM package, from the route and the command. tests/browser/test_scorm.py plays one."""

import io
import re
import zipfile
from html import unescape
from xml.etree import ElementTree

import orjson
import pytest
from click.testing import CliRunner

from patchwork_doodle import Rules
from patchwork_doodle.assignments.links import Assignment, encode_assignment
from patchwork_doodle.cli import main
from patchwork_doodle.grading.rubric import Rubric, Weights
from patchwork_doodle.reports.scorm import MAX_SEED_BYTES
from patchwork_doodle.rules.options import ACTIONS
from patchwork_doodle.web.app import create_app
from tests.attempts import encode_handin, random_attempt

CODE = encode_assignment(Assignment(seed="quilt"))
HOSTED = "https://patchwork.example"


@pytest.fixture(scope="module")
def get():
    client = create_app({}).test_client()
    return lambda at=HOSTED, **query: client.get(
        "/v1/assignments/scorm", base_url=at, query_string={"assignment": CODE} | query
    )


def setup_in(package):
    page = zipfile.ZipFile(io.BytesIO(package)).read("index.html").decode()
    return orjson.loads(unescape(re.search(r'data-setup="([^"]*)"', page)[1]))


def test_the_manifest_names_the_package_s_files_and_one_page_to_launch(get):
    archive = zipfile.ZipFile(io.BytesIO(get().data))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.findall(".//{*}file")}
    assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert [each.get("href") for each in manifest.findall(".//{*}resource")] == ["index.html"]


def test_it_frames_the_address_that_was_asked_unless_another_is_given(get):
    setup = setup_in(get().data)
    assert (setup["address"], setup["assignment"]) == (HOSTED, CODE)
    other = get("http://localhost", address="https://school.example/quilt/")
    assert setup_in(other.data)["address"] == "https://school.example/quilt"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://localhost:8000", "only on this computer"),
        ("https://127.0.0.1", "only on this computer"),
        ("https://[::1]", "only on this computer"),
        ("http://192.168.1.20:8000", "only on this computer"),
        ("https://Laptop.LOCAL.", "only on this computer"),
        ("https://laptop", "only on this computer"),
        ("http://patchwork.example", "not an https address"),
    ],
)
def test_an_address_that_an_lms_could_not_use_is_refused_unless_meant(get, address, cause):
    refusal = get(address=address)
    assert (refusal.status_code, cause in refusal.json["detail"]) == (409, True)
    assert get(address=address, local="true").status_code == 200


@pytest.mark.parametrize(
    "address",
    ["javascript:alert(1)", 'https://a.example/"><', "https://[1]", "https://a.b?c", "a.b"],
)
def test_what_is_no_address_is_always_refused(get, address):
    assert get(address=address, local="true").status_code == 409


def test_the_longest_seed_leaves_room_for_a_code_in_a_scorm_answer(get):
    longest = Assignment(
        seed="è" * (MAX_SEED_BYTES // 2),
        rules=Rules(mode="team", actions=ACTIONS),
        rubric=Rubric(Weights(1, 2, 3)),
        own_deals=True,
        start_patches=True,
        own_sums=True,
    )
    assert get(assignment=encode_assignment(longest)).status_code == 200
    for seed in range(3):
        assert len(encode_handin(longest, seed, random_attempt(longest, seed, seed))) <= 255
    assert get(assignment=encode_assignment(Assignment(seed=longest.seed + "a"))).status_code == 409
    assert get(assignment=CODE[:-1]).status_code == 404


@pytest.mark.parametrize("page", ["play", "embed", "teacher"])
def test_the_command_writes_the_same_package_from_a_link(get, tmp_path, page):
    file = tmp_path / "package.zip"
    done = CliRunner().invoke(main, ["scorm", f"{HOSTED}/{page}?a={CODE}&lang=it", "-o", str(file)])
    assert (done.exit_code, file.read_bytes()) == (0, get().data)
    bare = CliRunner().invoke(main, ["scorm", CODE, "-o", str(file)])
    assert (bare.exit_code, "service's address" in bare.output) == (2, True)

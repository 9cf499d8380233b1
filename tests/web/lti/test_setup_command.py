import shlex
import stat

import orjson
import pytest
from click.testing import CliRunner

from patchwork_doodle.cli import main
from patchwork_doodle.web.app import create_app
from tests.web.lti.lms import RESULTS_SCOPE, SCORE_SCOPE

URL = "https://school.example/quilt"


def set_up(folder, url=URL):
    return CliRunner().invoke(main, ["lti-setup", "--public-url", url, "--folder", str(folder)])


def test_what_it_makes_starts_the_service(tmp_path):
    folder = tmp_path / "my keys"
    result = set_up(folder, f"{URL}/")
    words = shlex.split((folder / "settings.env").read_text())
    settings = dict(word.split("=", 1) for word in words)
    assert create_app(settings).test_client().get("/quilt/lti/jwks").json["keys"]

    for route in ("login", "launch", "jwks"):
        assert f" {URL}/lti/{route}\n" in result.output
    assert settings["PATCHWORK_SECRET_KEYS"] not in result.output
    for name in ("key.pem", "settings.env"):
        assert stat.S_IMODE((folder / name).stat().st_mode) == 0o600
        assert name in (folder / ".gitignore").read_text().split()


def test_canvas_is_asked_for_grades_and_no_names(tmp_path):
    set_up(tmp_path)
    canvas = orjson.loads((tmp_path / "canvas.json").read_bytes())
    assert canvas["oidc_initiation_url"] == f"{URL}/lti/login"
    assert canvas["scopes"] == [SCORE_SCOPE, RESULTS_SCOPE]
    assert canvas["extensions"][0]["privacy_level"] == "anonymous"


def test_running_it_again_overwrites_nothing(tmp_path):
    set_up(tmp_path)
    (tmp_path / "platforms.json").write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = set_up(tmp_path)
    assert f"{URL}/lti/login" in result.output
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_another_address_is_not_printed_beside_the_old_settings(tmp_path):
    set_up(tmp_path)
    result = set_up(tmp_path, "https://other.example")
    assert result.exit_code == 2
    assert "is for another address" in result.output


def test_each_folder_gets_keys_of_its_own(tmp_path):
    secrets = set()
    for folder in (tmp_path / "a", tmp_path / "b"):
        set_up(folder)
        lines = (folder / "settings.env").read_text().splitlines()
        secrets |= {(folder / "key.pem").read_text(), *(line for line in lines if "SECRET" in line)}
    assert len(secrets) == 4


@pytest.mark.parametrize(
    ("name", "url", "said"),
    [
        ("lti", "http://school.example", "https"),
        ("lti", "https://school.example/a%20b", "PATCHWORK_PATH_PREFIX"),
        ("a,b", URL, "comma"),
    ],
)
def test_what_could_not_start_is_refused_before_anything_is_made(tmp_path, name, url, said):
    result = set_up(tmp_path / name, url)
    assert result.exit_code == 2
    assert said in result.output
    assert not list(tmp_path.iterdir())

import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import orjson
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from patchwork_doodle.settings import SettingsError
from patchwork_doodle.web.app import create_app
from patchwork_doodle.web.lti import SETTING_NAMES
from tests.servers import SERVE
from tests.web.lti.school import open_school

PLATFORM = {
    "issuer": "https://lms.example",
    "client_id": "abc",
    "deployment_ids": ["1"],
    "auth_url": "https://lms.example/auth",
    "token_url": "https://lms.example/token",
    "jwks_url": "https://lms.example/jwks",
}


@pytest.fixture
def settings(tmp_path):
    with open_school(tmp_path) as school:
        return school.settings(platforms=[PLATFORM]) | {"PATCHWORK_LOG_LEVEL": "warning"}


def complaint(settings):
    with pytest.raises(SettingsError) as raised:
        create_app(settings)
    return str(raised.value)


def write_platforms(settings, content):
    Path(settings["PATCHWORK_LTI_PLATFORMS_FILE"]).write_bytes(content)


@pytest.mark.parametrize("path", ["login", "launch", "jwks", "grade", "static/return.js"])
def test_without_the_settings_lti_is_not_there(client, path):
    assert client.get(f"/lti/{path}").status_code == 404
    assert client.post(f"/lti/{path}").status_code == 404


def test_without_the_settings_no_cryptography_is_loaded():
    program = (
        "import sys; from patchwork_doodle.web.app import create_app; create_app({}); "
        "print({'jwt', 'cryptography'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize("name", SETTING_NAMES)
def test_half_of_the_settings_is_an_error_that_names_the_rest(settings, name):
    assert f"Set {name} too" in complaint(settings | {name: " "})
    assert f"or unset {name}." in complaint({name: settings[name]})


def test_the_server_stops_at_once_with_that_error():
    environ = {"PATCHWORK_PUBLIC_URL": "https://patchwork.example"}
    run = subprocess.run([*SERVE, "--port", "0"], env=environ, capture_output=True, timeout=60)
    assert run.returncode == 2
    assert b"PATCHWORK_SECRET_KEYS" in run.stderr
    assert b"Traceback" not in run.stderr


@pytest.mark.parametrize(
    "url",
    [
        "http://patchwork.example",
        "http://localhost.example",
        "http://127.0.0.1.example",
        "http://localhost@patchwork.example",
        "https://user:word@patchwork.example",
        "https://patchwork.example:99999",
        "https://patchwork.example/?a=1",
        "https://patchwork.example; script-src *",
        "patchwork.example",
    ],
)
def test_the_public_url_must_be_https(settings, url):
    assert "PATCHWORK_PUBLIC_URL must be" in complaint(settings | {"PATCHWORK_PUBLIC_URL": url})


@pytest.mark.parametrize(
    ("url", "prefix", "used"),
    [
        ("https://Patchwork.example:443/", "", "https://patchwork.example"),
        ("http://127.0.0.1:8000", "", "http://127.0.0.1:8000"),
        ("http://[::1]:8000", "", "http://[::1]:8000"),
        ("https://school.example/quilt/", "/quilt", "https://school.example/quilt"),
        ("https://school.example", "/quilt", "https://school.example/quilt"),
    ],
)
def test_the_redirect_uri_comes_from_the_public_url(settings, url, prefix, used):
    app = create_app(settings | {"PATCHWORK_PUBLIC_URL": url, "PATCHWORK_PATH_PREFIX": prefix})
    query = {"iss": PLATFORM["issuer"], "login_hint": "1"}
    location = app.test_client().get("/lti/login", query_string=query).location
    assert parse_qs(urlsplit(location).query)["redirect_uri"] == [f"{used}/lti/launch"]


def test_a_path_in_the_public_url_needs_the_prefix(settings):
    message = complaint(settings | {"PATCHWORK_PUBLIC_URL": "https://school.example/quilt"})
    assert "PATCHWORK_PATH_PREFIX must be '/quilt'" in message


@pytest.mark.parametrize("secrets", ["hunter2", "long-enough-to-be-a-key,hunter2", ","])
def test_a_short_secret_is_refused_and_not_repeated(settings, secrets):
    message = complaint(settings | {"PATCHWORK_SECRET_KEYS": secrets})
    assert "PATCHWORK_SECRET_KEYS must" in message
    assert "hunter2" not in message


def private_pem(key, encryption=None):
    encoding, layout = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(encoding, layout, encryption or serialization.NoEncryption())


def test_a_key_that_cannot_sign_is_refused(settings):
    small = rsa.generate_private_key(65537, 1024)
    locked = private_pem(small, serialization.BestAvailableEncryption(b"word"))
    path = Path(settings["PATCHWORK_LTI_KEY_FILES"])
    for content, reason in [
        (b"", "not a private key"),
        (locked, "with no password"),
        (private_pem(small), "at least 2048 bits"),
        (private_pem(ec.generate_private_key(ec.SECP256R1())), "must be an RSA key"),
        (b" " * 2**21, "larger than"),
    ]:
        path.write_bytes(content)
        message = complaint(settings)
        assert f"PATCHWORK_LTI_KEY_FILES: {path}" in message
        assert reason in message


def test_a_key_given_in_place_of_its_path_is_not_repeated(settings):
    key = Path(settings["PATCHWORK_LTI_KEY_FILES"]).read_text()
    message = complaint(settings | {"PATCHWORK_LTI_KEY_FILES": key})
    assert message == "PATCHWORK_LTI_KEY_FILES must list the paths of key files."


@pytest.mark.parametrize("name", ["PATCHWORK_LTI_KEY_FILES", "PATCHWORK_LTI_PLATFORMS_FILE"])
def test_a_missing_file_is_named(settings, tmp_path, name):
    missing = tmp_path / "missing"
    assert f"{name}: cannot read {missing}" in complaint(settings | {name: str(missing)})


@pytest.mark.parametrize(
    ("platforms", "place"),
    [
        (PLATFORM, "must be a list of platforms"),
        ([3], "/0: This must be an object"),
        ([{"issuer": "https://lms.example"}], "/0/client_id"),
        ([PLATFORM | {"client_id": 10000000000042}], "/0/client_id: This must be text"),
        ([PLATFORM | {"deployment_ids": []}], "/0/deployment_ids"),
        ([PLATFORM | {"deployment_ids": "1"}], "/0/deployment_ids"),
        ([PLATFORM | {"jwks": "https://lms.example/jwks"}], "/0/jwks: Unknown field"),
        ([PLATFORM | {"origins": ["https://school.example/courses"]}], "/0/origins/0"),
        ([PLATFORM | {"frame_ancestors": ["*"]}], "/0/frame_ancestors/0"),
        ([PLATFORM, PLATFORM], "/1: This issuer and client_id are listed twice"),
        *(
            ([PLATFORM | {name: "http://lms.example"}], f"/0/{name}: This must be an https URL")
            for name in ("issuer", "auth_url", "token_url", "jwks_url")
        ),
    ],
)
def test_a_fault_in_the_platforms_file_is_pointed_at(settings, platforms, place):
    write_platforms(settings, orjson.dumps(platforms))
    assert place in complaint(settings)


def test_a_platforms_file_that_is_not_json_says_where(settings):
    write_platforms(settings, b'[\n{"issuer": }]')
    assert "line 2" in complaint(settings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_platforms_file_saved_on_windows_reads(settings, encoding):
    write_platforms(settings, orjson.dumps([PLATFORM]).decode().encode(encoding))
    query = {"iss": PLATFORM["issuer"], "login_hint": "1"}
    response = create_app(settings).test_client().get("/lti/login", query_string=query)
    assert response.location.startswith("https://lms.example/auth?")


def test_the_key_set_is_served_before_any_platform_is_known(settings):
    write_platforms(settings, b"[]")
    (key,) = create_app(settings).test_client().get("/lti/jwks").json["keys"]
    assert set(key) == {"kty", "n", "e", "kid", "alg", "use"}
    assert (key["alg"], key["use"]) == ("RS256", "sig")

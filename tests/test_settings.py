import pytest

from patchwork_doodle.settings import SettingsError
from tests.clients import client_with


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("API_KEYS", "short"),
        ("API_KEYS", ","),
        ("BEST_PLAY", "maybe"),
        ("CORS_ORIGINS", "app.example"),
        ("CORS_ORIGINS", "https://app.example/path"),
        ("DRAIN_SECONDS", "-1"),
        ("FRAME_ANCESTORS", "*"),
        ("FRAME_ANCESTORS", "https://app.example; script-src *"),
        ("LOG_LEVEL", "loud"),
        ("PATH_PREFIX", "doodle"),
        ("PATH_PREFIX", "/../doodle"),
        ("PROXY_COUNT", "many"),
        ("PUPILS_URL", "http://192.168.1.20:8981/play"),
        ("WORKERS", "0"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SettingsError, match=f"PATCHWORK_{name} must"):
        client_with(**{name: value})


def test_a_misspelt_setting_stops_the_start_but_a_strangers_variable_does_not():
    with pytest.raises(SettingsError, match=r"Is it PATCHWORK_API_KEYS\?"):
        client_with(API_KEY="a-new-key-of-some-length")
    assert client_with(DOODLE_SERVICE_PORT="80").get("/healthz").status_code == 200

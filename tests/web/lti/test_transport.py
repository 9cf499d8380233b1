"""Calls over https, which is how every real platform is reached."""

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_ssl_devcert

from patchwork_doodle.web.lti import transport
from patchwork_doodle.web.lti.platforms import Platform
from tests.web.lti.loopback import serving


@pytest.fixture(autouse=True)
def _environment_is_read_afresh(monkeypatch):
    for name in ("https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    transport._opener.cache_clear()
    yield
    transport._opener.cache_clear()


def call(url):
    urls = dict.fromkeys(("issuer", "auth_url", "token_url", "jwks_url"), url)
    return transport.call(Platform(client_id="a", deployment_ids=("1",), **urls), url, {})


@pytest.mark.parametrize(
    ("host", "is_trusted", "works"),
    [("localhost", True, True), ("localhost", False, False), ("127.0.0.1", True, False)],
)
def test_a_certificate_must_be_trusted_and_name_the_host(
    tmp_path, monkeypatch, host, is_trusted, works
):
    files = make_ssl_devcert(str(tmp_path / "lms"), host="localhost")
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", files[0])
    with serving(Response("keys"), files) as port:
        if works:
            assert call(f"https://{host}:{port}/").body == b"keys"
        else:
            with pytest.raises(transport.PlatformError, match="SSLCertVerificationError"):
                call(f"https://{host}:{port}/")


def test_a_school_s_proxy_is_used_except_for_loopback(monkeypatch):
    asked = []

    @Request.application
    def proxy(request):
        asked.append((request.method, request.environ["REQUEST_URI"]))
        return Response(status=403)

    # Here localhost stands for a distant platform.
    monkeypatch.setattr(transport, "is_loopback", lambda host: host == "127.0.0.1")
    with serving(proxy) as proxy_port, serving(Response("keys")) as port:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy_port}")
        assert call(f"http://127.0.0.1:{port}/").body == b"keys"
        with pytest.raises(transport.PlatformError):
            call(f"https://localhost:{port}/")
    assert asked == [("CONNECT", f"localhost:{port}")]

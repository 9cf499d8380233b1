"""Small HTTP servers and a client, all on loopback."""

import http.client
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from werkzeug import Response
from werkzeug.serving import WSGIRequestHandler, make_server


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(application, tls=None):
    """Yields the port. `tls` is the files of a certificate and its key."""
    server = make_server(
        "127.0.0.1", 0, application, threaded=True, request_handler=_QuietHandler, ssl_context=tls
    )
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.005})
    thread.start()
    try:
        yield server.server_port
    finally:
        server.shutdown()
        thread.join()


def fetch(method, url, headers=None, body=None):
    """Follows no redirect."""
    parts = urlsplit(url)
    assert parts.hostname in ("localhost", "127.0.0.1"), url
    target = parts._replace(scheme="", netloc="").geturl()
    with closing(http.client.HTTPConnection("127.0.0.1", parts.port, timeout=60)) as connection:
        connection.request(method, target, body, dict(headers or {}))
        answer = connection.getresponse()
        return Response(answer.read(), answer.status, answer.getheaders())

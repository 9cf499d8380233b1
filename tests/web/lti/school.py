"""A platform on 127.0.0.1 and the tool on localhost, which a browser takes for two sites."""

import itertools
from contextlib import ExitStack, contextmanager

import orjson
from werkzeug import Request

from patchwork_doodle.web.app import create_app
from tests.servers import running_service
from tests.web.lti.lms import Lms, pem
from tests.web.lti.loopback import fetch, serving

SECRET = "a-secret-that-is-only-for-tests"


class School:
    """Its front hands each request to the next replica in turn."""

    def __init__(self, folder, stack, prefix):
        self.folder, self.prefix = folder, prefix
        self.replicas = []
        self.services = []
        self._stack = stack
        self._turns = itertools.count()
        self.tool_url = f"http://localhost:{stack.enter_context(serving(self._front))}{prefix}"
        self.lms = self.another_lms()

    def another_lms(self):
        lms = Lms(self.tool_url)
        lms.url = f"http://127.0.0.1:{self._stack.enter_context(serving(lms))}"
        return lms

    def settings(self, secrets=(SECRET,), keys=("tool-1",), platforms=None, registering=""):
        for name in keys:
            (self.folder / f"{name}.pem").write_bytes(pem(name))
        platforms_file = self.folder / "platforms.json"
        listed = [self.lms.registration] if platforms is None else platforms
        platforms_file.write_bytes(orjson.dumps(listed))
        return {
            "PATCHWORK_PUBLIC_URL": self.tool_url,
            "PATCHWORK_PATH_PREFIX": self.prefix,
            "PATCHWORK_SECRET_KEYS": ",".join(secrets),
            "PATCHWORK_LTI_KEY_FILES": ",".join(f"{self.folder}/{name}.pem" for name in keys),
            "PATCHWORK_LTI_PLATFORMS_FILE": str(platforms_file),
            "PATCHWORK_LTI_REGISTRATION_ORIGINS": registering,
        }

    def start(self, replicas=1, **changes):
        """Replace the replicas by new ones in this process."""
        settings = self.settings(**changes) | {"PATCHWORK_LOG_LEVEL": "warning"}
        self.replicas = [create_app(settings) for _ in range(replicas)]

    def serve(self, replicas=2):
        """Replace the replicas by real servers."""
        self.services = [
            self._stack.enter_context(running_service(self.settings())) for _ in range(replicas)
        ]
        self.replicas = [_proxy_to(service.url) for service in self.services]

    def _front(self, environ, start_response):
        return self.replicas[next(self._turns) % len(self.replicas)](environ, start_response)


@contextmanager
def open_school(folder, prefix=""):
    with ExitStack() as stack:
        yield School(folder, stack, prefix)


def _proxy_to(url):
    @Request.application
    def proxy(request):
        target = url + request.environ["REQUEST_URI"]
        response = fetch(request.method, target, request.headers, request.get_data() or None)
        for name in ("Connection", "Date", "Server", "Transfer-Encoding"):
            response.headers.remove(name)
        return response

    return proxy

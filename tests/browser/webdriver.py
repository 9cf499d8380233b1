"""Firefox and WebKit through WebDriver, with as much of Playwright's page as a pupil uses.

Playwright drives only its own builds of them. Firefox takes the commands over Marionette.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from tests.ports import free_port
from tests.servers import is_listening

PATIENCE_S = 120
# With no name lookups, and these services off, Firefox reaches nothing but the test's own server.
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "services.settings.server": "data:,",
    "ui.prefersReducedMotion": 1,
}
_KEYS = {"Shift": "\ue008"}


def wait_until(is_ready):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := is_ready()):
        assert time.monotonic() < deadline, "The browser took too long."
        time.sleep(0.02)
    return found


@contextmanager
def firefox_page(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "HOME": str(profile)}
    port_file = profile / "MarionetteActivePort"
    with subprocess.Popen(command, env=environment) as process:
        try:
            port = int(wait_until(lambda: port_file.exists() and port_file.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE_S) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield FirefoxPage(stream)
        finally:
            process.terminate()


@contextmanager
def webkit_page(driver, home):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1200x24"]
    command += [driver, f"--port={port}"]
    environment = os.environ | {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_until(lambda: is_listening(port))
            yield WebKitPage(port)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Page:
    def __init__(self):
        self.mouse = self.keyboard = self

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0]);"
        return self.send("ExecuteScript", script=script, args=[argument])["value"]

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *presses])

    def press(self, key):
        self._act(
            "key", [{"type": kind, "value": _KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        )

    def locator(self, selector):
        return Locator(self, selector)

    def _act(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])


class WebKitPage(Page):
    _PATHS = {  # noqa: RUF012
        "ExecuteScript": "/execute/sync",
        "Navigate": "/url",
        "PerformActions": "/actions",
        "Refresh": "/refresh",
        "SetWindowRect": "/window/rect",
    }

    def __init__(self, port):
        super().__init__()
        self._port = port
        self._session = self._post("/session", {"capabilities": {}})["value"]["sessionId"]

    def send(self, command, **parameters):
        return self._post(f"/session/{self._session}{self._PATHS[command]}", parameters)

    def _post(self, path, body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)) as connection:
            connection.request("POST", path, json.dumps(body))
            response = connection.getresponse()
            answer = json.load(response)
        assert response.status == 200, answer
        return answer


class FirefoxPage(Page):
    def __init__(self, stream):
        super().__init__()
        self._stream = stream
        self._receive()  # its greeting
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


class Locator(NamedTuple):
    page: Page
    selector: str

    def evaluate_all(self, function):
        return self.page.evaluate(
            f"(selector) => ({function})([...document.querySelectorAll(selector)])", self.selector
        )

    def wait_for(self, state="attached"):
        wait_until(lambda: self.evaluate_all("all => all.length > 0") == (state == "attached"))

    def evaluate(self, function):
        self.wait_for()
        return self.evaluate_all(f"([first]) => ({function})(first)")

    def get_attribute(self, name):
        return self.evaluate(f"element => element.getAttribute({name!r})")

    def inner_text(self):
        return self.evaluate("element => element.innerText")

    def click(self):
        box = self.evaluate("element => element.getBoundingClientRect().toJSON()")
        self.page.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def fill(self, text):
        self.evaluate("field => { field.value = ''; field.focus() }")
        for key in text:
            self.page.press(key)

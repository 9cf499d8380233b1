"""Real Chromium. Where it is missing these tests skip, except in CI, where they fail."""

import os
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium

AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"
# Every rule runs, but only the violations are written up and sent back.
RUN_AXE = """axe.run({iframes: false, preload: false, resultTypes: ["violations"]})
  .then((results) => results.violations)"""
PATIENCE_MS = 30_000
# It is about noon there, so that no test sees the date change. The sign means hours behind UTC.
TIME_ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"

DEVICES = {
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 768, "height": 950}, "has_touch": True, "is_mobile": True},
    "chromebook": {"viewport": {"width": 1366, "height": 650}},
}

expect.set_options(timeout=PATIENCE_MS)


def require(found, advice):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


@pytest.fixture(scope="session")
def browser():
    path = require(chromium.PATH, "The browser tests need Chromium on PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS) as launched,
    ):
        yield launched


@contextmanager
def _listening_for_api_calls(browser, asked):
    """Notes what any page asks of /v1, on any site. It slows each page load by a tenth."""
    session = browser.new_browser_cdp_session()

    def note(paused):
        asked.append(paused["request"]["url"])
        session.send("Fetch.continueRequest", {"requestId": paused["requestId"]})

    session.on("Fetch.requestPaused", note)
    session.send("Fetch.enable", {"patterns": [{"urlPattern": "*/v1/*"}]})
    yield
    session.detach()


def _api_calls_in_log(service, start):
    with service.log_file.open("rb") as log:
        log.seek(start)
        return [line for line in log if b'"route":"/v1/' in line]


@pytest.fixture
def visit(browser, service):
    """Opens a path on a new device. A script error, a blocked resource or a call to /v1 fails."""
    faults, log_start = [], service.log_file.stat().st_size

    def note_policy(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as contexts:

        @cache
        def listen_for_api_calls():
            contexts.enter_context(_listening_for_api_calls(browser, faults))

        def open_page(path, device="chromebook", *, site=service.url, script=None, **options):
            if site != service.url:  # the service's log may not show what this site is asked
                listen_for_api_calls()
            options = (
                {"reduced_motion": "reduce", "timezone_id": TIME_ZONE} | DEVICES[device] | options
            )
            context = contexts.enter_context(browser.new_context(base_url=site, **options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            context.on("console", note_policy)
            if script:
                context.add_init_script(script)
            page = context.new_page()
            page.goto(path)
            if "/teacher" in path:  # a file given to it sooner would go unheard
                page.locator("#desk[hidden]").wait_for(state="detached")
            return page

        yield open_page
    assert faults + _api_calls_in_log(service, log_start) == []


@pytest.fixture(scope="session")
def check_accessibility():
    """Fails on any serious or critical finding of axe-core in a page or a frame."""
    require(AXE.exists(), "The accessibility tests need axe-core: run `npm ci` in .ci.")
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        page.locator("body:not([aria-busy])").wait_for(state="attached")
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        findings = page.evaluate(RUN_AXE)
        serious = [
            (finding["id"], [node["html"] for node in finding["nodes"]])
            for finding in findings
            if finding["impact"] in ("serious", "critical")
        ]
        assert serious == []

    return check

"""Real Chromium. Where it is missing these tests skip, except in CI, where they fail."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"
# Every rule runs, but only the violations are written up and sent back.
RUN_AXE = """axe.run({iframes: false, preload: false, resultTypes: ["violations"]})
  .then((results) => results.violations)"""
# The headless shell is Chromium without its windows, and opens a page for a third of the work.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# With no memory for tiles a page is laid out and hit-tested as ever, but its pixels are not drawn,
# which is a third of the browser's work. PDFs do not use tiles. Take this out to get screenshots.
WITHOUT_PIXELS = "--force-gpu-mem-available-mb=1"
PATIENCE_MS = 30_000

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
def chromium():
    """Starts a browser, with any further arguments."""
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    require(path, "The browser tests need Chromium on PATH.")
    with sync_playwright() as playwright, ExitStack() as browsers:
        yield lambda *arguments: browsers.enter_context(
            playwright.chromium.launch(executable_path=path, args=[WITHOUT_PIXELS, *arguments])
        )


@pytest.fixture(scope="session")
def browser(chromium):
    return chromium()


@pytest.fixture
def visit(browser, service):
    """Opens a path on a new device. A script error, a blocked resource or a call to /v1 fails."""
    faults = []

    def note_policy(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as contexts:

        def open_page(path, device="chromebook", *, site=service.url, script=None, **options):
            options = {"reduced_motion": "reduce", **DEVICES[device], **options}
            context = contexts.enter_context(browser.new_context(base_url=site, **options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            context.on("console", note_policy)
            context.on("request", lambda sent: "/v1/" in sent.url and faults.append(sent.url))
            if script:
                context.add_init_script(script)
            page = context.new_page()
            page.goto(path)
            return page

        yield open_page
    assert faults == []


@pytest.fixture(scope="session")
def check_accessibility():
    """Fails on any serious or critical finding of axe-core in a page or a frame."""
    require(AXE.exists(), "The accessibility tests need axe-core: run `npm ci` in .ci.")
    source = AXE.read_text(encoding="utf-8")

    def check(page):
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

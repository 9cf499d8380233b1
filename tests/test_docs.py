"""The docs' examples run, and their links and settings are real."""

import doctest
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from patchwork_doodle.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_the_readmes_curl_gets_the_answer_shown(client):
    command, shown = re.search(r"\$ (curl .*?\}')\n(.*?\n)", read("README.md"), re.S).groups()
    _, _, url, _, _, _, body = shlex.split(command)
    path = url.removeprefix("127.0.0.1:8000")
    assert client.post(path, data=body, content_type="application/json").text == shown


def test_the_librarys_example_runs():
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_table_lists_every_setting():
    source = "".join(map(read, (ROOT / "service").rglob("*.py")))
    settings = {*re.findall(r'"(PATCHWORK_[A-Z_]+)"', source)}
    settings |= {f"PATCHWORK_{field.name.upper()}" for field in fields(Settings)}
    assert set(re.findall(r"^\| `(PATCHWORK_\w+)`", read("docs/operations.md"), re.M)) == settings

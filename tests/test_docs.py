"""The docs' examples run, and their links and settings are real."""

import doctest
import re
import subprocess
from dataclasses import fields
from pathlib import Path

import pytest

import patchwork_doodle
from patchwork_doodle.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_the_readmes_commands_get_the_answers_shown(service):
    lines = re.search(r"```console\n(.*?)```", read("README.md"), re.S)[1].splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    script = script.replace("127.0.0.1:8000", service.url)
    printed = subprocess.check_output(["bash", "-c", script], encoding="utf-8")
    assert printed.splitlines() == [line for line in lines if line.startswith("{")] != []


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


def test_every_public_name_is_in_an_example():
    examples = " ".join(re.findall(r"^(?:>>>|\.\.\.) (.*)", read("docs/api.md"), re.M))
    assert set(patchwork_doodle.__all__) <= set(re.findall(r"\w+", examples))

import re
from importlib.resources import files

import pytest

from patchwork_doodle.grading.judging.sums import DIAGNOSES
from patchwork_doodle.locales import catalogue, name_cells
from patchwork_doodle.schemas.answers import VIOLATION_CODES

TOPICS = sorted(
    path.name.removesuffix(".toml")
    for path in files("patchwork_doodle.locales").iterdir()
    if path.name.endswith(".toml")
)


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_say_everything_with_the_same_facts(topic):
    english, italian = catalogue(topic, "en"), catalogue(topic, "it")
    for name in english:
        shown = [set(re.findall(r"\{(\w+)(?:!l)?\}", texts[name])) for texts in (english, italian)]
        assert italian[name].strip()
        assert shown[0] == shown[1], name


def test_every_code_is_documented_and_has_its_words():
    of_the_rules = set(VIOLATION_CODES) - {"bad_code"}  # a code's flaws are worded with the codes
    assert {name.partition(".")[0] for name in catalogue("violations", "en")} == of_the_rules
    in_a_class = {*of_the_rules, *DIAGNOSES} - {"cut_misses_patch", "too_many_pieces"}
    for code in in_a_class - {"unreadable", "carried_error"}:
        assert f"slip.{code}" in catalogue("report", "en")


def test_a_long_list_of_cells_is_cut_short():
    assert name_cells([(0, column) for column in range(5)], "it") == (
        "alla riga 1, colonna 1; alla riga 1, colonna 2; alla riga 1, colonna 3 e in altri 2 punti"
    )

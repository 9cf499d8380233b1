"""Moodle 4.5's Interactions report of a SCORM activity, and any score that stands beside a code."""

import pytest

from patchwork_doodle.assignments.attempts import finish
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.class_files.errors import ClassFileError
from patchwork_doodle.class_files.reading import read_class_file
from patchwork_doodle.grading.submissions import Claimed

GOOD = "PD1-H1DDD-FC6G3-ADSAX-V4DNN-X5B6S-BAF81-0MAP"
POOR = "PD1-1MS6P-JBZ4D-FTQ9S-NJN93-1TF81-K5YF"
GRADES = {code: finish(*decode_handin(code)).grade().grade for code in (GOOD, POOR)}
HEADERS = {
    "en": 'Name\t"Email address"\tAttempt\t"Started on"\t"Last accessed on"\tScore',
    "it": 'Nome\t"Indirizzo email"\tTentativo\tIniziato\t"Ultimo accesso"\tPunteggio',
}
TIME = '"Tuesday, 29 December 2026, 5:01 PM"'


def attempt(name, score, code="", number=1):
    email = f"{name.split()[0].lower()}@example.com"
    if score is None:
        return f'"{name}"\t{email}\t-\t-\t-\t-\t"Not attempted"\t'
    return f'"{name}"\t{email}\t{number}\t{TIME}\t{TIME}\t{score}\t{score or "Incomplete"}\t{code}'


def graded(*rows, language="en"):
    text = "\n".join([HEADERS[language] + '\t"Patchwork Doodle"\t"Response 0"', *rows])
    return read_class_file(text.encode()).to_class().grade()


def notices_of(result):
    return {notice.code: notice.message.say("en") for notice in result.notices}


@pytest.mark.parametrize("language", HEADERS)
def test_only_those_who_finished_are_graded_and_the_rest_are_named_once(language):
    result = graded(
        attempt("Tina Teacher", None),
        attempt("Ada Ant", GRADES[GOOD], GOOD),
        attempt("Ada Ant", 0, number=2),
        attempt("Bruno Bear", GRADES[POOR], POOR),
        attempt("Carla Cat", 0),
        language=language,
    )
    found = [
        (each.submission.id, each.submission.contact.email, each.grade) for each in result.results
    ]
    assert found == [
        ("Ada Ant", "ada@example.com", GRADES[GOOD]),
        ("Bruno Bear", "bruno@example.com", GRADES[POOR]),
    ]
    assert list(notices_of(result)) == ["not_played"]
    assert "for Tina Teacher and Carla Cat." in notices_of(result)["not_played"]


def test_a_score_that_the_game_did_not_earn_is_pointed_out_and_changes_nothing():
    result = graded(
        attempt("Ada Ant", GRADES[GOOD], GOOD),
        attempt("Bruno Bear", 100, POOR),
        attempt("Eva Eel", 55),
    )
    assert [each.grade for each in result.results] == [GRADES[GOOD], GRADES[POOR]]
    told = notices_of(result)["lms_score"]
    assert f"Bruno Bear (100 there, {GRADES[POOR]} here) and Eva Eel (55 there, with no" in told
    assert "Ada" not in told


def test_a_spoiled_code_is_unreadable_and_spoils_no_other():
    result = graded(attempt("Ada Ant", 9, GOOD[:-3]), attempt("Bruno Bear", GRADES[POOR], POOR))
    assert [each.finding.verdict for each in result.results] == ["unreadable", "legal"]
    assert not result.notices


def test_a_report_with_no_codes_says_which_report_has_them():
    with pytest.raises(ClassFileError, match="Interactions report"):
        graded(attempt("Ada Ant", 82))


@pytest.mark.parametrize("header", ["Score", "Total", "Punteggio", "Round 1"])
@pytest.mark.parametrize("value", ["60", "well done"])
def test_no_number_beside_a_code_is_the_pupil_s_sum(header, value):
    text = f"Name,{header},Code\nAda Ant,{value},{GOOD}\nBruno Bear,,\n"
    result = read_class_file(text.encode()).to_class().grade()
    assert (result.results[0].submission.claimed, result.results[0].grade) == (
        Claimed(),
        GRADES[GOOD],
    )
    assert "no_cards" not in notices_of(result)

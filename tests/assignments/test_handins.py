from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Rules
from patchwork_doodle.assignments.attempts import Attempt
from patchwork_doodle.assignments.codes import CodeError, Writer
from patchwork_doodle.assignments.handins import (
    decode_handin,
    looks_like_handin,
    read_handins,
)
from patchwork_doodle.assignments.links import Assignment, decode_assignment, same_game
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.rubric import Band, Rubric, Weights
from patchwork_doodle.grading.submissions import Exercise, Unreadable
from patchwork_doodle.rules.options import ACTIONS
from tests.attempts import as_json, encode_handin, random_assignment, random_attempt
from tests.games import read_cases

MONDAY = Assignment(seed="k7m2xq")


def code_for(assignment, seed=0, lot=0):
    return encode_handin(assignment, lot, random_attempt(assignment, lot, seed))


CODE = code_for(MONDAY)


@given(st.integers(), st.lists(st.integers(-9999, 9999), max_size=5))
def test_any_finished_game_survives_its_code(seed, wrong_sums):
    assignment = random_assignment(seed)
    lot = assignment.lot_of("pupil")
    attempt = random_attempt(assignment, lot, seed)
    if assignment.own_sums:
        attempt = replace(attempt, sums=(*wrong_sums, *attempt.sums[len(wrong_sums) :]))
    assert decode_handin(encode_handin(assignment, lot, attempt)) == (assignment, lot, attempt)


@given(st.integers(), st.integers(0, 17), st.booleans(), st.integers(-9999, 9999))
def test_any_unfinished_game_survives_its_code(seed, turn_count, is_counted, claim):
    assignment = random_assignment(seed)
    lot = assignment.lot_of("pupil")
    whole = random_attempt(assignment, lot, seed)
    sums = (claim if assignment.own_sums else None,) * ((turn_count - (not is_counted)) // 6)
    start = whole.start if turn_count or is_counted else ()
    attempt = Attempt(whole.turns[:turn_count], start, sums)
    code = encode_handin(assignment, lot, attempt)
    assert code.startswith("PD2-")
    assert decode_handin(code) == (assignment, lot, attempt)


def graded(assignment, attempt):
    _, submissions = read_handins([("Pupil", encode_handin(assignment, 0, attempt))])
    return grade_class(Exercise(), submissions).results[0]


def test_an_unfinished_game_is_scored_and_left_to_the_teacher():
    result = graded(MONDAY, Attempt(random_attempt(MONDAY).turns[:8]))
    assert (result.finding.verdict, result.finding.turn_count, result.grade) == ("legal", 8, None)
    assert [reason.code for reason in result.finding.review] == ["unfinished"]


def test_a_sum_that_the_bell_cut_off_costs_nothing():
    assignment = replace(MONDAY, own_sums=True)
    whole = random_attempt(assignment)
    cut_off = replace(whole, sums=whole.sums[:3])
    assert graded(assignment, cut_off).grade == graded(assignment, whole).grade


def test_the_longest_code_is_under_700_characters():
    rules = Rules(mode="table", actions=ACTIONS, cut="partial")
    flags = dict.fromkeys(("own_deals", "start_patches", "own_sums"), True)
    assignment = Assignment(seed="😀" * 60, rules=rules, rubric=Rubric(Weights(1, 2, 3)), **flags)
    attempt = replace(random_attempt(assignment), sums=(9999,) * 5)
    assert len(encode_handin(assignment, 0, attempt)) < 650


@pytest.mark.parametrize("kept", read_cases("kept-codes.jsonl"), ids=lambda kept: kept["total"])
def test_a_code_of_an_earlier_release_holds_the_same_game(kept):
    handin = decode_handin(kept["handin"])
    _, submissions = read_handins([("Pupil One", kept["handin"])])
    assert same_game(handin.assignment, decode_assignment(kept["assignment"]))
    assert as_json(handin.attempt) == kept["game"]
    assert grade_class(Exercise(), submissions).results[0].total == kept["total"]


@pytest.mark.parametrize("kept", read_cases("kept-unfinished-codes.jsonl"))
def test_an_unfinished_code_always_holds_the_same_game(kept):
    assignment, lot, attempt = decode_handin(kept["handin"])
    assert assignment == decode_assignment(kept["assignment"])
    assert (lot, as_json(attempt)) == (kept["lot"], kept["game"])


def test_a_base_game_takes_at_most_forty_characters():
    assert max(len(code_for(MONDAY, seed).replace("-", "")) for seed in range(30)) <= 40


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        CODE.replace("-", " \r\n"),
        CODE.replace("-", "–\u00a0\u200b"),
        CODE.replace("1", "l").replace("0", "O"),
        f' "{CODE}". ',
    ],
)
def test_a_code_reads_however_it_was_typed(typed):
    assert looks_like_handin(typed)
    assert decode_handin(typed) == decode_handin(CODE)


def test_every_single_slip_is_caught():
    code = CODE.replace("-", "")
    slips = set()
    for at in range(len(code)):
        before, after = code[:at], code[at + 1 :]
        slips |= {before + after, before + after[:1] + code[at] + after[1:]}
        for digit in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ":
            slips |= {before + digit + after, before + digit + code[at:], code + digit}
    for slip in slips - {code}:
        with pytest.raises(CodeError):
            decode_handin(slip)


@given(st.integers(0, 2**220), st.sampled_from(["PD1", "PD2"]))
def test_a_made_up_code_with_good_check_digits_is_refused_or_legal(number, tag):
    writer = Writer()
    writer.put(0, range(4))  # an edition that exists
    for byte in number.to_bytes(28):
        writer.put(byte, range(256))
    with suppress(CodeError):
        assert encode_handin(*decode_handin(writer.code(tag)))


@pytest.mark.parametrize("text", ["", "P7 P3", "Pupil One", "PD", "11R+12R+", "#########"])
def test_other_cells_are_not_taken_for_codes(text):
    assert not looks_like_handin(text)


def flaws(submissions):
    return [
        each.work.reason.key.rpartition(".")[2] if isinstance(each.work, Unreadable) else None
        for each in submissions
    ]


def test_a_code_unlike_the_rest_of_the_class_is_pointed_out():
    with_hints = code_for(replace(MONDAY, hints=True))
    codes = [with_hints, CODE, code_for(MONDAY, 1), CODE[:-1]]
    assignment, submissions = read_handins([("Pupil", code) for code in codes])
    assert assignment == MONDAY
    assert flaws(submissions) == ["not_the_class", None, None, "mistyped"]


def test_the_teachers_assignment_outranks_the_class_and_brings_its_bands():
    tuesday = Assignment(seed="tuesday", rubric=Rubric(bands=(Band("Done", 0),)))
    entries = [("Pupil", code) for code in (CODE, CODE, code_for(tuesday))]
    _, submissions = read_handins(entries, tuesday)
    assert flaws(submissions) == ["not_the_teacher", "not_the_teacher", None]
    assert grade_class(Exercise(), submissions).results[2].band.name == "Done"


def test_own_deals_are_each_graded_by_their_cards_and_a_copied_code_shows():
    assignment = replace(MONDAY, own_deals=True)
    codes = [code_for(assignment, lot=lot) for lot in (5, 6, 5)]
    graded = grade_class(Exercise(), read_handins([("Pupil", code) for code in codes])[1])
    assert [result.finding.verdict for result in graded.results] == ["legal"] * 3
    assert graded.summary.identical == ((0, 2),)

"""Games handed in at the bell, and hand-ins pasted as links."""

from urllib.parse import urlencode

import pytest

from patchwork_doodle.assignments.attempts import Attempt
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files import read_class_file
from tests.attempts import encode_handin, random_attempt, so_far

MONDAY = Assignment(seed="monday", start_patches=True)


def code(turn_count, seed=0):
    return encode_handin(MONDAY, 0, so_far(random_attempt(MONDAY, 0, seed), turn_count))


def graded(lines, **terms):
    read = read_class_file("\n".join(lines).encode(), pasted=True)
    return read.to_class(Terms(**terms)).grade().results


def test_only_the_furthest_hand_in_of_one_childs_game_is_graded():
    handed = [("Ada", 18, 0), ("Ada", 7, 0), ("Ada", 0, 0), ("Ada", 5, 1), ("Bruno", 7, 0)]
    results = graded(f"{name}, {code(*game)}" for name, *game in handed)
    found = [(each.submission.id, each.finding.turn_count) for each in results]
    assert found == [("Ada", 18), ("Ada", 5), ("Bruno", 7)]


def test_the_classs_last_turn_grades_those_who_reached_it():
    results = graded((f"Pupil {n}, {code(n, seed=n)}" for n in (9, 12, 14, 18)), last_turn=12)
    found = [(each.finding.turn_count, each.grade is not None) for each in results]
    assert found == [(9, False), (12, True), (12, True), (18, True)]


def test_a_game_with_no_move_has_no_grade():
    (result,) = graded([f"Ada, {encode_handin(MONDAY, 0, Attempt())}"])
    assert result.grade is None


@pytest.mark.parametrize("line", ["{}", "Ecco il mio link: {} grazie", "<{}>", "10:32\t{}"])
def test_a_link_gives_its_own_name(line):
    names = ["Nicolò D'Anna", "a.b.", "Ada, 3 B"]
    links = [
        "https://quilts.example/teacher#" + urlencode({"name": name, "code": code(18, seed)})
        for seed, name in enumerate(names)
    ]
    found = [(each.submission.id, each.finding.verdict) for each in graded(map(line.format, links))]
    assert found == [(name, "legal") for name in names]


def test_a_notice_counts_places_among_the_hand_ins_that_are_kept():
    rows = [
        ("Zoe", "z", code(7)),
        ("Zoe", "z", code(18)),
        ("Ada", "a", code(18)),
        ("Bo", "a", code(18)),
    ]
    table = "Name,Email,Code\n" + "\n".join(f"{n},{at}@school.example,{c}" for n, at, c in rows)
    group = read_class_file(table.encode()).to_class()
    assert [group.submissions[at].id for at in group.notices[0].pupils] == ["Ada", "Bo"]

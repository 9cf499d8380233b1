from dataclasses import replace

import pytest

from patchwork_doodle import Turn
from patchwork_doodle.assignments.attempts import AttemptError, finish
from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.schemas.attempts import AttemptSchema
from tests.attempts import as_json, random_attempt

ASSIGNMENT = Assignment(seed="monday", own_deals=True, start_patches=True, own_sums=True)
ATTEMPT = random_attempt(ASSIGNMENT, ASSIGNMENT.lot_of("one"))


def grade_attempt(assignment, player, attempt):
    return finish(assignment, assignment.lot_of(player), attempt).grade()


def test_a_game_as_the_page_sends_it_is_graded_from_its_moves():
    result = grade_attempt(ASSIGNMENT, "one", AttemptSchema().load(as_json(ATTEMPT)))
    assert result.finding.verdict == "legal"
    assert result.total == ATTEMPT.sums[-1]
    assert [claim.is_correct for claim in result.claims] == [True] * 5


def test_a_boasted_total_costs_marks_and_changes_no_score():
    honest = grade_attempt(ASSIGNMENT, "one", ATTEMPT)
    boasted = grade_attempt(ASSIGNMENT, "one", replace(ATTEMPT, sums=(*ATTEMPT.sums[:4], 200)))
    assert boasted.total == honest.total
    assert boasted.grade < honest.grade


def test_sums_that_were_not_asked_for_earn_nothing():
    assert grade_attempt(replace(ASSIGNMENT, own_sums=False), "one", ATTEMPT).claims == ()


@pytest.mark.parametrize(
    ("assignment", "player", "attempt", "cause"),
    [
        (ASSIGNMENT, "two", ATTEMPT, "breaks a rule"),
        (ASSIGNMENT, "one", replace(ATTEMPT, start=(), turns=(Turn(),) * 18), "breaks a rule"),
        (ASSIGNMENT, "one", replace(ATTEMPT, turns=ATTEMPT.turns[:17]), "not finished"),
        (ASSIGNMENT, "one", replace(ATTEMPT, sums=ATTEMPT.sums[:4]), "own sums"),
        (ASSIGNMENT, "one", replace(ATTEMPT, sums=(None,) * 5), "own sums"),
        (replace(ASSIGNMENT, start_patches=False), "one", ATTEMPT, "no start patch"),
    ],
)
def test_a_game_that_the_page_would_never_send_gets_no_grade(assignment, player, attempt, cause):
    with pytest.raises(AttemptError, match=cause):
        grade_attempt(assignment, player, attempt)

"""Every mix of roles against the three things that roles decide."""

from itertools import combinations

import pytest

from patchwork_doodle.web.lti.roles import rights_of

COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
SCHOOL = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
ADMINISTRATOR = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
TEACHERS = [COURSE + name for name in ("Instructor", "Administrator", "Manager")]
OTHERS = [COURSE + "Mentor", COURSE + "ContentDeveloper", SCHOOL + "Instructor", ADMINISTRATOR]
MIXES = [
    list(mix)
    for size in range(4)
    for mix in combinations([*TEACHERS, *OTHERS, COURSE + "Learner", TEST_USER], size)
]


def test_only_a_real_teacher_of_the_course_who_is_no_pupil_in_it_sees_the_class():
    for roles in MIXES:
        is_barred = TEST_USER in roles or COURSE + "Learner" in roles
        assert rights_of(roles).may_see_class == (bool({*roles} & {*TEACHERS}) and not is_barred)


def test_a_test_user_sends_no_grade_and_a_learner_always_does():
    for roles in MIXES:
        is_pupil = COURSE + "Learner" in roles or not roles
        assert rights_of(roles).is_preview == (TEST_USER in roles or not is_pupil), roles


@pytest.mark.parametrize(
    ("roles", "may_assign"),
    [
        ([COURSE + "Learner"], False),
        ([COURSE + "Learner", SCHOOL + "Instructor", ADMINISTRATOR], False),
        ([COURSE + "Learner", COURSE + "Instructor"], True),
        ([COURSE + "ContentDeveloper"], True),
        ([], True),
    ],
)
def test_a_pupil_cannot_set_the_rules(roles, may_assign):
    assert rights_of(roles).may_assign == may_assign

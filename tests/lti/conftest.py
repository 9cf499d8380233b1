import pytest

from tests.lti.school import open_school
from tests.lti.visitors import Visitor


@pytest.fixture
def school(tmp_path):
    with open_school(tmp_path) as opened:
        opened.start()
        yield opened


@pytest.fixture
def lms(school):
    return school.lms


@pytest.fixture
def visitor(school):
    return Visitor(school)

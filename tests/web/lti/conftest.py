from functools import cache

import pytest
from cryptography.hazmat.primitives import serialization

from tests.web.lti.school import open_school
from tests.web.lti.visitors import Visitor

_load_key_once = cache(serialization.load_pem_private_key)


@pytest.fixture(autouse=True)
def _keys_are_loaded_once(monkeypatch):
    """Loading an RSA key tests its primes, which takes longer than most tests here."""
    monkeypatch.setattr(serialization, "load_pem_private_key", _load_key_once)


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

import pytest

from tests.parsers import FINDINGS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_the_fuzzers_seeds_and_findings_are_read_or_refused(name):
    found = [path.read_bytes() for path in FINDINGS.glob(f"{name}-*")]
    seeds = TARGETS[name].seeds()
    assert seeds
    for data in (*seeds, *found):
        TARGETS[name].feed(data)

"""Every law, for a few simulated children. `python -m bench.laws` tries thousands."""

import pytest

from bench import laws

DEALS = {"base": range(2), "mixed": range(1)}


@pytest.mark.parametrize("variant", DEALS)
@pytest.mark.parametrize(
    "check",
    [check for check in laws.CHECKS if not check.is_timed],
    ids=lambda check: f"{check.law}: {check.name}",
)
def test_a_law_holds(check, variant):
    outcomes = [each for seed in DEALS[variant] for each in check.outcomes(variant, seed)]
    if not outcomes:
        pytest.skip("The case does not arise in these deals.")
    assert check.is_met(variant, outcomes), [(each.habit, each.expected) for each in outcomes]

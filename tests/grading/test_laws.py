"""Every law, for a few simulated children. `python -m bench.laws` measures the shares.

A few deals cannot show a share of 97%, so such a law may fail in one of them. A law that always
holds may fail in none.
"""

from itertools import chain, combinations

import pytest

from bench import laws

DEALS = {
    "base": [("base", seed) for seed in range(4)],
    "variants": [(name, 0) for name in ("cuts", "shades", "neighbours", "starts", "teams")],
}


def deals_for(check, kind):
    """Laws 9 and 13 grade whole classes, which is slow."""
    return DEALS[kind][:1] if check.law in (9, 13) else DEALS[kind]


@pytest.mark.parametrize("kind", DEALS)
@pytest.mark.parametrize(
    "check",
    [check for check in laws.CHECKS if not check.is_timed],
    ids=lambda check: f"{check.law}: {check.name}",
)
def test_a_law_holds(check, kind):
    by_deal = [found for deal in deals_for(check, kind) if (found := check.outcomes(*deal))]
    if not by_deal:
        pytest.skip("The case does not arise in these deals.")
    count = len(by_deal) if check.target_in(kind) == 100 else max(1, len(by_deal) - 1)
    samples = [list(chain(*deals)) for deals in combinations(by_deal, count)]
    is_met = any(check.is_met(kind, outcomes) for outcomes in samples)
    assert is_met, [(each.habit, each.expected) for each in chain(*by_deal) if not each.value]

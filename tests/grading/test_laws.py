"""Every law, for a few simulated children. `python -m bench.laws` measures the shares.

A few deals cannot show a share of 97%, so such a law may fail in one of them. A law that always
holds may fail in none.
"""

from itertools import chain, combinations

import pytest

from bench import laws

DEALS = {
    "base": [("base", seed) for seed in range(3)],
    "variants": [(name, 0) for name in ("cuts", "shades", "neighbours", "starts", "teams")],
}


def is_slow(check):
    """These grade whole classes, or sheets that no reading explains."""
    return check.law in (9, 13) or any(
        word in check.name for word in ("nothing", "non-game", "another deal", "ran out")
    )


def holds(name, variant, seed):
    """Whether the check of that name is met in one deal."""
    (check,) = [each for each in laws.CHECKS if each.name == name]
    return check.is_met(variant, check.outcomes(variant, seed))


def cases():
    for check in laws.CHECKS:
        name = f"{check.law}: {check.name}"
        if is_slow(check) and not check.is_timed:
            yield pytest.param(check, "base", DEALS["base"][:1], id=name)
        elif not check.is_timed:
            for kind, deals in DEALS.items():
                yield pytest.param(check, kind, deals, id=f"{name}, {kind}")


@pytest.mark.parametrize("seed", [2000, 2002, 2004])
def test_a_team_that_stops_within_a_round_may_have_drawn_any_of_its_cards(seed):
    assert holds("last_turn makes a short game", "teams", seed)


def test_numbered_blots_are_flagged_though_a_few_happen_to_be_cards():
    assert holds("what nothing explains is flagged", "base", 3085)


@pytest.mark.parametrize("seed", [3004, 3006, 3008])
def test_no_fault_is_charged_if_a_reading_with_none_is_as_believable(seed):
    assert holds("like her twin: counts patches", "teams", seed)


@pytest.mark.parametrize("seed", [3000, 3001])
def test_her_sums_decide_though_repeated_cards_give_very_many_readings(seed):
    assert holds("her right sums decide", "repeats", seed)


@pytest.mark.parametrize("deal", [("neighbours", 4006), ("table", 4003)])
def test_three_stripes_do_not_pass_for_three_rounds(deal):
    assert holds("a non-game never gets 55", *deal)


@pytest.mark.parametrize("deal", [("mixed", 4002), ("base", 6007)])
def test_a_right_list_is_not_suspect_for_children_who_lost_count_late_in_the_game(deal):
    assert holds("a right list is never suspect", *deal)


def test_a_right_sum_is_not_charged_where_a_needless_pass_explains_it():
    assert holds("last_turn makes a short game", "base", 6080)


def test_a_quilt_in_one_colour_has_no_grade_though_a_few_patches_stand_apart():
    assert holds("unchecked work has no grade", "base", 7036)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_near_miss_in_colours_costs_neither_a_like_coloured_patch_nor_a_right_sum(seed):
    assert holds("a near miss is within 4 of a pass", "base", seed)


@pytest.mark.parametrize(("check", "kind", "deals"), list(cases()))
def test_a_law_holds(check, kind, deals):
    by_deal = [found for deal in deals if (found := check.outcomes(*deal))]
    if not by_deal:
        pytest.skip("The case does not arise in these deals.")
    count = len(by_deal) if check.target_in(kind) == 100 else max(1, len(by_deal) - 1)
    samples = [list(chain(*some)) for some in combinations(by_deal, count)]
    is_met = any(check.is_met(kind, outcomes) for outcomes in samples)
    assert is_met, [(each.habit, each.expected) for each in chain(*by_deal) if not each.value]

from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patchwork_doodle import Deal
from tests.games import read_cases


@pytest.mark.parametrize("case", read_cases("seeds.jsonl"))
def test_a_seed_deals_what_it_always_did(ask, case):
    assert ask(case["route"], case["body"]) == case["expect"]


def test_the_generator_is_the_one_in_the_docs():
    pile, dealt = [f"P{number}" for number in range(1, 25)], []
    for index in range(18):
        digest = sha256(f"patchwork-doodle/cards/{index}/any seed".encode()).hexdigest()
        dealt.append(pile.pop(int(digest, 16) % len(pile)))
    assert Deal.from_seed("any seed") == Deal.from_cards(dealt)


@given(
    st.text("abc123 é", min_size=1, max_size=8),
    st.sampled_from(["classroom", "team", "table"]),
    st.sampled_from([6, 8]),
    st.booleans(),
)
def test_every_seeded_deal_can_be_played_to_the_end(ask, seed, mode, circle_size, replacement):
    options = {"mode": mode, "circle_size": circle_size, "replacement": replacement}
    deal = ask("/v1/deals", {"seed": seed, **options})["deal"]
    record = {"rules": {"mode": mode}, "deal": deal, "turns": [{}] * 18}
    assert ask("/v1/games/replay", record)["total"] == -81


def test_every_card_comes_up_about_as_often():
    counts = Counter(Deal.from_seed(str(seed)).cards[5].name for seed in range(2400))
    assert len(counts) == 24
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


def test_without_a_seed_one_is_made_that_repeats_the_deal(ask):
    first, second = ask("/v1/deals", {}), ask("/v1/deals", {})
    assert first["seed"] != second["seed"]
    assert ask("/v1/deals", {"seed": first["seed"]}) == first

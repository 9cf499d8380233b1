from dataclasses import replace
from itertools import combinations

import pytest

from patchwork_doodle import Deal, IllegalMoveError, Patch, Rules, Turn
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.options import ACTIONS, MODES, SCORINGS
from patchwork_doodle.rules.placements import Pose, cells_at
from patchwork_doodle.rules.records import Record, Start
from patchwork_doodle.schemas.documents import load
from patchwork_doodle.schemas.records import TurnSchema
from patchwork_doodle.search import solver
from patchwork_doodle.search.solver import solve
from tests.games import random_rules, read_cases
from tests.search.solver.positions import played, total_of

COMB = "/".join(["#########", *["#.#.#.#.#"] * 8])


def solved(record, effort="quick"):
    """The solution, once the referee has confirmed it."""
    best = solve(record, effort)
    assert best.turns[: len(record.turns)] == record.turns
    assert total_of(replace(record, turns=best.turns)) == best.total <= best.upper_bound
    return best


@pytest.mark.parametrize("case", read_cases("best-games.jsonl"), ids=lambda case: case["best"])
def test_it_finds_and_proves_the_known_optima(case):
    record = Record(Deal.from_cards(case["cards"]))
    best = solved(record, "thorough")
    assert (best.total, best.upper_bound, best.optimal) == (case["best"], case["best"], True)

    opening = tuple(load(TurnSchema(), turn) for turn in case["turns"][:4])
    assert solved(replace(record, turns=opening)).total == case["best"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("scoring", SCORINGS)
def test_every_variant_gets_a_good_game_round_a_start_patch(mode, scoring):
    patch = Patch.parse("S4")
    start = Start(patch, cells_at(patch, Pose(1, 1)))
    deal = Deal.from_seed("variants", mode=mode)
    assert solved(Record(deal, Rules(mode=mode, scoring=scoring), start=start)).total >= 125


@pytest.mark.parametrize("seed", range(12))
def test_it_finishes_a_game_at_least_as_well_as_its_player_did(seed):
    whole = played(seed, random_rules(seed), 18)
    assert solved(replace(whole, turns=whole.turns[: 6 + seed])).total >= total_of(whole)


def test_a_team_goes_on_with_the_seats_that_have_not_played():
    record = Record(Deal.from_seed("team"), Rules(mode="team"), (Turn(player=5), Turn(player=1)))
    seats = [turn.player for turn in solved(record).turns]
    assert seats == [5, 1, 2, 3, 4, 6, *[1, 2, 3, 4, 5, 6] * 2]


def test_more_actions_never_lower_the_total(monkeypatch):
    """With so few steps the searches are far from done, and one with fewer actions often wins."""
    monkeypatch.setattr(solver, "_steps", lambda *_: 12_000)
    record = played(4, Rules(mode="table"), 8)
    choices = [chosen for count in range(5) for chosen in combinations(ACTIONS, count)]
    totals = {
        chosen: solved(replace(record, rules=Rules(mode="table", actions=chosen))).total
        for chosen in choices
    }
    for fewer, more in combinations(choices, 2):
        assert totals[fewer] <= totals[more] or not set(fewer) <= set(more)


@pytest.mark.parametrize("action", ["shade", "cut", "neighbour"])
def test_each_action_is_put_to_use(action):
    record = played(4, Rules(mode="table"), 12)
    with_action = replace(record, rules=Rules(mode="table", actions=(action,)))
    assert solved(with_action).total > solved(record).total


@pytest.mark.parametrize(
    ("card", "rules", "total"),
    [
        ("#", Rules(), 4 + 9 + 16 - 63),
        ("#", Rules(scoring="rectangle"), 5 + 10 + 16 - 63),
        ("#########", Rules(), 36 + 81 + 81),
        ("/".join(["#" * 9] * 9), Rules(), 3 * 81),
    ],
)
def test_eighteen_of_one_shape(card, rules, total):
    best = solved(Record(Deal.from_cards([card] * 18), rules))
    assert (best.total, best.optimal) == (total, True)


def test_combs_with_too_many_pieces_to_list_prove_nothing_beyond_their_sizes():
    rules = Rules(actions=("cut", "repeat"), cut="partial")
    best = solved(Record(Deal.from_cards([COMB] * 18), rules, (Turn(),) * 15))
    assert best.total > 1 - 32  # what one whole comb earns
    assert (best.upper_bound, best.optimal) == (81, False)


def test_the_answer_owes_nothing_to_earlier_calls():
    record = Record(Deal.from_seed("again"))
    first = solve(record)
    solve(replace(record, rules=Rules(scoring="rectangle", actions=("shade",))))
    assert solve(record) == first


def test_a_finished_game_answers_itself():
    record = played(1, Rules(), 18)
    best = solved(record)
    assert (best.turns, best.total, best.optimal) == (record.turns, total_of(record), True)


@pytest.mark.parametrize(
    ("record", "code", "turn_number"),
    [
        (Record(Deal.from_cards(["P1"] * 17)), "bad_deal", 18),
        (Record(Deal(), Rules(mode="table")), "bad_deal", 1),
        (Record(Deal.from_cards(["P1"] * 8), Rules(mode="team")), "bad_deal", 9),
        (Record(Deal.from_cards(["P1"] * 17 + ["#.#"])), "bad_patch", 18),
        (Record(Deal.from_cards(["P1"] * 18), turns=(Turn([(0, 0)]),) * 2), "overlap", 2),
    ],
)
def test_it_refuses_an_illegal_record_or_an_unfinished_deal(record, code, turn_number):
    with pytest.raises(IllegalMoveError) as refusal:
        solve(record)
    assert [(it.code, it.turn_number) for it in refusal.value.violations] == [(code, turn_number)]


def test_it_refuses_an_unknown_effort():
    with pytest.raises(MalformedInputError, match="quick, thorough"):
        solve(Record(Deal.from_seed("1")), "endless")

import random
from dataclasses import replace
from statistics import fmean

import pytest

from patchwork_doodle import Deal, Game, Grid, PatchworkError, Rules, Turn, list_placements
from patchwork_doodle.rules.circles import DIE_FACES, Circle, leftovers
from patchwork_doodle.rules.grid import FULL, board_of
from patchwork_doodle.rules.options import ACTIONS
from patchwork_doodle.rules.patches import DECK
from patchwork_doodle.rules.records import replay
from patchwork_doodle.search.hints import hint, lookahead
from tests.search.hints.games import grid, mixed_record, position, prefixes, remembered_hint

COMB = "/".join(["#.#.#.#.#"] * 4 + ["#########"] + ["#.#.#.#.#"] * 4)


def played_by_hints(seed, rules):
    game = Game.begin(Deal.from_seed(seed, mode=rules.mode), rules)
    while not game.finished:
        game = game.play(hint(game).turn)
    return game


def all_but(*white):
    return Grid(FULL & ~board_of(white))


def test_playing_by_hints_scores_well():
    assert fmean(played_by_hints(f"test-{n}", Rules()).total for n in range(15)) >= 77


def test_a_team_makes_use_of_seeing_its_cards():
    assert fmean(played_by_hints(f"test-{n}", Rules(mode="team")).total for n in range(4)) >= 95


def seen_part(record):
    """The deal, cut off after what the player has seen."""
    round_index, turn_index = divmod(len(record.turns), 6)
    if record.rules.mode != "table":
        count = 6 * (round_index + 1) if record.rules.mode == "team" else len(record.turns) + 1
        return Deal(record.deal.cards[:count])
    *earlier, circle = record.deal.circles[: round_index + 1]
    return Deal(circles=(*earlier, Circle(circle.cards, circle.rolls[: turn_index + 1])))


def with_another_future(deal, rng):
    if deal.cards:
        return Deal(deal.cards + tuple(rng.choices(DECK, k=18 - len(deal.cards))))
    *circles, circle = deal.circles
    for roll_count in (6, 6, 5)[len(circles) :]:
        rolls = circle.rolls + tuple(rng.choices(DIE_FACES, k=roll_count - len(circle.rolls)))
        circles.append(Circle(circle.cards, rolls))
        circle = Circle(leftovers(circles[-1]) + tuple(rng.choices(DECK, k=6)))
    return Deal(circles=tuple(circles))


@pytest.mark.parametrize("number", range(6))
def test_unseen_cards_and_rolls_change_nothing(number):
    rng = random.Random(number)
    for record in prefixes(mixed_record(number, careless_share=0.2)):
        seen = seen_part(record)
        deals = [record.deal, seen, with_another_future(seen, rng)]
        replays = [replay(replace(record, deal=deal)) for deal in deals]
        assert not any(violations for _, violations in replays)
        first, *others = (game for game, _ in replays)
        assert [hint(game) for game in others] == [remembered_hint(first)] * 2


def test_the_last_turn_is_the_best_there_is():
    for number in range(18):
        record = mixed_record(number, careless_share=1)
        game = replay(prefixes(record)[-1]).game
        cells = [at.cells for card in game.offer.patches for at in list_placements(game.grid, card)]
        best = max(game.play(Turn(each)).total for each in [(), *cells])
        assert game.play(hint(game).turn).total >= best


def test_it_builds_on_a_square_wherever_that_lies():
    coloured = grid("", "", "..#####", "..#####", "..#####", "..####", "..###")
    assert hint(position(coloured, 6, "P5")).turn == Turn(((5, 6), (6, 5), (6, 6)))


def test_it_shades_to_finish_a_square_before_it_is_scored():
    coloured = grid("######", "######", "##.###", "######", "######", "######")
    assert hint(position(coloured, 12, "P2", actions=("shade",))).turn.shade == ((2, 2),)
    assert not hint(position(coloured, 11, "P2", actions=("shade",))).turn.shade


def test_it_spends_spare_shades_on_the_last_turn():
    game = position(all_but((0, 0), (0, 8), (8, 0), (8, 8)), 18, "P2", actions=("shade", "repeat"))
    assert game.play(hint(game).turn).empty_cells == 2


def test_it_cuts_a_patch_that_is_too_big():
    game = position(all_but((4, 4), (4, 5)), 18, "P22", actions=("cut",))
    assert hint(game).turn == Turn(((4, 4), (4, 5)), ("cut",))


def test_it_cuts_twice_when_once_is_not_enough():
    game = position(all_but((4, 4)), 18, "P22", actions=("cut", "repeat"))
    assert hint(game).turn == Turn(((4, 4),), ("cut", "cut"))


def test_it_keeps_its_actions_while_they_gain_little():
    rules = Rules(mode="table", actions=ACTIONS)
    games = (Game.begin(Deal.from_seed(str(n), mode="table"), rules) for n in range(10))
    assert sum(bool(hint(game).turn.actions) for game in games) <= 2


def test_it_takes_a_neighbour_that_fits():
    deal = Deal.from_circles([(["P2", "P22", "P4", "P8", "P17", "P20"], [1])])
    game = Game.begin(deal, Rules(mode="table", actions=("neighbour",)))
    gap = ((4, 4), (4, 5), (5, 4), (5, 5))
    late = game.schedule._replace(offers=game.schedule.offers * 12)
    game = replace(game, schedule=late, turns_played=11, grid=all_but(*gap))
    assert hint(game).turn == Turn(gap, ("neighbour",))


def test_it_names_the_seat_for_a_team():
    game = Game.begin(Deal.from_seed("seats"), Rules(mode="team"))
    seats = []
    while not game.finished:
        seats.append((turn := hint(game).turn).player)
        game = game.play(turn)
    assert sorted(seats) == sorted([1, 2, 3, 4, 5, 6] * 3)
    assert seats != [1, 2, 3, 4, 5, 6] * 3


def test_a_team_with_some_cards_unknown_plays_the_known_ones():
    game = Game.begin(Deal.from_cards(["P22", "##/#."]), Rules(mode="team"))
    for _ in range(2):
        game = game.play(hint(game).turn)
    assert game.seats_left == (3, 4, 5, 6)


@pytest.mark.parametrize("mode", ["classroom", "team"])
def test_the_work_is_bounded_for_any_shape(mode, monkeypatch):
    weighed, describe = [], lookahead.describe
    monkeypatch.setattr(lookahead, "describe", lambda at: weighed.append(len(at)) or describe(at))
    cards = [COMB, "/".join(["#" * 9] * 9), "#" * 9, "#####/#...#/#####", "S8", "#/#/#/#/#####"]
    rules = Rules(mode=mode, scoring="rectangle", actions=ACTIONS, cut="partial")
    game = Game.begin(Deal.from_cards(cards * 3), rules)
    for _ in range(7):
        weighed.clear()
        game = game.play(hint(game).turn)
        assert 0 < sum(weighed) < 20_000


@pytest.mark.parametrize("side", [6, 7, 8, 9])
def test_it_draws_a_huge_square_whole(side):
    game = position(grid(), 1, "/".join(["#" * side] * side), actions=("cut",))
    assert len(hint(game).turn.cells) == side * side


@pytest.mark.parametrize("turn_number", [5, 19])
def test_with_no_turn_to_play_there_is_no_hint(turn_number):
    with pytest.raises(PatchworkError, match="no turn to hint at"):
        hint(position(grid("#"), turn_number))

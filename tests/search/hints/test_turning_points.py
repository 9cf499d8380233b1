from dataclasses import replace

import pytest

from patchwork_doodle import Deal, Turn, list_placements
from patchwork_doodle.rules.records import Record, replay
from patchwork_doodle.search.hints import TurningPoint, turning_point
from tests.search.hints.games import mixed_record, prefixes, seat_card

TOP, BELOW, FAR = ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((8, 7), (8, 8))
NEVER_FITS = "/".join(["#" * 9] * 9)


def two_dominoes(first, second):
    deal = Deal.from_cards(["P11", "P11"] + [NEVER_FITS] * 16)
    return Record(deal, turns=(Turn(first), Turn(second), *[Turn()] * 16))


def total_with(record, index, turn):
    turns = (*record.turns[:index], turn, *record.turns[index + 1 :])
    return replay(replace(record, turns=turns)).game.total


def test_it_finds_the_patch_that_missed_the_square():
    found = turning_point(two_dominoes(TOP, FAR))
    assert found == TurningPoint(2, Turn(FAR), Turn(BELOW), gain=3 * (4 - 1))


def test_it_finds_a_needless_pass():
    found = turning_point(two_dominoes(TOP, ()))
    assert (found.played, found.better, found.gain) == (Turn(), Turn(BELOW), 3 * (4 - 1) + 2)


def test_a_game_that_no_one_change_improves_has_none():
    assert turning_point(two_dominoes(TOP, BELOW)) is None


def test_a_small_gain_is_not_a_clear_one():
    deal = Deal.from_cards(["P22", "P11"] + [NEVER_FITS] * 16)
    record = Record(deal, turns=(Turn(TOP + BELOW), *[Turn()] * 17))
    assert total_with(record, 1, Turn(FAR)) == replay(record).game.total + 2
    assert turning_point(record) is None


def test_unfinished_and_illegal_games_have_none():
    assert turning_point(prefixes(two_dominoes(TOP, FAR))[-1]) is None
    assert turning_point(two_dominoes(TOP, TOP)) is None


@pytest.mark.parametrize("number", range(9))
def test_the_referee_confirms_the_gain_and_finds_none_greater(number):
    record = mixed_record(number, careless_share=0.8)
    total, found = replay(record).game.total, turning_point(record)
    if found:
        index = found.turn_number - 1
        assert total_with(record, index, found.better) == total + found.gain
        assert found.played == record.turns[index]
    for index, turn in enumerate(record.turns):
        game = replay(prefixes(record)[index]).game
        card = seat_card(game, turn) if record.rules.mode == "team" else game.offer.patches[0]
        if not turn.actions and index < 17:
            for at in list_placements(game.grid, card)[::5]:
                other = total_with(record, index, replace(turn, cells=at.cells))
                assert other is None or other - total <= (found.gain if found else 2)

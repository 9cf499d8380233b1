import numpy as np
import pytest

from patchwork_doodle.rules.records import replay
from patchwork_doodle.search.hints.features import MAX_FEATURE, ON, describe
from patchwork_doodle.search.hints.moves import list_moves
from patchwork_doodle.search.hints.network import (
    CEILING,
    UNIT,
    WEIGHT_UNIT,
    WEIGHTS_FILE,
    forecast,
    trained_network,
)
from patchwork_doodle.search.hints.player_view import player_view
from patchwork_doodle.search.hints.positions import FULL_DECK
from tests.search.hints.games import mixed_record, prefixes

EXACT_IN_FLOAT32 = 2**24


def in_whole_numbers(layers, features):
    signals, unit = features.astype(np.int64), ON
    for weights, biases in layers:
        sums = weights.astype(np.int64) @ signals
        outputs = np.rint(sums * UNIT / (unit * WEIGHT_UNIT)).astype(int) + biases.astype(int)
        signals, unit = outputs.clip(0, CEILING), UNIT
    return outputs


def test_no_input_can_make_a_sum_inexact():
    for layers in trained_network():
        for (weights, _), most in zip(layers, (MAX_FEATURE, CEILING, CEILING), strict=True):
            one_sided = np.maximum(
                weights.clip(min=0).sum(axis=1), -weights.clip(max=0).sum(axis=1)
            )
            assert int(one_sided.max()) * most < EXACT_IN_FLOAT32
        weights, biases = layers[-1]
        largest = np.abs(weights).sum(axis=1).max() * CEILING / WEIGHT_UNIT + np.abs(biases).max()
        assert largest * FULL_DECK.sum() < EXACT_IN_FLOAT32


@pytest.mark.parametrize("number", range(3))
def test_blas_agrees_with_whole_number_arithmetic(number):
    network = trained_network()
    for record in prefixes(mixed_record(number, careless_share=1))[:-1]:
        game = replay(record).game
        sight = player_view(game, game.offer)
        after = list_moves(sight.positions, sight.cards, width=4).after
        features = describe(after)
        assert features.max() <= MAX_FEATURE
        expected = in_whole_numbers(network[after.turns_played // 6], features)
        assert (forecast(network, after.turns_played, features) == expected).all()


def test_the_weights_are_a_small_file_of_whole_numbers():
    assert WEIGHTS_FILE.stat().st_size < 300_000
    with np.load(WEIGHTS_FILE, allow_pickle=False) as stored:
        assert {array.dtype.name for array in stored.values()} == {"int16"}

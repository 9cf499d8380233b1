import numpy as np

from bench.training.learner import Learner
from bench.training.self_play import opening, play
from patchwork_doodle import Rules
from patchwork_doodle.search.hints.network import POINT, forecast, trained_network
from patchwork_doodle.search.hints.positions import Setting


def test_what_a_learner_takes_from_self_play_survives_rounding_to_whole_numbers():
    rng = np.random.default_rng(0)
    lessons, _ = play(trained_network(), opening(Setting(Rules()), 64, rng), rng)
    features, cards, targets = lessons[-1]
    learner = Learner(features.shape[1], rng)
    learner.recentre(features)
    for _ in range(300):
        learner.learn(features, cards, targets, rate=2e-3)
    learnt = forecast([learner.layers()], 0, features.T)[cards, np.arange(len(cards))] / POINT
    assert np.abs(learnt - targets).mean() < 1 < targets.std()

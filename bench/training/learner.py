"""One round's network in floating point, and how it learns."""

from itertools import pairwise

import numpy as np

from patchwork_doodle.search.hints.features import ON
from patchwork_doodle.search.hints.network import CEILING, POINT, UNIT, WEIGHT_UNIT
from patchwork_doodle.search.hints.positions import DECK_SHAPES

HIDDEN_SIZES = (160, 64)
POINTS_PER_OUTPUT = 8
WEIGHT_DECAY = 0.02


class Learner:
    """The last output is what all cards share; the others are what each card adds to it."""

    def __init__(self, feature_count, rng):
        self.centre = np.zeros(feature_count, np.float32)
        sizes = (feature_count, *HIDDEN_SIZES, len(DECK_SHAPES) + 1)
        self.weights = [
            rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self.weights[-1] *= 0.1
        self.biases = [np.zeros(size, np.float32) for size in sizes[1:]]
        parameters = self.weights + self.biases
        self.momentum = [np.zeros_like(values) for values in parameters]
        self.variance = [np.zeros_like(values) for values in parameters]
        self.average = [values.copy() for values in parameters]
        self.steps = 0

    def recentre(self, features):
        """Measure the inputs from their present means: learning is quicker, the outputs alike."""
        centre = features.mean(axis=0, dtype=np.float32)
        shift = (centre - self.centre) / ON
        self.biases[0] += shift @ self.weights[0]
        self.average[len(self.weights)] += shift @ self.average[0]
        self.centre = centre

    def learn(self, features, cards, targets, rate):
        """One step of AdamW on the Huber loss. Returns the mean error, in points."""
        layers = [(features - self.centre) * np.float32(1 / ON)]
        for weights, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.clip(layers[-1] @ weights + bias, 0, CEILING / UNIT))
        outputs = layers[-1] @ self.weights[-1] + self.biases[-1]
        rows = np.arange(len(cards))
        errors = outputs[rows, cards] + outputs[:, -1] - targets / POINTS_PER_OUTPUT
        slope = np.zeros_like(outputs)
        slope[rows, cards] = slope[:, -1] = np.clip(errors, -2, 2) / len(cards)

        weight_slopes, bias_slopes = [], []
        for depth in reversed(range(len(layers))):
            weight_slopes.insert(0, layers[depth].T @ slope)
            bias_slopes.insert(0, slope.sum(axis=0))
            if depth:
                slope = slope @ self.weights[depth].T * (layers[depth] > 0)
        self._step(weight_slopes + bias_slopes, rate)
        return float(np.abs(errors).mean()) * POINTS_PER_OUTPUT

    def layers(self):
        """The recent average of the weights, in the whole numbers that the player reads."""
        count = len(self.weights)
        weights, biases = self.average[:count], self.average[count:]
        biases[0] = biases[0] - self.centre / ON @ weights[0]
        to_points = POINTS_PER_OUTPUT * POINT / UNIT
        weights[-1] = (weights[-1][:, :-1] + weights[-1][:, -1:]) * to_points
        biases[-1] = (biases[-1][:-1] + biases[-1][-1]) * to_points
        return [
            (np.rint(matrix.T * WEIGHT_UNIT), np.rint(bias * UNIT)[:, None])
            for matrix, bias in zip(weights, biases, strict=True)
        ]

    def _step(self, slopes, rate):
        self.steps += 1
        size = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for weights in self.weights:
            weights *= 1 - rate * WEIGHT_DECAY
        state = (self.weights + self.biases, slopes, self.momentum, self.variance, self.average)
        for values, slope, momentum, variance, average in zip(*state, strict=True):
            slope += 1e-12  # keeps an idle weight's history clear of slow, subnormal floats
            momentum += 0.1 * (slope - momentum)
            variance += 0.01 * (slope * slope - variance)
            values -= size * momentum / (np.sqrt(variance) + 1e-7)
            average += 0.04 * (values - average)

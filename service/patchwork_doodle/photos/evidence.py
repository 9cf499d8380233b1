"""What a grid's picture says of each cell and each side, before the cards are consulted.

"Odds" here always means their natural logarithm. `bench/photos/fit.py` makes the weights.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patchwork_doodle.grading.submissions import START
from patchwork_doodle.photos.borders import border_odds
from patchwork_doodle.photos.colours import Colours, cell_features, side_features
from patchwork_doodle.photos.network import CLASSES, UNIT, Scores
from patchwork_doodle.photos.sides import FIRST, SECOND, Floats, chance
from patchwork_doodle.rules.options import TURN_COUNT

NUMBERS = (START, *map(str, range(1, TURN_COUNT + 1)))
"""What may be written on the patch of each turn. The start patch is turn 0."""

_NUMBER_CLASSES = [CLASSES.index(name) for name in NUMBERS]
_WHITE_CLASS, _WRITING_CLASSES = CLASSES.index("."), slice(CLASSES.index("0"), None)
_MISREAD = 0.002  # the chance of any one number, whatever the network sees
_NUMBERED_SHEET = 30  # cells with writing
_COLOURED_SHARES = (0.2, 0.65)  # of the cells, after a few turns and after a poor whole game
_MOST_ALIKE = 3.5  # a like colour proves little, for touching patches may share a pencil
_MOST_JOINED = 4.5  # with no sign of a border as well
_MOST_APART = 8
_WRITING_HIDES = 0.6  # of what a side's look says


class ColourWeights(NamedTuple):
    """Of two logistic regressions, on `cell_rows` and on `side_rows`."""

    cells: list[float]
    sides: list[float]


class PictureEvidence(NamedTuple):
    coloured: Floats
    """By cell, the odds against being white."""
    joined: Floats
    """By side, the odds that its two cells are of one patch."""
    written: Floats
    """By cell, the chance that it holds any writing."""
    numbers: Floats
    """By cell and turn, the odds of that number. They are all alike if there is no writing."""
    starred: Floats
    """By cell, the odds of a star."""

    def numbers_in(self, cells: NDArray[np.integer]) -> Floats:
        """By turn, for one patch or several: the odds of that number against the likeliest.

        A child's handwriting is misread alike in every cell, so four cells count only as two.
        """
        total = self.numbers[cells].sum(axis=-2)
        total /= np.sqrt(self.written[cells].sum(axis=-1, keepdims=True).clip(min=1))
        return np.asarray(total - total.max(axis=-1, keepdims=True))


@cache
def fitted_weights() -> ColourWeights:
    return ColourWeights(**json.loads((files(__package__) / "colour_weights.json").read_bytes()))


def weigh(colours: Colours, seen: Scores, weights: ColourWeights) -> PictureEvidence:
    """`seen` is what the network makes of each cell."""
    coloured = cell_rows(colours, seen) @ weights.cells
    coloured += _allowance_for_white(coloured)
    chances = _class_chances(seen)
    written = chances[:, _WRITING_CLASSES].sum(axis=1)
    joined = side_rows(colours, seen, coloured) @ weights.sides
    joined = np.minimum(joined, _MOST_ALIKE * np.tanh(joined / _MOST_ALIKE))
    # Writing strays over the lines, where it looks like a border.
    is_clear = 1 - _WRITING_HIDES * np.maximum(written[FIRST], written[SECOND])
    joined += is_clear * border_odds(colours, coloured, joined)
    # Two white cells are alike too, and that does not make them a patch.
    are_coloured = chance(np.minimum(coloured[FIRST], coloured[SECOND]) + 1)
    joined = np.minimum(joined, are_coloured * joined.clip(0, _MOST_JOINED)).clip(-_MOST_APART)
    numbers = chances[:, _NUMBER_CLASSES]
    # The network has seen no real S, and it is easily a 5.
    numbers[:, [0, 5]] = np.maximum(numbers[:, [0, 5]], numbers[:, [5, 0]] / 4)
    numbers += (1 - numbers.sum(axis=1, keepdims=True)).clip(0) / len(NUMBERS) + _MISREAD
    return PictureEvidence(coloured, joined, written, np.log(numbers), seen[:, -1] / UNIT)


def cell_rows(colours: Colours, seen: Scores) -> Floats:
    chances = _class_chances(seen)
    white, written = chances[:, _WHITE_CLASS], chances[:, _WRITING_CLASSES].sum(axis=1)
    network_odds = np.log((1.0001 - white) / (white + 0.0001))
    # On a numbered sheet, a cell with no number is likely to be white.
    by_habit = min(1, written.sum() / _NUMBERED_SHEET) * (written - 0.5)
    constant = np.ones_like(white)
    by_colour = cell_features(colours, 1 - white)
    return np.column_stack([by_colour, network_odds, written, by_habit, constant])


def side_rows(colours: Colours, seen: Scores, coloured: Floats) -> Floats:
    writing = _class_chances(seen)[:, _WRITING_CLASSES]
    written = writing.sum(axis=1)
    both = written[FIRST] * written[SECOND]
    same_number = np.log((writing[FIRST] * writing[SECOND]).sum(axis=1) / both + 0.003) + 2.5
    # Two numbers that cannot be read still look alike, if the network errs alike on them.
    looks = seen[:, _NUMBER_CLASSES] - seen[:, _NUMBER_CLASSES].mean(axis=1, keepdims=True)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1
    same_look = (looks[FIRST] * looks[SECOND]).sum(axis=1) - 0.5
    by_colour = side_features(colours, chance(-coloured))
    return np.column_stack([by_colour, both * same_number, both * same_look, np.ones_like(both)])


def _allowance_for_white(coloured: Floats) -> float:
    """The weights expect a whole game. On an emptier sheet, any cell is likelier to be white."""
    share = np.clip(chance(coloured).mean(), *_COLOURED_SHARES)
    own, usual = (np.log(each / (1 - each)) for each in (share, _COLOURED_SHARES[1]))
    return float(own - usual)


def count_legible(seen: Scores) -> int:
    """How many cells plainly hold a number."""
    return int((_class_chances(seen)[:, _NUMBER_CLASSES[1:]] > 0.92).sum())


def _class_chances(seen: Scores) -> Floats:
    scores = seen[:, :-1] / UNIT
    chances = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))

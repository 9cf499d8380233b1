"""Learns from one sheet how its child ends a patch, to part touching patches of one colour.

One child outlines each patch, another leaves its corners round, and a third does neither. So no
weights are fitted beforehand. The sides where the colour changes show what a border looks like on
this sheet, and the other sides are compared with them.
"""

import numpy as np

from patchwork_doodle.photos.colours import AFTER, BEFORE, Colours, paper_near
from patchwork_doodle.photos.sides import FIRST, SECOND, Floats, chance
from patchwork_doodle.rules.grid import SIDE

_PASSES = 5
_MOST_ODDS = 6.0  # however plain the sheet's borders are, one side may look like them by chance
_STEADYING = 5  # imagined sides are added to the spread, so that a few real ones prove little

# Steps across a side and along it: see `Colours.strips`.
_LINE = slice(8, 12)
_MIDDLE, _ENDS = slice(4, 28), (slice(1, 4), slice(28, 31))
_BESIDE_LINE = slice(6, 9), slice(11, 14)


def border_odds(colours: Colours, coloured: Floats, joined: Floats) -> Floats:
    """By side, what its look adds to `joined`, the odds that it lies inside a patch.

    This is a linear discriminant. Each pass sorts the sides better, and so sharpens the next.
    """
    counted = chance(np.minimum(coloured[FIRST], coloured[SECOND]))
    odds = np.zeros_like(joined)
    if (is_coloured := counted > 0.5).sum() <= SIDE:
        return odds
    line = _line_darkness(colours)
    line -= np.quantile(line[is_coloured], 0.3)  # about half of the sides have only the print
    line = np.arcsinh(line / 0.05)
    gaps = _corner_gaps(colours, paper_near(colours, chance(-coloured)))
    looks = np.column_stack([line, np.abs(line), gaps, _raggedness(colours)])
    looks = (looks - np.median(looks[is_coloured], axis=0)) / (
        looks[is_coloured].std(axis=0) + 1e-6
    )
    for _ in range(_PASSES):
        shares = counted * chance(np.outer([1, -1], joined + odds))
        inside, border = means = shares @ looks / (shares.sum(axis=1, keepdims=True) + 1)
        spread = _STEADYING * np.eye(looks.shape[1])
        for share, mean in zip(shares, means, strict=True):
            spread += ((looks - mean).T * share) @ (looks - mean)
        weights = np.linalg.solve(spread / (counted.sum() + _STEADYING), inside - border)
        odds = _MOST_ODDS * np.tanh((looks - (inside + border) / 2) @ weights / _MOST_ODDS)
    return odds


def _line_darkness(colours: Colours) -> Floats:
    """An outline darkens the printed line, and a gap between two patches lightens it."""
    line, before, after = (
        colours.profiles[:, part].mean(axis=(1, 2)) for part in (_LINE, BEFORE, AFTER)
    )
    return np.asarray(1 - (line + 10) / ((before + after) / 2 + 10))


def _corner_gaps(colours: Colours, paper: Floats) -> Floats:
    """How much of its cell's colour is missing in the palest of the four corners at the side."""
    gaps = []
    for cells, across in zip((FIRST, SECOND), _BESIDE_LINE, strict=True):
        shade = 1 - colours.mean[cells] / paper[cells]
        for along in _ENDS:
            corner = colours.strips[:, along, across].mean(axis=(1, 2))
            missing = (corner - colours.mean[cells]) / paper[cells]
            gaps.append((missing * shade).sum(axis=1) / ((shade**2).sum(axis=1) + 0.01))
    return np.asarray(np.max(gaps, axis=0))


def _raggedness(colours: Colours) -> Floats:
    """Strokes that end at a side make it less even than the colouring beside it."""
    line, before, after = (
        colours.strips[:, _MIDDLE, part].mean(axis=(2, 3)).std(axis=1) + 1
        for part in (_LINE, BEFORE, AFTER)
    )
    return np.asarray(np.log(line / (before + after)))

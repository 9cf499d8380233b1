"""Fit the weights that turn colours into odds, on folders of photos whose truth is known.

python -m bench.photos.fit FOLDER... service/patchwork_doodle/photos/colour_weights.json

The weights that we ship were fitted on 120 photos from the project's simulator, and 120 from a
second one that is not in the repository.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from bench.photos.folders import examples_in
from patchwork_doodle.photos.colours import measure
from patchwork_doodle.photos.evidence import ColourWeights, cell_rows, side_rows
from patchwork_doodle.photos.network import look_at
from patchwork_doodle.photos.sides import CELL_BITS, FIRST, SECOND, chance

_RIDGE = 10


def fit_weights(examples):
    sheets = [
        (measure(each.view.grid.picture), look_at(each.view.grid.squares), _owners(each.sheet))
        for each in examples
        if each.view
    ]
    rows = [cell_rows(colours, seen) for colours, seen, _ in sheets]
    cells = _regress(np.vstack(rows), np.concatenate([owners > 0 for _, _, owners in sheets]))
    sides, are_joined = [], []
    for (colours, seen, owners), own_rows in zip(sheets, rows, strict=True):
        is_coloured = (owners[FIRST] > 0) & (owners[SECOND] > 0)
        sides.append(side_rows(colours, seen, own_rows @ cells)[is_coloured])
        are_joined.append((owners[FIRST] == owners[SECOND])[is_coloured])
    return ColourWeights(cells, _regress(np.vstack(sides), np.concatenate(are_joined)))


def _owners(sheet):
    """By cell, the place of its label among the sheet's, from 1; or 0 for white."""
    boards = list(enumerate((board for _, board in sheet.labels), start=1))
    return np.array([sum(at for at, board in boards if board >> bit & 1) for bit in CELL_BITS])


def _regress(rows, answers):
    """Logistic regression by Newton's method. The last column is the constant.

    Every feature is made so that more of it means yes. A negative weight would only be a quirk
    of the simulator, so it is held at 0.
    """
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    mean[-1], spread[-1] = 0, 1
    rows = (rows - mean) / spread
    weights, ridge = np.zeros(len(mean)), np.append(np.full(len(mean) - 1, _RIDGE), 0.01)
    for step in range(20):
        guess = chance(rows @ weights)
        curvature = (rows.T * (guess * (1 - guess))) @ rows + np.diag(ridge)
        weights -= np.linalg.solve(curvature, rows.T @ (guess - answers) + ridge * weights)
        if step > 6:
            ridge[:-1][weights[:-1] < 0] = 1e9
    weights /= spread
    weights[-1] -= weights @ mean
    return (weights.round(3) + 0.0).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("weights", type=Path)
    options = parser.parse_args()
    weights = fit_weights(each for folder in options.folders for each in examples_in(folder))
    options.weights.write_text(json.dumps(weights._asdict()) + "\n")


if __name__ == "__main__":
    main()

"""Measure the reader on a folder of photos that our simulator did not make.

    python -m bench.photos.grids FOLDER

The folder's `expected.json` has an entry for each photo, by its name, with `corners` if the grid
has no markers. For a game it has `sheet` and perhaps `cards`. For any other grid, such as a
sudoku, it has `digits`, with 0 for an empty cell, and whether they are `handwritten`.
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np

from bench.photos.tally import Tally, print_tallies, share, wrong_cells
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.photos.reading import read_picture
from patchwork_doodle.rules.grid import FULL
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.schemas.sheets import parse_sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    games, digits, empties = Tally(), np.zeros(2, int), np.zeros(2, int)
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        picture = cv2.cvtColor(cv2.imread(str(folder / name)), cv2.COLOR_BGR2RGB)
        terms = Terms(cards=tuple(map(Patch.parse, expected.get("cards", "").split())) or None)
        sheets, problems = read_picture(picture, terms, expected.get("corners"))
        truth = parse_sheet(expected.get("sheet") or expected["digits"])
        if not sheets:
            print(f"{name}: {problems[0].code}")
            games.retakes += "sheet" in expected
        elif "sheet" in expected:
            is_faultless = not expected.get("faulty_turns")
            games.add(name, sheets[0], sheets[0].sheet, truth, is_faultless=is_faultless)
        else:
            filled, wrong = truth.grid, wrong_cells(sheets[0].sheet, truth)
            if expected.get("handwritten"):
                digits += (filled & ~wrong).bit_count(), filled.bit_count()
            if empty := FULL & ~filled:
                counts = (empty & wrong).bit_count(), empty.bit_count()
                print(f"{name}: {share(*counts)} of empty cells called coloured")
                empties += counts
    if games.sheets:
        print_tallies({folder.name: games})
    print("Handwritten digits right:", share(*digits))
    print("Empty cells called coloured:", share(*empties))


if __name__ == "__main__":
    main()

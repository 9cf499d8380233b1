"""A folder of photos whose truth is known, from any simulator or from a real class.

    python -m bench.photos.folders DIGITS.npz FOLDER --first 0 --count 120

fills one from the project's simulator. Half the sheets are numbered, and a third have a fault.

Beside each `NAME.jpg` lies `NAME.json`, with:

- `assignment`: the lesson's code;
- `sheet`: the true turn of each cell, whether or not the child wrote it;
- `sums`: the five boxes, null where one is empty;
- `kind`, one of `camera.KINDS`; `numbered`; and `mistake`, which is null for a faultless sheet.
"""

import argparse
import json
import random
from pathlib import Path
from typing import NamedTuple

import cv2

from bench.photos.children import FAULTS
from bench.photos.hands import Writers
from bench.photos.simulator import simulate
from patchwork_doodle.assignments.links import Assignment, decode_assignment, encode_assignment
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.photos.views import View, view_sheets
from patchwork_doodle.schemas.sheets import parse_sheet

_KINDS = ("phone", "harsh", "scan", "phone", "harsh")


class Example(NamedTuple):
    name: str
    view: View | None  # None if the photo would have to be taken again
    assignment: Assignment
    sheet: Sheet
    sums: list
    kind: str
    numbered: bool
    mistake: str | None


def examples_in(folder):
    for path in sorted(folder.glob("*.jpg")):
        picture = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB)
        views = (view for view in view_sheets(picture, None) if isinstance(view, View))
        yield example_of(path, next(views, None))


def example_of(path, view):
    truth = json.loads(path.with_suffix(".json").read_text("utf-8"))
    truth |= {
        "assignment": decode_assignment(truth["assignment"]),
        "sheet": parse_sheet(truth["sheet"]),
    }
    return Example(f"{path.parent.name}/{path.stem}", view, **truth)


def add_photo(folder, index, writers):
    kind, numbered = _KINDS[index // 2 % len(_KINDS)], index % 2 == 0
    mistake = random.Random(index).choice([*FAULTS]) if index // 10 % 3 == 2 else None
    photo = simulate(index, kind, mistake, writers=writers, numbered=numbered)
    truth = {
        "assignment": encode_assignment(photo.assignment),
        "sheet": photo.work.rows,
        "sums": photo.work.sums,
        "kind": kind,
        "numbered": numbered,
        "mistake": mistake,
    }
    (folder / f"{index:04}.json").write_text(json.dumps(truth), "utf-8")
    cv2.imwrite(str(folder / f"{index:04}.jpg"), cv2.cvtColor(photo.picture, cv2.COLOR_RGB2BGR))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("digits", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=120)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    writers = Writers(options.digits, None, "test")
    for index in range(options.first, options.first + options.count):
        add_photo(options.folder, index, writers)


if __name__ == "__main__":
    main()

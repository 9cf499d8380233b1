"""Measure the reader on a folder of photos whose truth is known: see `folders.py`.

    python -m bench.photos.benchmark FOLDER --weights WEIGHTS.json

Weights flatter the simulator that they were fitted on, so fit them on another.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from bench.photos.folders import examples_in
from bench.photos.tally import Tally, print_tallies
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.submissions import Claimed, Submission
from patchwork_doodle.photos.evidence import ColourWeights
from patchwork_doodle.photos.reading import read_view
from patchwork_doodle.photos.results import SheetReading

LIGHTS = {"phone": "phone or scanner", "scan": "phone or scanner", "harsh": "bad light"}


def tally_examples(examples, weights=None):
    tallies = defaultdict(Tally)
    for each in examples:
        reading = each.view and read_view(each.view, Terms(assignment=each.assignment), weights)
        read = None
        if isinstance(reading, SheetReading):
            read = Submission("", reading.sheet, reading.claimed, doubts=reading.doubts)
        truth = Submission("", each.sheet, Claimed(tuple(each.sums[:3]), *each.sums[3:]))
        column = f"{LIGHTS.get(each.kind, each.kind)}, {'' if each.numbered else 'no '}numbers"
        tallies[column].add(each.name, read, truth, each.assignment.exercise(0))
    return dict(sorted(tallies.items(), reverse=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--weights", type=Path, help="if not those that the reader comes with")
    options = parser.parse_args()
    weights = options.weights and ColourWeights(**json.loads(options.weights.read_bytes()))
    print_tallies(tally_examples(examples_in(options.folder), weights))


if __name__ == "__main__":
    main()

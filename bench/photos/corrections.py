"""Measure the reader on a school's own sheets, by what the teacher had to correct.

    python -m bench.photos.corrections READ.json CORRECTED.json

Both are class files in JSON, with the same ids: the sheets as they were read, with their doubts,
and as they really are. Check every cell against the paper, not only those in doubt: a misreading
that nobody looked for cannot be counted. Only counts and ids are printed.
"""

import argparse
from collections import Counter
from pathlib import Path

from bench.photos.tally import Tally, print_tallies
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.reading import read_class_file
from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.rules.faults import PatchworkError


def load_sheets(path):
    """The exercise, and the sheets by id."""
    group = read_class_file(path.read_bytes()).to_class(Terms())
    sheets = [each for each in group.submissions if isinstance(each.work, Sheet)]
    if twice := [name for name, count in Counter(each.id for each in sheets).items() if count > 1]:
        raise SystemExit(f"{path} has more than one sheet with the id {twice[0]!r}.")
    return group.exercise, {each.id: each for each in sheets}


def compare(read_path, corrected_path):
    """The tally, and the ids that are in only one of the files."""
    (_, read), (exercise, corrected) = load_sheets(read_path), load_sheets(corrected_path)
    tally = Tally()
    for name in read.keys() & corrected.keys():
        tally.add(name, read[name], corrected[name], exercise)
    return tally, sorted(read.keys() ^ corrected.keys())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("read", type=Path)
    parser.add_argument("corrected", type=Path)
    options = parser.parse_args()
    try:
        tally, unpaired = compare(options.read, options.corrected)
    except (OSError, PatchworkError) as error:
        raise SystemExit(str(error)) from error
    print_tallies({"your sheets": tally})
    if unpaired:
        print("In only one of the files, so not counted:", ", ".join(unpaired))


if __name__ == "__main__":
    main()

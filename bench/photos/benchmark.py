"""Measure the reader on simulated photos of sheets by writers whom it has never seen.

    python -m bench.photos.benchmark DIGITS.npz MNIST_FOLDER

Every other sheet has a planted mistake, and one in sixteen is a short game. The reader learns the
lesson from the QR code, as it would for a pile of photos, except for a short game's cards, or when
it cannot read the code and the teacher would say. Thresholds were set on `--part tune` and on
the sheets of seeds 1, 2 and 11, so measure with another seed.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import cv2

from bench.photos.children import FAULTS, MISTAKES
from bench.photos.hands import Writers
from bench.photos.simulator import simulate
from bench.photos.tally import Tally, print_tallies, share, wrong_cells
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.classes import grade_submission
from patchwork_doodle.grading.submissions import Submission
from patchwork_doodle.photos.reading import read_picture

KINDS = ("phone", "harsh", "phone", "scan", "phone", "harsh", "phone", "grey", "phone")
AIM = 0.7  # CPU seconds a photo
_MEMORY = """
import sys
from patchwork_doodle.web.app import create_app
import patchwork_doodle.photos.reading
create_app({})
print("cv2" in sys.modules, open("/proc/self/status").read().split("VmRSS:")[1].split()[0])
"""


def read_one(photo, turn_count):
    """The reading, if there is one, and the CPU seconds that it took from a JPEG."""
    lesson = photo.assignment
    cards = lesson.deal(0).cards[:turn_count]
    told = Terms(cards=cards) if 0 < len(cards) < 18 else Terms()
    jpeg = cv2.imencode(".jpg", photo.picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
    start = time.process_time()
    sheets = read_picture(picture := cv2.imdecode(jpeg, cv2.IMREAD_COLOR), told).sheets
    seconds = time.process_time() - start
    if sheets and not sheets[0].assignment:
        sheets = read_picture(picture, told.over(Terms(assignment=lesson))).sheets
    return sheets[0] if sheets else None, seconds


def is_legal(sheet, assignment):
    return not grade_submission(assignment.exercise(0), Submission("", sheet)).finding.violations


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("digits", type=Path)
    parser.add_argument("mnist", type=Path)
    parser.add_argument("--sheets", type=int, default=900)
    parser.add_argument("--seed", type=int, default=3, help="another gives other sheets")
    parser.add_argument("--part", choices=["tune", "test"], default="test")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    writers = Writers(options.digits, options.mnist, options.part)
    tallies, times, faults, codes = defaultdict(Tally), [], defaultdict(int), 0
    for index in range(options.sheets):
        kind = KINDS[index % len(KINDS)]
        mistake = MISTAKES[index // 2 % len(MISTAKES)] if index % 2 else None
        turn_count = 12 if index % 32 in (4, 21) else 18
        seed = [index, options.part == "test", options.seed]
        photo = simulate(seed, kind, mistake, turn_count=turn_count, writers=writers)
        reading, seconds = read_one(photo, turn_count)
        times.append(seconds)
        truth = photo.work.sheet
        for tally in (tallies[kind], tallies["all"]):
            if reading:
                tally.add(index, reading, reading.sheet, truth, photo.work.sums, not mistake)
            else:
                tally.retakes += 1
        codes += bool(reading and reading.assignment)
        if reading and mistake in FAULTS and not is_legal(truth, photo.assignment):
            faults["planted"] += 1
            if is_legal(reading.sheet, photo.assignment):
                is_asked = any(doubt.cells for doubt in reading.doubts)
                faults["read as legal, with a question" if is_asked else "quietly mended"] += 1
            faults["read exactly"] += not wrong_cells(reading.sheet, truth)
    print_tallies({column: tallies[column] for column in (*dict.fromkeys(KINDS), "all")})
    print("QR codes read:", share(codes, tallies["all"].sheets))
    print("Faulty patches:", {"quietly mended": 0, **faults})
    median, most = statistics.median(times), max(times)
    print(f"CPU seconds a photo: median {median:.2f}, most {most:.2f}")
    print(f"Over {AIM} CPU seconds:", share(sum(each > AIM for each in times), len(times)))
    if sys.platform == "linux":
        loaded, size = subprocess.check_output([sys.executable, "-c", _MEMORY], text=True).split()
        print(f"A worker that has read no photo: {int(size) // 1024} MB; OpenCV loaded: {loaded}")


if __name__ == "__main__":
    main()

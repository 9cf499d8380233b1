"""The CPU time of grading a class, from JSON to JSON, as ratios from one run.

python -m bench.grading [--deals N] [--beside CHECKOUT]

One child in six has a near miss. On numbered sheets, one in four has a slip of numbering too.
Each class is graded in a new process, after another deal's class has warmed it up.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from bench import children
from bench.habits import six_pencils
from bench.laws.checks import faulty_child

_TIMER = """
import importlib.util, json, sys, time

app = next(filter(importlib.util.find_spec, ["patchwork_doodle.web.app", "patchwork_doodle.app"]))
create_app = importlib.import_module(app).create_app
client = create_app({"PATCHWORK_LOG_LEVEL": "error"}).test_client()
warm_up, *requests = json.load(sys.stdin)
client.post("/v1/grades", json=warm_up)
began = time.process_time()
statuses = {client.post("/v1/grades", json=request).status_code for request in requests}
print(json.dumps(time.process_time() - began if statuses == {200} else None))
"""


def numbered(paper, chance):
    """No number is above 18, which an older checkout would refuse."""
    slips = [slip for slip in children.SLIPS if slip is not children.skipped]
    return chance.choice(slips)(paper, chance) if chance.random() < 0.25 else paper.sheet()


CLASSES = {
    "30 numbered": (30, numbered),
    "30 coloured": (30, six_pencils),
    "300 numbered": (300, numbered),
    "300 coloured": (300, six_pencils),
}


def a_class(seed, size, label):
    """The same seed gives the same games, however they are labelled."""
    chance, labelling = random.Random(f"games {seed}"), random.Random(f"labels {seed}")
    lesson, work = children.base_lesson(chance), []
    for index in range(size):
        paper = index % 6 == 5 and faulty_child(lesson, chance)
        paper = paper or children.some_child(lesson, chance)
        work.append({"sheet": label(paper, labelling), "claimed": paper.sums()})
    return lesson.request(*work, grader_version="2")  # an older checkout has two graders


def seconds_each(checkout, requests):
    """None if the checkout refuses such work."""
    timer = subprocess.run(
        [sys.executable, "-c", _TIMER],
        input=json.dumps([a_class("warm", 6, numbered), *requests]),
        env=os.environ | {"PYTHONPATH": str(checkout / "service")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds = json.loads(timer.stdout)
    return seconds and seconds / len(requests)


def main():
    parser = argparse.ArgumentParser("python -m bench.grading", description=__doc__.split("\n")[0])
    parser.add_argument("--deals", type=int, default=3, help="classes of each kind; default: 3")
    parser.add_argument("--beside", type=Path, help="another checkout, whose first row is the unit")
    arguments = parser.parse_args()
    checkouts = {"the other": arguments.beside} if arguments.beside else {}
    checkouts["this one"] = Path(__file__).parent.parent
    print(f"| sheets | checkout | CPU s | : 30 numbered in {next(iter(checkouts))} | : its 30 |")
    print("|---|---|--:|--:|--:|")
    times = {}
    for name, (size, label) in CLASSES.items():
        requests = [a_class(seed, size, label) for seed in range(arguments.deals)]
        for side, checkout in checkouts.items():
            if (seconds := seconds_each(checkout, requests)) is None:
                print(f"| {name} | {side} | refused | | |")
                continue
            times.setdefault("unit", seconds)
            thirty = times.setdefault((side, label), seconds)
            ratios = f"{seconds / times['unit']:.2f} | {seconds / thirty:.1f}"
            print(f"| {name} | {side} | {seconds:.2f} | {ratios} |")


if __name__ == "__main__":
    main()

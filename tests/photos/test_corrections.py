import json
import random
from copy import deepcopy

from bench.children import Lesson
from bench.photos.children import do_work
from bench.photos.corrections import compare
from patchwork_doodle.assignments.links import Assignment


def test_a_school_learns_which_misreadings_were_not_asked_about(tmp_path):
    lesson = Assignment(seed="photos")
    true = do_work(random.Random(0), lesson).rows
    misread = deepcopy(true)
    misread[0][0] = 0 if true[0][0] else "x"
    doubt = {"code": "unclear_cell", "message": "Hard to read.", "cells": [[0, 0]]}
    read = [{"sheet": true}, {"sheet": misread, "doubts": [doubt]}, {"sheet": misread}]
    paths = tmp_path / "read.json", tmp_path / "corrected.json"
    for path, sheets in zip(paths, (read, [{"sheet": true}] * 4), strict=True):
        path.write_text(json.dumps(Lesson(lesson.deal(0)).request(*sheets)))
    tally, unpaired = compare(*paths)
    assert (tally.counts["sheets"], tally.counts["whole"]) == (3, 1)
    assert (tally.silent, unpaired) == (["Pupil 3"], ["Pupil 4"])

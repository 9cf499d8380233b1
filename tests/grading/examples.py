"""One lesson and its games, and short ways to say what a result holds."""

import random

from bench import children, habits
from patchwork_doodle import Deal

LESSON = children.Lesson(Deal.from_seed("fair"))
WHOLE = children.play(LESSON, random.Random(0))
"""A careful game with no fault, which passes only the cards that have no room."""
SQUARE, BAR, ELL, DOMINO = "P22", "P14", "P3", "P11"


def coloured(paper):
    """The work of a child with six pencils, who writes no numbers."""
    return {"sheet": habits.six_pencils(paper, random.Random(0))}


def paint_log(patches):
    """The work of a child who changes colour at every patch."""
    taps = (f"{r + 1}{c + 1}{'RB'[n % 2]}" for n, cells in enumerate(patches) for r, c in cells)
    return {"paint_log": " ".join(taps)}


def doubt(*cells, item=None):
    return {"code": "unclear", "message": "Hard to read.", "cells": cells, "item": item}


def codes(entries):
    return [entry["code"] for entry in entries]


def faults(result):
    return [(fault["turn_number"], fault["code"]) for fault in result["violations"]]

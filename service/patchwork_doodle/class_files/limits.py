"""The stated limits on a class file. They bound the time and memory that reading one can take."""

from patchwork_doodle.class_files.errors import ClassFileError, refusal
from patchwork_doodle.grading.submissions import MAX_PUPILS
from patchwork_doodle.search.stopping import stop_if_unwanted

MIB = 1024 * 1024
MAX_FILE_BYTES = 4 * MIB

LIMITS = {
    "pupils": MAX_PUPILS,
    "codes": MAX_PUPILS,  # counted before they are paired with names
    "grids": 1000,  # three a pupil, and some to spare
    "tabs": MAX_PUPILS + 20,
    "lines": 100_000,
    "cells": 100_000,  # that hold a value, a colour or a border
    "words": 20_000,  # the cells among those that hold more than a square's symbol
    "characters": 4_000_000,  # a workbook stores a text once, however many cells show it
    "unpacked": 32 * MIB,
    "zipped": MAX_FILE_BYTES,  # the files that are read from a zip, unpacked
    "styles": 100_000,
    "elements": 1_000_000,
}


class Quota:
    """What one file has left of each limit."""

    def __init__(self) -> None:
        self.left = dict(LIMITS)

    def spend(self, what: str, amount: int = 1) -> None:
        stop_if_unwanted()
        self.left[what] -= amount
        if self.left[what] < 0:
            most = LIMITS[what] // MIB if what in ("unpacked", "zipped") else LIMITS[what]
            raise refusal(f"too_large.{what}", most=most)


def too_many_bytes() -> ClassFileError:
    return refusal("too_large.bytes", most=MAX_FILE_BYTES // MIB)

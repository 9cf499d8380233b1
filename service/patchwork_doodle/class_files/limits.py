"""The stated limits on a class's files. They bound the time and memory that reading can take."""

from patchwork_doodle.class_files.errors import ClassFileError, ClassTooLargeError, refusal
from patchwork_doodle.grading.submissions import MAX_PUPILS
from patchwork_doodle.search.pausing import let_others_run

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
    """What a class has left of each limit. All of a lesson's files share one quota."""

    def __init__(self, pupil_count: int = 0) -> None:
        """`pupil_count` is for pupils whose work is in no file."""
        self.left = LIMITS | {"pupils": MAX_PUPILS - pupil_count}
        self.begin_file()

    def begin_file(self) -> None:
        self._left_for_file = dict(self.left)

    def spend(self, what: str, amount: int = 1) -> None:
        let_others_run()
        self.left[what] -= amount
        if self.left[what] >= 0:
            return
        if self._left_for_file[what] < LIMITS[what]:
            raise ClassTooLargeError("together", most=MAX_PUPILS)
        most = LIMITS[what] // MIB if what in ("unpacked", "zipped") else LIMITS[what]
        raise refusal(f"too_large.{what}", most=most)


def too_many_bytes() -> ClassFileError:
    return refusal("too_large.bytes", most=MAX_FILE_BYTES // MIB)

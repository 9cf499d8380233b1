"""Putting a workbook's cells into a tab, whichever kind of workbook it is."""

import re
from typing import NamedTuple

from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.texts import tidy
from patchwork_doodle.rules.grid import SIDE, Cell

_ZEROS = re.compile("0{2,30}")


class Look(NamedTuple):
    is_filled: bool = False
    sides: tuple[str, ...] = ()
    digits: int = 0
    """How many digits a whole number is shown with, zeros first."""


PLAIN = Look()


def digits_of(number_format: str) -> int:
    return len(number_format) if _ZEROS.fullmatch(number_format) else 0


def number_text(number: float) -> str:
    return f"{number:.15g}"


def keep(tab: Tab, cell: Cell, text: str, look: Look, quota: Quota) -> None:
    if not (text or look.is_filled or look.sides):
        return
    quota.spend("cells")
    quota.spend("characters", len(text))
    row, column = cell
    if shown := tidy(text):
        tab.texts[cell] = shown
        if len(shown) < look.digits and shown.isdigit():
            tab.padded[cell] = shown.zfill(look.digits)
    if look.is_filled:
        tab.filled.add(cell)
    for side in look.sides:
        if side in ("top", "bottom"):
            tab.top_edges.add(cell if side == "top" else (row + 1, column))
        else:
            tab.left_edges.add(cell if side == "left" else (row, column + 1))


def merge(tab: Tab, first: Cell, last: Cell, quota: Quota) -> bool:
    """Whether the range is kept. One that is larger than a grid is no patch."""
    quota.spend("cells")
    if is_kept := max(last[0] - first[0], last[1] - first[1]) < SIDE:
        tab.merges[first] = last
    return is_kept


def hide(lines: list[range], first: int, count: int, quota: Quota) -> None:
    """Note a run of hidden rows or columns."""
    if lines and lines[-1].stop == first:
        lines[-1] = range(lines[-1].start, first + count)
    else:
        quota.spend("cells")
        lines.append(range(first, first + count))

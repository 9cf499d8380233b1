"""Putting a workbook's cells into a tab, whichever kind of workbook it is."""

import colorsys
import re
from collections.abc import Mapping
from typing import NamedTuple

from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.class_files.text_cleanup import tidy
from patchwork_doodle.grading.submissions import MAX_LABEL_LENGTH
from patchwork_doodle.rules.grid import SIDE, Cell

_ZEROS = re.compile("0{2,30}")
_WHITE = "#ffffff"
_LOOKS_WHITE = re.compile("#(f[89a-f]){3}", re.IGNORECASE)
_SYSTEM_COLOURS = (64, 65)  # the indexes that stand for "automatic"

Palette = Mapping[int, tuple[int, int, int] | None]


class CellStyle(NamedTuple):
    """What a cell's style shows of a grid: its fill, and the sides that have a border."""

    fill: str = ""
    sides: tuple[str, ...] = ()
    digits: int = 0
    """How many digits a whole number is shown with, zeros first."""


PLAIN = CellStyle()


def fill_colour(colour: str, tint: float = 0) -> str:
    """A fill as a patch's label, and empty for one that looks white.

    `colour` is `#rrggbb`, or a name if the file does not give its value. A tint from -1 to 1
    darkens or lightens it.
    """
    if tint and colour.startswith("#"):
        hue, light, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(colour[1:])))
        light += tint * (light if tint < 0 else 1 - light)
        colour = (
            "#" + bytes(round(255 * n) for n in colorsys.hls_to_rgb(hue, light, saturation)).hex()
        )
    elif tint:
        colour = f"{colour} {tint:+.2f}"
    return "" if _LOOKS_WHITE.fullmatch(colour) else colour.lower()[:MAX_LABEL_LENGTH]


def palette_colour(index: int, palette: Palette) -> str:
    if index in _SYSTEM_COLOURS:
        return _WHITE
    return f"#{bytes(rgb).hex()}" if (rgb := palette.get(index)) else f"colour {index}"


def digits_of(number_format: str) -> int:
    return len(number_format) if _ZEROS.fullmatch(number_format) else 0


def number_text(number: float) -> str:
    return f"{number:.15g}"


def add_cell(tab: Tab, cell: Cell, text: str, cell_style: CellStyle, quota: Quota) -> None:
    """Add a cell to the tab, unless it is empty and plain."""
    if not (text or cell_style.fill or cell_style.sides):
        return
    quota.spend("cells")
    quota.spend("characters", len(text))
    row, column = cell
    if shown := tidy(text):
        tab.texts[cell] = shown
        if len(shown) < cell_style.digits and shown.isdigit():
            tab.padded[cell] = shown.zfill(cell_style.digits)
    if cell_style.fill:
        tab.fills[cell] = cell_style.fill
    for side in cell_style.sides:
        if side in ("top", "bottom"):
            tab.top_edges.add(cell if side == "top" else (row + 1, column))
        else:
            tab.left_edges.add(cell if side == "left" else (row, column + 1))


def add_merge(tab: Tab, first: Cell, last: Cell, quota: Quota) -> bool:
    """Add a merged range, unless it is larger than a grid. Returns whether it was added."""
    quota.spend("cells")
    if is_kept := max(last[0] - first[0], last[1] - first[1]) < SIDE:
        tab.merges[first] = last
    return is_kept


def add_hidden(lines: list[range], first: int, count: int, quota: Quota) -> None:
    """Note a run of hidden rows or columns."""
    if lines and lines[-1].stop == first:
        lines[-1] = range(lines[-1].start, first + count)
    else:
        quota.spend("cells")
        lines.append(range(first, first + count))

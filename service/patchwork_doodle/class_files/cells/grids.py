"""From the texts and fills of 81 squares to a sheet, or to a plain grid."""

from collections.abc import Callable, Mapping

from patchwork_doodle.class_files.cells.patch_labels import is_usual_label, repeated_labels
from patchwork_doodle.class_files.cells.symbols import COLOURED, SQUARES, WHITE, read_symbol
from patchwork_doodle.class_files.errors import UnreadableWorkError
from patchwork_doodle.class_files.text_cleanup import quote, without_joiners
from patchwork_doodle.grading.submissions import STAR, UNLABELLED, LastGrid, Sheet
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import Cell, board_of
from patchwork_doodle.schemas.sheets import read_label

_TICKS = (COLOURED, "1")  # in a grid with no other label, they only mean "coloured"
_MOST_PAPER_COLOURS = 2  # a table's rows may be striped


def read_grid(
    texts: Mapping[Cell, str], fills: Mapping[Cell, str], place_of: Callable[[Cell], Phrase]
) -> Sheet | LastGrid:
    """`texts` has every square. The grid is plain if nothing tells one patch from another."""
    written = _written_labels(texts, place_of)
    blank = {square for square in SQUARES if not texts[square]}
    is_ticked = set(written.values()) <= set(_TICKS)
    if blank and blank <= fills.keys():
        # With every empty square filled, the fills are either the paper's or the patches'.
        is_plain = len({fills[square] for square in blank}) <= _MOST_PAPER_COLOURS
        is_paper = not is_ticked and (is_plain or len(written) > len(blank))
        if not is_paper and len(blank) + len(written) == len(SQUARES):
            raise UnreadableWorkError(place_of(min(blank)), "no_white")
        if is_paper and len(blank) > 1:
            fills = {}
    painted = {square: fills[square] for square in fills if square in blank or square in written}
    if is_ticked and len(set(painted.values())) < 2:
        coloured = written.keys() | painted.keys()
        return LastGrid(board_of(coloured)) if coloured else Sheet()
    labels = {
        square: UNLABELLED if is_ticked or text == COLOURED else text
        for square, text in written.items()
    }
    return Sheet.of(labels | _fill_labels(painted, labels))


def _written_labels(
    texts: Mapping[Cell, str], place_of: Callable[[Cell], Phrase]
) -> dict[Cell, str]:
    """An unusual word is a label only if it fills two touching squares. Else it may be a remark."""
    in_patches = {texts[at] for step in ((0, 1), (1, 0)) for at in repeated_labels(texts, step)}
    labels: dict[str, str] = {}
    for square, text in texts.items():
        if text in labels:
            continue
        if (label := read_symbol(text)) is None:
            is_word = text in in_patches and text[0].isalpha()
            if not (is_word or is_usual_label(without_joiners(text))):
                raise UnreadableWorkError(place_of(square), "bad_square", text=quote(text))
            label = read_label(without_joiners(text))
        labels[text] = label
    return {square: labels[text] for square, text in texts.items() if labels[text] != WHITE}


def _fill_labels(fills: Mapping[Cell, str], written: Mapping[Cell, str]) -> dict[Cell, str]:
    """The label of each filled square that has none written in it: as a rule, its fill.

    A number written once in an area of one colour stands for the whole area, so that the patch
    stays in one piece. If the area has several numbers, its other squares could belong to any.
    """
    labels: dict[Cell, str] = {}
    for area in _areas(fills):
        bare = [square for square in area if written.get(square, UNLABELLED) == UNLABELLED]
        found = {written[at] for at in area if at not in bare and not written[at].endswith(STAR)}
        label = UNLABELLED if len(found) > 1 else next(iter(found), read_label(fills[area[0]]))
        labels |= dict.fromkeys(bare, label)
    return labels


def _areas(fills: Mapping[Cell, str]) -> list[list[Cell]]:
    """The groups of touching squares that have the same fill."""
    left, areas = dict(fills), []
    while left:
        first, colour = left.popitem()
        area = [first]
        for row, column in area:
            for at in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                if left.get(at) == colour:
                    del left[at]
                    area.append(at)
        areas.append(area)
    return areas

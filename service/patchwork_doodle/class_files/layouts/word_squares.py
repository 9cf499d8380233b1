"""Tells the words that label a grid's squares from the words round it.

"Rosa" is a colour and a name, and "white" is a colour and the label of a sum, so a word's
neighbours decide.
"""

from dataclasses import replace

from patchwork_doodle.class_files.cells.field_labels import read_label
from patchwork_doodle.class_files.cells.patch_labels import is_usual_label, repeated_labels
from patchwork_doodle.class_files.cells.symbols import COLOURED, read_symbol
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.rules.grid import SIDE, Cell

_FEWEST_PAIRS = 3  # of equal words side by side, and of equal words one above the other


def with_words_as_squares(tab: Tab) -> Tab:
    """Each such word moves to `words`, and leaves the plain mark that the layouts look for."""
    words = {cell: tab.texts[cell] for cell in find_word_squares(tab)}
    return replace(tab, texts=tab.texts | dict.fromkeys(words, COLOURED), words=words)


def find_word_squares(tab: Tab) -> set[Cell]:
    """The cells whose words are labels. There are none unless the tab's words make patches."""
    distinct = {text for text in set(tab.texts.values()) if read_symbol(text) is None}
    words = {cell: text for cell, text in tab.texts.items() if text in distinct}
    across, down = (repeated_labels(words, step) for step in ((0, 1), (1, 0)))
    if min(len(across), len(down)) < _FEWEST_PAIRS:
        return set()
    usual = set(filter(is_usual_label, distinct))
    # A name may be repeated down the side of a grid, so only a usual label counts in a column.
    in_patches = {words[at] for at in across} | ({words[at] for at in down} & usual)
    squares = {cell for cell, text in words.items() if text in usual or text in in_patches}
    paired = {*across, *((row, column + 1) for row, column in across)}
    squares -= _in_captions(tab, words, squares, paired)
    stacked = {*down, *((row + 1, column) for row, column in down)} & squares
    marks = squares | (tab.texts.keys() - words.keys())
    doubtful = {at: words[at] for at in squares - paired if words[at].isalpha()}
    return squares - _names_among(doubtful, marks, stacked, in_patches, words.keys() - squares)


def _names_among(
    doubtful: dict[Cell, str],
    marks: set[Cell],
    stacked: set[Cell],
    in_patches: set[str],
    headings: set[Cell],
) -> set[Cell]:
    """The words that are pupils' names. A `stacked` word has its equal above or below it.

    Any word is a name if it has a row to itself above the corner of a whole grid. One with a
    capital is also a name if it stands apart and no patch is spelt that way, if a grid follows and
    the last name is over nine rows up, or if it stands to the left of the grids.
    """
    alone = {cell for cell in doubtful if _is_alone(cell, marks)}
    rows = {row for row, _ in marks - (alone - stacked)}
    columns = {column for _, column in marks - (doubtful.keys() - stacked)}
    first_column, last_column = min(columns), max(columns)
    names: set[Cell] = set()
    for cell, word in sorted(doubtful.items()):
        row, column = cell
        is_at_a_corner = cell in alone and column - 1 not in columns
        below = range(row + 1, row + SIDE + 1)
        is_name = is_at_a_corner and rows.issuperset(below)
        if word.istitle() and cell not in stacked:
            is_no_label = word not in in_patches
            above = {(row - up, column) for up in range(1, SIDE + 1)}
            is_under_a_name = bool(above & names or above & headings)
            is_name |= is_no_label and (cell in alone or column not in columns)
            is_name |= is_at_a_corner and not is_under_a_name and not rows.isdisjoint(below)
            is_name |= column < first_column and last_column - column >= SIDE
        if is_name:
            names.add(cell)
    return names


def _in_captions(
    tab: Tab, words: dict[Cell, str], squares: set[Cell], paired: set[Cell]
) -> set[Cell]:
    """Both cells of `White | 9`, `Name | Rosa` or `Class | B`, and all of `Cards | P7 | P3`."""
    kinds = {text: label.kind for text in set(words.values()) if (label := read_label(text))}
    found: set[Cell] = set()
    for (row, column), text in words.items():
        if text not in kinds:
            continue
        value, below = (row, column + 1), (row + 1, column)
        if (row, column) not in squares:
            found.add(value)
            while kinds[text] in ("cards", "name") and value in tab.texts and value not in paired:
                found.add(value)
                value = (row, value[1] + 1)
        elif (row, column) not in paired:
            number = tab.texts.get(value) if value not in squares else None
            if (number or tab.texts.get(below, "")).lstrip("-").isdigit():
                found.add((row, column))
    return found - paired


def _is_alone(cell: Cell, marks: set[Cell]) -> bool:
    row, column = cell
    return not any((row, column + step) in marks for step in range(1 - SIDE, SIDE) if step)

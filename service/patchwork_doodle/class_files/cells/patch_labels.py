"""The labels, other than turn numbers, that tell a sheet's patches apart: colours and letters."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import eq

from patchwork_doodle.grading.submissions import MAX_LABEL_LENGTH
from patchwork_doodle.rules.grid import SIDE, Cell
from patchwork_doodle.schemas.sheets import read_label

_COLOUR = (
    r"red|orange|yellow|green|blue|purple|violet|pink|brown|black|gr[ae]y|cyan|magenta|lime|teal"
    r"|navy|gold|silver|beige|lilac|turquoise|indigo|maroon|olive|fuchsia|peach|ochre"
    r"|ross[oa]|arancio(ne)?|giall[oa]|verde|blu|azzurr[oa]|celeste|viola|violetto|rosa|marrone"
    r"|ner[oa]|grigi[oa]|lilla|fucsia|fuxia|turchese|indaco|oro|argento|ocra|bordeaux|verdino"
)
_SHADE = r"light|dark|pale|sky|chiar[oa]|scur[oa]|acqua"
_USUAL_LABEL = re.compile(
    rf"((({_SHADE})[ -]?)?({_COLOUR})([ -]?({_SHADE}))?( ?[0-9]{{1,2}})?"
    r"|#[0-9a-f]{3}|#?[0-9a-f]{6}|[a-z]{1,2}[0-9]{0,2}|-?[0-9]+"
    r"|[🔴🔵🟠-🟫⚫])?\*?"
)


def is_usual_label(text: str) -> bool:
    """Whether it is a colour's name or code, a letter or two, or a whole number."""
    return len(text) <= MAX_LABEL_LENGTH and bool(_USUAL_LABEL.fullmatch(read_label(text)))


def repeated_labels(texts: Mapping[Cell, str], step: Cell) -> list[Cell]:
    """The cells whose text is short enough for a label, and is repeated one step away."""
    return [
        (row, column)
        for (row, column), text in texts.items()
        if len(text) <= MAX_LABEL_LENGTH and texts.get((row + step[0], column + step[1])) == text
    ]


def looks_like_quilt(rows: Sequence[Sequence[str]]) -> bool:
    """Whether most rows have about nine labels, and neighbours often match, as in patches."""
    whole = [row for row in rows if abs(len(row) - SIDE) <= 1]
    if 2 * len(whole) <= max(len(rows), SIDE):
        return False
    return 5 * count_matches(whole) >= SIDE * len(whole)


def count_matches(rows: Sequence[Sequence[str]]) -> int:
    """How many neighbours are equal: side by side, or one above the other if those are fewer."""
    across = sum(sum(map(eq, row, row[1:])) for row in rows)
    down = sum(sum(map(eq, upper, lower)) for upper, lower in pairwise(rows))
    return min(across, down)

"""A sheet: 9×9 labels, each saying which patch its cell belongs to."""

import re
import unicodedata
from typing import Any

from patchwork_doodle.grading.submissions import MAX_LABEL_LENGTH, STAR, START, UNLABELLED, Sheet
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.fields import Described, as_whole
from patchwork_doodle.schemas.game_fields import exactly

_WHITE = ("", "0", ".", "-", "⬜", "⚪", "#fff", "#ffffff")
_WHITE_WORDS = ("white", "empty", "none", "null", "bianco", "bianca", "vuoto", "vuota")
_TURN_OR_MARK = r"^(0?|\.|[Ss]|([1-9]|1[0-8])\*?)$"
_MEANINGS = {"x": UNLABELLED, "#": UNLABELLED, "s": START}


def read_label(text: str) -> str:
    """The label in a standard case and spacing, with no leading zeros. Empty if it means white."""
    label = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    label = re.sub("^0+(?=[0-9]+[ *]*$)", "", label)
    if label.endswith(STAR):
        return label.rstrip(f"{STAR} ") + STAR
    return "" if label in _WHITE + _WHITE_WORDS else _MEANINGS.get(label, label)


def parse_sheet(rows: object) -> Sheet:
    """Raises `MalformedInputError`, with the row and column as its path."""
    if not isinstance(rows, list | tuple) or len(rows) != SIDE:
        raise MalformedInputError(f"A sheet is a list of {SIDE} rows.")
    texts = {}
    for row, values in enumerate(rows):
        if not isinstance(values, list | tuple) or len(values) != SIDE:
            raise MalformedInputError(f"A sheet's row is a list of {SIDE} labels.", row)
        for column, value in enumerate(values):
            texts[row, column] = _text(value, row, column)
    labels = {text: read_label(text) for text in set(texts.values())}
    return Sheet.of({cell: labels[text] for cell, text in texts.items()})


def _text(value: object, row: int, column: int) -> str:
    if isinstance(value, str) and len(value) <= MAX_LABEL_LENGTH:
        return value
    if (number := 0 if value is None else as_whole(value)) is None:
        raise MalformedInputError(
            f"A label is text of at most {MAX_LABEL_LENGTH} characters, a whole number, or null.",
            row,
            column,
        )
    return str(number)


class SheetField(Described):
    component = "Sheet"
    json_schema = {  # noqa: RUF012
        **exactly(
            SIDE,
            exactly(
                SIDE,
                {
                    "anyOf": [
                        {"type": "integer", "minimum": 0, "maximum": TURN_COUNT},
                        {"type": "string", "pattern": _TURN_OR_MARK},
                        {"type": "null"},
                        {"type": "integer"},
                        {"type": "string", "maxLength": MAX_LABEL_LENGTH},
                    ]
                },
            ),
        ),
        "description": "A label for each cell: its colour, its turn, or anything else that the "
        "cells of a patch share. White is 0, null, empty, `.`, `-`, `#FFFFFF`, or a word such as "
        "`white`, `bianco` or `none`. `x` is a coloured cell with no label, `S` is the start "
        "patch, and a label that ends in `*` is a shaded cell.",
    }

    def parse(self, value: Any) -> Sheet:
        return parse_sheet(value)

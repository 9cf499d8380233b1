"""A numbered sheet: 9×9 symbols, each the turn that coloured its cell."""

import re
from typing import Any

from patchwork_doodle.grading.submissions import Sheet
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import SIDE, board_of
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.schemas.fields import Described, as_whole
from patchwork_doodle.schemas.game_fields import exactly

_SYMBOL_PATTERN = r"(0?|\.|[Ss]|([1-9]|1[0-8])\*?)"
_SYMBOL = re.compile(f"{_SYMBOL_PATTERN}|[Xx]")


def parse_sheet(rows: object) -> Sheet:
    """Raises `MalformedInputError`, with the row and column as its path."""
    if not isinstance(rows, list | tuple) or len(rows) != SIDE:
        raise MalformedInputError(f"A sheet is a list of {SIDE} rows.")
    drawn, shaded, start, unnumbered = [0] * TURN_COUNT, [0] * TURN_COUNT, 0, 0
    for row, symbols in enumerate(rows):
        if not isinstance(symbols, list | tuple) or len(symbols) != SIDE:
            raise MalformedInputError(f"A sheet's row is a list of {SIDE} marks.", row)
        for column, value in enumerate(symbols):
            symbol, cell = _symbol_text(value, row, column), board_of([(row, column)])
            if symbol in ("S", "s"):
                start |= cell
            elif symbol in ("X", "x"):
                unnumbered |= cell
            elif symbol not in ("", "0", "."):
                (shaded if symbol.endswith("*") else drawn)[int(symbol.rstrip("*")) - 1] |= cell
    return Sheet(tuple(drawn), tuple(shaded), start, unnumbered)


def _symbol_text(value: object, row: int, column: int) -> str:
    text = "" if value is None else value if isinstance(value, str) else str(as_whole(value))
    if not _SYMBOL.fullmatch(text):
        raise MalformedInputError(
            f"A mark is a turn from 1 to {TURN_COUNT}, with * if shaded; S for the start patch; "
            "x for a coloured cell with no number; or 0 or empty for white.",
            row,
            column,
        )
    return text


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
                        {"type": "string", "pattern": f"^{_SYMBOL_PATTERN}$"},
                        {"type": "null"},
                        # Apart, since a client generator would give both letters one name.
                        *({"type": "string", "enum": [letter]} for letter in "xX"),
                    ]
                },
            ),
        ),
        "description": "The turn that coloured each cell (for a team, the number of the card): 0, "
        "null or empty for white, `7*` for a cell shaded in turn 7, `S` for the start patch, "
        "`x` for a coloured cell with no number.",
    }

    def parse(self, value: Any) -> Sheet:
        return parse_sheet(value)

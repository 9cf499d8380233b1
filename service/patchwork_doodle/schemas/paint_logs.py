"""The classroom app's log of taps, such as `11R+12R+CLEAR+11G+`."""

import re
from typing import Any

from marshmallow import ValidationError

from patchwork_doodle.grading.submissions import LastGrid, Tap
from patchwork_doodle.rules.faults import MalformedInputError
from patchwork_doodle.rules.grid import Bitboard, board_of
from patchwork_doodle.schemas.fields import Described

MAX_PAINT_LOG_LENGTH = 20_000

_COLOURS, _ERASER, _WIPE = "RBYVMFNG", "X", "CLEAR"
_TOKEN_PATTERN = f"([1-9][1-9][{_COLOURS}{_ERASER}]|{_WIPE})"
_TOKEN = re.compile(_TOKEN_PATTERN)


def read_paint_log(text: str) -> LastGrid:
    """The grid after the last tap. Raises `MalformedInputError`, with a bad token's index."""
    if len(text) > MAX_PAINT_LOG_LENGTH:
        raise MalformedInputError(f"A paint log has at most {MAX_PAINT_LOG_LENGTH:,} characters.")
    colours: dict[Bitboard, str] = {}  # a tap on a coloured cell adds nothing
    for index, token in enumerate(re.findall("[^+ ]+", text)):
        if not _TOKEN.fullmatch(token):
            raise MalformedInputError(
                f"Token {index + 1}, {token[:20]!r}, is neither {_WIPE} nor a row, a column and "
                f"one of {_COLOURS}{_ERASER}, such as 11R.",
                index,
            )
        if token == _WIPE:
            colours.clear()
            continue
        cell = board_of([(int(token[0]) - 1, int(token[1]) - 1)])
        if token[2] == _ERASER:
            colours.pop(cell, None)
        else:
            colours.setdefault(cell, token[2])
    return LastGrid(sum(colours), tuple(map(Tap._make, colours.items())))


class PaintLogField(Described):
    component = "PaintLog"
    json_schema = {  # noqa: RUF012
        "type": "string",
        "pattern": f"^[+ ]*({_TOKEN_PATTERN}[+ ]+)*{_TOKEN_PATTERN}?$",
        "maxLength": MAX_PAINT_LOG_LENGTH,
        "description": "The classroom app's log. A token is a row and a column from 1 with a "
        f"colour of `{_COLOURS}` or `{_ERASER}` to erase, or `{_WIPE}`; it ends in `+` or a space.",
    }

    def parse(self, value: Any) -> LastGrid:
        if type(value) is not str:
            raise ValidationError("This must be text.")
        try:
            return read_paint_log(value)
        except MalformedInputError as error:
            raise ValidationError(error.detail) from None

"""The marks that can only be a square of a grid: a small number, a tick, or a sign for white."""

import re
import unicodedata

from patchwork_doodle.class_files.text_cleanup import without_joiners
from patchwork_doodle.rules.grid import SIDE

WHITE = ""
COLOURED = "#"
SQUARES = tuple((row, column) for row in range(SIDE) for column in range(SIDE))

LONGEST_NUMBER = 60
_SIGNS = dict.fromkeys([*".-–_·□⬜", "", "false", "falso"], WHITE)
_SIGNS |= dict.fromkeys([*"#x×■█⬛", "true", "vero"], COLOURED) | {"s": "S"}
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,][0-9]{1,20})?(e[-+]?[0-9]{1,2})?")


def read_symbol(text: str) -> str | None:
    """`WHITE`, `COLOURED`, or a square of a sheet such as "7", "7*" or "S". Else None."""
    if len(text) > LONGEST_NUMBER:
        return None
    plain = plain_text(text)
    if plain in _SIGNS:
        return _SIGNS[plain]
    number = whole_number(plain.strip("* "))
    if number is None or not 0 <= number < 100:
        return None
    star = "*" if "*" in plain else ""
    return f"{number}{star}" if number or star else WHITE


def plain_text(text: str) -> str:
    return unicodedata.normalize("NFKC", without_joiners(text)).casefold().strip("' ")


def whole_number(text: str) -> int | None:
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None

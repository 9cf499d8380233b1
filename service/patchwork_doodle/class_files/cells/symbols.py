"""What people write in one square of a grid, and in a box for a sum."""

import re
import unicodedata
from collections.abc import Iterable

from patchwork_doodle.class_files.cells.labels import Label, fold
from patchwork_doodle.class_files.cells.markup import without_markup
from patchwork_doodle.class_files.errors import UnreadableWorkError
from patchwork_doodle.class_files.texts import quote, without_joiners
from patchwork_doodle.grading.submissions import MAX_CLAIM, Claimed
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.grid import SIDE
from patchwork_doodle.rules.options import ROUND_COUNT

WHITE = ""
COLOURED = "#"
SQUARES = tuple((row, column) for row in range(SIDE) for column in range(SIDE))

_LONGEST_NUMBER = 60
_SIGNS = dict.fromkeys([*".-–_·□⬜", "", "false", "falso"], WHITE)
_SIGNS |= dict.fromkeys([*"#x×■█⬛", "true", "vero"], COLOURED) | {"s": "S"}
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,][0-9]{1,20})?(e[-+]?[0-9]{1,2})?")
_BRACKETED = re.compile(r"\( ?([-+]?[0-9]{1,9})(?:[.,]0+)? ?\)")
_MINUS_AFTER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?-")
_UNITS = re.compile(r" ?(points?|cells?|squares?|punt[oi]|casell[ae]|quadrett[oi])\.?$")
_NO_ANSWER = ("", "n a", "na", "n d", "nd", "none", "null", "nan", "non so", "non lo so")


def read_symbol(text: str) -> str | None:
    """`WHITE`, `COLOURED`, or a square of a sheet such as "7", "7*" or "S". Else None."""
    if len(text) > _LONGEST_NUMBER:
        return None
    plain = _plain(text)
    if plain in _SIGNS:
        return _SIGNS[plain]
    number = _whole(plain.strip("* "))
    if number is None or not 0 <= number < 100:
        return None
    star = "*" if "*" in plain else ""
    return f"{number}{star}" if number or star else WHITE


def read_sums(boxes: Iterable[tuple[Label, str, Phrase]]) -> Claimed:
    """The pupil's own sums, from each box's label, text and place."""
    sums: dict[Label, int] = {}
    for label, text, place in boxes:
        item = label if label.kind == "round" else Label(label.kind)
        number = _read_sum(text, place, is_total=label.kind == "total")
        if number is not None and sums.setdefault(item, number) != number:
            raise UnreadableWorkError(place, "two_sums")
    rounds = tuple(sums.get(Label("round", index + 1)) for index in range(ROUND_COUNT))
    return Claimed(rounds, sums.get(Label("empty_cells")), sums.get(Label("total")))


def is_no_answer(text: str) -> bool:
    return fold(text) in _NO_ANSWER and not text.startswith("#")


def _read_sum(text: str, place: Phrase, *, is_total: bool) -> int | None:
    text = without_markup(text)
    if is_no_answer(text):
        return None
    # A child may write the working too: "3×3 + 3 = 12 points".
    answer = _UNITS.sub("", _plain(text[-_LONGEST_NUMBER:]).rpartition("=")[2]).strip()
    answer = re.sub(" ?[-−–—] ?", "-", answer)
    # Accountants write -2 as (2) or 2-, and only a total can be below zero.
    if found := _BRACKETED.fullmatch(answer):
        answer = found[1]
        if is_total and answer.isdigit() and int(answer):
            raise UnreadableWorkError(place, "unsure_sign", text=quote(text), number=answer)
    elif found := _MINUS_AFTER.fullmatch(answer):
        if not is_total:
            raise UnreadableWorkError(place, "minus_after", text=quote(text), number=found[1])
        answer = f"-{found[1]}"
    number = _whole(answer)
    if number is None or abs(number) > MAX_CLAIM or text.startswith("="):
        raise UnreadableWorkError(place, "bad_sum", text=quote(text))
    return number


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", without_joiners(text)).casefold().strip("' ")


def _whole(text: str) -> int | None:
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else None

"""A pupil's own sums, from the boxes that they were written in."""

import re
from collections.abc import Iterable

from patchwork_doodle.class_files.cells.field_labels import Label, fold
from patchwork_doodle.class_files.cells.html_tags import without_markup
from patchwork_doodle.class_files.cells.symbols import LONGEST_NUMBER, plain_text, whole_number
from patchwork_doodle.class_files.errors import UnreadableWorkError
from patchwork_doodle.class_files.text_cleanup import quote
from patchwork_doodle.grading.submissions import MAX_CLAIM, Claimed
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.options import ROUND_COUNT

_BRACKETED = re.compile(r"\( ?([-+]?[0-9]{1,9})(?:[.,]0+)? ?\)")
_MINUS_AFTER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?-")
_UNITS = re.compile(r" ?(points?|cells?|squares?|punt[oi]|casell[ae]|quadrett[oi])\.?$")
_NO_ANSWER = ("", "n a", "na", "n d", "nd", "none", "null", "nan", "non so", "non lo so")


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
    answer = _UNITS.sub("", plain_text(text[-LONGEST_NUMBER:]).rpartition("=")[2]).strip()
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
    number = whole_number(answer)
    if number is None or abs(number) > MAX_CLAIM or text.startswith("="):
        raise UnreadableWorkError(place, "bad_sum", text=quote(text))
    return number

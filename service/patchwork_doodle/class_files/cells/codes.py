"""Finding a hand-in code in a text, among words and perhaps mistyped."""

import re
from typing import NamedTuple

from patchwork_doodle.assignments.codes import checked_length, tidy
from patchwork_doodle.assignments.handins import looks_like_handin

_DASH = r"[-\u2010-\u2015\u2212]"
_GAP = rf"(?:{_DASH}|\s){{1,4}}"
_SIGN = "[0-9A-Z]"
_FLAGS = re.IGNORECASE
_TAG = re.compile("PD[0-9IL]", _FLAGS)
# A mistyped code. Ordinary words can contain "PD1", so more of a code's pattern is required.
_MEANT_AS_ONE = re.compile(
    rf"PD[0-9IL]{_DASH}{_SIGN}{{3}}|\bPD[0-9IL]{_GAP}(?={_SIGN}{{0,4}}[0-9]){_SIGN}{{5}}\b"
    rf"|\bPD[0-9IL](?:{_GAP}{_SIGN}{{5}}){{3}}\b"
    rf"|\b(?:P[0-9A-Z]1|[0-9A-Z]?D1|PD)(?=[A-Z]{{0,20}}[0-9]){_SIGN}{{20}}"
    rf"|(?<![\w@./-])(?:{_SIGN}{{1,12}}{_DASH})?(?=[A-Z-]{{0,17}}[0-9])(?=[0-9-]{{0,17}}[A-Z])"
    rf"(?:{_SIGN}{{5}}{_DASH}){{3}}",
    _FLAGS,
)
_REST = re.compile(rf"{_SIGN}+(?:{_DASH}+\s?{_SIGN}*|\s(?=[A-Z]{{0,4}}[0-9]){_SIGN}+)*", _FLAGS)
_MOST_TAGS = 3
_LONGEST_TEXT = 6000


class FoundCode(NamedTuple):
    before: str
    code: str
    after: str
    is_whole: bool


def has_code(text: str) -> bool:
    return looks_like_handin(text) or bool(_MEANT_AS_ONE.search(text, 0, _LONGEST_TEXT))


def find_code(text: str) -> FoundCode | None:
    """The check digits tell where a code ends, whatever spaces it has and whatever follows it."""
    for _, tag in zip(range(_MOST_TAGS), _TAG.finditer(text), strict=False):
        start = tag.start()
        if length := checked_length(text[start:]):
            return FoundCode(
                text[:start], text[start : start + length], text[start + length :], True
            )
    if meant := _MEANT_AS_ONE.search(text, 0, _LONGEST_TEXT):
        start = meant.start()
        end = rest.end() if (rest := _REST.match(text, start)) else len(text)
        return FoundCode(text[:start], text[start:end], text[end:], False)
    return FoundCode("", text, "", False) if looks_like_handin(text) else None


def has_another_code(found: FoundCode) -> bool:
    other = find_code(found.after)
    return other is not None and other.is_whole and tidy(other.code) != tidy(found.code)

"""Text as people type it: a list of words, or a card."""

import re

from patchwork_doodle.rules.patches import Patch


def split_words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def parse_typed_card(word: str) -> Patch:
    """A patch, also as `7`, `07` or `p7` for `P7`. Raises `MalformedInputError`."""
    if card := re.fullmatch(r"([PS]?)0*([0-9]+)", word.upper()):
        word = (card[1] or "P") + card[2]
    return Patch.parse(word)

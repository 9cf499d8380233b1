"""Text as people save and type it: any usual encoding, a list of words, a card."""

import codecs
import json
import re

from patchwork_doodle.rules.patches import Patch


def decode_text(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark; else Western Windows text."""
    encoding = "utf-8" if len(content) < 2 else json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def split_words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def parse_typed_card(word: str) -> Patch:
    """A patch, also as `7`, `07` or `p7` for `P7`. Raises `MalformedInputError`."""
    if card := re.fullmatch(r"([PS]?)0*([0-9]+)", word.upper()):
        word = (card[1] or "P") + card[2]
    return Patch.parse(word)

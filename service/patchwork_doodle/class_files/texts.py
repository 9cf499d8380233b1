"""People's text, cleaned for reading and shortened for messages."""

import re
import unicodedata

from patchwork_doodle.grading.submissions import MAX_ID_LENGTH

_LONGEST_QUOTE = 30
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def tidy(text: str) -> str:
    """Without what cannot be seen, and with accents composed. Line breaks stay."""
    text = _INVISIBLE.sub("", text).strip()
    # Composing takes quadratic time on a long run of accents, and only names need it.
    return unicodedata.normalize("NFC", text) if len(text) <= 2 * MAX_ID_LENGTH else text


def one_line(text: str) -> str:
    return " ".join(text.split())[:MAX_ID_LENGTH]


def quote(text: str) -> str:
    """Enough of a text to find it again."""
    line = one_line(text)
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"

"""People's text, cleaned for reading and shortened for messages."""

import re
import unicodedata

from patchwork_doodle.grading.submissions import MAX_ID_LENGTH

_LONGEST_QUOTE = 30
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff\u034f\u061c\u115f\u1160\u180e"
    r"\u2061-\u2064\u206a-\u206f\u2800\u3164\uffa0\ufff9-\ufffc]"
)
# These shape the letters of some scripts, and emoji. Anywhere else they do nothing, as after the
# plain squares and circles that a phone types.
_JOINERS = r"[\u200c\u200d\ufe00-\ufe0f]+"
_ANY_JOINER = re.compile(_JOINERS)
_IDLE_JOINER = re.compile(rf"(?<![^\x00-\u024f⬜⬛⚪⚫]){_JOINERS}")


def tidy(text: str) -> str:
    """Removes invisible characters and composes accents. Line breaks stay."""
    text = _IDLE_JOINER.sub("", _INVISIBLE.sub("", text)).strip()
    # Composing takes quadratic time on a long run of accents, and only names need it.
    return unicodedata.normalize("NFC", text) if len(text) <= 2 * MAX_ID_LENGTH else text


def without_joiners(text: str) -> str:
    return _ANY_JOINER.sub("", text)


def one_line(text: str) -> str:
    return " ".join(text.split())[:MAX_ID_LENGTH]


def quote(text: str) -> str:
    """The start of a text, to quote in a message."""
    line = one_line(text)
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"

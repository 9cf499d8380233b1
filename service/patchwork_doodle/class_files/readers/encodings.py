"""Text files that are not Unicode: from Western Windows, an old Mac, or Excel's "CSV (MS-DOS)".

Such a file does not say which it is. Each is tried, and the likeliest words win.
"""

import codecs
import json
import re

_LEGACY = ("cp1252", "mac_roman", "cp850")  # the first wins a tie
_IN_CONTEXT = re.compile(rb"(?<=(.))([\x80-\xff])(?=(.))", re.DOTALL)
_SAMPLE_BYTES = 100_000
_ITALIAN = "àèéìòù"
_WESTERN = "áâãäåæçêëíîïñóôõöøúûüýßšžœ"


def decode(content: bytes) -> str:
    encoding = "utf-8" if len(content) < 2 else json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        content = content.removeprefix(codecs.BOM_UTF8)
    start = max(_first_accent(content) - 1, 0)
    found = _IN_CONTEXT.findall(b" " + content[start : start + _SAMPLE_BYTES] + b" ")
    contexts = {b"".join(context) for context in found}
    is_mac = b"\r" in content and b"\n" not in content

    def likelihood(legacy: str) -> tuple[int, bool]:
        score = sum(_score(*context.decode(legacy, "replace")) for context in contexts)
        return score, is_mac and legacy == "mac_roman"

    return content.decode(max(_LEGACY, key=likelihood), "replace")


def _first_accent(content: bytes) -> int:
    found = re.search(rb"[\x80-\xff]", content)
    return found.start() if found else 0


def _score(before: str, sign: str, after: str) -> int:
    """How usual the sign is between those two."""
    if sign.lower() in _ITALIAN + _WESTERN:
        return _score_letter(before, sign, after)
    in_a_word = before.isalpha() and after.isalpha()
    if sign == "’":
        return 4 if before.isalpha() else 1
    if sign in "“‘«":
        return 0 if before.isalpha() else 3
    if sign in "ªº°":
        return 3 if before.isdigit() or before in "nN" else 0
    if sign in "”»…–—•·×€\u00a0":
        return 1 if in_a_word else 2 if before.isalpha() else 3
    return -2


def _score_letter(before: str, letter: str, after: str) -> int:
    if letter.isupper():
        is_odd = before.islower() or (before.isupper() and after.islower())
    else:
        is_odd = after.isupper()
    if is_odd or not (before.isalpha() or after.isalpha() or letter in "èÈ"):
        return -1
    ends_a_word = not after.isalpha()
    return 3 if letter.lower() in _ITALIAN and (ends_a_word or letter.lower() in "èé") else 2

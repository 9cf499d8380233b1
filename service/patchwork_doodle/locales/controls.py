"""Characters that steer a terminal or reorder a line, and so must not come from a name."""

import re

CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]"  # these set the direction of text
)


def printable(text: str) -> str:
    return CONTROLS.sub(" ", text)

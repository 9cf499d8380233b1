"""From bytes to text, for files that do not say how they were saved."""

import chardet

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, "utf-32", "utf-32-le", "utf-32-be", "cp1252", "mac_roman")


def decode_text(content: bytes) -> str:
    """Unicode, or the Western text of Windows or an old Mac. Other bytes become U+FFFD."""
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    return content.decode(found["encoding"] or "utf-8", "replace")

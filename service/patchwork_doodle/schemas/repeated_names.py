"""Finds a JSON field that is given twice. A parser keeps the last, and says nothing."""

import json
from typing import Any

import orjson

Path = tuple[str | int, ...]


def may_repeat_a_name(document: Any, content: bytes) -> bool:
    """A quick check: if the parser dropped a field, the document has fewer colons than its text."""
    if not isinstance(document, dict | list):
        return False
    colons = content.count(b":")
    if isinstance(document, dict) and len(document) == colons:
        return False
    has_escaped_colon = b"\\u003a" in content or b"\\u003A" in content
    return has_escaped_colon or orjson.dumps(document).count(b":") != colons


def first_repeated_name(content: bytes) -> Path | None:
    return _search(json.loads(content, object_pairs_hook=tuple))


def _search(container: list[Any] | tuple[tuple[str, Any], ...]) -> Path | None:
    seen: set[str] = set()
    for key, inner in enumerate(container) if isinstance(container, list) else container:
        if isinstance(key, str):
            if key in seen:
                return (key,)
            seen.add(key)
        if inner and isinstance(inner, list | tuple) and (path := _search(inner)):
            return (key, *path)
    return None

"""What the teacher should know about a class. A notice never changes a grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import Deal

_MAX_NAMED = 12


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    message: Phrase
    pupils: tuple[int, ...] = ()
    """Those whom it concerns, by their place in the results."""
    turns: tuple[int, ...] = ()
    correction: Deal | None = None
    """The whole deal as the class's work suggests that it was."""


def listed(items: Sequence[object]) -> object:
    """A fact for a phrase: "a, b and c". A long list ends with how many more there are."""
    if len(items) > _MAX_NAMED:
        more = Phrase("notices.more", {"count": len(items) - _MAX_NAMED + 1})
        items = [*items[: _MAX_NAMED - 1], more]
    *first, last = items
    if not first:
        return last
    joined = first[0]
    for item in first[1:]:
        joined = Phrase("notices.comma", {"first": joined, "last": item})
    return Phrase("words.and", {"first": joined, "last": last})

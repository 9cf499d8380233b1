"""A label for each patch that was found: its number if the child wrote one, or else a letter."""

from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from patchwork_doodle.grading.submissions import STAR, Sheet
from patchwork_doodle.photos.evidence import NUMBERS
from patchwork_doodle.photos.sides import Floats, Masks
from patchwork_doodle.rules.grid import Bitboard, cells_of

_LETTERS = "abcdefghijklmnpqrtuvwyz"  # without those that are like a 0, an S or an x
_LEGIBLE = 2.5  # the odds against the next likeliest number
_PLAIN = 5.0


class FoundPatch(NamedTuple):
    board: Bitboard
    has_writing: bool
    odds: Floats
    """By turn, the odds that its number is the one written, against the likeliest."""
    expected: Masks
    """By turn, whether the cards would have its number here."""
    is_turn_known: bool
    """Whether the cards alone say which turn it was."""
    is_starred: bool

    @property
    def written(self) -> int:
        return int(self.odds.argmax())

    @property
    def lead(self) -> float:
        return float(-sorted(self.odds)[-2])

    @property
    def surprise(self) -> float:
        """The odds against its having an expected number."""
        return float(-self.odds[self.expected].max())


def label_patches(patches: list[FoundPatch], ties: list[Bitboard]) -> Sheet:
    """Patches that one of the `ties` touches share a letter, and the grader tries each split."""
    is_numbered = 2 * sum(patch.has_writing for patch in patches) > len(patches)
    numbers = _numbers(patches) if is_numbered else {}
    groups = [patch.board for patch in patches]
    for tie in ties:
        tied = sum(group for group in groups if group & tie)
        groups = [tied, *(group for group in groups if not group & tie)]
    letters = _letters()
    labels = {
        group: numbers.get(group) or next(letters)
        for group in sorted(filter(None, groups), key=cells_of)
    }
    return Sheet.of({cell: label for group, label in labels.items() for cell in cells_of(group)})


def _numbers(patches: list[FoundPatch]) -> dict[Bitboard, str]:
    """The number to report for each patch that gets one.

    A number that goes against the cards is more often misread than miswritten. So it is believed
    only if other numbers do too, as when the child has lost count, or if its turn has no other
    patch, since this may be that turn's faulty one.
    """
    has_slipped = sum(min(patch.surprise, patch.lead) > _PLAIN for patch in patches) > 1
    named = {patch.written for patch in patches if not patch.surprise and patch.lead > _LEGIBLE}
    named |= {int(patch.expected.argmax()) for patch in patches if patch.expected.sum() == 1}
    numbers: dict[Bitboard, str] = {}
    for patch in sorted(patches, key=lambda patch: (patch.surprise, -patch.lead)):
        star = STAR * patch.is_starred
        is_believed = not patch.surprise or has_slipped or patch.written not in named
        if patch.has_writing and patch.lead > _LEGIBLE and is_believed and patch.written:
            label = NUMBERS[patch.written] + star
        elif patch.is_turn_known and (patch.surprise < _LEGIBLE or not has_slipped):
            label = NUMBERS[int(patch.expected.argmax())]
        elif patch.has_writing and patch.lead and not patch.surprise and patch.expected.sum() == 1:
            label = NUMBERS[patch.written]
        else:
            continue
        if star or label not in numbers.values() or (has_slipped and patch.lead > _PLAIN):
            numbers[patch.board] = label
    return numbers


def _letters() -> Iterator[str]:
    return ("".join(word) for length in count(1) for word in product(_LETTERS, repeat=length))

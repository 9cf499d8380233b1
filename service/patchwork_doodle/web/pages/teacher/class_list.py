"""Matches work to pupils on the teacher's class list. A grade must never go to the wrong child."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from patchwork_doodle.grading.namesakes import folded
from patchwork_doodle.grading.submissions import (
    STAR,
    START,
    UNLABELLED,
    Contact,
    LastGrid,
    Moves,
    RoundGrids,
    Sheet,
    Submission,
    Work,
)
from patchwork_doodle.rules.grid import Bitboard, board_of
from patchwork_doodle.rules.options import TURN_COUNT


class ListedPupil(NamedTuple):
    id: str
    name: str
    words: tuple[str, ...]
    """The name, as `words_of` gives it."""
    email: str = ""
    id_number: str = ""


def keys_of(submissions: Sequence[Submission]) -> list[tuple[str, ...]]:
    """For each submission from a file, the keys under which the page stores its match.

    The first is its fingerprint, which tells two Marcos apart. If no other work has its name, the
    name is a second key, which still holds after the work in the file is corrected.
    """
    prints = [fingerprint_of(submission) for submission in submissions]
    by_name = defaultdict(set)
    for submission, own in zip(submissions, prints, strict=True):
        by_name[submission.id].add(own)
    return [
        (own, submission.id) if len(by_name[submission.id]) == 1 else (own,)
        for submission, own in zip(submissions, prints, strict=True)
    ]


class ClassList:
    """A class's pupils, and the stored matches of work to them."""

    def __init__(self, pupils: Sequence[ListedPupil], matches: Mapping[str, Sequence[str]]) -> None:
        self.pupils = {pupil.id: pupil for pupil in pupils}
        # An empty match means "nobody on the list", and is kept. A match to unknown ids is dropped:
        # it was made while the lesson belonged to another class.
        self._matches = {
            key: listed for key, ids in matches.items() if (listed := self._listed(ids)) or not ids
        }

    def owners(
        self, submission: Submission, keys: Sequence[str], chosen: str | None = None
    ) -> list[ListedPupil]:
        """Whose the work is: one pupil, the members of a team, or nobody on the list.

        A `chosen` pupil or a stored match decides. Other work is matched by its name and
        identifiers, but only if they point to one pupil.
        """
        key, *name = keys
        if chosen in self.pupils or key in self._matches:
            teammates = (each.id for each in self._matches.get(key, ()))
            return self._listed([chosen or "", *teammates])
        known, named = self._identified(submission), self._named(submission)
        if name and name[0] in self._matches:
            earlier = self._matches[name[0]]
            if not known & named or known & named & set(earlier):
                return earlier
        # A form filled in on a classmate's tablet has one child's name and the other's address.
        found = known & named if known and named else known or named
        return list(found) if len(found) == 1 else []

    def _listed(self, ids: Sequence[str]) -> list[ListedPupil]:
        return [self.pupils[id] for id in dict.fromkeys(ids) if id in self.pupils]

    def _identified(self, submission: Submission) -> set[ListedPupil]:
        contact = submission.contact
        emails = {contact.email.casefold(), submission.id.casefold()} - {""}
        numbers = {contact.id_number, contact.lms_id, contact.username} - {""}
        return {
            each
            for each in self.pupils.values()
            if each.email.casefold() in emails or each.id_number in numbers
        }

    def _named(self, submission: Submission) -> set[ListedPupil]:
        words = words_of(submission.id)
        return {each for each in self.pupils.values() if words and each.words == words}


def for_each_owner(submission: Submission, owners: Sequence[ListedPupil]) -> list[Submission]:
    """A copy of the work for each owner. The list's name and identifiers replace those typed."""
    # The address on a team's work is one member's, and we cannot tell whose.
    typed = submission.contact if len(owners) == 1 else Contact()
    return [
        replace(
            submission,
            id=owner.name or submission.id,
            contact=typed._replace(
                email=owner.email or typed.email, id_number=owner.id_number or typed.id_number
            ),
            pupil_id=owner.id,
            is_teammates_copy=place > 0,
        )
        for place, owner in enumerate(owners)
    ]


def person_of(submission: Submission) -> str:
    """A key that all of one child's work shares: the id on the class list, or else the name."""
    return submission.pupil_id or f"name {folded(submission.id)}"


def words_of(name: str) -> tuple[str, ...]:
    """The name's words without accents, sorted since the surname may come first or last."""
    letters = unicodedata.normalize("NFD", folded(name))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(sorted(re.findall(r"\w+", plain)))


def fingerprint_of(submission: Submission) -> str:
    """A hash of the name, email and cells. Browsers store it, so it must never change."""
    facts = [submission.id, submission.contact.email, *map(str, _boards(submission.work))]
    return "#" + sha256("\n".join(facts).encode(errors="replace")).hexdigest()[:16]


def _boards(work: Work) -> Sequence[Bitboard]:
    match work:
        case Moves():
            return [board_of(turn.cells) for turn in work.turns]
        case Sheet():
            return _sheet_boards(work)
        case RoundGrids():
            return work.grids
        case LastGrid():
            return [work.grid]
    return []


def _sheet_boards(sheet: Sheet) -> Sequence[Bitboard]:
    """The cells under each turn's number, or the whole grid if the sheet has only colours."""
    numbered = [sheet.cells(str(turn)) for turn in range(1, TURN_COUNT + 1)]
    has_colours = any(
        label not in (START, UNLABELLED) and not label.endswith(STAR) for label, _ in sheet.labels
    )
    return [sheet.grid] if has_colours and not any(numbered) else numbered

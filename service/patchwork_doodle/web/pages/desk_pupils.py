"""Whose work it is, on the teacher's class list. A grade must never go to the wrong child."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from patchwork_doodle.grading.namesakes import folded
from patchwork_doodle.grading.submissions import (
    STAR,
    START,
    UNLABELLED,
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
    """Its name, as `words_of` gives it."""
    email: str = ""
    id_number: str = ""
    aliases: tuple[str, ...] = ()
    """Of the hand-ins that the teacher says are this pupil's, as `aliases_of` gives them."""


def aliases_of(submissions: Sequence[Submission]) -> list[tuple[str, ...]]:
    """What each hand-in is known again by, surest first.

    Its fingerprint tells two Marcos apart. A name that no other hand-in has will also do, and
    outlives a correction to the file.
    """
    prints = [fingerprint_of(submission) for submission in submissions]
    by_name = defaultdict(set)
    for submission, own in zip(submissions, prints, strict=True):
        by_name[submission.id].add(own)
    return [
        (own, submission.id) if len(by_name[submission.id]) == 1 else (own,)
        for submission, own in zip(submissions, prints, strict=True)
    ]


def owner_of(
    submission: Submission,
    pupils: Sequence[ListedPupil],
    chosen: str | None,
    aliases: Sequence[str],
) -> ListedPupil | None:
    """By the teacher's word, or else if the identifiers and the whole name point to one pupil."""
    said = [pupil for pupil in pupils if pupil.id == chosen]
    said += [pupil for alias in aliases for pupil in pupils if alias in pupil.aliases]
    if said:
        return said[0]
    contact, words = submission.contact, words_of(submission.id)
    emails = {contact.email.casefold(), submission.id.casefold()} - {""}
    numbers = {contact.id_number, contact.lms_id, contact.username} - {""}
    known = {
        each for each in pupils if each.email.casefold() in emails or each.id_number in numbers
    }
    named = {each for each in pupils if words and each.words == words}
    # A form filled in on a classmate's tablet has one child's name and the other's address.
    found = known & named if known and named else known or named
    return found.pop() if len(found) == 1 else None


def with_owner(submission: Submission, owner: ListedPupil | None) -> Submission:
    """Under the list's name and identifiers, which are surer than what a child typed."""
    if owner is None:
        return submission
    own = submission.contact
    contact = own._replace(
        email=owner.email or own.email, id_number=owner.id_number or own.id_number
    )
    return replace(submission, id=owner.name or submission.id, contact=contact)


def words_of(name: str) -> tuple[str, ...]:
    """Without accents, and sorted, since registers put the surname first and children do not."""
    letters = unicodedata.normalize("NFD", folded(name))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(sorted(re.findall(r"\w+", plain)))


def fingerprint_of(submission: Submission) -> str:
    """Desks keep it, so the same hand-in must give the same one in every release."""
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
    """The cells of each turn's number. A sheet in colours alone is known as its last grid is."""
    numbered = [sheet.cells(str(turn)) for turn in range(1, TURN_COUNT + 1)]
    has_colours = any(
        label not in (START, UNLABELLED) and not label.endswith(STAR) for label, _ in sheet.labels
    )
    return [sheet.grid] if has_colours and not any(numbered) else numbered

"""Whose work it is, on the teacher's class list. A grade must never go to the wrong child."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from patchwork_doodle.grading.namesakes import folded
from patchwork_doodle.grading.submissions import Submission


class ListedPupil(NamedTuple):
    id: str
    name: str
    words: tuple[str, ...]
    """Its name, as `words_of` gives it."""
    email: str = ""
    id_number: str = ""
    aliases: tuple[str, ...] = ()
    """Other names under which, the teacher says, this pupil handed work in."""


def owner_of(
    submission: Submission, pupils: Sequence[ListedPupil], chosen: str | None
) -> ListedPupil | None:
    """By the teacher's word, or else if the identifiers and the whole name point to one pupil."""
    said = [pupil for pupil in pupils if pupil.id == chosen]
    if said := said or [pupil for pupil in pupils if submission.id in pupil.aliases]:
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

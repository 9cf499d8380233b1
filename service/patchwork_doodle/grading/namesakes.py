"""Which hand-ins are one pupil's."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from patchwork_doodle.grading.submissions import Contact, Submission

IDENTIFIERS = ("email", "username", "id_number", "lms_id")


class PupilHandIns(NamedTuple):
    places: tuple[int, ...]
    """Of their hand-ins, among the submissions."""
    contact: Contact
    """All that those hand-ins say together."""


def pupils_of(submissions: Sequence[Submission]) -> list[PupilHandIns]:
    """Hand-ins with a `pupil_id` are grouped by that alone.

    The others go together if they share an identifier and differ in none. One with no identifier
    goes by its name, if just one pupil has that name.
    """
    contacts = [_contact(submission) for submission in submissions]
    known = [_identifiers(contact) for contact in contacts]
    names = [folded(submission.id) for submission in submissions]
    groups: list[tuple[list[int], dict[str, str]]] = []
    by_id: dict[str, list[int]] = defaultdict(list)
    for place, submission in enumerate(submissions):
        by_id[submission.pupil_id].append(place)
    # The fullest go first, since one with both an email and an id joins those with only either.
    for place in sorted(by_id.pop("", []), key=lambda place: -len(known[place])):
        if known[place]:
            matches = [group for group in groups if _agree(group[1], known[place])]
        else:
            matches = [group for group in groups if names[place] in (names[at] for at in group[0])]
        if len(matches) == 1:
            matches[0][0].append(place)
            matches[0][1].update(known[place])
        else:
            groups.append(([place], dict(known[place])))
    together = [*by_id.values(), *(places for places, _ in groups)]
    in_order = sorted(tuple(sorted(places)) for places in together)
    return [PupilHandIns(places, _merged([contacts[at] for at in places])) for places in in_order]


def folded(text: str) -> str:
    """Text without the differences that typing makes."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _contact(submission: Submission) -> Contact:
    """A JSON submission has only its id, which may be an address."""
    name, contact = submission.id, submission.contact
    is_address = "@" in name[1:] and " " not in name
    return contact._replace(email=name) if is_address and not contact.email else contact


def _identifiers(contact: Contact) -> dict[str, str]:
    return {kind: value for kind in IDENTIFIERS if (value := folded(getattr(contact, kind)))}


def _agree(one: dict[str, str], other: dict[str, str]) -> bool:
    shared = one.keys() & other.keys()
    return bool(shared) and all(one[kind] == other[kind] for kind in shared)


def _merged(contacts: Sequence[Contact]) -> Contact:
    return Contact(*(next(filter(None, values), "") for values in zip(*contacts, strict=True)))

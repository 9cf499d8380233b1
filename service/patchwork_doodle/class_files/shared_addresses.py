"""Brothers and sisters often hand in from one address, which must not make them one pupil."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from patchwork_doodle.class_files.cells.field_labels import fold
from patchwork_doodle.class_files.errors import notice
from patchwork_doodle.class_files.pupils import PupilEntry
from patchwork_doodle.grading.notices import Notice, listed


def without_shared_addresses(pupils: Sequence[PupilEntry]) -> tuple[list[PupilEntry], list[Notice]]:
    """Takes away any email address that pupils with different names have, and says so."""
    places: dict[str, list[int]] = {}
    for place, pupil in enumerate(pupils):
        if pupil.contact.email:
            places.setdefault(pupil.contact.email.casefold(), []).append(place)
    kept, notices = list(pupils), []
    for address, sharing in places.items():
        names = [pupils[at].name for at in sharing if pupils[at].name.casefold() != address]
        if not _name_one_pupil(names):
            named = listed(list(dict.fromkeys(names)))
            notices.append(notice("shared_address.plain", tuple(sharing), names=named))
            for place in sharing:
                kept[place] = _without_address(pupils[place])
    return kept, notices


def _name_one_pupil(names: list[str]) -> bool:
    """Whether the names are one pupil's, as `Ada`, `ada ant` and `Ant Ada` are.

    The shorter of two names may have only words that the longer one has.
    """
    words = {frozenset(fold(name).split()) for name in names}
    return all(one <= other or other <= one for one, other in combinations(words, 2))


def _without_address(pupil: PupilEntry) -> PupilEntry:
    contact = pupil.contact
    username = "" if contact.username.casefold() == contact.email.casefold() else contact.username
    return replace(pupil, contact=contact._replace(email="", username=username))

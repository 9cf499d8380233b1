"""A pupil's name and what an LMS knows them by, from labelled cells."""

import re
from collections.abc import Iterable

from patchwork_doodle.class_files.cells.field_labels import CONTACT_KINDS
from patchwork_doodle.class_files.text_cleanup import one_line
from patchwork_doodle.grading.submissions import Contact

PERSONAL_KINDS = ("name", "surname", *CONTACT_KINDS)

_GUARDED_NUMBER = re.compile(r"""="([0-9]+)"|'([0-9]+)""")


def identify(facts: Iterable[tuple[str, str]]) -> tuple[str, Contact]:
    """The name and contact, from the first fact of each kind. An address or id can be the name."""
    known: dict[str, str] = {}
    for kind, text in facts:
        if kind in PERSONAL_KINDS and text and (kind != "email" or "@" in text):
            known.setdefault(kind, one_line(_without_guard(text)))
    if "@" in known.get("username", ""):  # as Google Forms heads the address in Italian
        known.setdefault("email", known["username"])
    contact = Contact(*(known.get(kind, "") for kind in CONTACT_KINDS))
    name = one_line(f"{known.get('name', '')} {known.get('surname', '')}")
    return name or contact.email or contact.username or contact.id_number or contact.lms_id, contact


def _without_guard(text: str) -> str:
    """An export writes `="007"` or `'007`, so that a spreadsheet keeps the zeros."""
    found = _GUARDED_NUMBER.fullmatch(text)
    return found[1] or found[2] if found else text

"""A pupil as a class file shows them."""

from dataclasses import dataclass
from typing import NamedTuple

from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.submissions import Claimed, Contact, Doubt, Work
from patchwork_doodle.locales import Phrase


class HandInCode(NamedTuple):
    """A code not yet decoded. That waits for the whole class, whose codes show the assignment."""

    text: str
    place: Phrase


@dataclass(frozen=True, slots=True)
class PupilEntry:
    """A pupil's row or block, before it becomes a `Submission`.

    `terms` are the pupil's own, such as the cards that they alone were dealt.
    """

    name: str
    work: Work | HandInCode
    claimed: Claimed = Claimed()  # noqa: RUF009
    contact: Contact = Contact()  # noqa: RUF009
    terms: Terms | None = None
    last_turn: int | None = None
    doubts: tuple[Doubt, ...] = ()

"""What a class file holds once it is read, and the two ways in which reading fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import read_handins
from patchwork_doodle.grading.submissions import (
    Claimed,
    Contact,
    Exercise,
    Submission,
    Unreadable,
    Work,
)
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.faults import PatchworkError
from patchwork_doodle.rules.patches import CARDS
from patchwork_doodle.rules.shapes import Shape
from patchwork_doodle.schemas.terms import Terms

MAX_OWN_SHAPE_CELLS = 120


def phrase(key: str, /, **facts: object) -> Phrase:
    return Phrase(f"class_files.{key}", facts)


class ClassFileError(PatchworkError):
    """The file as a whole cannot be graded. `reason` says why, for a teacher."""

    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(reason.say("en"))
        self.code, self.reason = code, reason


def refusal(key: str, /, **facts: object) -> ClassFileError:
    """The key is the refusal's code, a dot, and the variant of its sentence."""
    return ClassFileError(key.partition(".")[0], phrase(f"refusal.{key}", **facts))


class UnreadableWorkError(PatchworkError):
    """One pupil cannot be read. The others still can."""

    def __init__(self, place: Phrase, cause: str, /, **facts: object) -> None:
        super().__init__(cause)
        self.work = unreadable(place, phrase(f"cause.{cause}", **facts))


def unreadable(place: Phrase, cause: Phrase) -> Unreadable:
    return Unreadable(phrase("place.and_cause", place=place, cause=cause))


class HandInCode(NamedTuple):
    """A code is decoded with the rest of the class's, which decide what the assignment is."""

    text: str
    place: Phrase


@dataclass(frozen=True, slots=True)
class Pupil:
    """`terms` are the pupil's own, such as the cards that they alone were dealt."""

    name: str
    work: Work | HandInCode
    claimed: Claimed = Claimed()  # noqa: RUF009
    contact: Contact = Contact()  # noqa: RUF009
    terms: Terms | None = None


class Class(NamedTuple):
    """Ready to grade."""

    exercise: Exercise
    submissions: tuple[Submission, ...]


@dataclass(frozen=True, slots=True)
class ClassFile:
    pupils: tuple[Pupil, ...]
    terms: Terms

    def settle(self, options: Terms | None = None) -> Class:
        """The options prevail over what the file states, and that over what hand-in codes do."""
        options = options or Terms()
        codes = [
            (pupil.name, pupil.work.text)
            for pupil in self.pupils
            if isinstance(pupil.work, HandInCode)
        ]
        assignment, decoded = read_handins(codes, options.assignment or self.terms.assignment)
        stated = self.terms.over(Terms(assignment=assignment).over(Terms()))
        exercise = options.over(stated).exercise()
        handins = iter(decoded)
        submissions = []
        for pupil in self.pupils:
            if isinstance(pupil.work, HandInCode):
                submissions.append(_handed_in(next(handins), pupil, pupil.work.place, exercise))
            else:
                own = options.over(pupil.terms.over(stated)).exercise() if pupil.terms else None
                submissions.append(
                    Submission(pupil.name, pupil.work, pupil.claimed, own, pupil.contact)
                )
        _require_few_own_shapes(submissions, exercise)
        return Class(exercise, tuple(submissions))


def _require_few_own_shapes(submissions: Sequence[Submission], shared: Exercise) -> None:
    """Every new shape costs its cuts and its par, and 300 deals could hold thousands."""
    own = {shape for each in submissions for shape in _home_made(each.exercise or shared)}
    if sum(shape.bit_count() for shape in own - _home_made(shared)) > MAX_OWN_SHAPE_CELLS:
        raise refusal("too_large.own_shapes", most=MAX_OWN_SHAPE_CELLS)


def _home_made(exercise: Exercise) -> set[Shape]:
    cards = cards_of(exercise.deal) if exercise.deal else ()
    return {card.shape for card in cards if card.name not in CARDS}


def _handed_in(decoded: Submission, pupil: Pupil, place: Phrase, exercise: Exercise) -> Submission:
    """A code brings its own rules and cards, but the rubric is the teacher's."""
    if isinstance(decoded.work, Unreadable):
        return replace(decoded, work=unreadable(place, decoded.work.reason), contact=pupil.contact)
    return replace(
        decoded,
        claimed=pupil.claimed if decoded.claimed == Claimed() else decoded.claimed,
        exercise=replace(decoded.exercise or exercise, rubric=exercise.rubric),
        contact=pupil.contact,
    )

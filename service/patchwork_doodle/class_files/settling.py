"""From what a file holds, and the options given with it, to a class that is ready to grade."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import read_handins
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.errors import refusal, unreadable
from patchwork_doodle.class_files.pupils import HandInCode, Pupil
from patchwork_doodle.grading.submissions import (
    Claimed,
    Exercise,
    Submission,
    Unreadable,
)
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.patches import CARDS
from patchwork_doodle.rules.shapes import Shape

MAX_OWN_SHAPE_CELLS = 120


class Class(NamedTuple):
    """Ready to grade."""

    exercise: Exercise
    submissions: tuple[Submission, ...]


@dataclass(frozen=True, slots=True)
class ClassFile:
    """A table states `terms`, which may leave much open. JSON gives a whole `exercise`."""

    pupils: tuple[Pupil, ...]
    terms: Terms = Terms()  # noqa: RUF009
    exercise: Exercise | None = None

    def settle(self, options: Terms | None = None) -> Class:
        """The options prevail, then what the file states, then the hand-in codes' assignment."""
        options = options or Terms()
        codes = [
            (pupil.name, pupil.work.text)
            for pupil in self.pupils
            if isinstance(pupil.work, HandInCode)
        ]
        assignment, decoded = read_handins(codes, options.assignment or self.terms.assignment)
        stated = self.terms.over(Terms(assignment=assignment).over(Terms()))
        exercise = options.over(stated).exercise(self.exercise)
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
    """Cuts and par are worked out for each home-made shape, and 300 deals could hold thousands."""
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

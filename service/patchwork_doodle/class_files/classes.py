"""A class file once read, and the class to grade that it makes with the options given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import read_handins
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.class_files.errors import ClassTooLargeError, unreadable
from patchwork_doodle.class_files.lesson_conflicts import combine
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.grading.submissions import Exercise, Moves, Submission, Unreadable
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.deals import cards_of
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.patches import CARDS
from patchwork_doodle.rules.shapes import Shape

MAX_OWN_SHAPE_CELLS = 120

_UNSTATED = Terms()


class ClassToGrade(NamedTuple):
    """A class that is ready to grade. The notices say how its file was read."""

    exercise: Exercise
    submissions: tuple[Submission, ...]
    notices: tuple[Notice, ...] = ()

    def grade(self, on_graded: Callable[[], None] | None = None) -> ClassResult:
        """Every route, the command and the library grade here. Raises `OverBudgetError`."""
        _require_few_own_shapes(self.submissions, self.exercise)
        graded = grade_class(self.exercise, self.submissions, on_graded)
        return graded._replace(notices=(*self.notices, *graded.notices))


@dataclass(frozen=True, slots=True)
class ClassFile:
    """The pupils in a file or a request, and any cards, rules or rubric that it states."""

    pupils: tuple[PupilEntry, ...]
    terms: Terms = _UNSTATED
    notices: tuple[Notice, ...] = ()

    def to_class(
        self,
        options: Terms | None = None,
        *,
        lesson: Terms | None = None,
        prefers_lesson: bool = False,
    ) -> ClassToGrade:
        """Decides the cards, rules and rubric, and decodes the hand-in codes.

        The options prevail, then the file, then the teacher's lesson, then the codes.
        """
        options = options or _UNSTATED
        stated, notices = (
            combine(self.terms, lesson, prefers_lesson) if lesson else (self.terms, [])
        )
        codes = [
            (pupil.name, pupil.work.text)
            for pupil in self.pupils
            if isinstance(pupil.work, HandInCode)
        ]
        assignment, decoded = read_handins(codes, options.assignment or stated.assignment)
        stated = stated.over(Terms(assignment=assignment))
        terms = options.over(stated)
        exercise = terms.exercise()
        handins = iter(decoded)
        submissions: list[Submission] = []
        for pupil in self.pupils:
            if isinstance(pupil.work, HandInCode):
                handin = _handed_in(next(handins), pupil, pupil.work.place, exercise)
                submissions.append(_stopped_early(handin, pupil.last_turn, terms.last_turn))
                continue
            own = options.over(pupil.terms.over(stated)).exercise() if pupil.terms else None
            submissions.append(_on_paper(pupil, own, terms.last_turn))
        return ClassToGrade(exercise, tuple(submissions), (*notices, *self.notices))


def _on_paper(pupil: PupilEntry, own: Exercise | None, last_turn: int | None) -> Submission:
    assert not isinstance(pupil.work, HandInCode)
    left_after = min(filter(None, (pupil.last_turn, last_turn)), default=None)
    return Submission(
        pupil.name, pupil.work, pupil.claimed, own, pupil.contact, left_after, pupil.doubts
    )


def _stopped_early(handin: Submission, own: int | None, whole_class: int | None) -> Submission:
    """Sets a code's last turn. The class's applies only if the pupil did not finish the game."""
    is_unfinished = isinstance(handin.work, Moves) and len(handin.work.turns) < TURN_COUNT
    return replace(handin, last_turn=own or (whole_class if is_unfinished else None))


def _require_few_own_shapes(submissions: Sequence[Submission], shared: Exercise) -> None:
    """Limits the home-made shapes, since working out the cuts and par of each takes time."""
    own = {shape for each in submissions for shape in _home_made(each.exercise or shared)}
    if sum(shape.bit_count() for shape in own - _home_made(shared)) > MAX_OWN_SHAPE_CELLS:
        raise ClassTooLargeError("own_shapes", most=MAX_OWN_SHAPE_CELLS)


def _home_made(exercise: Exercise) -> set[Shape]:
    cards = cards_of(exercise.deal) if exercise.deal else ()
    return {card.shape for card in cards if card.name not in CARDS}


def _handed_in(
    decoded: Submission, pupil: PupilEntry, place: Phrase, exercise: Exercise
) -> Submission:
    """The submission of a pupil who handed in a code.

    The code gives the rules, the cards and the sums, whatever stands beside it. The teacher gives
    the rubric, and may choose not to count the sums.
    """
    if isinstance(decoded.work, Unreadable):
        return replace(decoded, work=unreadable(place, decoded.work.reason), contact=pupil.contact)
    own = decoded.exercise or exercise
    return replace(
        decoded,
        exercise=replace(
            own,
            rubric=exercise.rubric,
            own_sums=False if exercise.own_sums is False else own.own_sums,
        ),
        contact=pupil.contact,
    )

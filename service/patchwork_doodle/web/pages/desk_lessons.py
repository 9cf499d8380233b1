"""A lesson from the teacher's desk, with its sheets and files, gathered into one class to grade."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.links import Assignment
from patchwork_doodle.assignments.terms import Terms, changed_terms
from patchwork_doodle.class_files import Class, ClassFileError, Quota, read_class_file
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.submissions import Submission
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.web.pages.desk_pupils import (
    ListedPupil,
    aliases_of,
    fingerprint_of,
    owner_of,
    with_owner,
)


class CopiedSheet(NamedTuple):
    id: str
    pupil: str | None
    submission: Submission


class KeptFile(NamedTuple):
    id: str
    content: bytes
    pasted: bool = False
    correction: Terms | None = None
    """Cards and rolls that the teacher has put in place of the file's own."""
    last_turns: tuple[tuple[str, int], ...] = ()
    """The turn up to which she wants an unfinished hand-in graded, by its fingerprint."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    assignment: Assignment
    source: str
    """Which cards were played: the page's own, those picked, or nobody knows."""
    cards: tuple[Patch, ...] = ()
    rolls: tuple[int, ...] = ()
    last_turn: int | None = None
    own_sums: bool | None = None
    prevails: bool = False
    """Whether its cards and rules win over a file's."""
    pupils: tuple[ListedPupil, ...] = ()
    sheets: tuple[CopiedSheet, ...] = ()
    files: tuple[KeptFile, ...] = ()

    @property
    def terms(self) -> Terms:
        assignment = self.assignment
        if self.source == "page":
            # The seed gives the projector's cards, even if pupils online had deals of their own.
            seed, circle_size = assignment.seed, assignment.circle_size
            return Terms(assignment=assignment, seed=seed, circle_size=circle_size)
        terms = changed_terms(assignment)
        if self.source == "unknown":
            return terms
        return replace(
            terms,
            cards=self.cards or None,
            rolls=self.rolls or None,
            mode=assignment.rules.mode,
            circle_size=assignment.circle_size,
        )

    @property
    def wishes(self) -> Terms:
        """What the teacher asked for outright, which prevails over any file."""
        return Terms(own_sums=self.own_sums, last_turn=self.last_turn)


class Entry(NamedTuple):
    """Where a submission came from, under what name, and whose it is on the class list."""

    origin: str
    written: str
    aliases: tuple[str, ...]
    pupil: str | None


class Gathered(NamedTuple):
    group: Class
    entries: list[Entry]
    """One for each submission."""
    problems: dict[str, Phrase]
    """Why a file could not be read, by its id."""
    cards_from: str | None
    """The file whose cards the class is graded by, if they are not the lesson's."""


class _Pile(NamedTuple):
    """The copied sheets, or one file."""

    group: Class
    origins: list[str]
    cards_from: str | None = None


def gather(lesson: Lesson) -> Gathered:
    problems = {}
    piles = [_copied(lesson)] if lesson.sheets else []
    quota = Quota(len(lesson.sheets))
    for file in lesson.files:
        try:
            piles.append(_read(file, lesson, quota))
        except ClassFileError as error:
            problems[file.id] = error.reason
    piles = piles or [_copied(lesson)]
    shared = piles[0].group.exercise
    chosen = {sheet.id: sheet.pupil for sheet in lesson.sheets}
    submissions: list[Submission] = []
    notices: list[Notice] = []
    entries = []
    aliases = aliases_of([each for pile in piles for each in pile.group.submissions])
    for group, origins, _ in piles:
        notices += _new_notices(group, notices, len(submissions))
        for origin, submission in zip(origins, group.submissions, strict=True):
            known_by = aliases[len(submissions)]
            owner = owner_of(submission, lesson.pupils, chosen.get(origin), known_by)
            entries.append(Entry(origin, submission.id, known_by, owner.id if owner else None))
            own = submission.exercise or (None if group.exercise == shared else group.exercise)
            submissions.append(with_owner(replace(submission, exercise=own), owner))
    whole = Class(shared, tuple(submissions), tuple(notices))
    return Gathered(whole, entries, problems, piles[0].cards_from)


def _copied(lesson: Lesson) -> _Pile:
    submissions = [_stopped(sheet.submission, lesson.last_turn) for sheet in lesson.sheets]
    exercise = lesson.wishes.over(lesson.terms).exercise()
    return _Pile(Class(exercise, tuple(submissions)), [sheet.id for sheet in lesson.sheets])


def _read(file: KeptFile, lesson: Lesson, quota: Quota) -> _Pile:
    read = read_class_file(file.content, pasted=file.pasted, quota=quota)
    if file.correction:
        read = replace(read, terms=file.correction.over(read.terms))
    group = read.to_class(lesson.wishes, lesson=lesson.terms, prefers_lesson=lesson.prevails)
    if last_turns := dict(file.last_turns):
        stopped = (
            _stopped(each, last_turns.get(fingerprint_of(each))) for each in group.submissions
        )
        group = group._replace(submissions=tuple(stopped))
    is_overruled = lesson.prevails and lesson.source != "unknown"
    has_cards = read.terms.exercise().deal is not None and not is_overruled
    origins = [file.id] * len(group.submissions)
    return _Pile(group, origins, file.id if has_cards else None)


def _stopped(submission: Submission, last_turn: int | None) -> Submission:
    earliest = min(filter(None, (submission.last_turn, last_turn)), default=None)
    return replace(submission, last_turn=earliest)


def _new_notices(group: Class, said: list[Notice], offset: int) -> list[Notice]:
    """A pile's notices, with its pupils' places in the whole class."""
    moved = [
        replace(notice, pupils=tuple(place + offset for place in notice.pupils))
        for notice in group.notices
    ]
    return [notice for notice in moved if notice not in said]

"""A lesson from the teacher's desk, with its sheets and files, gathered into one class to grade."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import decode_handin, superseded
from patchwork_doodle.assignments.links import Assignment, same_game
from patchwork_doodle.assignments.terms import Terms, changed_terms
from patchwork_doodle.class_files import (
    ClassFile,
    ClassFileError,
    ClassToGrade,
    Quota,
    read_class_file,
)
from patchwork_doodle.class_files.errors import ClassTooLargeError
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.grading.notices import Notice, listed
from patchwork_doodle.grading.submissions import MAX_PUPILS, Absent, Override, Submission
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.patches import Patch
from patchwork_doodle.web.pages.teacher.class_list import (
    ClassList,
    ListedPupil,
    fingerprint_of,
    for_each_owner,
    keys_of,
    person_of,
)


class CopiedSheet(NamedTuple):
    id: str
    pupil: str | None
    submission: Submission
    unnamed: bool = False
    """Its name is only a number that the page gave it, so it is nobody else's namesake."""


class KeptCode(NamedTuple):
    """A hand-in code that came on its own, from a child's screen or link."""

    id: str
    name: str
    code: str
    last_turn: int | None = None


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
    codes: tuple[KeptCode, ...] = ()
    matches: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The key of a piece of work, and the ids of the pupils whose it is."""
    overrides: tuple[tuple[str, Override], ...] = ()
    """Each is for a pupil's id, or for the key of work that was nobody's on the list."""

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


class WorkRow(NamedTuple):
    """Where a submission came from, under what name, and whose it is on the class list."""

    origin: str
    written: str
    keys: tuple[str, ...]
    """What its match is stored under: the id of a sheet or code, or else as `keys_of` gives."""
    pupil: str | None


class Gathered(NamedTuple):
    group: ClassToGrade
    entries: list[WorkRow]
    """One for each submission."""
    problems: dict[str, Phrase]
    """Why a file could not be read, by its id."""
    cards_from: str | None
    """The file whose cards the class is graded by, if they are not the lesson's."""


class _Batch(NamedTuple):
    """The copied sheets, one file, or the single codes."""

    group: ClassToGrade
    origins: list[str]
    cards_from: str | None = None


def gather(lesson: Lesson) -> Gathered:
    problems = {}
    piles = [_copied(lesson)] if lesson.sheets else []
    quota = Quota(len(lesson.sheets) + len(lesson.codes))
    for file in lesson.files:
        try:
            piles.append(_read(file, lesson, quota))
        except ClassFileError as error:
            problems[file.id] = error.reason
    if lesson.codes:
        piles.append(_decoded(lesson))
    piles = piles or [_copied(lesson)]
    shared = piles[0].group.exercise
    class_list = ClassList(lesson.pupils, dict(lesson.matches))
    files = {file.id for file in lesson.files}
    chosen = {sheet.id: sheet.pupil for sheet in lesson.sheets}
    unnamed = {sheet.id for sheet in lesson.sheets if sheet.unnamed}
    file_keys = iter(keys_of([each for pile in piles for each in pile.group.submissions]))
    submissions: list[Submission] = []
    notices: list[Notice] = []
    entries = []
    for group, origins, _ in piles:
        places = []
        for origin, given, by_content in zip(origins, group.submissions, file_keys, strict=False):
            keys = by_content if origin in files else (origin,)
            own = given.exercise or (None if group.exercise == shared else group.exercise)
            work = replace(given, exercise=own, pupil_id=origin if origin in unnamed else "")
            signed = replace(work, id="") if origin in unnamed else work
            owners = class_list.owners(signed, keys, chosen.get(origin))
            places.append(len(submissions))
            submissions += for_each_owner(work, owners) or [work]
            ids: list[str | None] = [owner.id for owner in owners]
            entries += [WorkRow(origin, given.id, keys, id) for id in ids or [None]]
        notices += _new_notices(group, notices, places)
    for pupil in _overridden_without_work(lesson, entries):
        submissions += for_each_owner(Submission("", Absent()), [pupil])
        entries.append(WorkRow("", pupil.name, (), pupil.id))
    submissions = _with_overrides(submissions, entries, dict(lesson.overrides))
    if len(submissions) > MAX_PUPILS:  # each member of a team counts
        raise ClassTooLargeError("together", most=MAX_PUPILS)
    whole = ClassToGrade(shared, tuple(submissions), tuple(notices))
    return Gathered(whole, entries, problems, piles[0].cards_from)


def _overridden_without_work(lesson: Lesson, entries: list[WorkRow]) -> list[ListedPupil]:
    overridden = {key for key, override in lesson.overrides if override != Override()}
    wanted = overridden - {entry.pupil for entry in entries}
    return [pupil for pupil in lesson.pupils if pupil.id in wanted]


def _with_overrides(
    submissions: list[Submission], entries: list[WorkRow], overrides: dict[str, Override]
) -> list[Submission]:
    """An override covers all of one child's work, and follows work that is matched later."""
    found: dict[str, Override] = {}
    for submission, entry in zip(submissions, entries, strict=True):
        for key in (entry.pupil, *entry.keys):
            if key in overrides:
                found.setdefault(person_of(submission), overrides[key])
    return [replace(each, override=found.get(person_of(each), Override())) for each in submissions]


def _copied(lesson: Lesson) -> _Batch:
    submissions = [_stopped(sheet.submission, lesson.last_turn) for sheet in lesson.sheets]
    exercise = lesson.wishes.over(lesson.terms).exercise()
    return _Batch(ClassToGrade(exercise, tuple(submissions)), [sheet.id for sheet in lesson.sheets])


def _read(file: KeptFile, lesson: Lesson, quota: Quota) -> _Batch:
    read = read_class_file(file.content, pasted=file.pasted, quota=quota)
    if file.correction:
        read = replace(read, terms=file.correction.over(read.terms))
    group = read.to_class(lesson.wishes, lesson=lesson.terms, prefers_lesson=lesson.prevails)
    if last_turns := dict(file.last_turns):
        stopped = (
            _stopped(each, last_turns.get(fingerprint_of(each))) for each in group.submissions
        )
        group = group._replace(submissions=tuple(stopped))
    group = group._replace(notices=(*group.notices, *_other_game(group, lesson)))
    is_overruled = lesson.prevails and lesson.source != "unknown"
    has_cards = read.terms.exercise().deal is not None and not is_overruled
    origins = [file.id] * len(group.submissions)
    return _Batch(group, origins, file.id if has_cards else None)


def _other_game(group: ClassToGrade, lesson: Lesson) -> list[Notice]:
    """Unless the lesson's link was given out, a file's codes are graded whatever their game."""
    places = [place for place, each in enumerate(group.submissions) if each.handin]
    if not places:
        return []
    played = decode_handin(group.submissions[places[0]].handin).assignment  # as all of them are
    if same_game(played, lesson.assignment):
        return []
    facts = {"names": listed([group.submissions[at].id for at in places]), "count": len(places)}
    return [Notice("other_game", Phrase("notices.other_game", facts), tuple(places))]


def _decoded(lesson: Lesson) -> _Batch:
    place = Phrase("pages_teacher.codes.place")
    earlier = superseded([(each.name, each.code) for each in lesson.codes])
    codes = [each for at, each in enumerate(lesson.codes) if at not in earlier]
    pupils = tuple(PupilEntry(each.name, HandInCode(each.code, place)) for each in codes)
    group = ClassFile(pupils).to_class(lesson.wishes, lesson=lesson.terms)
    stopped = tuple(
        _stopped(submission, kept.last_turn)
        for submission, kept in zip(group.submissions, codes, strict=True)
    )
    return _Batch(ClassToGrade(group.exercise, stopped), [each.id for each in codes])


def _stopped(submission: Submission, last_turn: int | None) -> Submission:
    earliest = min(filter(None, (submission.last_turn, last_turn)), default=None)
    return replace(submission, last_turn=earliest)


def _new_notices(group: ClassToGrade, said: list[Notice], places: list[int]) -> list[Notice]:
    """A pile's notices, with its pupils' places in the whole class."""
    moved = [
        replace(notice, pupils=tuple(places[at] for at in notice.pupils))
        for notice in group.notices
    ]
    return [notice for notice in moved if notice not in said]

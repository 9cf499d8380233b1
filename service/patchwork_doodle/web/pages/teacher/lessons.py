"""Gathers all the work of a lesson on the teacher's page into one class to grade.

The sheets, each file and the single codes each become a `ClassFile`, as a request to `/v1/grades`
does. What this module adds is the class list: whose each piece of work is, and the overrides.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from patchwork_doodle.assignments.handins import decode_handin, superseded
from patchwork_doodle.assignments.links import Assignment, same_game
from patchwork_doodle.assignments.terms import Terms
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
from patchwork_doodle.web.pages.teacher.class_list import (
    ClassList,
    ListedPupil,
    fingerprint_of,
    for_each_owner,
    keys_of,
    person_of,
)


class CopiedSheet(NamedTuple):
    """A paper sheet that the teacher copied or photographed."""

    id: str
    pupil: str | None
    """The id of the pupil whom she chose from the class list."""
    submission: PupilEntry
    unnamed: bool = False
    """The page made up its name, so a pupil with the same name is not the same child."""


class KeptCode(NamedTuple):
    """A hand-in code that came on its own, from a child's screen or link."""

    id: str
    name: str
    code: str
    last_turn: int | None = None


class KeptFile(NamedTuple):
    """A class file, or pasted text, as it came."""

    id: str
    content: bytes
    pasted: bool = False
    correction: Terms | None = None
    """Cards and rolls that the teacher has put in place of the file's own."""
    last_turns: tuple[tuple[str, int], ...] = ()
    """For unfinished work: its fingerprint, and the turn up to which it is to be graded."""


class KeptOverride(NamedTuple):
    about: str
    """A pupil's id, or the key of work that had no owner."""
    override: Override
    name: str = ""
    """The pupil's name, for when they are no longer on the lesson's class list."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    assignment: Assignment
    """The game of the lesson's link and printed sheets. Work from any other is pointed out."""
    terms: Terms
    """The cards, rules and rubric. A file's own prevail over them, unless `prevails` is set."""
    options: Terms
    """The last turn and whether sums count. Like a request's options, they always prevail."""
    knows_cards: bool
    """False if the teacher has not said which cards were played."""
    prevails: bool = False
    pupils: tuple[ListedPupil, ...] = ()
    sheets: tuple[CopiedSheet, ...] = ()
    files: tuple[KeptFile, ...] = ()
    codes: tuple[KeptCode, ...] = ()
    matches: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each is the key of a piece of work, and the ids of the pupils who did it."""
    overrides: tuple[KeptOverride, ...] = ()


class WorkRow(NamedTuple):
    """What the page needs to know about a submission, besides its result."""

    origin: str
    """The id of its sheet, file or code."""
    written: str
    """The name that is written on the work."""
    keys: tuple[str, ...]
    """The keys of its match: a sheet's id, or what `_code_keys` or `keys_of` gives."""
    pupil: str | None
    """Its owner's id on the class list."""


class GatheredLesson(NamedTuple):
    group: ClassToGrade
    rows: list[WorkRow]
    """One for each submission."""
    problems: dict[str, Phrase]
    """Why a file could not be read, by its id."""
    cards_from: str | None
    """The id of the file whose cards the class is graded by. None if they are the lesson's."""


class _Batch(NamedTuple):
    """The copied sheets, one file, or the single codes."""

    group: ClassToGrade
    origins: list[str]
    """For each submission, the id of its sheet, file or code."""
    cards_from: str | None = None


def gather(lesson: Lesson) -> GatheredLesson:
    """The first batch gives the class its exercise. Work of a batch that differs keeps its own."""
    batches, problems = _read_batches(lesson)
    shared = batches[0].group.exercise
    class_list = ClassList(lesson.pupils, dict(lesson.matches))
    files = {file.id for file in lesson.files}
    chosen = {sheet.id: sheet.pupil for sheet in lesson.sheets}
    unnamed = {sheet.id for sheet in lesson.sheets if sheet.unnamed}
    file_keys = iter(keys_of([each for batch in batches for each in batch.group.submissions]))
    code_keys = _code_keys(lesson.codes, batches[-1].origins)
    submissions: list[Submission] = []
    notices: list[Notice] = []
    rows = []
    for group, origins, _ in batches:
        places = []
        for origin, given, by_content in zip(origins, group.submissions, file_keys, strict=False):
            keys = by_content if origin in files else code_keys.get(origin, (origin,))
            own = given.exercise or (None if group.exercise == shared else group.exercise)
            work = replace(given, exercise=own, pupil_id=origin if origin in unnamed else "")
            signed = replace(work, id="") if origin in unnamed else work
            owners = class_list.owners(signed, keys, chosen.get(origin))
            places.append(len(submissions))
            submissions += for_each_owner(work, owners) or [work]
            ids: list[str | None] = [owner.id for owner in owners]
            rows += [WorkRow(origin, given.id, keys, id) for id in ids or [None]]
        notices += _new_notices(group, notices, places)
    for pupil in _overridden_without_work(lesson, rows):
        submissions += for_each_owner(Submission("", Absent()), [pupil])
        listed_id = pupil.id if pupil.id in class_list.pupils else None
        rows.append(WorkRow("", pupil.name, (pupil.id,), listed_id))
    overrides = {each.about: each.override for each in lesson.overrides}
    submissions = _with_overrides(submissions, rows, overrides)
    if len(submissions) > MAX_PUPILS:  # each member of a team counts
        raise ClassTooLargeError("together", most=MAX_PUPILS)
    whole = ClassToGrade(shared, tuple(submissions), tuple(notices))
    return GatheredLesson(whole, rows, problems, batches[0].cards_from)


def _read_batches(lesson: Lesson) -> tuple[list[_Batch], dict[str, Phrase]]:
    """At least one batch, though it may be empty, and why each unreadable file was left out."""
    problems = {}
    batches = [_sheets_batch(lesson)] if lesson.sheets else []
    quota = Quota(len(lesson.sheets) + len(lesson.codes))
    for file in lesson.files:
        try:
            batches.append(_file_batch(file, lesson, quota))
        except ClassFileError as error:
            problems[file.id] = error.reason
    if lesson.codes:
        batches.append(_codes_batch(lesson))
    return batches or [_sheets_batch(lesson)], problems


def _overridden_without_work(lesson: Lesson, rows: list[WorkRow]) -> list[ListedPupil]:
    """Those on the class list come first, and then those who used to be."""
    overridden = {each.about for each in lesson.overrides if each.override != Override()}
    wanted = overridden - {row.pupil for row in rows}
    pupils = {pupil.id: pupil for pupil in lesson.pupils}
    for about, _, name in lesson.overrides:
        if name:
            pupils.setdefault(about, ListedPupil(about, name, words=()))
    return [pupil for pupil in pupils.values() if pupil.id in wanted]


def _with_overrides(
    submissions: list[Submission], rows: list[WorkRow], overrides: dict[str, Override]
) -> list[Submission]:
    """Gives each child's override to all of their work.

    One that was set before the work had an owner still applies, unless the owner has one too.
    """
    found: dict[str, Override] = {}
    for submission, row in zip(submissions, rows, strict=True):
        for key in (row.pupil, *row.keys):
            if key in overrides:
                found.setdefault(person_of(submission), overrides[key])
    return [replace(each, override=found.get(person_of(each), Override())) for each in submissions]


def _sheets_batch(lesson: Lesson) -> _Batch:
    pupils = tuple(sheet.submission for sheet in lesson.sheets)
    group = ClassFile(pupils, lesson.terms).to_class(lesson.options)
    return _Batch(group, [sheet.id for sheet in lesson.sheets])


def _file_batch(file: KeptFile, lesson: Lesson, quota: Quota) -> _Batch:
    read = read_class_file(file.content, pasted=file.pasted, quota=quota)
    if file.correction:
        read = replace(read, terms=file.correction.over(read.terms))
    group = read.to_class(lesson.options, lesson=lesson.terms, prefers_lesson=lesson.prevails)
    if last_turns := dict(file.last_turns):
        stopped = (
            _stopped(each, last_turns.get(fingerprint_of(each))) for each in group.submissions
        )
        group = group._replace(submissions=tuple(stopped))
    group = group._replace(notices=(*group.notices, *_other_game_notices(group, lesson)))
    is_overruled = lesson.prevails and lesson.knows_cards
    has_cards = read.terms.exercise().deal is not None and not is_overruled
    origins = [file.id] * len(group.submissions)
    return _Batch(group, origins, file.id if has_cards else None)


def _other_game_notices(group: ClassToGrade, lesson: Lesson) -> list[Notice]:
    """Warns if a file's codes are from another game than the lesson's.

    They can be graded all the same, for example if the lesson's cards are not the page's own.
    """
    places = [place for place, each in enumerate(group.submissions) if each.handin]
    if not places:
        return []
    # All the readable codes of one file are from one game, so the first speaks for the rest.
    played = decode_handin(group.submissions[places[0]].handin).assignment
    if same_game(played, lesson.assignment):
        return []
    facts = {"names": listed([group.submissions[at].id for at in places]), "count": len(places)}
    return [Notice("other_game", Phrase("notices.other_game", facts), tuple(places))]


def _codes_batch(lesson: Lesson) -> _Batch:
    place = Phrase("pages_teacher.codes.place")
    earlier = superseded([(each.name, each.code) for each in lesson.codes])
    codes = [each for at, each in enumerate(lesson.codes) if at not in earlier]
    pupils = tuple(PupilEntry(each.name, HandInCode(each.code, place)) for each in codes)
    group = ClassFile(pupils, lesson.terms).to_class(lesson.options)
    stopped = tuple(
        _stopped(submission, kept.last_turn)
        for submission, kept in zip(group.submissions, codes, strict=True)
    )
    return _Batch(ClassToGrade(group.exercise, stopped), [each.id for each in codes])


def _code_keys(codes: tuple[KeptCode, ...], graded_ids: list[str]) -> dict[str, tuple[str, ...]]:
    """Adds the ids of the codes that a child handed in earlier in her game to her latest one's.

    So the owner and the override that the teacher gave at the bell still hold once it is finished.
    """
    ids_by_name = defaultdict(list)
    for code in codes:
        ids_by_name[code.name].append(code.id)
    keys = {}
    for ids in ids_by_name.values():
        graded = [id for id in ids if id in graded_ids]
        if len(graded) == 1:
            keys[graded[0]] = (*graded, *(id for id in reversed(ids) if id not in graded))
    return keys


def _stopped(submission: Submission, last_turn: int | None) -> Submission:
    earliest = min(filter(None, (submission.last_turn, last_turn)), default=None)
    return replace(submission, last_turn=earliest)


def _new_notices(group: ClassToGrade, said: list[Notice], places: list[int]) -> list[Notice]:
    """A batch's notices that are not yet `said`, with its pupils renumbered for the whole class."""
    moved = [
        replace(notice, pupils=tuple(places[at] for at in notice.pupils))
        for notice in group.notices
    ]
    return [notice for notice in moved if notice not in said]

"""An activity's pupils and their games, read from the gradebook and the list of members."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from patchwork_doodle.assignments.attempts import submission_of
from patchwork_doodle.assignments.terms import Terms
from patchwork_doodle.grading.classes import grade_class
from patchwork_doodle.grading.namesakes import folded
from patchwork_doodle.grading.results import ClassResult
from patchwork_doodle.grading.submissions import Submission
from patchwork_doodle.locales import say
from patchwork_doodle.web.lti.activities import Activity
from patchwork_doodle.web.lti.comments import Work, is_as_sent
from patchwork_doodle.web.lti.gradebook import Entry
from patchwork_doodle.web.lti.members import Member

PUPILS_PER_PART = 200  # a larger course is shown, and graded, a part at a time


class ClassRow(NamedTuple):
    name: str
    member: Member
    entry: Entry
    work: Work | None
    other_work: Work | None
    """A game that she played before the activity was given other cards or rules."""
    is_emptied: bool
    """Whether the gradebook lists her cell with no score. Moodle lists no untouched cell."""

    @property
    def looks_overridden(self) -> bool:
        """Moodle does not say. But a teacher must override a grade to change it or its comment."""
        if self.is_emptied:
            return True
        return bool(self.work) and (self.has_other_grade or not is_as_sent(self.entry.comment))

    @property
    def has_lost_game(self) -> bool:
        return self.entry.score is not None and not (self.work or self.other_work)

    @property
    def has_other_grade(self) -> bool:
        """Whether the gradebook holds a grade that is not her game's."""
        return self.entry.score is not None and not (
            self.work and self.entry.shows(self.work.grade)
        )


class Roll(NamedTuple):
    """All that the platform says of the class. `members` is None if that list failed."""

    entries: dict[str, Entry]
    members: dict[str, Member] | None

    def member(self, user_id: str) -> Member:
        return (self.members or {}).get(user_id, Member())

    @property
    def has_names(self) -> bool:
        return any(member.name for member in (self.members or {}).values())

    def parts(self) -> list[list[str]]:
        """The user ids of all who have a grade or should have one, in the order of their names."""
        graded = {who for who, entry in self.entries.items() if entry.score is not None}
        enrolled = {who for who, member in (self.members or {}).items() if member.is_pupil}
        ids = sorted(graded | enrolled, key=self._place)
        starts = range(0, len(ids) or 1, PUPILS_PER_PART)  # an empty class still has a part
        return [ids[at : at + PUPILS_PER_PART] for at in starts]

    def _place(self, user_id: str) -> tuple[bool, str, int, str]:
        name = self.member(user_id).name
        return not name, name.casefold(), len(user_id), user_id


def own_groups(activity: Activity, roll: Roll) -> Roll:
    """What a teacher who is confined to her groups may see: names and games, no emails or ids."""
    entries = {
        who: entry
        for who, entry in roll.entries.items()
        if activity.comments.shares_a_group(who, entry)
    }
    return Roll(entries, roll.members and {who: Member(roll.member(who).name) for who in entries})


def name_of(activity: Activity, user_id: str, name: str) -> str:
    return name or say("lti_work.unnamed", activity.ticket.language, id=user_id)


def grade_pupils(
    activity: Activity, roll: Roll, user_ids: list[str]
) -> tuple[list[ClassRow], ClassResult | None]:
    """A row for each pupil, and the results of those who have a game. Needs the grading lane."""
    pupils = []
    names = Counter(folded(roll.member(user_id).name) for user_id in user_ids)
    for user_id in user_ids:
        member, entry = roll.member(user_id), roll.entries.get(user_id, Entry())
        name = name_of(activity, user_id, member.name)
        if member.name and names[folded(member.name)] > 1:
            name += f" ({user_id})"  # or the report would take two children for one
        work = activity.comments.read(user_id, entry)
        other = None if work else activity.comments.read_any_game(user_id, entry.comment)
        is_emptied = user_id in roll.entries and entry.score is None
        pupils.append(ClassRow(name, member, entry, work, other, is_emptied))
    submissions = [_submission(activity, pupil, pupil.work) for pupil in pupils if pupil.work]
    exercise = Terms(assignment=activity.assignment).exercise()
    return pupils, grade_class(exercise, submissions) if submissions else None


def _submission(activity: Activity, pupil: ClassRow, work: Work) -> Submission:
    assignment, lot, attempt, _ = work.finished
    submission = submission_of(assignment, lot, attempt, pupil.name)
    handin = activity.comments.last_line(pupil.entry, work)
    return replace(submission, contact=pupil.member.contact, handin=handin)

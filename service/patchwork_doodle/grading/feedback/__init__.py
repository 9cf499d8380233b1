"""Words for the pupil: what they can do, and one next step. Each is true of their own work."""

from typing import NamedTuple

from patchwork_doodle.grading.feedback.next_steps import next_step
from patchwork_doodle.grading.feedback.skills import skills
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Absent, Unreadable
from patchwork_doodle.locales import Phrase

_SKILLS_IN_BRIEF = 2


class Feedback(NamedTuple):
    opening: tuple[Phrase, ...]
    """In place of skills, where the work shows none."""
    skills: tuple[Phrase, ...]
    next_step: Phrase


def feedback_for(result: Result) -> Feedback:
    work = result.submission.work
    if isinstance(work, Absent | Unreadable):
        name = "absent" if isinstance(work, Absent) else "unreadable"
        return Feedback((Phrase(f"grading.opening.{name}"),), (), Phrase(f"grading.step.{name}"))
    if shown := skills(result):
        return Feedback((), shown, next_step(result))
    count = (result.finding.grid or 0).bit_count()
    opening = Phrase(f"grading.opening.{'coloured' if count else 'blank'}", {"count": count})
    return Feedback((opening,), (), next_step(result))


def write_feedback(result: Result) -> tuple[Phrase, ...]:
    """Two or three sentences. A printed card has room for every skill."""
    feedback = feedback_for(result)
    return *feedback.opening, *feedback.skills[:_SKILLS_IN_BRIEF], feedback.next_step

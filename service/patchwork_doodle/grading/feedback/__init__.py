"""Feedback for a pupil: what they can do, and one next step.

It is about geometry and sums only, and says only what a picture of the pupil's work can show.
"""

from typing import NamedTuple

from patchwork_doodle.grading.feedback.next_steps import next_step
from patchwork_doodle.grading.feedback.sentences import Sentence
from patchwork_doodle.grading.feedback.skills import skills
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Absent, Unreadable
from patchwork_doodle.locales import Phrase

_SKILLS_IN_BRIEF = 2


class Feedback(NamedTuple):
    opening: tuple[Phrase, ...]
    """What is said in place of skills, if the work shows none."""
    skills: tuple[Sentence, ...]
    next_step: Sentence


def feedback_for(result: Result) -> Feedback:
    work = result.submission.work
    if isinstance(work, Absent | Unreadable):
        name = "absent" if isinstance(work, Absent) else "unreadable"
        step = Sentence(Phrase(f"grading.step.{name}"))
        return Feedback((Phrase(f"grading.opening.{name}"),), (), step)
    if shown := skills(result):
        return Feedback((), shown, next_step(result))
    count = (result.finding.grid or 0).bit_count()
    opening = Phrase(f"grading.opening.{'coloured' if count else 'blank'}", {"count": count})
    return Feedback((opening,), (), next_step(result))


def write_feedback(result: Result) -> tuple[Phrase, ...]:
    """The feedback in two or three sentences, for JSON and an LMS. A card shows every skill."""
    feedback = feedback_for(result)
    sentences = (*feedback.skills[:_SKILLS_IN_BRIEF], feedback.next_step)
    return *feedback.opening, *(sentence.phrase for sentence in sentences)

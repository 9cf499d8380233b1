"""Looking over a graded class for what the teacher should know."""

from collections.abc import Iterator, Sequence

from patchwork_doodle.grading.namesakes import folded, pupils_of
from patchwork_doodle.grading.notices import Notice, listed
from patchwork_doodle.grading.results import ClassResult, Result
from patchwork_doodle.grading.submissions import Absent, Claimed, Exercise, Unreadable
from patchwork_doodle.grading.suspect_cards import suspect_cards
from patchwork_doodle.locales import Phrase
from patchwork_doodle.rules.options import TURN_COUNT
from patchwork_doodle.rules.schedule import lay_out


def class_notices(exercise: Exercise, results: Sequence[Result]) -> tuple[Notice, ...]:
    """The notices about a class. Those that bear on every grade come first."""
    return (
        *_about_the_deal(exercise, results),
        *_about_the_sums(exercise, results),
        *handed_in_twice(results),
    )


def with_notices(graded: ClassResult) -> ClassResult:
    notices = class_notices(graded.exercise, graded.results)
    return graded._replace(notices=notices)


def notice_about(code: str, places: Sequence[int], results: Sequence[Result]) -> Iterator[Notice]:
    """A notice that names some pupils, unless there are none."""
    concerned = [results[at].submission for at in places]
    names = {each.pupil_id or folded(each.id): each.id for each in concerned}
    if names:
        facts = {"names": listed(list(names.values())), "count": len(names)}
        yield Notice(code, Phrase(f"notices.{code}", facts), tuple(places))


def handed_in_twice(results: Sequence[Result]) -> Iterator[Notice]:
    pupils = pupils_of([result.submission for result in results])
    places = [place for pupil in pupils if len(pupil.places) > 1 for place in pupil.places]
    return notice_about("handed_in_twice", places, results)


def _about_the_deal(exercise: Exercise, results: Sequence[Result]) -> Iterator[Notice]:
    handed_in = [result.submission for result in results]
    if any(each.exercise for each in handed_in) and all(
        each.exercise or isinstance(each.work, Absent | Unreadable) for each in handed_in
    ):
        return  # all the work came with its own cards
    if exercise.deal is None:
        yield Notice("no_cards", Phrase("notices.no_cards"))
        return
    played = [
        each
        for each in results
        if each.exercise.deal == exercise.deal and not each.submission.is_teammates_copy
    ]
    yield from suspect_cards(exercise.deal, exercise.rules, played)
    offers, faults = lay_out(exercise.deal, exercise.rules.mode)
    if faults:
        yield Notice("faulty_cards", Phrase("notices.faulty_cards", {"fault": faults[0]}))
    elif len(offers) < TURN_COUNT:
        yield Notice("few_cards", Phrase("notices.few_cards", {"count": len(offers)}))


def _about_the_sums(exercise: Exercise, results: Sequence[Result]) -> Iterator[Notice]:
    """Names those who lose marks for blank sums, where the teacher did not say that sums count."""
    blank = [
        place
        for place, result in enumerate(results)
        if result.parts.sums is not None and result.submission.claimed == Claimed()
    ]
    return notice_about("sums_counted", blank if exercise.own_sums is None else (), results)

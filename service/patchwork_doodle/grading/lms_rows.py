"""The grades that an LMS may be given without harm to those that it already holds.

An import erases a grade where a row has none, and of two rows for one pupil it keeps the last.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from patchwork_doodle.grading.class_notices import handed_in_twice, notice_about
from patchwork_doodle.grading.namesakes import IDENTIFIERS, folded, pupils_of
from patchwork_doodle.grading.notices import Notice
from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Contact


class LmsRow(NamedTuple):
    place: int
    """Of the pupil's best hand-in, among the results."""
    grade: int | None
    """None for a pupil who is excused."""
    contact: Contact


class LmsRows(NamedTuple):
    rows: tuple[LmsRow, ...]
    notices: tuple[Notice, ...]


def lms_rows(results: Sequence[Result]) -> LmsRows:
    rows: list[LmsRow] = []
    ungraded = []
    pupils = pupils_of([result.submission for result in results])
    for places, contact in pupils:
        if grades := [(grade, at) for at in places if (grade := results[at].grade) is not None]:
            grade, place = max(grades)
            rows.append(LmsRow(place, grade, contact))
        elif results[places[0]].submission.override.excused:
            rows.append(LmsRow(places[0], None, contact))
        else:
            ungraded.append(places[0])
    safe = _without_shared(rows, [pupil.contact for pupil in pupils])
    sharing = [row.place for row, kept in zip(rows, safe, strict=True) if row != kept]
    notices = (
        *notice_about("no_grade", ungraded, results),
        *notice_about("excused", [row.place for row in rows if row.grade is None], results),
        *handed_in_twice(results),
        *notice_about("shared_identifier", sharing, results),
        *notice_about("no_identifier", _unidentified(safe), results),
    )
    return LmsRows(tuple(safe), notices)


def _without_shared(rows: Sequence[LmsRow], everyone: Sequence[Contact]) -> list[LmsRow]:
    """An identifier of two pupils, such as a parent's email, could give one the other's grade."""
    uses = Counter((kind, folded(getattr(each, kind))) for each in everyone for kind in IDENTIFIERS)

    def unshared(contact: Contact) -> Contact:
        shared = [kind for kind in IDENTIFIERS if uses[kind, folded(getattr(contact, kind))] > 1]
        return contact._replace(**dict.fromkeys(shared, ""))

    return [row._replace(contact=unshared(row.contact)) for row in rows]


def _unidentified(rows: Sequence[LmsRow]) -> list[int]:
    """The pupils who lack the identifier that most of the class has.

    Moodle matches a whole file by one column, so it will not find them.
    """
    gaps = ([row.place for row in rows if not getattr(row.contact, kind)] for kind in IDENTIFIERS)
    return min(gaps, key=len)

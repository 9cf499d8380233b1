"""Moodle's report of a SCORM activity: a row an attempt, with the LMS's score and a hand-in code.

It also lists everyone who never played, teachers included, so a row with no code is not a pupil.
"""

from collections.abc import Iterator
from contextlib import suppress

from patchwork_doodle.assignments.attempts import AttemptError, finish
from patchwork_doodle.assignments.codes import CodeError
from patchwork_doodle.assignments.handins import decode_handin
from patchwork_doodle.class_files.cells.codes import has_code
from patchwork_doodle.class_files.cells.field_labels import fold
from patchwork_doodle.class_files.errors import notice, phrase, refusal
from patchwork_doodle.class_files.layouts.headers import Row, read_headers
from patchwork_doodle.class_files.layouts.identities import identify
from patchwork_doodle.class_files.layouts.leftovers import Leftovers
from patchwork_doodle.class_files.limits import Quota
from patchwork_doodle.class_files.pupils import HandInCode, PupilEntry
from patchwork_doodle.class_files.tabs import Tab
from patchwork_doodle.grading.notices import listed
from patchwork_doodle.locales import Phrase

_ATTEMPT, _SCORE = ("attempt", "tentativo"), ("score", "punteggio")
_ATTEMPT_TO_SCORE = 3  # the times of the start and of the last access stand between them


def score_column(tab: Tab) -> int | None:
    """Where the LMS's score is, if the tab is such a report."""
    header = next(iter(tab.rows().values()), {})
    for column, text in header.items():
        score = column + _ATTEMPT_TO_SCORE
        if fold(text) in _ATTEMPT and fold(header.get(score, "")) in _SCORE:
            return score
    return None


def read_scorm_report(
    tab: Tab, score: int, quota: Quota, leftovers: Leftovers
) -> Iterator[PupilEntry]:
    (_, header), *body = tab.rows().items()
    labels = read_headers({at: text for at, text in header.items() if at < score})
    players, others, differences = set(), {}, []
    for row, texts in body:
        name, contact = identify(
            (label.kind, tab.shown((row, at))) for at, label in labels.items() if at in texts
        )
        name = name or f"#{tab.row_number(row)}"
        given = _number(texts.get(score, ""))
        if (column := _code_column(texts, score)) is None:
            others[name, contact] = name
            if given:
                differences.append(phrase("lms_score.no_game", name=name, given=f"{given:g}"))
            continue
        quota.spend("codes")
        players.add((name, contact))
        yield PupilEntry(name, HandInCode(texts[column], tab.place((row, column))), contact=contact)
        differences += _difference(name, given, texts[column])
    if not players:
        raise refusal("no_pupils.scorm_report")
    if differences:
        leftovers.notices.append(notice("lms_score.plain", names=listed(differences)))
    if names := [name for person, name in others.items() if person not in players]:
        leftovers.notices.append(notice("not_played.plain", names=listed(names)))


def _code_column(texts: Row, score: int) -> int | None:
    return next((at for at, text in texts.items() if at > score and has_code(text)), None)


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _difference(name: str, given: float | None, code: str) -> list[Phrase]:
    """Compares the LMS's score with the code's, since a pupil's browser could send any score."""
    with suppress(CodeError, AttemptError):  # such a code is reported as unreadable work
        earned = finish(*decode_handin(code)).grade().grade
        if None not in (given, earned) and given != earned:
            return [phrase("lms_score.other", name=name, given=f"{given:g}", earned=earned)]
    return []

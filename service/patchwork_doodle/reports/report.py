"""The class report: one printable HTML file, with a page for the teacher and a card a pupil."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from patchwork_doodle.grading.feedback.next_steps import passes_often
from patchwork_doodle.grading.results import ClassResult, Result
from patchwork_doodle.grading.summary import comparable_totals
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.best_play import best_game
from patchwork_doodle.reports.class_overview import (
    KINDS,
    MARKED_KINDS,
    by_reason,
    groups_of,
    rows_of,
    turn_cards,
    verdict_of,
)
from patchwork_doodle.reports.gradebooks import override_note
from patchwork_doodle.reports.pupil_card import card_of

_STYLE = (files(__package__) / "templates" / "report.css").read_text(encoding="utf-8")
STYLE_HASH = f"sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}"


def render_report(
    graded: ClassResult,
    language: Language,
    *,
    best_play: bool = False,
    show_grades: bool = False,
    caption: str = "",
    without_work: Sequence[str] = (),
) -> str:
    """`show_grades` puts each pupil's grade and band on their card. `caption` names the lesson.

    `without_work` names the pupils on the class list who handed nothing in.
    """
    exercise, results = graded.exercise, graded.results
    pars = {result.par for result in results if result.par is not None}
    rows = rows_of(results, language)
    notices = graded.notices
    correction = next((each.correction for each in notices if each.correction), None)
    deals = {result.exercise.deal for result in results if result.finding.grid is not None}
    own_deals = bool(deals - {exercise.deal, None})
    shown_deal = exercise.deal if exercise.deal in deals or not own_deals else None
    return _render(
        "report.html",
        language,
        show_grades=show_grades,
        caption=caption,
        without_work=without_work,
        exercise=exercise,
        results=results,
        summary=graded.summary,
        total_count=sum(total is not None for total in comparable_totals(results)),
        notices=notices,
        turn_cards=list(turn_cards(shown_deal, exercise)),
        own_deals=own_deals,
        corrected_cards=list(turn_cards(correction, exercise)),
        suspect_turns={turn for notice in notices for turn in notice.turns},
        par=pars.pop() if len(pars) == 1 else None,
        rows=rows,
        reasons=by_reason(rows),
        groups={kind: groups_of(rows, kind, language) for kind in KINDS},
        counts={kind: sum(bool(row.slips[kind]) for row in rows) for kind in MARKED_KINDS},
        passers=[row for row in rows if passes_often(row.result)],
        overridden=[row for row in rows if row.result.teachers_words],
        override_note=partial(override_note, language=language),
        has_last_grids=any(verdict_of(result) == "possible" for result in results),
        has_unknown_rounds=any(r.grade is not None and r.total is None for r in results),
        best=best_game(exercise, language) if best_play else None,
        cards=[card_of(result, language, best_play=best_play) for result in results],
    )


def render_card(result: Result, language: Language, *, show_grades: bool = False) -> str:
    """One pupil's card, as a document of its own."""
    card = card_of(result, language)
    return _render("card.html", language, show_grades=show_grades, caption="", card=card)


def _render(template: str, language: Language, **values: object) -> str:
    return (
        _environment()
        .get_template(template)
        .render(
            language=language,
            say=lambda key, **facts: say(f"report.{key}", language, **facts),
            style=_STYLE,
            style_hash=STYLE_HASH,
            **values,
        )
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    environment.filters["whole_sums"] = _whole_sums
    return environment


def _whole_sums(sentence: str) -> str:
    """Keeps each sum on one line, for young readers, and prints a real minus sign."""
    with_minus = re.sub(r"-(?=\d)", "−", sentence)
    return re.sub(r" ([=+−]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", with_minus)


def _number(value: float | str | None, language: Language = "en") -> str:
    if value is None or isinstance(value, str):
        return value or "–"
    return f"{value:g}".replace("-", "−").replace(".", "," if language == "it" else ".")

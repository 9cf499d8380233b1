"""The class report: one printable HTML file, with a page for the teacher and a card a pupil."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from patchwork_doodle.grading.classes import warn_about_cards
from patchwork_doodle.grading.judging.claims import earns_marks
from patchwork_doodle.grading.results import Claim, ClassResult, Result
from patchwork_doodle.grading.submissions import Exercise, LastGrid
from patchwork_doodle.locales import Language, explain, say
from patchwork_doodle.render.best_play import best_game, what_if
from patchwork_doodle.render.svg import draw_finding, draw_shape
from patchwork_doodle.rules.schedule import offers_by_card

_STYLE = (files(__package__) / "templates" / "report.css").read_text(encoding="utf-8")
STYLE_HASH = f"sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}"

_CARD_BOX = 5


class _Line(NamedTuple):
    """A line of the sums on a pupil's card."""

    item: str
    score: int | str | None
    claim: Claim | None


def render_report(
    graded: ClassResult, language: Language, *, best_play: bool = False, show_grades: bool = False
) -> str:
    exercise, results = graded.exercise, graded.results
    pars = {result.par for result in results if result.par is not None}
    return _template().render(
        language=language,
        say=lambda key, **facts: say(f"report.{key}", language, **facts),
        style=_STYLE,
        style_hash=STYLE_HASH,
        show_grades=show_grades,
        version=graded.grader_version,
        exercise=exercise,
        results=results,
        summary=graded.summary,
        warning=warn_about_cards(exercise, [result.submission for result in results]),
        cards=list(_cards(exercise)),
        par=pars.pop() if len(pars) == 1 else None,
        slip_count=sum(any(earns_marks(claim) is False for claim in r.claims) for r in results),
        best=best_game(exercise, language) if best_play else None,
        what_ifs=[what_if(result, language) if best_play else None for result in results],
        picture=lambda r: draw_finding(r.finding, r.exercise.rules.scoring, language),
        explain=partial(explain, language=language),
        notes=partial(_notes, language=language),
        verdict=_verdict,
        lines=_lines,
        earns_marks=earns_marks,
    )


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment.get_template("report.html")


def _number(value: float | str | None, language: Language = "en") -> str:
    if value is None or isinstance(value, str):
        return value or "–"
    return f"{value:g}".replace("-", "−").replace(".", "," if language == "it" else ".")


def _cards(exercise: Exercise) -> Iterator[str]:
    """A picture of each turn's card. The last turn at the table may offer several, and has none."""
    for offer in offers_by_card(exercise.deal, exercise.rules.mode) if exercise.deal else ():
        if len(offer.patches) == 1:
            yield draw_shape(offer.patches[0].shape, offer.patches[0].name, box=_CARD_BOX)


def _verdict(result: Result) -> str:
    proves_little = isinstance(result.submission.work, LastGrid)
    verdict = result.finding.verdict
    return "possible" if verdict == "legal" and proves_little else verdict


def _notes(result: Result, language: Language) -> str:
    """The few words that tell the teacher what to take up with this pupil."""
    violations = result.finding.violations
    notes = []
    if result.finding.verdict == "unreadable":
        notes.append(explain(violations[0], language))
    elif result.finding.verdict == "illegal":
        turns = sorted({fault.turn_number for fault in violations if fault.turn_number})
        if turns:
            numbers = ", ".join(map(str, turns))
            notes.append(say("report.turns", language, count=len(turns), numbers=numbers))
        unplaced = (fault.code for fault in violations if not fault.turn_number)
        notes += (say(f"report.slip.{code}", language) for code in unplaced)
    for claim in result.claims:
        if earns_marks(claim) is False:
            key = f"slip.{claim.diagnosis}" if claim.diagnosis else f"item.{claim.item}"
            notes.append(say(f"report.{key}", language).lower())
    return "; ".join(dict.fromkeys(notes))


def _lines(result: Result) -> list[_Line]:
    scores: dict[str, int | str | None] = {
        f"round_{number}": scored.explanation if scored else None
        for number, scored in enumerate(result.rounds, start=1)
    }
    scores |= {"empty_cells": result.empty_cells, "total": result.total}
    claims = {claim.item: claim for claim in result.claims}
    return [_Line(item, score, claims.get(item)) for item, score in scores.items()]

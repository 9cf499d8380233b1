"""A pupil's own card. It holds nothing that is meant for the teacher."""

from typing import NamedTuple

from patchwork_doodle.grading.feedback import Feedback, feedback_for
from patchwork_doodle.grading.feedback.next_steps import own_faults
from patchwork_doodle.grading.results import Claim, Result
from patchwork_doodle.locales import Language, Phrase
from patchwork_doodle.render.best_play import Figure, what_if
from patchwork_doodle.render.svg import draw_grid
from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import board_of
from patchwork_doodle.search.stopping import stop_if_unwanted

_MAX_FAULTS_LISTED = 3  # a longer list would only dishearten, and the crosses show them all


class Line(NamedTuple):
    """A line of the sums. `is_right` is None where nothing is sure."""

    item: str
    score: int | str | None
    claimed: int | None
    is_right: bool | None
    is_by_own_numbers: bool


class Card(NamedTuple):
    result: Result
    feedback: Feedback
    written: str | None
    read: str | None
    """A second picture, if the sheet was read otherwise than it was written."""
    key: list[Phrase]
    lines: list[Line]
    other_faults: list[Violation]
    what_if: Figure | None


def card_of(result: Result, language: Language, *, best_play: bool = False) -> Card:
    stop_if_unwanted()
    finding, feedback, faults = result.finding, feedback_for(result), own_faults(result)
    crossed = board_of(cell for fault in faults for cell in fault.cells)
    areas = [(n, scored.area) for n, scored in enumerate(result.rounds, start=1) if scored]
    number, area = areas[-1] if areas else (0, None)
    work = finding.written or finding.sheet or finding.grid

    key = []
    if area:
        shape = "square" if area.height == area.width else "rectangle"
        key.append(Phrase(f"report.key.{shape}", {"round": number}))
    if crossed:
        key.append(Phrase("report.key.faults"))
    if (sheet := finding.written or finding.sheet) and sheet.unnumbered:
        key.append(Phrase("report.key.unnumbered"))
    told = feedback.next_step.facts.get("fault")
    return Card(
        result=result,
        feedback=feedback,
        written=None if work is None else draw_grid(work, language, area=area, faults=crossed),
        read=draw_grid(finding.sheet, language) if finding.written and finding.sheet else None,
        key=key,
        lines=_lines(result),
        other_faults=[fault for fault in faults if fault != told][:_MAX_FAULTS_LISTED],
        what_if=what_if(result, language) if best_play else None,
    )


def _lines(result: Result) -> list[Line]:
    """What is not known has no line, unless the pupil's own numbers can check it."""
    scores: dict[str, int | str | None] = {
        f"round_{number}": scored.explanation if scored else None
        for number, scored in enumerate(result.rounds, start=1)
    }
    scores |= {"empty_cells": result.empty_cells, "total": result.total}
    claims = {claim.item: claim for claim in result.claims}
    lines = (_line(item, score, claims.get(item)) for item, score in scores.items())
    return [line for line in lines if line.score is not None or line.is_right is not None]


def _line(item: str, score: int | str | None, claim: Claim | None) -> Line:
    if claim is None:
        return Line(item, score, None, None, False)
    is_right = claim.earns_marks
    is_by_own_numbers = bool(is_right) and not claim.is_correct and item == "total"
    return Line(item, score, claim.claimed, is_right, is_by_own_numbers)

"""The report's pictures of what was possible. They never touch a grade."""

from typing import NamedTuple

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Exercise, Quilt
from patchwork_doodle.locales import Language, say
from patchwork_doodle.render.svg import draw_grid
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.grid import board_of
from patchwork_doodle.rules.records import Record
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.search.hints import turning_point
from patchwork_doodle.search.solver import solve


class Figure(NamedTuple):
    picture: str
    caption: str


def best_game(exercise: Exercise, language: Language) -> Figure | None:
    if exercise.deal is None:
        return None
    try:
        best = solve(Record(exercise.deal, exercise.rules))
    except IllegalMoveError:  # the deal is not whole
        return None
    sheet = Quilt(
        drawn=tuple(board_of(turn.cells) for turn in best.turns),
        shaded=tuple(board_of(turn.shade) for turn in best.turns),
    )
    area = score_round(sheet.grid_after(), exercise.rules.scoring).area
    key = "report.best.optimal" if best.optimal else "report.best.bounded"
    caption = say(key, language, total=best.total, bound=best.upper_bound)
    return Figure(draw_grid(sheet, language, area=area), caption)


def what_if(result: Result, language: Language) -> Figure | None:
    finding = result.finding
    # For plain grids the turns are only our guess, so there is no turn to give advice on.
    if finding.sheet is None or finding.record is None:
        return None
    if (point := turning_point(finding.record)) is None:
        return None
    better = board_of(point.better.cells)
    others = finding.sheet.grid_after() & ~board_of(point.played.cells)
    area = score_round(others | better, result.exercise.rules.scoring).area
    return Figure(
        draw_grid(others & ~better, language, area=area, spotlight=better),
        say("report.turning.text", language, turn=point.turn_number, gain=point.gain),
    )

"""Pictures of better play: the best game found, and a pupil's best missed move."""

from patchwork_doodle.grading.results import Result
from patchwork_doodle.grading.submissions import Exercise, Moves, Quilt, Sheet
from patchwork_doodle.locales import Language, say
from patchwork_doodle.reports.comparisons import Figure
from patchwork_doodle.reports.quilts import turn_pieces
from patchwork_doodle.reports.svg import draw_grid, draw_highlight
from patchwork_doodle.rules.faults import IllegalMoveError
from patchwork_doodle.rules.grid import board_of
from patchwork_doodle.rules.records import Record
from patchwork_doodle.rules.scoring import score_round
from patchwork_doodle.search.hints import turning_point
from patchwork_doodle.search.solver import solve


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
    return Figure(draw_grid(turn_pieces(sheet), language, area=area), caption)


def what_if(result: Result, language: Language) -> Figure | None:
    finding = result.finding
    # Where a round is unknown, or the work is plain grids, the order of the turns is a guess.
    is_in_order = isinstance(result.submission.work, Moves | Sheet) and result.total is not None
    if finding.quilt is None or finding.record is None or not is_in_order:
        return None
    if (point := turning_point(finding.record)) is None:
        return None
    better = board_of(point.better.cells)
    others = finding.quilt.grid_after() & ~board_of(point.played.cells)
    area = score_round(others | better, result.exercise.rules.scoring).area
    return Figure(
        draw_highlight(others, better, language, area=area),
        say("report.turning.text", language, turn=point.turn_number, gain=point.gain),
    )

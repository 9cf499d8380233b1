"""The score of a round, and the total of a game."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from patchwork_doodle.rules.faults import Violation
from patchwork_doodle.rules.grid import FULL, STRIDE, Bitboard, cells_of, count_empty, first_cell
from patchwork_doodle.rules.options import SCORINGS, Scoring, require_choice


class Area(NamedTuple):
    row: int
    column: int
    height: int
    width: int


class RoundScore(NamedTuple):
    score: int
    area: Area | None

    @property
    def explanation(self) -> str:
        """The sum, as a pupil would write it: `3×3 + 3 = 12`."""
        if self.area is None:
            return "0"
        short, long = sorted((self.area.height, self.area.width))
        extra = f" + {long - short}" if long > short else ""
        return f"{short}×{short}{extra} = {self.score}"


def points(height: int, width: int) -> int:
    """What an area scores: its largest square, and one for each further line."""
    short = min(height, width)
    return short * short + abs(height - width)


def merit(scoring: Scoring, height: int, width: int) -> tuple[int, int]:
    """How a scoring ranks a coloured rectangle. The last number is the score it yields."""
    if scoring == "square":
        side = min(height, width)
        return 0, points(side, side)
    return height * width if scoring == "largest_rectangle" else 0, points(height, width)


def score_round(grid: Bitboard, scoring: Scoring = "square") -> RoundScore:
    """Score a grid. Of areas that score alike: the topmost, then the leftmost, then the wider."""
    require_choice(scoring, SCORINGS)
    if not (grid := grid & FULL):
        return RoundScore(0, None)
    area = _largest_square(grid) if scoring == "square" else _best_rectangle(grid, scoring)
    return RoundScore(points(area.height, area.width), area)


def game_total(round_scores: Iterable[int], empty_cells: int) -> int:
    return sum(round_scores) - empty_cells


class GameScore(NamedTuple):
    rounds: tuple[RoundScore, ...]
    empty_cells: int
    total: int
    violations: tuple[Violation, ...]


def score_game(round_ends: Sequence[Bitboard], scoring: Scoring = "square") -> GameScore:
    """Score the three round ends as they stand, and find the cells that were rubbed out."""
    rounds = tuple(score_round(grid, scoring) for grid in round_ends)
    empty_cells = count_empty(round_ends[-1])
    violations = tuple(
        Violation("cell_erased", cells_of(erased), facts={"round": index + 1})
        for index in range(1, len(round_ends))
        if (erased := round_ends[index - 1] & ~round_ends[index])
    )
    total = game_total((result.score for result in rounds), empty_cells)
    return GameScore(rounds, empty_cells, total, violations)


# Below, `corners` holds the top left cell of every coloured block of the current size.


def _largest_square(grid: Bitboard) -> Area:
    corners, side = grid, 1
    while larger := corners & corners >> 1 & corners >> STRIDE & corners >> STRIDE + 1:
        corners, side = larger, side + 1
    return Area(*first_cell(corners), side, side)


def _best_rectangle(grid: Bitboard, scoring: Scoring) -> Area:
    # Widening a rectangle always improves it, so each height has one width worth trying.
    candidates = []
    strips, height = grid, 1
    while strips:
        corners, width = strips, 1
        while wider := corners & corners >> 1:
            corners, width = wider, width + 1
        candidates.append((merit(scoring, height, width), -(corners & -corners), width, height))
        strips, height = strips & strips >> STRIDE, height + 1
    _, corner, width, height = max(candidates)
    return Area(*first_cell(-corner), height, width)

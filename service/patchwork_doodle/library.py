"""The library's functions. They read plain Python values, and ask what the routes ask.

Batches and grading are imported late. They load numpy, which is slow to start and whose threads
the command must limit first.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import orjson

from patchwork_doodle.locales import LANGUAGES, Language
from patchwork_doodle.rules import placements
from patchwork_doodle.rules import scoring as scores
from patchwork_doodle.rules.faults import MalformedInputError, Violation
from patchwork_doodle.rules.grid import (
    FULL,
    Bitboard,
    Cell,
    Grid,
    GridRows,
    parse_cells,
    parse_each_grid,
    parse_grid,
)
from patchwork_doodle.rules.options import ROUND_COUNT, Scoring, require_choice, require_list
from patchwork_doodle.rules.patches import Patch, PatchLike
from patchwork_doodle.rules.scoring import GameScore, RoundScore

if TYPE_CHECKING:
    from patchwork_doodle.rules.batch import BatchScores

GridLike = Bitboard | GridRows


def validate_placement(grid: GridLike, patch: PatchLike, cells: Sequence[Cell]) -> list[Violation]:
    """Every fault of drawing the whole patch on those cells. A legal placement has none."""
    return placements.place(_grid(grid), Patch.parse(patch), parse_cells(cells))[1]


def list_placements(grid: GridLike, patch: PatchLike) -> list[placements.Placement]:
    """Every legal way to draw the whole patch on the grid."""
    return placements.list_placements(_grid(grid), Patch.parse(patch))


def score_round(grid: GridLike, scoring: Scoring = "square") -> RoundScore:
    """Score a grid. Of areas that score alike: the topmost, then the leftmost, then the wider."""
    return scores.score_round(_grid(grid), scoring)


def score_game(grids: Sequence[GridLike], scoring: Scoring = "square") -> GameScore:
    """Score a game from the grid at the end of each round."""
    grids = require_list(grids, "grids")
    if len(grids) != ROUND_COUNT:
        raise MalformedInputError(f"A game has {ROUND_COUNT} grids, and this has {len(grids)}.")
    return scores.score_game(parse_each_grid(grids, _grid), scoring)


def score_batch(grids: Sequence[GridLike], scoring: Scoring = "square") -> "BatchScores":
    """Score many grids. The same as `score_round` on each, but far quicker when given rows."""
    from patchwork_doodle.rules.batch import parse_grids, score_row_bits

    rows = [grid.rows if type(grid) is Grid else grid for grid in require_list(grids, "grids")]
    return score_row_bits(parse_grids(rows), scoring)


def grade(request: dict[str, Any], language: Language = "en") -> dict[str, Any]:
    """Grade a class. Takes the body of `POST /v1/grades`, and returns its answer."""
    from patchwork_doodle.class_files import GradeRequestSchema
    from patchwork_doodle.schemas.documents import load, parse_json
    from patchwork_doodle.schemas.results import dump_grades

    require_choice(language, LANGUAGES)
    # Going through JSON both ways turns tuples into lists, so the values are exactly the route's.
    try:
        body = orjson.dumps(request)
    except orjson.JSONEncodeError as error:
        raise MalformedInputError(f"A request holds only what JSON can: {error}.") from None
    graded = load(GradeRequestSchema(), parse_json(body)).to_class().grade()
    answer: dict[str, Any] = orjson.loads(orjson.dumps(dump_grades(graded, language)))
    return answer


def _grid(grid: GridLike) -> Bitboard:
    """Combining two `Grid`s, as with `|`, gives a plain int. Any other number is refused."""
    if isinstance(grid, int) and not isinstance(grid, bool) and not grid & ~FULL:
        return grid
    return parse_grid(grid)
